//! A seeded search for strings: one move after another, each begun at a random moment.

use clash_shared::{
    fight::{EventKind, Fight, Setup},
    input::Input,
    rng::Rng,
};

use crate::play::*;

const TRIES: usize = 900;
const BEAM: usize = 30;
const ATTEMPT_TICKS: u32 = 200;

/// What player 2 does, and how a string is known to be over.
pub struct Defender {
    pub input: fn(&Fight) -> Input,
    /// What makes a string one longer.
    pub contact: EventKind,
    /// It ends the string by having control for this many ticks on end.
    pub gap_ticks: u32,
}

/// It stands still until it is hit, and then holds block, and never recovers in the air.
pub const NEWCOMER: Defender = Defender {
    input: |fight| if fight.bodies()[1].is_stunned() { Input::BLOCK } else { Input::NONE },
    contact: EventKind::Hit,
    gap_ticks: 1,
};

#[derive(Clone)]
pub struct Found {
    /// On the tick of its last contact.
    pub fight: Fight,
    /// Player 1's, from the start.
    pub inputs: Vec<Input>,
}

impl Defender {
    /// Strings of every length that can be found. Those with the highest `worth` are followed up most.
    pub fn strings(&self, setup: &Setup, worth: fn(&Fight) -> i32) -> Vec<Found> {
        let (mut rng, mut all) = (Rng::new(1), Vec::new());
        let mut beam = vec![Found { fight: Fight::new(setup), inputs: Vec::new() }];
        while !beam.is_empty() {
            let tries = beam.iter().cycle().take(TRIES);
            let mut next: Vec<_> = tries.filter_map(|found| self.extend(found, &mut rng)).collect();
            let by_chance = next.len().min(BEAM / 2);
            next[by_chance..].sort_by_cached_key(|found| -worth(&found.fight));
            next.truncate(BEAM);
            all.extend(next.clone());
            assert!(all.len() < 20 * BEAM, "a string is endless");
            beam = next;
        }
        all
    }

    fn extend(&self, found: &Found, rng: &mut Rng) -> Option<Found> {
        let (mut next, own) = (found.clone(), &found.fight.bodies()[0]);
        let moves = &own.fighter(rules()).moves;
        let mut attack = moves[rng.below(moves.len() as u32) as usize].buttons(own.facing());
        attack.set(Input::JUMP, attack.contains(Input::JUMP) && !own.is_airborne());
        let steer = rng.pick(&[Input::NONE, Input::toward(own.facing())]);
        let leap = rng.pick(&[Input::NONE, Input::NONE, Input::JUMP, Input::DASH]);
        let latest_tick = rng.pick(&[20, 20, 50, 90]);
        let (attack_tick, hold_ticks) = (1 + rng.below(latest_tick), rng.pick(&[1, 1, 1, 90]));
        let (leap_tick, mut free_ticks) = (rng.below(attack_tick.min(20)), 0);
        for tick in 0..ATTEMPT_TICKS {
            let mut input = if tick == leap_tick { leap } else { Input::NONE };
            input.set(attack, (attack_tick..attack_tick + hold_ticks).contains(&tick));
            next.inputs.push(input.steered(steer));
            next.fight.step_unseen(rules(), [input.steered(steer), (self.input)(&next.fight)]);
            free_ticks = if next.fight.bodies()[1].has_control() { free_ticks + 1 } else { 0 };
            if next.fight.latest_events().any(|event| event.kind() == self.contact) {
                return Some(next);
            }
            if free_ticks >= self.gap_ticks && !found.inputs.is_empty() {
                break;
            }
        }
        None
    }

    /// Plays a string again, from both sides.
    pub fn replay(&self, setup: &Setup, found: &Found) -> Play {
        let mut play = Play::from_both_sides(setup.clone());
        for &input in &found.inputs {
            play.tap_both([input, (self.input)(&play.fight)]);
        }
        play
    }
}
