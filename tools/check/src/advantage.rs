//! A move's advantage, as found by playing it.

use std::sync::Arc;

use clash_shared::{
    fight::{Body, EventKind, Fight, Setup},
    input::Input,
    ruleset::{Guard, Move, Ruleset},
    units::px,
};
use serde::Serialize;

/// Within reach of every move.
const GAP_PX: i32 = 60;
/// Longer than any move and its aftermath.
const WATCHED_TICKS: u32 = 600;

/// How many ticks sooner than the defender the attacker can move, and can attack.
#[derive(Clone, Copy, Serialize)]
pub struct Advantage {
    pub to_move: i32,
    pub to_attack: i32,
}

/// On hit, and on block. Either is `None` if the move cannot be made to land from a standing start.
pub fn of(rules: &Arc<Ruleset>, attack: &Move) -> [Option<Advantage>; 2] {
    let guard =
        if attack.guard == Guard::Crouching { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
    [
        measure(rules, attack, Input::NONE),
        measure(rules, attack, guard).filter(|_| !attack.is_throw()),
    ]
}

/// Plays the move into a defender who holds `defence`. At every tick after contact it asks a copy
/// of the fight whether each body would now respond, so that no rule is restated here.
fn measure(rules: &Arc<Ruleset>, attack: &Move, defence: Input) -> Option<Advantage> {
    let mut setup = Setup::versus(rules, [attack.index.fighter; 2], 1).with_gap(px(GAP_PX));
    setup.start_mana[0] = setup.start_mana[0].max(attack.mana_cost);
    if let Some(finisher) = attack.finisher {
        setup.start_hp[1] = finisher.opponent_hp;
    }
    let mut fight = Fight::new(&setup);
    fight.step(rules, [attack.buttons(1), defence]);
    // A move that needs a stance, a wall or another move before it does not come out from here.
    fight.bodies()[0].current_move(rules).filter(|made| made.index == attack.index)?;
    let touched = |fight: &Fight| {
        fight.latest_events().any(|event| matches!(event.kind(), EventKind::Hit | EventKind::Block))
    };
    while !touched(&fight) {
        fight.step(rules, [Input::NONE, defence]);
        if fight.tick() > WATCHED_TICKS {
            return None;
        }
    }

    let first_tick = |side: usize, button: Input, responded: fn(&Body, u32) -> bool| {
        let mut waiting = fight;
        (0..WATCHED_TICKS as i32).find(|_| {
            let (mut trial, mut inputs) = (waiting, [Input::NONE; 2]);
            // Whoever could have recovered in the last tick can act in this one.
            let is_falling = waiting.bodies()[side].can_recover();
            waiting.step(rules, inputs);
            inputs[side] = button;
            trial.step(rules, inputs);
            responded(&trial.bodies()[side], trial.tick() - 1) || is_falling
        })
    };
    let lead = |button, responded| {
        Some(first_tick(1, button, responded)? - first_tick(0, button, responded)?)
    };
    // The move itself may still be on its own cooldown.
    let other_button =
        if attack.buttons(1).contains(Input::PUNCH) { Input::KICK } else { Input::PUNCH };
    Some(Advantage {
        to_move: lead(Input::LEFT, |body, _| body.has_control() && body.velocity.x < 0)?,
        to_attack: lead(other_button, |body, tick| {
            body.active_move.began_tick == tick && !body.active_move.is_cancelled_into()
        })?,
    })
}
