//! The things that the CPU can think of doing, each as a short script of buttons.

use bytemuck::{Pod, Zeroable};

use super::Level;
use crate::{
    fight::{Body, Fight, State},
    input::Input,
    ruleset::{Command, Move, MoveKind, Ruleset, Situation},
    units::{px, px_per_s},
};

/// The only commands that the Easy level uses.
const BASICS: [Command; 4] =
    [Command::PUNCH, Command::KICK, Command::SPECIAL, Command::KICK.during(Situation::JUMP)];
/// How long a step, a wait or a guard is kept up before thinking again.
const STEP_TICKS: i32 = 8;
/// The longest that it plans to walk or wait before an attack.
const MAX_LEAD_TICKS: i32 = 28;
/// An attack that is this far short is still worth a thought: the opponent may walk into it.
const HOPEFUL_PX: i32 = 90;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Hold {
    buttons: Input,
    ticks: u16,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plan {
    holds: [Hold; 4],
    /// What it imagines holding once the plan has run out.
    afterwards: Input,
    /// Ticks from its start until the CPU thinks again.
    pub commit_ticks: u16,
}

impl Plan {
    pub fn new(script: &[(Input, i32)], afterwards: Input) -> Self {
        let mut plan = Self { afterwards, ..Self::zeroed() };
        for (hold, &(buttons, ticks)) in plan.holds.iter_mut().zip(script) {
            *hold = Hold { buttons, ticks: ticks as u16 };
            plan.commit_ticks += hold.ticks;
        }
        plan
    }

    pub fn holding(buttons: Input, ticks: u32) -> Self {
        Self::new(&[(buttons, ticks as i32)], buttons)
    }

    pub fn input_at(&self, mut tick: u32) -> Input {
        for hold in self.holds {
            match tick.checked_sub(hold.ticks.into()) {
                Some(later) => tick = later,
                None => return hold.buttons,
            }
        }
        self.afterwards
    }

    /// What is left of it for a CPU that stops paying attention: walking goes on, and no guard comes up.
    pub fn held_while_inattentive(&self) -> Input {
        self.holds[0]
            .buttons
            .intersection(Input::LEFT | Input::RIGHT | Input::BLOCK | Input::CROUCH)
    }
}

/// Offers every plan worth trying in `present`, with the move that it makes, if any.
pub fn offer(
    rules: &Ruleset,
    present: &Fight,
    body_index: usize,
    level: Level,
    mut consider: impl FnMut(Plan, Option<&Move>),
) {
    let (own, opponent) = (&present.bodies()[body_index], &present.bodies()[1 - body_index]);
    let offset = opponent.position.x - own.position.x;
    let (toward, away) = (Input::toward(offset), Input::toward(-offset));
    let mut step =
        |buttons, afterwards| consider(Plan::new(&[(buttons, STEP_TICKS)], afterwards), None);

    if own.is_airborne() {
        [toward, away, Input::NONE].into_iter().for_each(|steer| step(steer, steer));
    } else {
        let low_guard = Input::BLOCK | Input::CROUCH;
        [toward, Input::NONE, Input::BLOCK]
            .into_iter()
            .for_each(|buttons| step(buttons, Input::BLOCK));
        step(toward | Input::JUMP, toward);
        if level > Level::Easy {
            step(low_guard, low_guard);
            step(away, Input::BLOCK);
            step(away | Input::JUMP, away);
            step(toward | Input::DASH, Input::BLOCK);
            step(away | Input::DASH, Input::BLOCK);
        }
    }
    for attack in &own.fighter(rules).moves {
        let fits = |command: &&Command| {
            command.is_aerial() == own.is_airborne() && knows(level, **command)
        };
        if let Some(command) = attack.commands.iter().find(fits)
            && !attack.is_follow_up
            && present.can_use(body_index, attack)
        {
            let press = command.without_jump().buttons(offset.signum());
            offer_attack(rules, (attack, press), [own, opponent], level, &mut |plan| {
                consider(plan, Some(attack))
            });
        }
    }
}

fn knows(level: Level, command: Command) -> bool {
    level > Level::Easy || BASICS.iter().any(|&basic| command.accepts(basic))
}

fn offer_attack(
    rules: &Ruleset,
    (attack, press): (&Move, Input),
    [own, opponent]: [&Body; 2],
    level: Level,
    consider: &mut impl FnMut(Plan),
) {
    let offset = opponent.position.x - own.position.x;
    let short_by = offset.abs() - px(attack.range_px);
    let busy_ticks =
        own.current_move(rules).map_or(0, |current| current.length_ticks - own.state_ticks);
    let wait_ticks = own.attack_wait_ticks().max(busy_ticks).max(own.stun_ticks);
    if wait_ticks > rules.tuning.input.buffer_ticks || short_by > px(HOPEFUL_PX) {
        return;
    }
    let toward = Input::toward(offset);
    let press = if own.is_airborne() { press.steered(toward) } else { press };
    // The guard comes up only once the press is out, because pressing block would drop it.
    let committed = (Input::NONE, wait_ticks + 2);
    consider(Plan::new(&[(press, 1), committed], Input::BLOCK));

    let walk_ticks = short_by / px_per_s(own.fighter(rules).walk_px_per_s) + 3;
    if short_by > 0 && walk_ticks <= MAX_LEAD_TICKS {
        consider(Plan::new(&[(toward, walk_ticks), (press, 1), (Input::NONE, 2)], Input::BLOCK));
    }
    if level == Level::Easy || short_by > 0 {
        return;
    }
    if let Some(charge) = attack.charge.filter(|_| stays_put(rules, opponent)) {
        consider(Plan::new(
            &[
                (press, wait_ticks + charge.hold_tick + rules.tuning.charge.full_ticks + 2),
                (Input::NONE, 2),
            ],
            Input::BLOCK,
        ));
    }
    if level == Level::Hard && own.mana >= rules.tuning.overclock.mana_cost && can_overclock(attack)
    {
        let until_contact = (Input::NONE, wait_ticks + attack.active_ticks.start);
        consider(Plan::new(
            &[(press, 1), until_contact, (Input::DASH, 1), (Input::NONE, 6)],
            Input::NONE,
        ));
    }
}

fn stays_put(rules: &Ruleset, opponent: &Body) -> bool {
    matches!(opponent.state(), State::Blocking | State::Down | State::Rising)
        || opponent.stun_ticks > rules.tuning.charge.full_ticks
}

/// It cannot see the hit in time, so it presses when it knows that the hit would land.
fn can_overclock(attack: &Move) -> bool {
    matches!(attack.kind, MoveKind::Strike)
        && attack.velocities.is_empty()
        && attack.on_hit.effect.is_none()
}
