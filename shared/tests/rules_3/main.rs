//! Rules 3, shown by playing them. Expected figures are written out here, never read from the rules' files.

mod air;
mod combos;
#[path = "../every_version/mod.rs"]
mod every_version;
mod fighters;
mod guard;
mod search;
#[path = "../since_rules_2/mod.rs"]
mod since_rules_2;
mod stored;
mod throws;

use std::sync::Arc;

use clash_shared::{
    fight::Setup,
    input::Input,
    ruleset::{RulesVersion, Ruleset},
    units::px,
};
use every_version::play::{self, Play, Who, heroes, rival, versus};

const LOW_GUARD: Input = Input::BLOCK.union(Input::CROUCH);
const SIGNATURE: Input = Input::LEFT.union(Input::SPECIAL);

fn ruleset() -> &'static Arc<Ruleset> {
    Ruleset::built_in(RulesVersion(3)).unwrap()
}

fn files_to_alter() -> Vec<(&'static str, &'static str)> {
    Ruleset::built_in_files(RulesVersion(3))
}

/// With no mana, and the second of them mid-screen and then in the corner.
fn places(fighters: [Who; 2], gap_px: i32) -> [Setup; 2] {
    [0, 458].map(|x| Setup {
        start_x: [x - gap_px, x].map(px),
        start_mana: [0; 2],
        ..versus(fighters, 1)
    })
}

/// Each fighter as player 1, against its rival, in both places.
fn setups(gap_px: i32) -> impl Iterator<Item = (Who, Setup)> {
    let of = move |hero| places([hero, rival(hero)], gap_px).map(|setup| (hero, setup));
    heroes().into_iter().flat_map(of)
}

/// The same, each played from both sides.
fn everywhere(gap_px: i32) -> impl Iterator<Item = (Who, Play)> {
    setups(gap_px).map(|(hero, setup)| (hero, Play::from_both_sides(setup)))
}
