//! How good an imagined future is, in hundredths of a point of health.

use super::{combos, opponent_model::OpponentGuess, plan::Plan};
use crate::{
    fight::{Body, EventKind, Fight, MANA_BAR, State},
    ruleset::{Command, Ruleset},
    units::{px, px_per_s},
};

const HP: i32 = 100;
const KNOCKOUT: i32 = 12 * HP;
const BAR: i32 = 4 * HP;
const GUARD_POINT: i32 = 12;
const TICK_UNABLE_TO_ATTACK: i32 = 3;
const TICK_UNABLE_TO_BLOCK: i32 = 6;
/// The penalty for being in the air. Nobody can block there, and the hit that follows may come
/// after the horizon.
const AIRBORNE: i32 = 3 * HP;
const KNOCKED_DOWN: i32 = 4 * HP;
const TRAP: i32 = 4 * HP;
const STANCE: i32 = 2 * HP;
/// The damage that an opening usually leads to, and the score for each point of that before it has
/// been dealt.
const OPENING_HP: i32 = 20;
const PROSPECTIVE_HP: i32 = 70;
const PX_OFF_SPACING: i32 = 5;
/// Within this distance of a wall, each pixel nearer costs one.
const CORNER_PX: i32 = 110;

/// Long enough for a special to land.
const HORIZON_TICKS: u32 = 44;
/// How long it looks past the end of a plan that takes longer than that.
const AFTERMATH_TICKS: u32 = 20;
/// The most that the horizon is put back by hit-stops, throws and shots on their way.
const OVERTIME_TICKS: u32 = 48;

/// Plays the plan up to its first exchange, or to the horizon if there is none, and judges what is left.
pub fn evaluate(
    rules: &Ruleset,
    plan: &Plan,
    present: &Fight,
    mut guess: OpponentGuess,
    body_index: usize,
    spacing_px: i32,
) -> i32 {
    let mut future = *present;
    let horizon = HORIZON_TICKS.max(u32::from(plan.commit_ticks) + AFTERMATH_TICKS)
        + present.hit_stop_ticks() as u32;
    for tick in 0..horizon + OVERTIME_TICKS {
        guess.step(rules, &mut future, plan.input_at(tick));
        if is_settled(&future, present.tick(), body_index)
            || tick >= horizon && !is_pending(&future)
        {
            break;
        }
    }
    let (own, opponent) = (&future.bodies()[body_index], &future.bodies()[1 - body_index]);
    let distance_px = (own.position.x - opponent.position.x).abs() / px(1);
    let room_px = (future.settings().limit_x - own.position.x.abs()) / px(1);
    let change = |side: usize| {
        worth(rules, &future.bodies()[side])
            - worth(rules, &present.bodies()[side])
            - opening(rules, &future, 1 - side)
    };
    change(body_index) * own.fighter(rules).cpu.caution_percent / 100
        - change(1 - body_index)
        - (distance_px - spacing_px).abs() * PX_OFF_SPACING
        - (CORNER_PX - room_px).max(0)
}

/// Whether the plan has led to an exchange. A contact by a move that began before the plan does not
/// count, since the plan may be that move's cancel.
fn is_settled(future: &Fight, plan_began: u32, body_index: usize) -> bool {
    future.latest_events().any(|event| match event.kind() {
        EventKind::Hit | EventKind::Block => {
            !event.is_parried() && (event.by() != body_index || event.cause_tick() >= plan_began)
        }
        kind => kind == EventKind::ThrowEscape,
    })
}

fn is_pending(future: &Fight) -> bool {
    let is_pending = |body: &Body| {
        body.state() == State::Held || body.projectiles().any(|shot| shot.waits_ticks == 0)
    };
    future.hit_stop_ticks() > 0 || future.bodies().iter().any(is_pending)
}

fn worth(rules: &Ruleset, body: &Body) -> i32 {
    let is_down = body.is_ragdoll() || body.is_getting_up();
    let worth_if = |holds: bool, worth: i32| if holds { worth } else { 0 };
    body.hp * HP - worth_if(body.hp == 0, KNOCKOUT)
        + body.mana * BAR / MANA_BAR
        + body.guard.damage_left(rules) * GUARD_POINT
        + worth_if(body.projectiles().any(|shot| shot.waits_ticks > 0), TRAP)
        + worth_if(body.raised_counter(rules).is_some(), STANCE)
        - body.attack_wait_ticks() * TICK_UNABLE_TO_ATTACK
        - worth_if(body.is_airborne() && !body.is_stunned(), AIRBORNE)
        - if is_down { KNOCKED_DOWN } else { body.busy_ticks(rules).min(60) * TICK_UNABLE_TO_BLOCK }
}

/// The damage that the body at `attacker` can count on from here: the rest of its combo, or a punish.
fn opening(rules: &Ruleset, fight: &Fight, attacker: usize) -> i32 {
    let (own, victim) = (&fight.bodies()[attacker], &fight.bodies()[1 - attacker]);
    if own.is_stunned() || !victim.is_touchable(rules) || victim.state() == State::Blocking {
        return 0;
    }
    let can_jump_after = own.active_move.has_landed()
        && own.current_move(rules).is_some_and(|attack| !attack.jump_cancels.is_empty());
    let goes_on = victim.is_being_comboed()
        && (can_jump_after
            || own.overclocked_ticks > 0
            || combos::usual_cancel(rules, fight, attacker).is_some());
    let has_time = |command| {
        own.fighter(rules).usual_move(command).is_some_and(|attack| {
            let short_by = (victim.position.x - own.position.x).abs() - px(attack.range_px);
            let walk_ticks = short_by.max(0) / px_per_s(own.fighter(rules).walk_px_per_s);
            let ready_in = (own.busy_ticks(rules) + walk_ticks).max(own.attack_wait_ticks());
            ready_in + attack.active_ticks.start < victim.busy_ticks(rules)
        })
    };
    let is_punishable =
        !victim.is_airborne() && [Command::PUNCH, Command::KICK].into_iter().any(has_time);
    let room = victim.combo_taken.damage_limit(rules) - i32::from(victim.combo_taken.damage);
    if goes_on || is_punishable { OPENING_HP.min(room).min(victim.hp) * PROSPECTIVE_HP } else { 0 }
}
