//! Who is in a fight. The phases of a tick are written once, for any cast. For a duel the compiler then
//! knows that there are two bodies and which is whose opponent, and turns each loop into straight code.
//!
//! For the same reason, what a body does on most ticks is marked to be inlined into its phase, and what it seldom
//! does is marked to stay out.

use std::ops::Range;

use super::{Body, Fight};

pub(super) trait Cast {
    const IS_DUEL: bool;

    fn count(fight: &Fight) -> usize;

    /// How many of the first bodies take inputs.
    fn players(fight: &Fight) -> usize;

    /// The nearest body that is left standing on another team.
    fn nearest_opponent(fight: &Fight, body_index: usize) -> Option<usize>;

    fn indices(fight: &Fight) -> Range<usize> {
        0..Self::count(fight)
    }

    fn bodies(fight: &mut Fight) -> &mut [Body] {
        let count = Self::count(fight);
        &mut fight.bodies[..count]
    }
}

pub(super) struct Duel;

impl Cast for Duel {
    const IS_DUEL: bool = true;

    fn count(_: &Fight) -> usize {
        2
    }

    fn players(_: &Fight) -> usize {
        2
    }

    fn nearest_opponent(fight: &Fight, body_index: usize) -> Option<usize> {
        Some(1 - body_index).filter(|&other| fight.bodies[other].hp > 0)
    }
}

/// Any number of bodies.
pub(super) struct Crowd;

impl Cast for Crowd {
    const IS_DUEL: bool = false;

    fn count(fight: &Fight) -> usize {
        fight.body_count as usize
    }

    fn players(fight: &Fight) -> usize {
        fight.players()
    }

    fn nearest_opponent(fight: &Fight, body_index: usize) -> Option<usize> {
        let own = &fight.bodies[body_index];
        let others = fight.bodies().iter().enumerate().filter(|(_, other)| other.opposes(own));
        let nearest = others.min_by_key(|(_, other)| (other.position.x - own.position.x).abs());
        nearest.map(|(index, _)| index)
    }
}
