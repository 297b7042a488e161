//! Drives the fight. It knows where each side's inputs come from, and asks the [`Mode`] about the rest.

mod bout;
mod clock;
mod history;
mod metronome;
mod mode;
mod offline;
mod source;
mod stepping;

use bevy::prelude::*;

pub use bout::{Bout, BoutBegan, Concluded, Driver, playing};
pub use clock::Clock;
pub use history::History;
pub use metronome::Metronome;
pub use mode::{Action, Mode, Offer, Results};
pub use offline::Offline;
pub use source::Source;

pub fn plugin(app: &mut App) {
    app.add_plugins(stepping::plugin).add_message::<BoutBegan>();
}

/// Training under rules 1, between the fighters with these ids.
#[cfg(test)]
pub fn training_fight(
    ids: [&str; 2],
    gap_px: i32,
) -> (&'static std::sync::Arc<clash_shared::ruleset::Ruleset>, clash_shared::fight::Fight) {
    use clash_shared::{
        fight::{Fight, Setup},
        ruleset::Ruleset,
    };
    let rules = Ruleset::classic();
    let setup = Setup::training(rules, ids.map(|id| rules.hero(id).unwrap().index), 1);
    (rules, Fight::new(&setup.with_gap(clash_shared::units::px(gap_px))))
}
