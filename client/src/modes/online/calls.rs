//! Calls a player to their table, and gives them the room's news, wherever they are waiting.

use clash_shared::room::PlayerId;
use clash_sound::Effect;

use super::{
    Lobby, hints, is_in_room, name_of,
    night::{self, NightScreen},
    return_to_lobby,
};
use crate::{modes::coach::ReviewScreen, parts::prelude::*};

pub fn plugin(app: &mut App) {
    let remind = draw_reminder.run_if(is_in_room);
    app.add_systems(Update, (call_player, give_news).run_if(is_in_room).in_set(Frame::Observe))
        .add_systems(Update, remind.after(Frame::DrawScreen).before(Frame::DrawToast));
}

/// Where in the game the player is waiting.
#[derive(SystemParam)]
struct Whereabouts<'w> {
    screens: Res<'w, Screens>,
    shown: OnScreen<'w>,
}

impl Whereabouts<'_> {
    /// Warming up, or in a replay or a drill.
    fn is_playing_alone(&self) -> bool {
        self.shown.get().is_some_and(|(bout, _)| !bout.is_online())
    }

    /// The lobby and the fight show whose turn it is, and whether the server has gone, so they need no reminder.
    fn shows_the_table(&self) -> bool {
        !self.is_playing_alone()
            && (self.screens.is_on::<Lobby>() || self.screens.is_on::<FightScreen>())
    }
}

fn call_player(mut commands: Commands, mut ui: Ui, player: Whereabouts, mut room: ResMut<Room>) {
    // Somebody who is in a menu, or warming up, is not taken away from it to watch.
    room.watch_new_matches(player.shows_the_table());
    if !room.take_new_opponent() {
        return;
    }
    ui.focus.feedback = Some(Effect::YourTurn);
    if player.is_playing_alone() {
        commands.queue(return_to_lobby);
    }
    let is_elsewhere =
        player.is_playing_alone() || room.night.is_crowded() && !player.shows_the_table();
    if let Some(opponent) = room.opponent().filter(|_| is_elsewhere) {
        ui.toast(tr!("night-called", name = name_of(&room, opponent, tr!("opponent"))));
    }
}

#[derive(Default)]
struct Told {
    champion: Option<Option<PlayerId>>,
    forfeit: bool,
    knocks: usize,
}

fn give_news(
    mut commands: Commands,
    mut ui: Ui,
    player: Whereabouts,
    room: Res<Room>,
    online: Option<Res<OnlineMatch>>,
    mut told: Local<Told>,
) {
    let champion = room.night.champion;
    if let (Some(None), Some(Some(id))) =
        (std::mem::replace(&mut told.champion, champion), champion)
    {
        if player.screens.is_on::<Lobby>() {
            commands.queue(night::open);
        } else if !player.screens.contains::<NightScreen>() {
            ui.toast(tr!("night-champion", name = room.name_of(id)));
        }
    }
    let knocks = &room.night.roster.knocks;
    let is_fighting = player.shown.get().is_some_and(|(bout, _)| bout.is_at_stake());
    if !is_fighting
        && std::mem::replace(&mut told.knocks, knocks.len()) < knocks.len()
        && let Some(knock) = knocks.last().filter(|_| room.is_owner())
    {
        ui.focus.feedback = Some(Effect::YourTurn);
        if !player.screens.is_on::<Lobby>() {
            ui.toast(tr!("lobby-knock", name = name_or_tag(knock.id, &knock.name)));
        }
    }
    // A player who reloads in a match has no notice of it, and may come back to no seat.
    let has_forfeited = hints::has_forfeited(&room);
    let saw_it = online.is_some_and(|online| online.side.is_some());
    if !std::mem::replace(&mut told.forfeit, has_forfeited)
        && has_forfeited
        && !saw_it
        && room.is_spectator()
    {
        ui.toast(if hints::was_run(&room) {
            tr!("lobby-left-run")
        } else {
            tr!("lobby-left-match")
        });
    }
}

/// A line at the top of every other screen, since the ready timer does not wait for a dialog.
fn draw_reminder(mut ui: Ui, player: Whereabouts, room: Res<Room>) {
    let is_reviewing = player.screens.contains::<ReviewScreen>();
    let waiting = room.opponent().filter(|seat| is_reviewing && seat.ready && !room.is_ready());
    let words = match room.seconds_to_be_ready() {
        None if let Some(seat) = waiting => {
            tr!("lobby-seat-ready", name = name_of(&room, seat, tr!("opponent")))
        }
        Some(seconds) if is_reviewing => tr!("night-your-turn", seconds = seconds),
        _ if player.is_playing_alone() || player.shows_the_table() => return,
        _ if room.is_reconnecting() => tr!("lobby-reconnecting").into(),
        Some(seconds) if !player.screens.is_on::<NightScreen>() => {
            tr!("night-your-turn", seconds = seconds)
        }
        _ => return,
    };
    draw_strip(&mut ui, &words, 13.0);
    if room.is_reconnecting() {
        ui.announce(words);
    }
}

pub fn draw_strip(ui: &mut Ui, words: &str, y: f32) {
    let screen = ui.picture.size;
    let style = caps(15.0, theme::AMBER).within(screen.x - 40.0);
    let width = ui.picture.text_width(words, style).min(screen.x - 40.0) + 28.0;
    let area = Rect::from_center_size(vec2(screen.x / 2.0, y), vec2(width, 22.0));
    panel(&mut ui.picture, area, 11.0, 1.0);
    ui.picture.ornament(words, area.center(), style);
}
