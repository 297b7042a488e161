//! Says why a match or a room has ended, and offers the way on.

use clash_shared::room::{Ending, Name, Refusal, RoomCode};

use super::{Lobby, enter, is_in_room, return_to_lobby};
use crate::{
    hud::roof_points,
    net::{Destination, Transport, Trouble},
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_trouble.run_if(is_in_room).in_set(Frame::End))
        .add_screen::<Notice, _>(show_notice);
}

struct Notice {
    title: &'static str,
    cause: String,
    /// What follows from it.
    sequel: String,
    /// A report of a desync, which the player is offered as a file.
    report: Option<String>,
    /// A room that was out of reach, and may not be now.
    room_to_retry: Option<RoomCode>,
    /// A locked room, at which the player has not knocked yet.
    door: Option<RoomCode>,
}

impl Screen for Notice {
    const NAME: Option<&str> = Some("notice");
}

pub fn announce(world: &mut World, trouble: Trouble) {
    let title = match trouble {
        Trouble::Refused(Refusal::RoomFull) => tr!("notice-room-full"),
        Trouble::Refused(Refusal::WrongVersion) => tr!("notice-versions"),
        Trouble::Refused(Refusal::Replaced | Refusal::Idle | Refusal::Removed)
        | Trouble::ServerLost => {
            tr!("notice-disconnected")
        }
        Trouble::Refused(_) => tr!("notice-cannot-join"),
        Trouble::Unreachable => tr!("notice-unreachable"),
        Trouble::WebSocketBlocked => tr!("notice-blocked"),
    };
    let cause = match trouble {
        Trouble::Refused(refusal) => text::refusal(refusal),
        Trouble::Unreachable => tr!("trouble-unreachable"),
        Trouble::WebSocketBlocked => tr!("trouble-blocked"),
        Trouble::ServerLost => tr!("trouble-server-lost"),
    };
    let room = world.get_resource::<Room>().filter(|_| !matches!(trouble, Trouble::Refused(_)));
    let locked =
        world.get_resource::<Room>().filter(|_| trouble == Trouble::Refused(Refusal::Locked));
    let door = locked.filter(|room| !room.has_knocked).and_then(|room| room.code.clone());
    let sequel = match (locked, &door) {
        (_, Some(_)) => tr!("notice-may-knock"),
        (Some(_), None) => tr!("notice-not-let-in"),
        (None, None) => "",
    };
    let notice = Notice {
        title,
        cause: cause.into(),
        sequel: sequel.into(),
        door,
        report: None,
        room_to_retry: room.and_then(|room| room.code.clone()),
    };
    quit_to_menu(world);
    open(world, notice);
}

fn notice_trouble(
    mut commands: Commands,
    room: Res<Room>,
    transport: Res<Transport>,
    online: Option<Res<OnlineMatch>>,
    mut noticed_match: Local<Option<u32>>,
) {
    if let Some(trouble) = room.trouble {
        commands.queue(move |world: &mut World| announce(world, trouble));
    } else if let Some((online, ending)) =
        online.and_then(|online| online.upset().map(|ending| (online, ending)))
        && noticed_match.replace(online.terms.number) != Some(online.terms.number)
    {
        // A spectator who has been called to another table needs no explanation.
        if online.side.is_none()
            && room.status_of(&online.terms).is_none()
            && room.own_seat().is_some()
        {
            return commands.queue(return_to_lobby);
        }
        let (title, cause, sequel) = explain(ending, &room, &online);
        let report = online.has_desync().then(|| net::desync_report(&room, &transport, &online));
        commands.queue(back_to::<Lobby>);
        commands.queue(opening(Notice {
            title,
            cause,
            sequel: run_score(&online).filter(|_| sequel.is_empty()).unwrap_or(sequel),
            report,
            room_to_retry: None,
            door: None,
        }));
    }
}

/// How far a run had got. Its fight has left the screen, so the confirmed inputs are played again.
fn run_score(online: &OnlineMatch) -> Option<String> {
    let (_, fight) = online.terms.options.rooftop.then(|| online.replay().play().ok())??;
    fight.roof().map(roof_points)
}

fn explain(ending: Ending, room: &Room, online: &OnlineMatch) -> (&'static str, String, String) {
    let (lost, void) = (tr!("notice-lost"), tr!("notice-void"));
    let won = ending.winner() == online.side;
    let by_forfeit = if won { tr!("notice-win-by-forfeit") } else { tr!("notice-you-forfeit") };
    let is_called_off =
        room.ending_of(&online.terms) == Some(Ending::Interrupted) && !online.timed_out();
    let (title, cause, sequel) = match ending {
        Ending::OutOfStep(_) if online.terms.options.rooftop => {
            (tr!("notice-desync"), tr!("notice-desync-cause"), "")
        }
        _ if online.terms.options.rooftop => (tr!("roof-run-over"), tr!("notice-hero-left"), ""),
        Ending::Interrupted if is_called_off => {
            (tr!("pause-match-over"), tr!("notice-called-off"), tr!("notice-not-counted"))
        }
        _ if online.side.is_none() => {
            let name = |side: usize| match &*online.names[side] {
                "" => tr!("player-number", number = side + 1),
                name => name.into(),
            };
            let sequel = ending
                .winner()
                .map_or(void.into(), |side| tr!("call-name-wins", name = name(side)));
            let cause = match ending {
                Ending::Forfeit(seat) => tr!("notice-player-forfeits", name = name(seat)),
                _ => tr!("notice-ended-early").into(),
            };
            return (tr!("pause-match-over"), cause, sequel);
        }
        Ending::OutOfStep(_) => (
            tr!("notice-desync"),
            if won { tr!("notice-they-differ") } else { tr!("notice-we-differ") },
            by_forfeit,
        ),
        Ending::Foul(_) => (tr!("pause-match-over"), tr!("notice-foul"), by_forfeit),
        Ending::Forfeit(_) if !won => {
            (tr!("notice-disconnected"), tr!("notice-you-were-away"), tr!("notice-you-forfeit"))
        }
        Ending::Forfeit(_) if online.timed_out() => {
            (tr!("notice-disconnected"), lost, tr!("notice-win-by-forfeit"))
        }
        Ending::Forfeit(_) => (
            tr!("notice-opponent-left"),
            tr!("notice-opponent-left-cause"),
            tr!("notice-win-by-forfeit"),
        ),
        Ending::Interrupted if room.is_connected() => (tr!("notice-disconnected"), lost, void),
        Ending::Interrupted => (tr!("notice-disconnected"), tr!("notice-nobody-reachable"), ""),
        Ending::Decided(_) => {
            let sequel = ending.winner().map_or(tr!("notice-drawn"), |_| {
                if won { tr!("notice-won") } else { tr!("notice-defeated") }
            });
            (tr!("pause-match-over"), tr!("notice-lost-at-end"), sequel)
        }
    };
    (title, cause.into(), sequel.into())
}

fn show_notice(
    mut commands: Commands,
    mut ui: Ui,
    mut notice: Top<Notice>,
    mut settings: ResMut<Settings>,
) {
    let report_height =
        if notice.report.is_some() || notice.door.is_some() { ROW_HEIGHT + 10.0 } else { 0.0 };
    let mut rows = ui.titled_dialog(notice.title, vec2(430.0, 160.0 + report_height));
    ui.picture.caption(&notice.cause, rows.top(64.0), prose(17.0, theme::TEXT));
    ui.picture.caption(&notice.sequel, rows.top(30.0), prose(17.0, theme::GOLD));

    ui.announce(format!("{} {}", notice.cause, notice.sequel));

    let mut back = rows.bottom(ROW_HEIGHT);
    if let Some(report) = &notice.report
        && ui.button("report", tr!("notice-save-report"), rows.bottom(ROW_HEIGHT), Tone::Plain)
    {
        let place = platform::save_file("clash-desync.json", report.as_bytes());
        notice.sequel =
            place.map_or(tr!("notice-report-unsaved").into(), |place| text::saved_to(&place));
    }
    if notice.screens.contains::<Lobby>() {
        let lobby;
        [back, lobby] = split(back, 0.5);
        ui.focus.default_to("lobby");
        if ui.button("lobby", tr!("pause-back-to-lobby"), lobby, Tone::Primary) {
            commands.queue(return_to_lobby);
        }
    } else if let Some(code) = notice.door.clone() {
        let (knock, name) = (tr!("notice-knock"), &mut settings.online_name);
        let is_entered = ui.text_field(
            tr!("settings-your-name"),
            rows.bottom(ROW_HEIGHT),
            name,
            Name::MAX_CHARS,
        );
        let area;
        [back, area] = split(back, 0.5);
        ui.focus.default_to(knock);
        if ui.button(knock, knock, area, Tone::Primary) || is_entered {
            let destination = Destination::Knock(code, name.clone().into());
            commands.queue(|world: &mut World| enter(world, destination));
        }
    } else if let Some(code) = notice.room_to_retry.clone() {
        let retry;
        [back, retry] = split(back, 0.5);
        ui.focus.default_to("retry");
        if ui.button("retry", tr!("viewer-retry"), retry, Tone::Primary) {
            commands.queue(|world: &mut World| enter(world, Destination::Room(code)));
        }
    }
    ui.focus.default_to("back");
    if ui.back_button(tr!("notice-back-to-menu"), back) {
        commands.queue(quit_to_menu);
    }
}
