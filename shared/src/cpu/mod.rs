//! The computer opponent. It presses the same buttons as a person, and sees the fight late.
//!
//! To decide, it plays what it last saw forward to the present, under a few hunches about its
//! opponent, and then tries each of its plans in those imagined fights. It knows no rule of the
//! game: spacing, punishes, anti-airs and combos are whatever the simulation shows to work.

mod brawl;
mod hunch;
mod judgement;
mod level;
mod perception;
mod plans;

use bytemuck::{Contiguous, Pod, Zeroable};

pub use level::Level;

use crate::{
    fight::{EventKind, Fight, Phase, Setup},
    habits::Habits,
    input::Input,
    input_log::InputLog,
    rng::Rng,
};
use hunch::{Hunch, Tendencies};
use perception::{GLANCE_TICKS, Perception};
use plans::Plan;

const MAX_HUNCHES: usize = 5;
/// How often, at each decision, it takes up another of its style's distances.
const NEW_SPACING_PERCENT: u32 = 8;
/// Added to the judgement of one of its style's favourite moves.
const FAVOUR: i32 = 60;

/// Plain data, to be saved and restored beside the fight that it plays in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cpu {
    perception: Perception,
    mind: Mind,
}

/// Kept apart from [`Perception`], and shown only what that hands out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mind {
    tendencies: Tendencies,
    habits: Habits,
    rng: Rng,
    plan: Plan,
    plan_ticks: u32,
    spacing_px: i16,
    place: u8,
    level: u8,
}

impl Cpu {
    /// A CPU for the player at `place`.
    pub fn new(place: usize, level: Level, seed: u64) -> Self {
        let mind =
            Mind { rng: Rng::new(seed), place: place as u8, level: level as u8, ..Mind::zeroed() };
        Self { mind, ..Self::zeroed() }
    }

    pub fn level(&self) -> Level {
        self.mind.level()
    }

    /// The buttons to hold in the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, fight: &Fight) -> Input {
        let (now, mind) = (fight.tick(), &mut self.mind);
        if self.perception.glance(fight, mind.place.into())
            && let Some(seen) = self.perception.seen(now, mind.level().reaction_ticks())
        {
            mind.learn(seen);
            if mind.plan_ticks >= mind.plan.commit_ticks.into() {
                mind.plan = mind.decide(seen, |hunch| self.perception.reckon(seen, now, hunch));
                mind.plan_ticks = 0;
            }
        }
        let input = mind.plan.input_at(mind.plan_ticks);
        mind.plan_ticks += 1;
        self.perception.remember_own(now, input);
        input
    }
}

/// CPUs play every side of a fight, to its result or for as long as a log can hold.
pub fn play_out(setup: &Setup, level: Level) -> InputLog {
    let (mut fight, mut log) = (Fight::new(setup), InputLog::default());
    let seed = |place: usize| u64::from(setup.seed) * 2 + place as u64;
    let mut cpus: Vec<_> =
        (0..fight.players()).map(|place| Cpu::new(place, level, seed(place))).collect();
    while fight.result().is_none() {
        let inputs =
            [0, 1].map(|place| cpus.get_mut(place).map_or(Input::NONE, |cpu| cpu.input(&fight)));
        if !log.push(inputs, 1) {
            break;
        }
        fight.step(inputs);
    }
    log
}

impl Mind {
    fn level(&self) -> Level {
        Level::from_integer(self.level).unwrap_or_default()
    }

    fn learn(&mut self, seen: &Fight) {
        let place = usize::from(self.place);
        self.tendencies.learn(seen, 1 - place);
        for event in seen.events().since(seen.tick().saturating_sub(GLANCE_TICKS)) {
            if event.target() == place && matches!(event.kind(), EventKind::Hit | EventKind::Block)
            {
                self.habits.learn(event);
            }
        }
    }

    fn decide(&mut self, seen: &Fight, reckon: impl Fn(&mut Hunch) -> Fight) -> Plan {
        let (place, level) = (usize::from(self.place), self.level());
        // Plans are drawn up for the plainest guess, and then judged under the hunches.
        let guess = reckon(&mut self.tendencies.carrying_on(1 - place));
        let (own, opponent) = (&guess.bodies()[place], &guess.bodies()[1 - place]);
        if guess.round().phase() != Phase::Live {
            return Plan::holding(Input::NONE, GLANCE_TICKS);
        }
        if guess.roof().is_some() {
            return brawl::decide(seen, &guess, place, level, &mut self.rng);
        }
        if let Some(guard) = self.habits.guard(own, opponent, seen.tick(), GLANCE_TICKS) {
            return Plan::holding(guard, GLANCE_TICKS);
        }
        if self.rng.chance(level.skill().daydream_percent) {
            return Plan::holding(self.plan.absently(), 2 * GLANCE_TICKS);
        }
        let busy_ticks = own
            .current_move()
            .map_or(own.stun_ticks, |attack| attack.length_ticks - own.state_ticks);
        if busy_ticks > 2 * GLANCE_TICKS as i32 || own.is_ragdoll() {
            // Block also recovers in the air.
            return Plan::holding(
                if level == Level::Easy { Input::NONE } else { Input::BLOCK },
                GLANCE_TICKS,
            );
        }
        if self.spacing_px == 0 || self.rng.chance(NEW_SPACING_PERCENT) {
            self.spacing_px = self.rng.pick(own.fighter().data().style.spacing_px) as i16;
        }
        self.best_plan(seen, &guess, reckon)
    }

    fn best_plan(
        &mut self,
        seen: &Fight,
        guess: &Fight,
        reckon: impl Fn(&mut Hunch) -> Fight,
    ) -> Plan {
        let (place, level, skill) = (usize::from(self.place), self.level(), self.level().skill());
        let presents: [_; MAX_HUNCHES] = std::array::from_fn(|index| {
            (index < skill.hunches).then(|| {
                let mut hunch = self.tendencies.hunch(seen, 1 - place, &mut self.rng);
                (reckon(&mut hunch), hunch)
            })
        });
        let favourites = guess.bodies()[place].fighter().data().style.favourites;

        let mut best = (i32::MIN, self.plan);
        plans::offer(guess, place, level, |plan, attack| {
            let judge = |(present, hunch): &_| {
                judgement::judge(&plan, present, *hunch, place, self.spacing_px.into())
            };
            let expected = presents.iter().flatten().map(judge).sum::<i32>() / skill.hunches as i32;
            let favour = if attack.is_some_and(|id| favourites.contains(&id)) { FAVOUR } else { 0 };
            let score = expected + favour + self.rng.below(skill.doubt) as i32;
            if score > best.0 {
                best = (score, plan);
            }
        });
        best.1
    }
}
