//! The things that the CPU can think of doing in a duel.

use super::{Level, combos, plan::Plan};
use crate::{
    fight::{Body, Fight, State},
    input::Input,
    player::DECISION_TICKS,
    rng::Rng,
    ruleset::{Command, Move, Ruleset, Situation, Step},
    units::{px, px_per_s},
};

/// The only commands that the two lowest levels use.
const BASICS: [Command; 4] =
    [Command::PUNCH, Command::KICK, Command::SPECIAL, Command::KICK.during(Situation::JUMP)];
/// The longest that it plans to walk or wait before an attack.
const MAX_LEAD_TICKS: i32 = 28;
/// It presses this long before it could act, and the input buffer does the rest.
const EARLY_TICKS: i32 = 3;
/// An attack that falls this far short is still considered, since the opponent may walk into it.
const HOPEFUL_PX: i32 = 60;
/// A move that hits nothing is considered only within this distance.
const UTILITY_PX: i32 = 170;
/// It blocks for this long before pressing throw, which stops a quick strike and escapes a quick throw.
const LATE_ESCAPE_TICKS: i32 = 16;
/// How long it is in the air on its way back to a wall that it means to jump off.
const LEAST_LEAP_TICKS: i32 = 20;
const LONGEST_LEAP_TICKS: i32 = 60;
/// There is no time to weigh everything, so each ordinary option is considered with this
/// probability.
const RECALL_PERCENT: u32 = 50;

/// These are added to a plan's score, in hundredths of a point of health.
const FAVOURITE: i32 = 60;
const PRACTISED_COMBO: i32 = 700;
const LEAVING_THE_CORNER: i32 = 300;
/// At each decision one random move gets this bonus, so that the CPU does not settle on a few.
const WHIM: i32 = 500;
const RISK_PER_TICK: i32 = 28;
const LONGEST_RISK_TICKS: i32 = 80;
/// The penalty for blocking low. An attack from the air comes too fast to stand up for, so the CPU
/// should crouch only with a reason.
const LOW_GUARD_RISK: i32 = 150;
/// A jump or a dash toward the opponent is reckoned to be as risky as a move of this length.
const RUSH_TICKS: i32 = 40;

pub struct Options<'a, F> {
    pub rules: &'a Ruleset,
    pub present: &'a Fight,
    pub body_index: usize,
    pub level: Level,
    pub rng: &'a mut Rng,
    /// It is given each plan, with what to add to its score.
    pub offer: F,
}

impl<'a, F: FnMut(Plan, i32)> Options<'a, F> {
    pub fn offer_all(&mut self) {
        let own = self.own();
        if own.busy_ticks(self.rules) + self.present.hit_stop_ticks() > DECISION_TICKS as i32
            && own.state() != State::Dashing
        {
            (self.offer)(Plan::holding(Input::BLOCK), 0);
        } else {
            self.offer_movement();
        }
        if self.level > Level::Easy {
            combos::next_steps(self.rules, self.present, self.body_index)
                .for_each(|step| self.offer_step(step));
        }
        let (fighter, is_in_combo) = (own.fighter(self.rules), self.opponent().is_being_comboed());
        let whim = self.rng.below(fighter.moves.len() as u32) as u8;
        for attack in &fighter.moves {
            let is_favourite = fighter.cpu.favourites.contains(&attack.index);
            let is_whim = attack.index.slot == whim;
            if is_favourite
                || is_whim
                || is_in_combo
                || attack.finisher.is_some()
                || self.rng.chance(RECALL_PERCENT)
            {
                self.offer_move(
                    attack,
                    FAVOURITE * i32::from(is_favourite) + WHIM * i32::from(is_whim),
                );
            }
        }
    }

    fn own(&self) -> &'a Body {
        &self.present.bodies()[self.body_index]
    }

    fn opponent(&self) -> &'a Body {
        &self.present.bodies()[1 - self.body_index]
    }

    fn offset(&self) -> i32 {
        self.opponent().position.x - self.own().position.x
    }

    /// The penalty for being unable to block for this long. It stands for the attacks that no guess
    /// covers.
    fn risk(&self, ticks: i32) -> i32 {
        let is_helpless =
            self.opponent().is_stunned() || self.opponent().state() == State::Attacking;
        let is_committed = self.own().is_airborne() || self.own().state() == State::Attacking;
        if is_helpless || is_committed { 0 } else { ticks * RISK_PER_TICK }
    }

    fn offer_movement(&mut self) {
        let (toward, away) = (Input::toward(self.offset()), Input::toward(-self.offset()));
        let step = |buttons, afterwards| Plan::new([(buttons, DECISION_TICKS as i32)], afterwards);
        if self.own().is_airborne() {
            return [toward, away, Input::NONE]
                .into_iter()
                .for_each(|steer| (self.offer)(step(steer, steer), 0));
        }
        let low_guard = Input::BLOCK | Input::CROUCH;
        let always = [
            (step(toward, Input::BLOCK), 0),
            (step(Input::BLOCK, Input::BLOCK), 0),
            (step(low_guard, low_guard), -LOW_GUARD_RISK),
        ];
        let sometimes = [
            step(toward | Input::JUMP, toward),
            step(Input::NONE, Input::BLOCK),
            step(away, Input::BLOCK),
            step(away | Input::JUMP, away),
            step(toward | Input::DASH, Input::BLOCK),
            step(away | Input::DASH, Input::BLOCK),
        ];
        let known = if self.level > Level::Easy { usize::MAX } else { 2 };
        always.into_iter().take(known).for_each(|(plan, bias)| (self.offer)(plan, bias));
        for plan in sometimes.into_iter().take(known) {
            let is_rush = plan.input_at(0).contains(toward) && plan.input_at(0) != toward;
            let risk = if is_rush { self.risk(RUSH_TICKS) } else { 0 };
            if self.rng.chance(RECALL_PERCENT) {
                (self.offer)(plan, -risk);
            }
        }
    }

    /// How long until it should press for this move. A cancel is pressed for as the move before it connects.
    fn lead_ticks(&self, attack: &Move) -> Option<i32> {
        let own = self.own();
        let cancels = own.current_move(self.rules).filter(|current| {
            current.cancels.0.iter().any(|(ticks, cancel)| {
                let may_connect =
                    own.active_move.has_connected() || own.state_ticks < current.active_ticks.end;
                cancel.into == attack.index
                    && own.state_ticks + 1 < ticks.end
                    && (cancel.on_miss || may_connect)
            })
        });
        let ready_in = match cancels {
            Some(current) => current.active_ticks.start - own.state_ticks,
            None if attack.is_follow_up => return None,
            None if own.state() == State::Dashing => own.attack_wait_ticks(),
            None => own
                .attack_wait_ticks()
                .max(own.busy_ticks(self.rules) + self.present.hit_stop_ticks()),
        };
        self.present
            .can_use(self.body_index, attack)
            .then(|| (ready_in.max(own.own_cooldown_ticks(attack)) - EARLY_TICKS).max(0))
    }

    fn press_for(&self, attack: &Move) -> Option<Input> {
        let is_known = |command: Command| {
            self.level > Level::Easy || BASICS.iter().any(|&basic| command.accepts(basic))
        };
        let command =
            attack.command().filter(|&command| is_known(command) && !command.is_burst())?;
        let press = command.without_jump().buttons(self.own().facing());
        Some(if command.is_aerial() { press.steered(Input::toward(self.offset())) } else { press })
    }

    fn offer_move(&mut self, attack: &Move, bias: i32) {
        let (own, toward) = (self.own(), Input::toward(self.offset()));
        if attack
            .command()
            .is_some_and(|command| command.situation.contains(Situation::WALL | Situation::JUMP))
            && !own.is_airborne()
        {
            return self.offer_leap_to_wall(attack, bias);
        }
        let range_px = if attack.range_px == 0 { UTILITY_PX } else { attack.range_px };
        let short_by = self.offset().abs() - px(range_px);
        let is_trap = attack.shot().is_some_and(|shot| shot.is_trap());
        if attack.is_aerial() != own.is_airborne() || short_by > px(HOPEFUL_PX) && !is_trap {
            return;
        }
        let bias = bias - self.risk(attack.length_ticks.min(LONGEST_RISK_TICKS));
        let lead = self.lead_ticks(attack).filter(|&lead| lead < DECISION_TICKS as i32);
        let Some((press, lead)) = self.press_for(attack).zip(lead) else { return };
        let walk_ticks = short_by / px_per_s(own.fighter(self.rules).walk_px_per_s) + 3;
        if short_by > 0 && walk_ticks <= MAX_LEAD_TICKS && own.has_control() && self.rng.chance(50)
        {
            return (self.offer)(Plan::pressing(&[(toward, walk_ticks)], press), bias);
        }
        // A button that is still down from the last plan has to come up first.
        let lead = lead.max(
            own.held()
                .intersects(press & !(Input::DIRECTIONS | Input::CROUCH | Input::BLOCK))
                .into(),
        );
        (self.offer)(Plan::pressing(&[(Input::NONE, lead)], press), bias);
        if self.level <= Level::Easy || short_by > 0 {
            return;
        }
        if attack.is_throw() {
            (self.offer)(
                Plan::pressing(&[(Input::BLOCK, lead + LATE_ESCAPE_TICKS)], press | Input::BLOCK),
                0,
            );
        }
        if let Some(charge) = attack.charge.filter(|_| self.opponent_stays_put()) {
            let ticks =
                lead + charge.hold_tick + self.rules.tuning.charge.full_ticks + EARLY_TICKS + 2;
            (self.offer)(Plan::new([(press, ticks), (Input::NONE, 2)], Input::BLOCK), bias);
        }
    }

    /// A move that is made off a wall has to be planned from the floor: a jump back to the wall, and then the press.
    fn offer_leap_to_wall(&mut self, attack: &Move, bias: i32) {
        let (own, away) = (self.own(), Input::toward(-self.offset()));
        let room = self.present.settings().limit_x + own.position.x * self.offset().signum();
        let ticks =
            (room / px_per_s(own.fighter(self.rules).walk_px_per_s) + 2).max(LEAST_LEAP_TICKS);
        if let Some(press) =
            self.press_for(attack).filter(|_| own.has_control() && ticks <= LONGEST_LEAP_TICKS)
        {
            (self.offer)(
                Plan::pressing(&[(away | Input::JUMP, 1), (away, ticks)], press),
                bias + LEAVING_THE_CORNER,
            );
        }
    }

    fn opponent_stays_put(&self) -> bool {
        let opponent = self.opponent();
        opponent.state() == State::Blocking
            || opponent.busy_ticks(self.rules) > self.rules.tuning.charge.full_ticks
    }

    /// The next hit of a combo that it knows, with the jump or the Overclock that leads to it.
    fn offer_step(&mut self, step: Step) {
        let (own, attack) = (self.own(), &self.rules[step.move_index()]);
        let Some(press) = self.press_for(attack) else { return };
        let plan = match step {
            Step::Overclocked(_) if self.level == Level::Hard && own.can_overclock(self.rules) => {
                Plan::pressing(
                    &[(Input::DASH, 1), (Input::NONE, self.present.hit_stop_ticks() + 5)],
                    press,
                )
            }
            Step::Land(_) if attack.is_aerial() && !own.is_airborne() => {
                let jump = Input::JUMP | Input::toward(self.offset());
                Plan::pressing(&[(jump, self.present.hit_stop_ticks() + 8)], press)
            }
            Step::Land(_) if let Some(lead @ ..=MAX_LEAD_TICKS) = self.lead_ticks(attack) => {
                Plan::pressing(&[(Input::NONE, lead)], press)
            }
            _ => return,
        };
        (self.offer)(plan, PRACTISED_COMBO + self.rng.below(PRACTISED_COMBO as u32) as i32);
    }
}
