//! How a training fight begins. Many begin somewhere that play seldom reaches, or else a network would never
//! get enough practice there to learn what works.

use std::sync::Arc;

use clash_shared::{
    fight::{ARENA_WIDTH_PX, MANA_BAR, MAX_HP, MAX_MANA, Setup},
    rng::Rng,
    ruleset::Ruleset,
    units::px,
};

use crate::chance::Chance;

const USUAL_PERCENT: u32 = 50;

pub fn draw(rules: &Arc<Ruleset>, rng: &mut Rng) -> Setup {
    let fighters = [(); 2].map(|()| rng.one_of(rules.heroes()).index);
    let usual = Setup::versus(rules, fighters, rng.next_u64() as u32);
    if rng.chance(USUAL_PERCENT) {
        return usual;
    }
    let farthest_px = if rng.chance(50) { 90 } else { 500 };
    let (gap, wall) = (rng.between(46, farthest_px), ARENA_WIDTH_PX / 2);
    let left = if rng.chance(40) { -wall } else { rng.between(-wall, wall - gap) };
    let (heading, first) = (rng.pick(&[-1, 1]), rng.below(2) as usize);
    Setup {
        start_x: [first, 1 - first].map(|place| px(heading * (left + gap * place as i32))),
        start_hp: [(); 2].map(|()| rng.between(5, MAX_HP)),
        start_mana: [(); 2].map(|()| rng.between(0, MAX_MANA + MANA_BAR).min(MAX_MANA)),
        round_seconds: Some(if rng.chance(25) { rng.between(5, 30) as u16 } else { 99 }),
        ..usual
    }
}
