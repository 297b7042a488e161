//! A room as its stream link shows it, for a broadcast. It follows the live tables by itself, shows the bracket between
//! matches, and never waits for a press.

use clash_shared::room::{Pick, PlayerId, Refusal};

use super::{
    night::{Podium, draw_bracket},
    titles::{format_name, pairing_title, up_next},
};
use crate::{
    director::Cutting,
    net::{Destination, Trouble},
    parts::prelude::*,
};

/// How long a result stays on screen, and then how long the bracket does before the next live table is shown.
const RESULT_SECONDS: f32 = 4.0;
const BRACKET_SECONDS: f32 = 3.0;

pub fn plugin(app: &mut App) {
    let is_streaming = |room: Option<Res<Room>>| room.is_some_and(|room| room.is_stream());
    let is_live = |cutting: Res<Cutting>| cutting.finish.is_none();
    app.add_systems(
        Update,
        direct.run_if(is_streaming).after(Frame::Network).before(Frame::Simulate),
    )
    .add_screen::<FightScreen, _>(draw_players.run_if(playing::<Streamed>.and_then(is_live)))
    .add_screen::<StreamScreen, _>(show_room);
}

#[derive(Default)]
struct StreamScreen {
    podium: Podium,
    /// Until the next change: the end of a result, or a look at the tables.
    wait_seconds: f32,
    is_revoked: bool,
}

impl Screen for StreamScreen {
    const NAME: Option<&str> = Some("stream");
}

#[derive(Clone, Copy)]
struct Streamed {
    players: [PlayerId; 2],
    /// These two are as they were when it began. By its end the table may have another pairing.
    pairing: Option<usize>,
    wins: [u16; 2],
}

impl Mode for Streamed {
    fn name(&self) -> &'static str {
        tr!("stream-live")
    }

    fn is_contest(&self) -> bool {
        false
    }

    fn has_own_controls(&self) -> bool {
        true
    }
}

/// Does nothing unless the game was opened by a stream link.
pub fn begin(world: &mut World) {
    if let Some(secret) = world.resource::<Address>().stream.clone() {
        open(world, StreamScreen::default());
        net::join(world, Destination::Stream(secret), Pick::default());
        world.resource_mut::<Room>().watch_new_matches(false);
    }
}

fn direct(world: &mut World) {
    let elapsed = world.resource::<Time>().delta_secs();
    // The link goes on trying, whatever else went wrong.
    let is_revoked =
        world.resource_mut::<Room>().trouble.take() == Some(Trouble::Refused(Refusal::Revoked));
    if world.get_resource::<Bout>().is_some_and(|bout| bout.mode_as::<Streamed>().is_none()) {
        show_match(world);
    }
    let is_cut_short = is_revoked
        || world.get_resource::<OnlineMatch>().is_some_and(|online| online.upset().is_some());
    let is_decided = world.get_resource::<Bout>().map(|bout| bout.result().is_some());
    let mut screens = world.resource_mut::<Screens>();
    let Some(screen) = screens.get_mut::<StreamScreen>() else { return };
    screen.is_revoked |= is_revoked;
    screen.wait_seconds =
        if is_decided == Some(false) { RESULT_SECONDS } else { screen.wait_seconds - elapsed };
    if screen.wait_seconds > 0.0 && !is_cut_short {
        return;
    }
    screen.wait_seconds = if is_decided.is_some() { BRACKET_SECONDS } else { 0.0 };
    if is_decided.is_some() {
        net::forget_match(world);
        return back_to::<StreamScreen>(world);
    }
    if watch_live_table(&mut world.resource_mut::<Room>()) {
        world
            .resource_mut::<Screens>()
            .get_mut::<StreamScreen>()
            .into_iter()
            .for_each(|it| it.wait_seconds = 1.0);
    }
}

/// Asks for the live table with the latest round, and says whether there is one.
fn watch_live_table(room: &mut Room) -> bool {
    let tables = room.night.roster.tables.iter().enumerate().filter(|(_, table)| table.is_live);
    let table = tables.max_by_key(|(_, table)| table.pairing).map(|(index, _)| index);
    table.filter(|_| room.is_connected()).map(|table| room.watch(table)).is_some()
}

fn show_match(world: &mut World) {
    let (Some(bout), room) = (Bout::end(world), world.resource::<Room>()) else { return };
    let refereed = room.latest_match().map(|status| status.refereed).unwrap_or_default();
    let table = room.night.roster.tables.get(room.place().table);
    let mode = Streamed {
        players: refereed.players,
        pairing: table.and_then(|it| it.pairing),
        wins: refereed.wins,
    };
    nav::play(world, Bout { mode: Box::new(mode), ..bout });
}

/// Both names and the set's score, large, under the floor.
fn draw_players(mut ui: Ui, layout: Res<Layout>, bout: Res<Bout>, room: Res<Room>) {
    let Some(Streamed { players, pairing, mut wins }) = bout.mode_as::<Streamed>().copied() else {
        return;
    };
    bout.result().and_then(|result| result.winner()).into_iter().for_each(|side| wins[side] += 1);
    let below = Rect::new(0.0, layout.floor_y, layout.size.x, layout.size.y);
    let area = Rect::from_center_size(
        below.center(),
        (below.size() - vec2(32.0, 24.0)).min(vec2(1400.0, 120.0)),
    );
    panel(&mut ui.picture, area, 16.0, 1.0);
    let (picture, size, middle) = (&mut *ui.picture, area.height() * 0.46, area.center());
    let tournament = room.night.record.tournament.as_ref().filter(|_| pairing.is_some());
    let round = tournament
        .map_or(tr!("night-title").into(), |tournament| pairing_title(tournament, pairing));
    let width = area.width();
    picture.text(
        &round,
        middle - Vec2::Y * size * 0.66,
        caps(size * 0.42, theme::GOLD).within(width * 0.24),
    );
    let score = format!("{} – {}", wins[0], wins[1]);
    picture.text(
        &score,
        middle + Vec2::Y * size * 0.24,
        digits(size, theme::TEXT).within(width * 0.2),
    );
    for (side, outward) in [-1.0, 1.0].into_iter().enumerate() {
        let style = display(size * 1.15).fading_down_to(theme::SIDES[side]).within(width * 0.34);
        picture.text(
            &room.name_of(players[side]),
            middle + Vec2::X * outward * width * 0.31,
            style,
        );
    }
}

/// Between matches.
fn show_room(mut commands: Commands, mut ui: Ui, room: Res<Room>, mut screen: Top<StreamScreen>) {
    let mut rows = Rows::new(ui.dialog(vec2(1800.0, 1000.0)), 6.0);
    ui.name_screen(tr!("night-title"));
    if ui.focus.take(Command::Back) {
        commands.queue(quit_to_menu);
    }
    let (roster, record) = (&room.night.roster, &room.night.record);
    let tournament =
        record.tournament.as_ref().filter(|_| roster.entries.is_none() && !screen.is_revoked);
    if let Some(tournament) = tournament.filter(|tournament| tournament.champion().is_some()) {
        return screen.podium.draw(&mut ui, rows.rest(), &room, tournament);
    }
    let [title, news] = split(rows.top(46.0), 0.36);
    ui.picture.text(
        tr!("night-title"),
        title.center(),
        display(44.0).fading_down_to(theme::CYAN).within(title.width()),
    );
    let (words, color) = match tournament {
        _ if screen.is_revoked => (text::refusal(Refusal::Revoked).into(), theme::AMBER),
        _ if !room.is_connected() => (tr!("stream-waiting").into(), theme::AMBER),
        Some(tournament) if tournament.is_paused => {
            (tr!("lobby-tournament-paused").into(), theme::AMBER)
        }
        Some(tournament) => (
            up_next(roster, tournament, None).unwrap_or(format_name(tournament.format).into()),
            theme::TEXT,
        ),
        None if roster.entries.is_some() => (tr!("stream-entries").into(), theme::GOLD),
        None => (tr!("night-standings").into(), theme::GOLD),
    };
    ui.picture.caption(&words, news, caps(32.0, color));
    if !room.is_connected() && !screen.is_revoked {
        ui.picture.caption(
            tr!("stream-waiting-remark"),
            rows.bottom(30.0),
            prose(18.0, theme::MUTED),
        );
    }
    if let Some(tournament) = tournament {
        return draw_bracket(&mut ui.picture, rows.rest(), tournament, roster);
    }
    let lines: Vec<_> = match &roster.entries {
        _ if screen.is_revoked => Vec::new(),
        Some(entries) => entries
            .iter()
            .filter(|it| it.is_in)
            .map(|it| (room.name_of(it.id), String::new()))
            .collect(),
        None => record
            .standings
            .iter()
            .map(|it| (shown_name(it.id, &it.name, it.is_bot), it.rating.to_string()))
            .collect(),
    };
    // The columns are of equal length, and as few as will do.
    let area = rows.rest();
    let column_count = lines.len().div_ceil(6).clamp(1, 3);
    let size = vec2(400.0 * column_count as f32, 70.0 * lines.len().div_ceil(column_count) as f32);
    let list = Rect::from_center_size(area.center(), size.min(area.size()));
    for ((place, (name, rating)), cell) in (1..).zip(lines).zip(cells(list, vec2(380.0, 62.0))) {
        well(&mut ui.picture, cell);
        ui.picture.text_left(
            &format!("{place}   {name}"),
            cell,
            0.04..0.76,
            caps(32.0, theme::TEXT),
        );
        ui.picture.text_right(&rating, cell, 0.78..0.96, digits(26.0, theme::CYAN));
    }
}
