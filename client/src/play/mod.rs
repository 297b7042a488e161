//! Drives the fight. It knows where each side's inputs come from, and nothing of the modes.

mod clock;
mod history;
mod metronome;
mod offline;
mod source;
pub mod stepping;
mod versus_card;

use std::sync::Arc;

use bevy::prelude::*;
use clash_shared::{
    fight::{Fight, Outcome, Setup},
    ruleset::Ruleset,
};

pub use clock::Clock;
pub use history::History;
pub use metronome::Metronome;
pub use offline::{OfflineMatch, begin_offline};
pub use source::Source;
pub use versus_card::VersusCard;

use crate::input::LocalInputs;

pub fn plugin(app: &mut App) {
    app.add_plugins(versus_card::plugin).init_resource::<History>().add_message::<BoutBegan>();
}

/// The fight on screen. Online it includes guesses at the opponent's inputs, and it is the only
/// thing that is ever rolled back.
#[derive(Resource, Clone, Copy, Deref, DerefMut)]
pub struct CurrentFight(pub Fight);

/// What is known about the fight besides its state. None of it rolls back.
#[derive(Resource)]
pub struct Bout {
    pub setup: Setup,
    pub sources: [Source; 2],
    /// Training says FIGHT! once, and not at every reset.
    pub announces_start: bool,
    /// False in Training, which has no result even when a trial ends in a K.O.
    pub has_rounds: bool,
    /// Ticks before this one are final: no rollback can change them.
    pub confirmed_ticks: u32,
}

/// Sent when a new fight replaces the last, so that its readers start afresh.
#[derive(Message)]
pub struct BoutBegan;

impl Bout {
    /// Puts a new fight on screen.
    pub fn begin(world: &mut World, setup: Setup, sources: [Source; 2]) {
        let fight = Fight::new(&setup);
        world.remove_resource::<VersusCard>();
        world.resource_mut::<History>().restart(&fight);
        world.insert_resource(CurrentFight(fight));
        world.insert_resource(Self {
            setup,
            sources,
            announces_start: true,
            has_rounds: true,
            confirmed_ticks: 0,
        });
        let has_two_people = world.resource::<Self>().has_two_people();
        let mut local_inputs = world.resource_mut::<LocalInputs>();
        local_inputs.has_two_people = has_two_people;
        local_inputs.skip_to_present();
        world.write_message(BoutBegan);
    }

    pub fn end(world: &mut World) {
        world.remove_resource::<CurrentFight>();
        world.remove_resource::<Self>();
        world.remove_resource::<Clock>();
        world.remove_resource::<VersusCard>();
        world.remove_resource::<OfflineMatch>();
        world.resource_mut::<LocalInputs>().has_two_people = false;
    }

    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.setup.rules
    }

    /// The side of the person at this device.
    pub fn own_side(&self) -> usize {
        let side_of = |is_it: fn(&Source) -> bool| self.sources.iter().position(is_it);
        let person = side_of(|source| matches!(source, Source::Person(_)));
        person.or(side_of(|source| matches!(source, Source::Cpu(_)))).unwrap_or(0)
    }

    /// Nobody at this device is in it.
    pub fn is_watched(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Remote | Source::Recorded(..)))
    }

    pub fn has_two_people(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Person(_)))
    }

    /// How the round ended, once no rollback can say otherwise.
    pub fn round_outcome(&self, fight: &Fight) -> Option<Outcome> {
        fight
            .round()
            .outcome()
            .filter(|_| self.has_rounds && fight.round().phase_began_tick < self.confirmed_ticks)
    }

    /// How the match ended, once no rollback can say otherwise.
    pub fn result(&self, fight: &Fight) -> Option<Outcome> {
        self.round_outcome(fight).and(fight.result())
    }
}

/// Training under rules 1, between the fighters with these ids.
#[cfg(test)]
pub fn training_fight(ids: [&str; 2], gap_px: i32) -> (&'static Arc<Ruleset>, Fight) {
    let rules = Ruleset::classic();
    let setup = Setup::training(rules, ids.map(|id| rules.hero(id).unwrap().index), 1);
    (rules, Fight::new(&setup.with_gap(clash_shared::units::px(gap_px))))
}
