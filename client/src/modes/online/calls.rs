//! Calls a player to their table, and gives them the room's news, wherever they are waiting.

use bevy::prelude::*;
use clash_shared::room::PlayerId;
use clash_sound::Effect;

use super::{hints, name_of, return_to_lobby};
use crate::{
    Frame,
    modes::Mode,
    net::{OnlineMatch, Room},
    screens::{Screen, Screens},
    text::tr,
    theme::{self, caps},
    ui::{Ui, panel},
};

pub fn plugin(app: &mut App) {
    let in_room = || resource_exists::<Room>.and_then(resource_exists::<Mode>);
    app.add_systems(Update, (call_player, give_news).run_if(in_room()).in_set(Frame::Observe))
        .add_systems(
            Update,
            draw_reminder.run_if(in_room()).after(Frame::DrawScreen).before(Frame::DrawToast),
        );
}

/// The lobby and the fight show whose turn it is, and whether the server has gone, so they need no
/// reminder.
fn shows_the_table(mode: &Mode, screens: &Screens) -> bool {
    mode.is_online() && matches!(screens.shown(), Screen::Lobby | Screen::Fight)
}

fn call_player(
    mut commands: Commands,
    mut ui: Ui,
    mode: Res<Mode>,
    screens: Res<Screens>,
    mut room: ResMut<Room>,
) {
    // Somebody who is in a menu, or warming up, is not taken away from it to watch.
    room.watches_new_matches = shows_the_table(&mode, &screens);
    if !room.take_new_opponent() {
        return;
    }
    ui.focus.feedback = Some(Effect::YourTurn);
    if !mode.is_online() {
        commands.queue(return_to_lobby);
    }
    let is_elsewhere =
        !mode.is_online() || room.night.is_crowded() && !shows_the_table(&mode, &screens);
    if let Some(opponent) = room.opponent().filter(|_| is_elsewhere) {
        ui.toast(tr!("night-called", name = name_of(&room, opponent, tr!("opponent"))));
    }
}

#[derive(Default)]
struct Told {
    champion: Option<Option<PlayerId>>,
    forfeit: bool,
}

fn give_news(mut ui: Ui, room: Res<Room>, online: Option<Res<OnlineMatch>>, mut told: Local<Told>) {
    let champion = room.night.champion;
    if let (Some(None), Some(Some(id))) =
        (std::mem::replace(&mut told.champion, champion), champion)
    {
        ui.toast(tr!("night-champion", name = room.night.name_of(id)));
    }
    // A player who reloads in a match has no notice of it, and may come back to no seat.
    let has_forfeited = hints::has_forfeited(&room);
    let saw_it = online.is_some_and(|online| online.side.is_some());
    if !std::mem::replace(&mut told.forfeit, has_forfeited)
        && has_forfeited
        && !saw_it
        && room.is_spectator()
    {
        ui.toast(tr!("lobby-left-match"));
    }
}

/// A line at the top of every other screen, since the ready timer does not wait for a dialog.
fn draw_reminder(mut ui: Ui, mode: Res<Mode>, screens: Res<Screens>, room: Res<Room>) {
    let is_reviewing = screens.shown() == Screen::Review || mode.drill().is_some();
    let waiting = room.opponent().filter(|seat| is_reviewing && seat.ready && !room.is_ready());
    let words = match room.seconds_to_be_ready() {
        None if let Some(seat) = waiting => {
            tr!("lobby-seat-ready", name = name_of(&room, seat, tr!("opponent")))
        }
        Some(seconds) if is_reviewing => tr!("night-your-turn", seconds = seconds),
        _ if !mode.is_online() || shows_the_table(&mode, &screens) => return,
        _ if room.is_reconnecting() => tr!("lobby-reconnecting").into(),
        Some(seconds) if screens.shown() != Screen::Night => {
            tr!("night-your-turn", seconds = seconds)
        }
        _ => return,
    };
    let screen = ui.picture.size;
    let style = caps(15.0, theme::AMBER).within(screen.x - 40.0);
    let width = ui.picture.text_width(&words, style).min(screen.x - 40.0) + 28.0;
    let area = Rect::from_center_size(vec2(screen.x / 2.0, 13.0), vec2(width, 22.0));
    panel(&mut ui.picture, area, 11.0, 1.0);
    ui.picture.ornament(&words, area.center(), style);
    if room.is_reconnecting() {
        ui.announce(words);
    }
}
