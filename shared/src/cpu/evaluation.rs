//! How good an imagined future is, in hundredths of a point of health.

use super::{opponent_model::OpponentGuess, plans::Plan};
use crate::{
    fight::{Body, Fight, MANA_BAR},
    ruleset::Ruleset,
    units::px,
};

const HP: i32 = 100;
const KNOCKOUT: i32 = 12 * HP;
const BAR: i32 = 3 * HP;
const GUARD_POINT: i32 = 12;
const TICK_UNABLE_TO_ATTACK: i32 = 3;
const TICK_UNABLE_TO_BLOCK: i32 = 9;
/// Nobody can block in the air, and what comes of that is past the horizon.
const AIRBORNE: i32 = 4 * HP;
const FOLLOW_UP: i32 = 5 * HP;
const PX_OFF_SPACING: i32 = 4;
/// Within this distance of a wall, each pixel nearer costs one.
const CORNER_PX: i32 = 110;

/// Long enough for the slowest special to land.
const HORIZON_TICKS: u32 = 56;
/// How long it looks past the end of a plan that takes longer than that.
const AFTERMATH_TICKS: u32 = 20;

pub fn evaluate(
    rules: &Ruleset,
    plan: &Plan,
    present: &Fight,
    mut opponent_guess: OpponentGuess,
    body_index: usize,
    spacing_px: i32,
) -> i32 {
    let mut future = *present;
    for tick in 0..HORIZON_TICKS.max(u32::from(plan.commit_ticks) + AFTERMATH_TICKS) {
        opponent_guess.step(rules, &mut future, plan.input_at(tick));
    }
    let (own, opponent) = (&future.bodies()[body_index], &future.bodies()[1 - body_index]);
    let caution_percent = own.fighter(rules).cpu.caution_percent;
    let distance_px = (own.position.x - opponent.position.x).abs() / px(1);
    let room_px = (future.settings().limit_x - own.position.x.abs()) / px(1);

    let change =
        |side: usize| worth(rules, &future.bodies()[side]) - worth(rules, &present.bodies()[side]);
    change(body_index) * caution_percent / 100
        - change(1 - body_index)
        - (distance_px - spacing_px).abs() * PX_OFF_SPACING
        - (CORNER_PX - room_px).max(0)
}

fn worth(rules: &Ruleset, body: &Body) -> i32 {
    let busy_ticks = body
        .current_move(rules)
        .map_or(body.stun_ticks, |attack| attack.length_ticks - body.state_ticks);
    let exposed_ticks = if body.is_touchable(rules) { busy_ticks } else { 0 };
    body.hp * HP - if body.hp == 0 { KNOCKOUT } else { 0 }
        + body.mana * BAR / MANA_BAR
        + body.guard.damage_left(rules) * GUARD_POINT
        + if body.overclocked_ticks > 0 { FOLLOW_UP } else { 0 }
        - body.attack_wait_ticks() * TICK_UNABLE_TO_ATTACK
        - if body.is_airborne() && !body.is_stunned() { AIRBORNE } else { 0 }
        - exposed_ticks * TICK_UNABLE_TO_BLOCK
}
