//! A match on this device, against the CPU or a second person.

pub mod options;

use bevy::prelude::*;
use clash_shared::{cpu::Cpu, fight::Setup};

use super::{Mode, begin_offline};
use crate::{
    play::{CurrentFight, Source, VersusCard},
    settings::Settings,
};

/// Each side's wins in the rematches before the one on screen.
#[derive(Resource, Clone, Copy, Default)]
pub struct EarlierWins(pub [u16; 2]);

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
    let is_rematch = matches!(world.get_resource(), Some(Mode::Versus));
    let mut wins =
        world.get_resource::<EarlierWins>().copied().filter(|_| is_rematch).unwrap_or_default();
    let last_result = world.get_resource::<CurrentFight>().and_then(|fight| fight.result());
    if let Some(winner) = last_result.filter(|_| is_rematch).and_then(|outcome| outcome.winner()) {
        wins.0[winner] = wins.0[winner].saturating_add(1);
    }
    begin_offline(world, Mode::Versus, setup, [Source::Person(0), opponent]);
    world.insert_resource(wins);
    if !is_rematch {
        world.init_resource::<VersusCard>();
    }
}
