//! One seeded match between two entrants, and what happened in it.

use std::sync::Arc;

use clash_shared::{
    cpu::Level,
    fight::{EventKind, Fight, MAX_HP, Setup},
    rng::Rng,
    ruleset::{FighterIndex, MoveIndex, Ruleset},
};

use crate::{rules, strategies::Player};

/// With no fighter named, it plays each in turn.
#[derive(Clone, Copy)]
pub struct Entrant {
    pub player: Player,
    pub fighter: Option<FighterIndex>,
}

impl Entrant {
    pub fn hard(fighter: Option<FighterIndex>) -> Self {
        Self { player: Player::Cpu(Level::Hard), fighter }
    }
}

/// Pairs are by entrant, whichever side each took.
#[derive(Default)]
pub struct Played {
    pub winner: Option<usize>,
    pub ticks: u32,
    pub timed_out: bool,
    /// The hits that began a combo or stood alone, throws among them.
    pub openings: [u32; 2],
    pub attacks: [u32; 2],
    /// Each move that landed. One that hits nothing is listed each time that it was made.
    pub landed: Vec<MoveIndex>,
}

/// With `swaps_sides`, the first entrant is player 2 in odd-numbered matches.
pub fn play(
    rules: &Arc<Ruleset>,
    entrants: [Entrant; 2],
    swaps_sides: bool,
    number: u32,
    seed: u32,
) -> Played {
    let mut rng = Rng::new(u64::from(seed) << 32 | u64::from(number));
    let (turn, roster) = (number as usize / 2, rules.heroes().len());
    let in_turn = [turn, turn / roster].map(|number| rules::hero_number(rules, number));
    let entrant_at = if swaps_sides && number % 2 == 1 { [1, 0] } else { [0, 1] };

    let fighters = entrant_at.map(|entrant| entrants[entrant].fighter.unwrap_or(in_turn[entrant]));
    let start_hp = entrant_at.map(|entrant| match entrants[1 - entrant].player {
        Player::OneNote(strategy) => strategy.opponents_hp(),
        _ => MAX_HP,
    });
    let mut players =
        [0, 1].map(|side| entrants[entrant_at[side]].player.playing(rules, side, rng.next_u64()));
    let mut fight =
        Fight::new(&Setup { start_hp, ..Setup::versus(rules, fighters, rng.next_u64() as u32) });
    let mut played = Played::default();
    while fight.result().is_none() {
        let inputs = players.each_mut().map(|player| player(&fight));
        fight.step(rules, inputs);
        played.note_events(rules, &fight, entrant_at);
    }
    Played {
        winner: fight.result().and_then(|result| result.winner()).map(|side| entrant_at[side]),
        ticks: fight.tick(),
        timed_out: fight.bodies().iter().all(|body| body.hp > 0),
        ..played
    }
}

impl Played {
    fn note_events(&mut self, rules: &Ruleset, fight: &Fight, entrant_at: [usize; 2]) {
        for event in fight.latest_events() {
            let (entrant, attack) = (entrant_at[event.by()], &rules[event.move_index]);
            match event.kind() {
                EventKind::Attack if attack.range_px == 0 => self.landed.push(attack.index),
                EventKind::Attack => self.attacks[entrant] += 1,
                EventKind::Hit => {
                    self.landed.push(attack.index);
                    let is_first = fight.bodies()[event.target()].combo_taken.hits <= 1;
                    self.openings[entrant] += u32::from(is_first && event.damage > 0);
                }
                _ => {}
            }
        }
    }
}
