//! Steps a fight that is all on this device.

use bevy::prelude::*;
use clash_shared::{cpu::Cpu, fight::Setup, units::TICKS_PER_SECOND};

use super::{Bout, Buttons, CurrentFight, Mode, Source};
use crate::{Frame, settings::Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, step_fight.run_if(resource_exists::<Clock>).in_set(Frame::Simulate));
}

/// Offline play's own time. Bevy's is left alone, because online play reads it.
#[derive(Resource, Default)]
pub struct Clock {
    pub paused: bool,
    /// Time that has passed and not been simulated.
    owed_ticks: f32,
}

/// Starts Versus or Training, as the settings describe it.
pub fn start_offline(world: &mut World, mode: Mode) {
    let fighter = world.resource::<Settings>().fighter;
    let (fighters, seed) = ([fighter, fighter.rival()], fastrand::u32(..));
    let (setup, opponent) = match mode {
        Mode::Training => (Setup::training(fighters, seed), Source::Dummy),
        _ => (Setup::versus(fighters, seed), Source::Cpu(Box::new(Cpu::new(1, seed.into())))),
    };
    Bout::begin(world, mode, setup, [Source::Person, opponent]);
    world.insert_resource(Clock::default());
}

fn step_fight(
    time: Res<Time>,
    mut clock: ResMut<Clock>,
    mut bout: ResMut<Bout>,
    mut fight: ResMut<CurrentFight>,
    mut buttons: ResMut<Buttons>,
) {
    if clock.paused {
        return buttons.skip_to_present();
    }
    clock.owed_ticks += time.delta_secs() * TICKS_PER_SECOND as f32;
    // Rounding to the nearest tick keeps a 60 or 120 Hz display's jitter from ever skipping one.
    while clock.owed_ticks >= 0.5 {
        clock.owed_ticks -= 1.0;
        let inputs = bout.sources.each_mut().map(|source| source.input(&fight, &mut buttons));
        fight.step(inputs);
    }
    bout.confirmed_ticks = fight.tick();
}
