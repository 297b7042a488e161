//! Makes the CPU's decisions.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::{
    Level,
    opponent_model::{OpponentGuess, Tendencies},
    options::Options,
    plan::Plan,
    rooftop,
    search::{Scenario, Search},
};
use crate::{
    fight::{Body, EventKind, Fight, Phase, State},
    habits::Habits,
    input::Input,
    player::{DECISION_TICKS, LOOK_TICKS},
    rng::Rng,
    ruleset::{Command, Move, Ruleset},
    units::px,
};

/// How often, at each decision, it takes up another of its style's distances.
const NEW_SPACING_PERCENT: u32 = 10;
/// From this far off nothing that the opponent chooses can reach it in time, so one guess will do.
const OUT_OF_REACH: i32 = px(380);
/// Lower than this, a press that was meant to recover in the air could come out as a dash on landing.
const RECOVERY_HEIGHT: i32 = px(30);
/// While it rests it drifts to about this distance, where a new player can come and hit it.
const RESTING_DISTANCE: i32 = px(150);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Planner {
    tendencies: Tendencies,
    habits: Habits,
    search: Search,
    rng: Rng,
    /// It makes no attack before this tick.
    rests_until: u32,
    spacing_px: i16,
    body_index: u8,
    level: u8,
}

impl Planner {
    pub fn new(body_index: usize, level: Level, seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            rests_until: level.skill().rest_ticks,
            body_index: body_index as u8,
            level: level as u8,
            ..Self::zeroed()
        }
    }

    pub fn level(&self) -> Level {
        Level::from_integer(self.level).unwrap_or_default()
    }

    pub fn body_index(&self) -> usize {
        self.body_index.into()
    }

    pub fn learn(&mut self, rules: &Ruleset, seen: &Fight) {
        let (body_index, rest_ticks) = (self.body_index(), self.level().skill().rest_ticks);
        self.tendencies.learn(rules, seen, 1 - body_index);
        for event in seen.events().since(seen.tick().saturating_sub(LOOK_TICKS)) {
            // A throw cannot be blocked, so it is not learnt as a habit to guard against.
            if event.target() == body_index
                && matches!(event.kind(), EventKind::Hit | EventKind::Block)
                && !event.is_throw()
            {
                self.habits.learn(rules, event);
            }
            if rest_ticks > 0 && event.kind() == EventKind::Attack && event.by() == body_index {
                self.rests_until = event.tick + rest_ticks * 3 / 4 + self.rng.below(rest_ticks / 2);
            }
        }
    }

    /// `predict` gives the fight on the tick that the decision will take effect, if a guess is right.
    pub fn begin_decision(
        &mut self,
        rules: &Ruleset,
        seen: &Fight,
        last_plan: Plan,
        predict: impl Fn(&mut OpponentGuess) -> Fight,
    ) {
        let (body_index, level) = (self.body_index(), self.level());
        // Plans are drawn up for the plainest guess, and then scored under the others.
        let present = predict(&mut self.tendencies.carrying_on(1 - body_index));
        if let Some(plan) = self.without_thinking(rules, seen, &present, last_plan) {
            return self.search.add_plan(plan, 0);
        }
        let (own, opponent) = (&present.bodies()[body_index], &present.bodies()[1 - body_index]);
        if self.spacing_px == 0 || self.rng.chance(NEW_SPACING_PERCENT) {
            self.spacing_px = self.rng.pick(&own.fighter(rules).cpu.spacing_px) as i16;
        }
        let mut noise = Rng::new(self.rng.next_u64());
        let offer = |plan, bias| {
            self.search.add_plan(plan, bias + noise.below(level.skill().score_noise) as i32)
        };
        Options { rules, present: &present, body_index, level, rng: &mut self.rng, offer }
            .offer_all();

        let is_far = (own.position.x - opponent.position.x).abs() > OUT_OF_REACH;
        let is_certain = is_far
            || seen.bodies()[1 - body_index].busy_ticks(rules) > 2 * level.reaction_ticks() as i32;
        let guesses = if is_certain { 1 } else { level.skill().guesses };
        for _ in 0..if self.search.has_a_choice() { guesses } else { 0 } {
            let mut guess = self.tendencies.guess(rules, seen, 1 - body_index, &mut self.rng);
            self.search.add_scenario(Scenario { present: predict(&mut guess), guess });
        }
    }

    pub fn think(&mut self, rules: &Ruleset) {
        self.search.weigh_some(rules, self.body_index(), self.spacing_px.into());
    }

    pub fn take_decision(&mut self) -> Option<Plan> {
        self.search.finish()
    }

    /// The plan to follow with no search, when the CPU acts by habit or reflex, or is not paying
    /// attention.
    fn without_thinking(
        &mut self,
        rules: &Ruleset,
        seen: &Fight,
        present: &Fight,
        last_plan: Plan,
    ) -> Option<Plan> {
        let (body_index, skill) = (self.body_index(), self.level().skill());
        let (own, opponent) = (&present.bodies()[body_index], &present.bodies()[1 - body_index]);
        if present.round().phase() != Phase::Live {
            return Some(Plan::holding(Input::NONE));
        }
        if present.roof().is_some() {
            return Some(rooftop::decide(
                rules,
                seen,
                present,
                body_index,
                self.level(),
                &mut self.rng,
            ));
        }
        if let Some(plan) = self.escape(rules, present) {
            return Some(plan);
        }
        if let Some(guard) = self.habits.guard(rules, own, opponent, seen.tick(), DECISION_TICKS) {
            return Some(Plan::holding(guard));
        }
        let has_just_attacked = own.active_move.began_tick >= seen.tick() && skill.rest_ticks > 0;
        if present.tick() < self.rests_until || has_just_attacked {
            return Some(self.wander(own, opponent));
        }
        if self.rng.chance(skill.inattention_percent) {
            return Some(Plan::holding(last_plan.held_while_inattentive()));
        }
        self.follow_pattern(rules, present)
    }

    /// One of the moves that its fighter always makes, if any is ready and reaches.
    fn follow_pattern(&mut self, rules: &Ruleset, present: &Fight) -> Option<Plan> {
        let (own, opponent) =
            (&present.bodies()[self.body_index()], &present.bodies()[1 - self.body_index()]);
        let (body_index, fighter) = (self.body_index(), own.fighter(rules));
        let is_ready = |attack: &&Move| {
            own.busy_ticks(rules).max(own.attack_wait_ticks()).max(own.own_cooldown_ticks(attack))
                < DECISION_TICKS as i32
                && present.can_use(body_index, attack)
                && (opponent.position.x - own.position.x).abs() <= px(attack.range_px)
        };
        let mut ready = fighter.cpu.always.iter().map(|&index| &rules[index]).filter(is_ready);
        let count = ready.clone().count() as u32;
        let attack = (count > 0).then(|| ready.nth(self.rng.below(count) as usize))??;
        Some(Plan::pressing(&[(Input::NONE, 1)], attack.buttons(own.facing())))
    }

    /// A burst, a recovery in the air or a roll. The less health it has, the sooner it bursts.
    fn escape(&mut self, rules: &Ruleset, present: &Fight) -> Option<Plan> {
        let (own, percent) =
            (&present.bodies()[self.body_index()], self.level().skill().escape_percent);
        let opponent = &present.bodies()[1 - self.body_index()];
        let burst = own.fighter(rules).move_with(Command::BURST).filter(|burst| {
            let is_in_reach = (opponent.position.x - own.position.x).abs() <= px(burst.range_px);
            let has_more_to_take = own.is_touchable(rules)
                && opponent.current_move(rules).is_some_and(|attack| {
                    !(attack.cancels.is_empty() && attack.jump_cancels.is_empty())
                });
            own.is_being_comboed()
                && has_more_to_take
                && is_in_reach
                && present.can_use(self.body_index(), burst)
        });
        if let Some(burst) = burst
            && self.rng.chance(percent * (130 - own.hp as u32) / 100)
        {
            return Some(Plan::pressing(&[], burst.buttons(own.facing())));
        }
        let may_recover = own.is_being_comboed()
            && own.position.y > RECOVERY_HEIGHT
            && own.stun_ticks <= DECISION_TICKS as i32;
        if may_recover && self.rng.chance(2 * percent) {
            return Some(Plan::pressing(&[(Input::NONE, 1)], Input::DASH));
        }
        let rolls = own.state() == State::Down && self.rng.chance(percent / 4);
        rolls.then(|| Plan::holding(Input::toward(own.facing() * self.rng.pick(&[-1, 1]))))
    }

    fn wander(&mut self, own: &Body, opponent: &Body) -> Plan {
        let offset = opponent.position.x - own.position.x;
        let step = Input::toward(if offset.abs() > RESTING_DISTANCE { offset } else { -offset });
        let buttons =
            self.rng.pick(&[step, step, Input::NONE, Input::NONE, Input::NONE, Input::BLOCK]);
        Plan::new([(buttons, if buttons == step { 16 } else { 40 })], buttons)
    }
}
