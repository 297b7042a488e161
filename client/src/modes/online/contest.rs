//! A room's match on screen, as its player or its spectator has it.

use super::{
    Lobby, is_in_room,
    night::{self, Emotes},
    offer_to_keep_pack, rematch, return_to_lobby, score_after,
};
use crate::{
    library::backup::Reminder,
    modes::{coach, replays, runs},
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    let is_new = |bout: Res<Bout>| bout.is_online() && bout.mode_as::<Online>().is_none();
    let follow = (keep_unfinished, follow_match.run_if(playing::<Online>))
        .run_if(resource_exists::<OnlineMatch>.and_then(is_in_room));
    let show = show_match.run_if(resource_exists::<Bout>.and_then(is_in_room).and_then(is_new));
    app.add_plugins(runs::show_results_of::<Online>)
        .add_systems(Update, show.after(Frame::Network).before(Frame::Simulate))
        .add_systems(Update, follow.after(Frame::Simulate).before(Frame::Direct));
}

struct Online {
    is_watched: bool,
    /// The match has ended, and the same two still face each other.
    can_rematch: bool,
}

impl Mode for Online {
    fn name(&self) -> &'static str {
        if self.is_watched { tr!("hud-spectating") } else { tr!("hud-online") }
    }

    fn restart(&self) -> Option<Action> {
        self.can_rematch.then(|| Box::new(get_ready) as Action)
    }

    fn cost_of_leaving(&self, bout: &Bout) -> &'static str {
        if bout.setup.run.is_some() {
            tr!("question-ends-for-partner")
        } else {
            tr!("question-forfeit")
        }
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::from_iter(replays::offer(world));
        offers.push(Offer::new(tr!("night-emote"), opening(Emotes)));
        if !is_match_at_stake(world) {
            offers.push(Offer::new(tr!("pause-back-to-lobby"), return_to_lobby));
            offers.push(Offer::new(tr!("night-title"), |world| {
                return_to_lobby(world);
                night::open(world);
            }));
        }
        offers
    }

    fn conclude(&mut self, world: &mut World) {
        runs::keep(world);
    }

    fn results(&self, world: &World) -> Results {
        let (room, online) = (world.resource::<Room>(), world.resource::<OnlineMatch>());
        let is_run = online.terms.options.rooftop;
        let next = match room.opponent() {
            _ if is_run => (!self.is_watched).then(|| tr!("roof-go-again")),
            Some(_) if self.can_rematch => Some(tr!("result-rematch")),
            opponent => opponent.map(|_| tr!("lobby-ready")),
        };
        let lobby = if room.own_seat().is_some() && !is_run {
            tr!("result-change-fighter")
        } else {
            tr!("result-lobby")
        };
        // A line that the room has no use for suggests a backup, since somebody who came by a link may never see the menu.
        let suggests = !self.is_watched && !is_run && world.resource::<Reminder>().is_due();
        let spare_line = if suggests { tr!("backup-suggestion-short") } else { "" };
        Results {
            score: score_after(room, online).unwrap_or_default(),
            news: rematch::news(room, online).or(Some((spare_line.into(), theme::MUTED))),
            next: next.map(|label| Offer::new(label, get_ready)),
            is_waiting: room.is_ready(),
            help: Vec::from_iter(offer_to_keep_pack(room, world.resource())),
            others: coach::offer(world)
                .into_iter()
                .chain([Offer::new(lobby, return_to_lobby)])
                .collect(),
            ..default()
        }
    }
}

fn get_ready(world: &mut World) {
    world.resource_mut::<Room>().set_ready(true);
}

/// A match can start while its player is in a menu, warming up or watching a replay.
fn show_match(world: &mut World) {
    let Some(bout) = Bout::end(world) else { return };
    back_to::<Lobby>(world);
    let mode = Box::new(Online { is_watched: bout.is_watched(), can_rematch: false });
    nav::play(world, Bout { mode, ..bout });
}

fn follow_match(
    mut commands: Commands,
    room: Res<Room>,
    online: Res<OnlineMatch>,
    mut bout: ResMut<Bout>,
) {
    let is_decided = bout.result().is_some();
    if let Some(mode) = bout.mode_as_mut::<Online>() {
        mode.can_rematch = is_decided && !mode.is_watched && room.faces_last_opponent();
    }
    if is_decided && bout.ended.is_none() {
        let (replay, inputs) =
            (online.replay(), (0..).map_while(|tick| online.inputs.get(tick)).collect());
        commands.queue(|world: &mut World| Bout::conclude(world, Some(replay), inputs));
    }
}

/// A match that was cut short is kept too, as far as it was confirmed.
fn keep_unfinished(
    online: Res<OnlineMatch>,
    mut library: ResMut<Library>,
    mut kept: Local<Option<u32>>,
) {
    if online.upset().is_some()
        && online.confirmed_ticks > 0
        && kept.replace(online.terms.number) != *kept
    {
        library.keep(&online.replay());
    }
}
