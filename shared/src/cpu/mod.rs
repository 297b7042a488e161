//! The computer opponent. It presses the same buttons as a person, and sees the fight late.
//!
//! To decide, it plays what it last saw forward to the present, under a few guesses about its
//! opponent, and then tries each of its plans in those imagined fights. It knows no rule of the
//! game and no fighter: spacing, punishes, anti-airs and combos are whatever the simulation shows to work.

mod evaluation;
mod level;
mod opponent_model;
mod perception;
mod plans;
mod rooftop;

use bytemuck::{Contiguous, Pod, Zeroable};

pub use level::Level;

use crate::{
    fight::{EventKind, Fight, Phase, Setup},
    habits::Habits,
    input::Input,
    input_log::InputLog,
    rng::Rng,
    ruleset::Ruleset,
};
use opponent_model::{OpponentGuess, Tendencies};
use perception::{DECISION_TICKS, Perception};
use plans::Plan;

const MAX_GUESSES: usize = 5;
/// How often, at each decision, it takes up another of its style's distances.
const NEW_SPACING_PERCENT: u32 = 8;
/// Added to the score of one of its style's favourite moves.
const FAVOUR: i32 = 60;

/// Plain data, to be saved and restored beside the fight that it plays in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cpu {
    perception: Perception,
    planner: Planner,
}

/// Kept apart from [`Perception`], and shown only what that hands out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Planner {
    tendencies: Tendencies,
    habits: Habits,
    rng: Rng,
    plan: Plan,
    plan_ticks: u32,
    spacing_px: i16,
    body_index: u8,
    level: u8,
}

impl Cpu {
    /// A CPU for the player at `body_index`.
    pub fn new(body_index: usize, level: Level, seed: u64) -> Self {
        let planner = Planner {
            rng: Rng::new(seed),
            body_index: body_index as u8,
            level: level as u8,
            ..Planner::zeroed()
        };
        Self { planner, ..Self::zeroed() }
    }

    pub fn level(&self) -> Level {
        self.planner.level()
    }

    /// The buttons to hold in the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let (now, planner) = (fight.tick(), &mut self.planner);
        if self.perception.observe(fight, planner.body_index.into())
            && let Some(seen) = self.perception.seen(now, planner.level().reaction_ticks())
        {
            planner.learn(rules, seen);
            if planner.plan_ticks >= planner.plan.commit_ticks.into() {
                planner.plan = planner
                    .decide(rules, seen, |guess| self.perception.predict(rules, seen, now, guess));
                planner.plan_ticks = 0;
            }
        }
        let input = planner.plan.input_at(planner.plan_ticks);
        planner.plan_ticks += 1;
        self.perception.remember_own(now, input);
        input
    }
}

/// CPUs play every side of a fight, to its result or for as long as a log can hold.
pub fn record_fight(setup: &Setup, level: Level) -> InputLog {
    let (mut fight, mut log) = (Fight::new(setup), InputLog::default());
    let seed = |body_index: usize| u64::from(setup.seed) * 2 + body_index as u64;
    let mut cpus: Vec<_> = (0..fight.players())
        .map(|body_index| Cpu::new(body_index, level, seed(body_index)))
        .collect();
    while fight.result().is_none() {
        let inputs = [0, 1].map(|body_index| {
            cpus.get_mut(body_index).map_or(Input::NONE, |cpu| cpu.input(&setup.rules, &fight))
        });
        if !log.push(inputs, 1) {
            break;
        }
        fight.step(&setup.rules, inputs);
    }
    log
}

impl Planner {
    fn level(&self) -> Level {
        Level::from_integer(self.level).unwrap_or_default()
    }

    fn learn(&mut self, rules: &Ruleset, seen: &Fight) {
        let body_index = usize::from(self.body_index);
        self.tendencies.learn(rules, seen, 1 - body_index);
        for event in seen.events().since(seen.tick().saturating_sub(DECISION_TICKS)) {
            if event.target() == body_index
                && matches!(event.kind(), EventKind::Hit | EventKind::Block)
            {
                self.habits.learn(rules, event);
            }
        }
    }

    fn decide(
        &mut self,
        rules: &Ruleset,
        seen: &Fight,
        predict: impl Fn(&mut OpponentGuess) -> Fight,
    ) -> Plan {
        let (body_index, level) = (usize::from(self.body_index), self.level());
        // Plans are drawn up for the plainest guess, and then scored under the others.
        let present = predict(&mut self.tendencies.carrying_on(1 - body_index));
        let (own, opponent) = (&present.bodies()[body_index], &present.bodies()[1 - body_index]);
        if present.round().phase() != Phase::Live {
            return Plan::holding(Input::NONE, DECISION_TICKS);
        }
        if present.roof().is_some() {
            return rooftop::decide(rules, seen, &present, body_index, level, &mut self.rng);
        }
        if let Some(guard) = self.habits.guard(rules, own, opponent, seen.tick(), DECISION_TICKS) {
            return Plan::holding(guard, DECISION_TICKS);
        }
        if self.rng.chance(level.skill().inattention_percent) {
            return Plan::holding(self.plan.held_while_inattentive(), 2 * DECISION_TICKS);
        }
        let busy_ticks = own
            .current_move(rules)
            .map_or(own.stun_ticks, |attack| attack.length_ticks - own.state_ticks);
        if busy_ticks > 2 * DECISION_TICKS as i32 || own.is_ragdoll() {
            // Block also recovers in the air.
            return Plan::holding(
                if level == Level::Easy { Input::NONE } else { Input::BLOCK },
                DECISION_TICKS,
            );
        }
        if self.spacing_px == 0 || self.rng.chance(NEW_SPACING_PERCENT) {
            self.spacing_px = self.rng.pick(&own.fighter(rules).cpu.spacing_px) as i16;
        }
        self.best_plan(rules, seen, &present, predict)
    }

    fn best_plan(
        &mut self,
        rules: &Ruleset,
        seen: &Fight,
        present: &Fight,
        predict: impl Fn(&mut OpponentGuess) -> Fight,
    ) -> Plan {
        let (body_index, level, skill) =
            (usize::from(self.body_index), self.level(), self.level().skill());
        let scenarios: [_; MAX_GUESSES] = std::array::from_fn(|index| {
            (index < skill.guesses).then(|| {
                let mut guess = self.tendencies.guess(rules, seen, 1 - body_index, &mut self.rng);
                (predict(&mut guess), guess)
            })
        });
        let favourites = &present.bodies()[body_index].fighter(rules).cpu.favourites;

        let mut best = (i32::MIN, self.plan);
        plans::offer(rules, present, body_index, level, |plan, attack| {
            let evaluate = |(present, guess): &_| {
                evaluation::evaluate(
                    rules,
                    &plan,
                    present,
                    *guess,
                    body_index,
                    self.spacing_px.into(),
                )
            };
            let expected =
                scenarios.iter().flatten().map(evaluate).sum::<i32>() / skill.guesses as i32;
            let favour = if attack.is_some_and(|attack| favourites.contains(&attack.index)) {
                FAVOUR
            } else {
                0
            };
            let score = expected + favour + self.rng.below(skill.score_noise) as i32;
            if score > best.0 {
                best = (score, plan);
            }
        });
        best.1
    }
}
