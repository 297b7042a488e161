//! Drives the fight. Offline it is stepped from a clock here; online, by `net`.

mod buttons;
mod history;
mod metronome;
mod offline;
mod source;

use bevy::prelude::*;
use clash_shared::fight::{Fight, Outcome, Setup};

pub use buttons::People;
pub use history::History;
pub use metronome::Metronome;
pub use offline::{Clock, start_offline};
pub use source::Source;

pub fn plugin(app: &mut App) {
    app.init_resource::<People>()
        .init_resource::<History>()
        .add_message::<BoutBegan>()
        .add_plugins(offline::plugin);
}

/// The fight on screen. Online it includes guesses at the opponent's inputs, and it is the only
/// thing that is ever rolled back.
#[derive(Resource, Clone, Copy, Deref, DerefMut)]
pub struct CurrentFight(pub Fight);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Versus,
    Training,
    Online,
}

/// What is known about the fight besides its state. None of it rolls back.
#[derive(Resource)]
pub struct Bout {
    pub mode: Mode,
    pub sources: [Source; 2],
    /// Ticks before this one are final: no rollback can change them.
    pub confirmed_ticks: u32,
}

/// Sent when a new fight replaces the last, so that its readers start afresh.
#[derive(Message)]
pub struct BoutBegan;

impl Bout {
    /// Puts a new fight on screen.
    pub fn begin(world: &mut World, mode: Mode, setup: Setup, sources: [Source; 2]) {
        let fight = Fight::new(&setup);
        world.resource_mut::<History>().restart(&fight);
        world.insert_resource(CurrentFight(fight));
        world.insert_resource(Self { mode, sources, confirmed_ticks: 0 });
        world.resource_mut::<People>().skip_to_present();
        world.write_message(BoutBegan);
    }

    pub fn end(world: &mut World) {
        world.remove_resource::<CurrentFight>();
        world.remove_resource::<Self>();
        world.remove_resource::<Clock>();
    }

    /// The side of the person at this device.
    pub fn own_side(&self) -> usize {
        self.sources.iter().position(|source| !matches!(source, Source::Remote)).unwrap_or(0)
    }

    /// Nobody at this device is in it.
    pub fn is_watched(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Remote))
    }

    pub fn has_two_people(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Person(_)))
    }

    /// How the round ended, once no rollback can say otherwise.
    pub fn round_outcome(&self, fight: &Fight) -> Option<Outcome> {
        fight.round().outcome().filter(|_| fight.round().phase_began_tick < self.confirmed_ticks)
    }

    /// How the match ended, once no rollback can say otherwise.
    pub fn result(&self, fight: &Fight) -> Option<Outcome> {
        self.round_outcome(fight).and(fight.result())
    }
}
