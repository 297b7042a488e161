//! Says why a match or a room has ended, and offers the way on.

use bevy::prelude::*;
use clash_shared::room::{Ending, Refusal};

use super::return_to_lobby;
use crate::{
    Frame,
    net::{self, OnlineMatch, Room, Transport, Trouble},
    platform,
    screens::{Screen, Screens, on_top, quit_to_menu},
    theme::{self, prose},
    ui::{ROW_HEIGHT, Tone, Ui, split},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_trouble.run_if(resource_exists::<Room>).in_set(Frame::End))
        .add_systems(Update, show_notice.run_if(on_top(Screen::Notice)).in_set(Frame::DrawScreen));
}

#[derive(Resource)]
struct Notice {
    title: &'static str,
    cause: String,
    /// What follows from it.
    sequel: String,
    /// To be saved, if the player will.
    report: Option<String>,
}

pub fn announce(world: &mut World, trouble: Trouble) {
    let title = match trouble {
        Trouble::Refused(Refusal::RoomFull) => "ROOM FULL",
        Trouble::Refused(Refusal::WrongVersion | Refusal::DifferentGame) => "DIFFERENT VERSIONS",
        Trouble::Refused(Refusal::Replaced | Refusal::Idle) | Trouble::ServerLost => "DISCONNECTED",
        Trouble::Refused(_) => "CANNOT JOIN",
        Trouble::Unreachable => "SERVER UNREACHABLE",
    };
    world.insert_resource(Notice {
        title,
        cause: trouble.to_string(),
        sequel: default(),
        report: None,
    });
    quit_to_menu(world);
    world.resource_mut::<Screens>().open(Screen::Notice);
}

fn notice_trouble(
    mut commands: Commands,
    (room, transport): (Res<Room>, Res<Transport>),
    online: Option<Res<OnlineMatch>>,
    mut noticed_match: Local<Option<u32>>,
) {
    if let Some(trouble) = room.trouble {
        commands.queue(move |world: &mut World| announce(world, trouble));
    } else if let Some((online, ending)) =
        online.and_then(|online| online.upset().map(|ending| (online, ending)))
        && noticed_match.replace(online.terms.number) != Some(online.terms.number)
    {
        let (title, cause, sequel) = explain(ending, &room, &online);
        let report =
            (ending == Ending::Desync).then(|| net::desync_report(&room, &transport, &online));
        commands.insert_resource(Notice {
            title,
            cause: cause.into(),
            sequel: run_score(&online).filter(|_| sequel.is_empty()).unwrap_or(sequel.into()),
            report,
        });
        commands.queue(|world: &mut World| {
            world.resource_mut::<Screens>().replace(&[Screen::Lobby, Screen::Notice])
        });
    }
}

/// How far a run had got. Its fight has left the screen, so the confirmed inputs are played again.
fn run_score(online: &OnlineMatch) -> Option<String> {
    let (_, fight) = online.terms.options.rooftop.then(|| online.replay().play().ok())??;
    fight.roof().map(|roof| format!("Wave {}  ·  {} points", roof.wave().0, roof.score))
}

fn explain(
    ending: Ending,
    room: &Room,
    online: &OnlineMatch,
) -> (&'static str, &'static str, &'static str) {
    const LOST: &str = "The connection to your opponent was lost.";
    const VOID: &str = "It counts for nobody.";
    let won = ending.winner() == online.side;
    match ending {
        Ending::Desync => (
            "OUT OF STEP",
            "The two games no longer agree on the fight, so the match was stopped.",
            VOID,
        ),
        _ if online.terms.options.rooftop => {
            ("RUN OVER", "One of the heroes left, or lost the connection.", "")
        }
        _ if online.side.is_none() => {
            let sequel =
                ending.winner().map_or(VOID, |side| ["Player 1 wins.", "Player 2 wins."][side]);
            let cause = match ending {
                Ending::Forfeit(0) => "Player 1 left or lost the connection, and forfeits.",
                Ending::Forfeit(_) => "Player 2 left or lost the connection, and forfeits.",
                _ => "The match ended before it could be shown to its end.",
            };
            ("MATCH OVER", cause, sequel)
        }
        Ending::Forfeit(_) if !won => {
            ("DISCONNECTED", "You were away for more than ten seconds.", "You forfeit this match.")
        }
        Ending::Forfeit(_) if online.timed_out() => ("DISCONNECTED", LOST, "You win by forfeit."),
        Ending::Forfeit(_) => {
            ("OPPONENT LEFT", "Your opponent left the room.", "You win by forfeit.")
        }
        Ending::Interrupted if room.is_connected() => ("DISCONNECTED", LOST, VOID),
        Ending::Interrupted => {
            ("DISCONNECTED", "Neither your opponent nor the server can be reached.", "")
        }
        Ending::Decided(_) => {
            let sequel = ending
                .winner()
                .map_or("It was a draw.", |_| if won { "You won." } else { "You lost." });
            (
                "MATCH OVER",
                "The connection was lost just as your opponent’s game reached the end.",
                sequel,
            )
        }
    }
}

fn show_notice(
    mut commands: Commands,
    mut ui: Ui,
    mut notice: ResMut<Notice>,
    room: Option<Res<Room>>,
) {
    let report_height = if notice.report.is_some() { ROW_HEIGHT + 10.0 } else { 0.0 };
    let mut rows = ui.titled_dialog(notice.title, vec2(430.0, 150.0 + report_height));
    let line = rows.top(28.0);
    let style = |color| prose(17.0, color).within(line.width());
    let cause = ui.picture.paragraph(&notice.cause, line.center(), style(theme::TEXT));
    ui.picture.text(&notice.sequel, vec2(line.center().x, cause.max.y + 18.0), style(theme::GOLD));

    ui.announce(format!("{} {}", notice.cause, notice.sequel));

    let mut back = rows.bottom(ROW_HEIGHT);
    if let Some(report) = &notice.report
        && ui.button("report", "SAVE A REPORT", rows.bottom(ROW_HEIGHT), Tone::Plain)
    {
        let place = platform::save_file("clash-desync.json", report.as_bytes());
        notice.sequel = place
            .map_or("The report could not be saved.".into(), |place| format!("Saved to {place}."));
    }
    if room.is_some() {
        let lobby;
        [back, lobby] = split(back, 0.5);
        ui.focus.default_to("lobby");
        if ui.button("lobby", "BACK TO LOBBY", lobby, Tone::Primary) {
            commands.queue(return_to_lobby);
        }
    }
    ui.focus.default_to("back");
    if ui.back_button("BACK TO MENU", back) {
        commands.queue(quit_to_menu);
    }
}
