//! A match on this device, against the CPU or a second person.

use bevy::prelude::*;
use clash_shared::{cpu::Cpu, fight::Setup};

use super::{Mode, begin_offline};
use crate::{play::Source, settings::Settings};

/// Starts Versus, as the settings describe it.
pub fn start(world: &mut World) {
    let (settings, seed) = (world.resource::<Settings>(), fastrand::u32(..));
    let setup = Setup {
        rounds_to_win: settings.rounds_to_win.get(),
        round_seconds: Some(settings.round_seconds).filter(|&seconds| seconds > 0),
        ..Setup::versus(settings.rules(), settings.pairing(), seed)
    };
    let cpu = || Source::Cpu(Box::new(Cpu::new(1, settings.cpu_level, seed.into())));
    let opponent = if settings.two_people { Source::Person(1) } else { cpu() };
    begin_offline(world, Mode::Versus, setup, [Source::Person(0), opponent]);
}
