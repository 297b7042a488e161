//! Steps a fight that is all on this device.

use bevy::prelude::*;
use clash_shared::{cpu::Cpu, fight::Setup};

use super::{Bout, CurrentFight, History, Metronome, Mode, People, Source};
use crate::{Frame, settings::Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, step_fight.run_if(resource_exists::<Clock>).in_set(Frame::Simulate));
}

/// Offline play's own time. Bevy's is left alone, because online play reads it.
#[derive(Resource, Default)]
pub struct Clock {
    pub paused: bool,
    metronome: Metronome,
}

impl Clock {
    /// Seconds of the fight to a real one.
    pub fn rate(&self) -> f32 {
        if self.paused { 0.0 } else { 1.0 }
    }
}

/// Starts Versus or Training, as the settings describe it.
pub fn start_offline(world: &mut World, mode: Mode) {
    let (settings, seed) = (world.resource::<Settings>(), fastrand::u32(..));
    let fighters = [settings.fighter, settings.opponent()];
    let (setup, opponent) = if mode == Mode::Training {
        (Setup::training(fighters, seed), Source::Dummy)
    } else {
        let cpu = || Source::Cpu(Box::new(Cpu::new(1, settings.cpu_level, seed.into())));
        let setup = Setup {
            rounds_to_win: settings.rounds_to_win.get(),
            round_seconds: Some(settings.round_seconds).filter(|&seconds| seconds > 0),
            ..Setup::versus(fighters, seed)
        };
        (setup, if settings.two_people { Source::Person(1) } else { cpu() })
    };
    Bout::begin(world, mode, setup, [Source::Person(0), opponent]);
    world.insert_resource(Clock::default());
}

fn step_fight(
    time: Res<Time>,
    mut clock: ResMut<Clock>,
    mut bout: ResMut<Bout>,
    mut fight: ResMut<CurrentFight>,
    mut people: ResMut<People>,
    mut history: ResMut<History>,
) {
    if clock.paused {
        return people.skip_to_present();
    }
    for _ in 0..clock.metronome.ticks_in(time.delta_secs()) {
        let inputs = bout.sources.each_mut().map(|source| source.input(&fight, &mut people));
        fight.step(inputs);
        history.record(&fight);
    }
    bout.confirmed_ticks = fight.tick();
}
