//! One option against another, played until the exchange is over. Both sides then take what they have
//! earned, as a practised player would: a cancel after a hit, and a punish after a block or a slow miss.

use clash_shared::{
    cpu::usual_cancel,
    fight::{Body, Fight, MANA_BAR, State},
    input::Input,
    ruleset::{Command, Fighter, Guard, Move, Ruleset, Situation},
    units::{px, px_per_s},
};

/// The same as the CPU reckons.
const HP_PER_BAR: f64 = 4.0;
/// Ground that is given up has to be won back, and a corner is a bad place to be.
const HP_PER_PX: f64 = 0.01;
const REACTION_TICKS: i32 = clash_shared::review::REACTION_TICKS as i32;
const LATE_TICKS: i32 = 16;
const LONGEST_TICKS: u32 = 600;

#[derive(Clone, Copy)]
pub struct Choice {
    pub name: &'static str,
    /// What is held from the moment that it can act, as if facing right.
    posture: Input,
    /// A command, and how long after that moment it is entered.
    attack: Option<(Command, i32)>,
}

/// Those of the usual options that this fighter has.
pub fn choices(fighter: &Fighter) -> Vec<Choice> {
    let (none, crouch) = (Input::NONE, Situation::CROUCH);
    let at_once = |name, command| Choice { name, posture: none, attack: Some((command, 0)) };
    let blocking_then = |name, attack| Choice { name, posture: Input::BLOCK, attack: Some(attack) };
    let holding = |name, posture| Choice { name, posture, attack: None };
    let all = [
        at_once("jab", Command::PUNCH),
        at_once("low jab", Command::PUNCH.during(crouch)),
        at_once("kick", Command::KICK),
        at_once("sweep", Command::KICK.during(crouch)),
        at_once("heavy", Command::HEAVY),
        at_once("special", Command::SPECIAL),
        at_once("dash strike", Command::PUNCH.during(Situation::DASH)),
        at_once("jumping jab", Command::PUNCH.during(Situation::JUMP)),
        at_once("throw", Command::THROW),
        at_once("reversal", Command::REVERSAL),
        at_once("signature", Command::SIGNATURE),
        holding("block", Input::BLOCK),
        holding("low block", Input::BLOCK | Input::CROUCH),
        blocking_then("block, then throw", (Command::THROW, LATE_TICKS)),
        blocking_then("block, then kick", (Command::KICK, LATE_TICKS / 2)),
        holding("back dash", Input::LEFT | Input::DASH),
        holding("jump back", Input::LEFT | Input::JUMP),
    ];
    let has = |(command, _)| fighter.move_with(command).is_some();
    all.into_iter().filter(|choice| choice.attack.is_none_or(has)).collect()
}

/// What the first side gains, in health. With `is_meaty`, it times its attack to meet the other as they rise.
pub fn payoff(rules: &Ruleset, start: &Fight, choices: [Choice; 2], is_meaty: bool) -> f64 {
    let free_at = [0, 1].map(|side| first_free_tick(rules, start, side));
    let mut begins = free_at;
    if is_meaty {
        let at_once = choices[0].attack.filter(|&(_, delay)| delay == 0);
        let fighter = start.bodies()[0].fighter(rules);
        let attack = at_once.and_then(|(command, _)| fighter.move_with(command));
        let lead = |attack: &Move| {
            attack.active_ticks.start
                - if attack.is_throw() { rules.tuning.throws.protection_ticks } else { 0 }
        };
        begins[0] = free_at[0].max(free_at[1] - attack.map_or(0, lead));
    }
    let (mut fight, settled_after) = (*start, begins[0].max(begins[1]) + 2 * REACTION_TICKS);
    for tick in 0..LONGEST_TICKS as i32 {
        let inputs = [0, 1].map(|side| {
            input(rules, &fight, side, choices[side], tick - begins[side], start.tick())
        });
        fight.step(rules, inputs);
        let is_over = |body: &Body| {
            body.has_control()
                && !body.is_airborne()
                && body.projectiles().all(|shot| shot.waits_ticks > 0)
        };
        if tick > settled_after && fight.bodies().iter().all(is_over) {
            break;
        }
    }
    let gain = |side: usize| {
        let (before, after) = (&start.bodies()[side], &fight.bodies()[side]);
        f64::from(after.hp - before.hp)
            + HP_PER_BAR * f64::from(after.mana - before.mana) / f64::from(MANA_BAR)
    };
    let middle = |fight: &Fight| fight.bodies().iter().map(|body| body.position.x).sum::<i32>() / 2;
    let ground_px = (middle(&fight) - middle(start)) * start.bodies()[0].facing() / px(1);
    gain(0) - gain(1) + HP_PER_PX * f64::from(ground_px)
}

/// Counted from `start`: the first tick on which a press would be acted on.
fn first_free_tick(rules: &Ruleset, start: &Fight, side: usize) -> i32 {
    let mut fight = *start;
    let is_free_next = |_: &i32| {
        let mut trial = fight;
        trial.step(rules, [Input::JUMP; 2]);
        fight.step(rules, [Input::NONE; 2]);
        trial.bodies()[side].state() == State::Free && trial.bodies()[side].is_airborne()
    };
    (0..LONGEST_TICKS as i32).find(is_free_next).unwrap_or(0)
}

/// `tick` is counted from when its choice begins.
fn input(
    rules: &Ruleset,
    fight: &Fight,
    side: usize,
    choice: Choice,
    tick: i32,
    start_tick: u32,
) -> Input {
    let (own, opponent) = (&fight.bodies()[side], &fight.bodies()[1 - side]);
    let posture = if own.facing() > 0 { choice.posture } else { choice.posture.mirrored() };
    let has_begun = |body: &Body| body.active_move.began_tick >= start_tick;
    let follow_up = || {
        confirmed_cancel(rules, fight, side).or_else(|| {
            punish(rules, own, opponent).filter(|_| has_begun(own) || has_begun(opponent))
        })
    };
    let seen = opponent.current_move(rules).filter(|_| opponent.state_ticks >= REACTION_TICKS);
    match choice.attack {
        _ if tick < 0 => Input::NONE,
        Some((command, delay)) if tick == delay => command.buttons(own.facing()),
        _ if let Some(buttons) = follow_up() => buttons,
        _ if own.state() == State::Attacking => Input::NONE,
        _ if tick < REACTION_TICKS => posture,
        _ => match seen.map(|attack| attack.guard) {
            Some(Guard::Crouching) => Input::BLOCK | Input::CROUCH,
            Some(_) => Input::BLOCK,
            None => Input::BLOCK | posture & Input::CROUCH,
        },
    }
}

/// A kick if there is time for one, or else a jab, against someone who is known to be helpless.
fn punish(rules: &Ruleset, own: &Body, opponent: &Body) -> Option<Input> {
    let is_known = opponent.is_stunned()
        || opponent.active_move.has_connected()
        || opponent.state_ticks >= REACTION_TICKS;
    let is_recovering = |attack: &Move| opponent.state_ticks >= attack.active_ticks.end;
    let is_helpless = opponent.state() == State::Stunned
        || opponent.current_move(rules).is_some_and(is_recovering);
    let wait = own.busy_ticks(rules).max(own.attack_wait_ticks());
    if !is_known || !is_helpless || own.is_stunned() || own.is_airborne() || opponent.is_airborne()
    {
        return None;
    }
    let (fighter, distance) = (own.fighter(rules), (opponent.position.x - own.position.x).abs());
    let height = if opponent.is_crouching() { Situation::CROUCH } else { Situation::empty() };
    [Command::KICK, Command::PUNCH.during(height)].into_iter().find_map(|command| {
        let attack = fighter.usual_move(command)?;
        let short_by = (distance - px(attack.range_px)).max(0) as u32;
        let walk_ticks = short_by.div_ceil(px_per_s(fighter.walk_px_per_s) as u32) as i32;
        let ready_in = wait.max(own.own_cooldown_ticks(attack));
        let press = attack.buttons(own.facing());
        let lands_in = ready_in + walk_ticks + attack.active_ticks.start;
        (lands_in < opponent.busy_ticks(rules)).then(|| match walk_ticks {
            0 if ready_in <= 2 && !own.held().contains(press) => press,
            0 => Input::NONE,
            _ => Input::toward(own.facing()),
        })
    })
}

/// The buttons that carry a string on, while its latest move has hit.
fn confirmed_cancel(rules: &Ruleset, fight: &Fight, side: usize) -> Option<Input> {
    let own = &fight.bodies()[side];
    let next = usual_cancel(rules, fight, side).filter(|_| own.active_move.has_landed())?;
    let press = next.command()?.without_jump().buttons(own.facing());
    Some(if own.held().contains(press) { Input::NONE } else { press })
}
