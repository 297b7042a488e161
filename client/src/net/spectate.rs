//! Steps a watched fight from the players' confirmed inputs. Nothing goes back to them.

use bevy::prelude::*;

use super::{ClientOptions, Online, OnlineMatch, Room, has_online_bout, online_match::Ticked};
use crate::play::{Bout, Metronome};

/// How far behind the newest input to stay. They come a quarter of a second at a time.
const CUSHION_TICKS: u32 = 60;
/// Further behind than this, as on arriving or after a hidden tab, it skips ahead.
const SKIP_BEYOND_TICKS: u32 = 300;

pub fn plugin(app: &mut App) {
    let watching = resource_exists::<OnlineMatch>.and_then(has_online_bout);
    app.add_systems(Update, step_watched_fight.run_if(watching).in_set(Online::Review));
}

fn step_watched_fight(
    time: Res<Time>,
    room: Res<Room>,
    client_options: Res<ClientOptions>,
    mut metronome: Local<Metronome>,
    mut online: ResMut<OnlineMatch>,
    mut bout: ResMut<Bout>,
) {
    if online.side.is_some() || online.ending.is_some() {
        return;
    }
    let Bout { setup, fight, history, confirmed_ticks, .. } = &mut *bout;
    let behind = online.inputs.ticks() - fight.tick();
    let is_whole = room.ending_of(&online.terms).is_some();
    let due = if client_options.cpu.is_some() {
        behind
    } else if behind > SKIP_BEYOND_TICKS {
        behind - CUSHION_TICKS
    } else {
        // The speed varies a little, to keep the cushion at its size without a visible jump.
        let surplus = behind as f32 / CUSHION_TICKS as f32 - 1.0;
        let speed = if is_whole { 1.0 } else { 1.0 + 0.15 * surplus.min(1.0) };
        let is_filling = fight.tick() == 0 && behind < CUSHION_TICKS && !is_whole;
        if is_filling { 0 } else { metronome.ticks_in(time.delta_secs() * speed) }
    };
    for _ in 0..due {
        if let Some(inputs) = online.inputs.get(fight.tick()).filter(|_| online.ending.is_none()) {
            online.confirm(Ticked::by_stepping(&setup.rules, fight, inputs));
            history.record(fight);
        }
    }
    if behind > SKIP_BEYOND_TICKS {
        history.jumped_to = Some(fight.tick());
    }
    *confirmed_ticks = fight.tick();
}
