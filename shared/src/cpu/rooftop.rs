//! The CPU as a hero on the roof. Imagining a crowd's futures would cost too much, so here it goes
//! by rules of thumb: guard against a tell that it has had time to see, and otherwise press on.

use super::{Level, perception::DECISION_TICKS, plans::Plan};
use crate::{
    fight::{Body, Fight, State},
    input::Input,
    rng::Rng,
    roster::MoveId,
    units::px,
};

/// It guards once a blow is this close to landing.
const GUARD_LEAD_TICKS: i32 = 24;
const STONE_ALARM: i32 = px(130);
/// An enemy who is winding up is gone for as if this much nearer.
const URGENCY: i32 = px(90);
const ATTACKS: [MoveId; 9] = {
    use MoveId::*;
    [Punch, Punch, Kick, Kick, Special, Sweep, CrouchPunch, Heavy, DashStrike]
};

pub fn decide(
    seen: &Fight,
    present: &Fight,
    body_index: usize,
    level: Level,
    rng: &mut Rng,
) -> Plan {
    let (own, hold) =
        (&present.bodies()[body_index], |buttons| Plan::holding(buttons, DECISION_TICKS));
    let is_alert = !rng.chance(level.skill().inattention_percent);
    let enemies =
        || present.bodies().iter().zip(seen.bodies()).filter(|(now, _)| now.team != own.team);
    let is_threatened = enemies().any(|(now, then)| {
        let has_been_seen = now.active_move.began_tick == then.active_move.began_tick;
        has_been_seen && threatens(now, own)
    });
    if is_threatened && (is_alert || own.state() == State::Blocking) || own.is_stunned() {
        return hold(Input::BLOCK);
    }

    let distance = |enemy: &Body| (enemy.position.x - own.position.x).abs();
    let standing = enemies().filter(|(now, _)| now.is_touchable() && !now.is_airborne());
    let remoteness = |&(now, then): &(&Body, &Body)| {
        distance(now) - if then.is_winding_up() { URGENCY } else { 0 }
    };
    let Some((target, _)) = standing.min_by_key(remoteness) else { return hold(Input::NONE) };
    let toward = Input::toward(target.position.x - own.position.x);
    let id = if present.can_finish(body_index) && target.hp > 15 {
        MoveId::Finisher
    } else {
        rng.pick(&ATTACKS)
    };
    let reaches = distance(target) <= px(own.fighter().get_move(id).range_px());
    let is_able = own.has_control() && own.attack_wait_ticks() <= DECISION_TICKS as i32;
    let is_futile = level > Level::Easy && target.state() == State::Blocking && id != MoveId::Sweep;
    if reaches && is_able && is_alert && !is_futile && id != own.move_id() {
        Plan::new(&[(id.buttons() | toward, 1), (toward, DECISION_TICKS as i32 + 1)], Input::NONE)
    } else {
        hold(if distance(target) > px(56) { toward } else { Input::NONE })
    }
}

fn threatens(enemy: &Body, own: &Body) -> bool {
    let is_near = |x: i32, reach: i32| (x - own.position.x).abs() <= reach;
    let stone =
        enemy.shot_in_flight().is_some() && is_near(enemy.projectile.position.x, STONE_ALARM);
    stone
        || enemy.current_move().filter(|attack| attack.shot.is_none()).is_some_and(|attack| {
            let active = attack.active_ticks();
            (active.start - GUARD_LEAD_TICKS..active.end).contains(&enemy.state_ticks)
                && is_near(enemy.position.x, px(attack.range_px() + 30))
        })
}
