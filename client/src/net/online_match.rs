//! Puts the room's match on screen, and steps its fight whenever GGRS does not.

use bevy::prelude::*;
use clash_session::{Phase, WatchingPace};
use clash_shared::{input::Input, replay::Replay};

use super::{ClientOptions, Online, Room, has_online_bout, rollback};
use crate::{
    platform,
    play::{Bout, Metronome, Source},
};

pub fn plugin(app: &mut App) {
    let stepping = (play_aftermath, step_watched_fight).chain().run_if(has_online_bout);
    let systems = (stepping.in_set(Online::Step), pass_time.in_set(Online::Conclude));
    app.add_systems(Update, systems.run_if(resource_exists::<OnlineMatch>));
}

/// The latest match. It stays after the fight has left the screen, until the next.
#[derive(Resource, Deref, DerefMut)]
pub struct OnlineMatch(clash_session::OnlineMatch);

impl OnlineMatch {
    /// As far as it has been confirmed.
    pub fn replay(&self) -> Replay {
        self.to_replay(platform::seconds_since_1970())
    }
}

pub fn begin(world: &mut World, online: clash_session::OnlineMatch) {
    let bot = world.resource::<ClientOptions>().bot.clone();
    let sources = [0, 1].map(|side| match &bot {
        _ if online.side != Some(side) => Source::Remote,
        Some(seat) => seat(side, u64::from(online.terms.seed) + side as u64),
        None => Source::Person(0),
    });
    let has_person = online.side.is_some() && bot.is_none();
    let has_card = has_person && !online.is_rematch && !online.terms.options.rooftop;
    let (names, versus_card) = (online.names.clone(), has_card.then_some(0.0));
    Bout { names, versus_card, ..Bout::online(online.setup.clone(), sources) }.begin(world);
    rollback::replace_session(world, online.open_ggrs());
    world.insert_resource(OnlineMatch(online));
}

/// Nobody attacks after the result, so the fall and the victory pose need no network, and go on if
/// the opponent has already left.
fn play_aftermath(
    time: Res<Time>,
    online: Res<OnlineMatch>,
    mut metronome: Local<Metronome>,
    mut bout: ResMut<Bout>,
) {
    if online.phase().final_checksum().is_some() {
        let Bout { setup, fight, history, confirmed_ticks, .. } = &mut *bout;
        for _ in 0..metronome.ticks_in(time.delta_secs()) {
            fight.step(&setup.rules, [Input::NONE; 2]);
            history.record(fight);
        }
        *confirmed_ticks = fight.tick();
    }
}

fn step_watched_fight(
    time: Res<Time>,
    room: Res<Room>,
    client_options: Res<ClientOptions>,
    mut metronome: Local<Metronome>,
    mut online: ResMut<OnlineMatch>,
    mut bout: ResMut<Bout>,
) {
    if online.phase() != Phase::Watching {
        return;
    }
    let pace = online.watching_pace(&room);
    let due = match pace {
        // With nobody looking, the fight need not run smoothly.
        _ if client_options.bot.is_some() => u32::MAX,
        WatchingPace::Skip(ticks) => ticks,
        WatchingPace::Speed(speed) => metronome.ticks_in(time.delta_secs() * speed),
    };
    let Bout { fight, history, confirmed_ticks, .. } = &mut *bout;
    for _ in 0..due {
        if !online.watch_tick(fight) {
            break;
        }
        history.record(fight);
    }
    if let WatchingPace::Skip(_) = pace {
        history.jumped_to = Some(fight.tick());
    }
    *confirmed_ticks = fight.tick();
}

fn pass_time(
    mut commands: Commands,
    time: Res<Time>,
    mut room: ResMut<Room>,
    mut online: ResMut<OnlineMatch>,
) {
    online.pass_time(time.delta(), &mut room);
    if online.upset().is_some() {
        commands.queue(|world: &mut World| rollback::replace_session(world, None));
    }
}
