//! The CPU where it has no network: as a hero on the roof, and in a browser until the network has been downloaded.
//! It guards against a tell that it has had time to see, and otherwise presses on.

use super::{Level, Skill, usual_cancel};
use crate::{
    fight::{Body, Fight, MAX_MANA, Phase, State},
    input::Input,
    player::{DECISION_TICKS, Stroke, View},
    rng::Rng,
    ruleset::{Command, Guard, Move, Ruleset, Situation},
    units::px,
};

/// It guards once a hit is this close to landing.
const GUARD_LEAD_TICKS: i32 = 24;
const SHOT_ALARM: i32 = px(130);
/// In choosing a target, an enemy who is winding up counts as this much nearer.
const URGENCY: i32 = px(90);
/// A finisher is not spent on an enemy with this little health.
const NOT_WORTH_A_FINISHER_HP: i32 = 15;
/// How many attacks it thinks of at each decision.
const TRIES: usize = 2;
/// It picks one at random, so those that are listed twice come twice as often.
const ATTACKS: [Command; 11] = [
    Command::THROW,
    Command::PUNCH,
    Command::PUNCH,
    Command::PUNCH,
    Command::KICK,
    Command::KICK,
    Command::SPECIAL,
    Command::KICK.during(Situation::CROUCH),
    Command::PUNCH.during(Situation::CROUCH),
    Command::HEAVY,
    Command::PUNCH.during(Situation::DASH),
];

/// Most of its choices are a press, and then a guard.
const CHANGES_PER_PRESS: u32 = 2;

pub fn decide(view: &View, skill: Skill, rng: &mut Rng) -> Stroke {
    let seen = view.fight(skill.sight_ticks()).filter(|seen| seen.round().phase() == Phase::Live);
    let Some(seen) = seen else { return Stroke::default() };
    // Going straight from a press to the guard saves a change of buttons, of which hands have few.
    if view.hands.held().intersects(Input::ATTACKS | Input::THROW) {
        return view.hands.press(Input::BLOCK);
    }
    if view.hands.changes_left() < CHANGES_PER_PRESS {
        return view.hands.hold();
    }
    // The present is what it saw, played forward with its own buttons.
    let mut present = *seen;
    for tick in seen.tick()..view.tick {
        let mut inputs = [Input::NONE; 2];
        inputs[view.side] = view.own_input(tick);
        present.step_unseen(view.rules, inputs);
    }
    view.hands.press(choose(view.rules, seen, &present, view.side, skill, rng))
}

fn choose(
    rules: &Ruleset,
    seen: &Fight,
    present: &Fight,
    body_index: usize,
    skill: Skill,
    rng: &mut Rng,
) -> Input {
    let (own, level) = (&present.bodies()[body_index], skill.level());
    let is_alert = level >= Level::Hard || !rng.chance(skill.dwell_percent());
    let enemies =
        || present.bodies().iter().zip(seen.bodies()).filter(|(now, _)| now.team != own.team);
    let is_threatened = enemies().any(|(now, then)| {
        let has_been_seen = now.active_move.began_tick == then.active_move.began_tick;
        has_been_seen && threatens(rules, now, own)
    });
    let reversal = own.fighter(rules).move_with(Command::REVERSAL).filter(|reversal| {
        let is_in_reach =
            |enemy: &Body| (enemy.position.x - own.position.x).abs() <= px(reversal.range_px);
        own.mana == MAX_MANA && present.nearest_opponent(body_index).is_some_and(is_in_reach)
    });
    if let Some(reversal) = reversal.filter(|_| is_threatened && level >= Level::Hard) {
        return reversal.buttons(own.facing());
    }
    if is_threatened && (is_alert || own.state() == State::Blocking) || own.is_stunned() {
        return Input::BLOCK;
    }

    if let Some(next) = usual_cancel(rules, present, body_index)
        && own.active_move.has_landed()
        && is_alert
        && level > Level::Easy
    {
        return next.buttons(own.facing());
    }

    let distance = |enemy: &Body| (enemy.position.x - own.position.x).abs();
    let standing = enemies().filter(|(now, _)| now.is_touchable(rules) && !now.is_airborne());
    let remoteness = |&(now, then): &(&Body, &Body)| {
        distance(now) - if then.is_winding_up(rules) { URGENCY } else { 0 }
    };
    let Some((target, _)) = standing.min_by_key(remoteness) else { return Input::NONE };
    let toward = Input::toward(target.position.x - own.position.x);
    let finisher =
        present.usable_finisher(rules, body_index).filter(|_| target.hp > NOT_WORTH_A_FINISHER_HP);
    let attacks = [(); TRIES].map(|()| own.fighter(rules).usual_move(rng.pick(&ATTACKS)));
    let is_able = own.busy_ticks(rules) <= DECISION_TICKS as i32
        && own.attack_wait_ticks() <= DECISION_TICKS as i32;
    let is_worthwhile = |attack: &&Move| {
        let is_futile = level > Level::Easy
            && target.state() == State::Blocking
            && attack.guard != Guard::Crouching
            && !attack.is_throw();
        distance(target) <= px(attack.range_px)
            && !is_futile
            && attack.index != own.active_move.index
            && own.own_cooldown_ticks(attack) <= DECISION_TICKS as i32
    };
    match finisher
        .into_iter()
        .chain(attacks.into_iter().flatten())
        .find(is_worthwhile)
        .filter(|_| is_able && is_alert)
    {
        Some(attack) => attack.buttons(toward.direction()).steered(toward),
        None if distance(target) > px(56) => toward,
        None => Input::NONE,
    }
}

fn threatens(rules: &Ruleset, enemy: &Body, own: &Body) -> bool {
    let is_near = |x: i32, reach: i32| (x - own.position.x).abs() <= reach;
    let has_shot = enemy.projectiles().any(|shot| is_near(shot.position.x, SHOT_ALARM));
    has_shot
        || enemy.current_move(rules).filter(|attack| attack.shot().is_none()).is_some_and(
            |attack| {
                let active = &attack.active_ticks;
                (active.start - GUARD_LEAD_TICKS..active.end).contains(&enemy.state_ticks)
                    && is_near(enemy.position.x, px(attack.range_px + 30))
            },
        )
}
