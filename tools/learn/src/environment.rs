//! A duel that advances a decision at a time, for agents that are run from outside.

use std::sync::Arc;

use clash_shared::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    player::{Controller, DECISION_TICKS, Player, SIGHT_TICKS, Seat, Stroke, View},
    ruleset::Ruleset,
};

/// The only rewards: one for each point by which a side's lead in health grows, and one for winning.
const HP_REWARD: f32 = 0.1;
const WIN_REWARD: f32 = 3.0;

#[derive(Clone)]
pub struct Environment<P = Box<dyn Player>> {
    rules: Arc<Ruleset>,
    fight: Fight,
    sides: [Side<P>; 2],
    has_no_delay: bool,
    /// Every tick's inputs, if they are kept.
    inputs: Option<InputLog>,
}

#[derive(Clone)]
enum Side<P> {
    Agent(Seat),
    Player(Controller<P>),
}

/// How an environment differs from the learner's.
#[derive(Clone, Copy)]
pub struct Conditions {
    /// How late its agents see their opponents.
    pub sight_ticks: u32,
    pub keeps_inputs: bool,
}

impl Environment {
    /// A side with no player is an agent's. The duel is advanced to its first decision.
    pub fn new(setup: &Setup, players: [Option<Box<dyn Player>>; 2]) -> Self {
        Self::under(Conditions { sight_ticks: SIGHT_TICKS, keeps_inputs: false }, setup, players)
    }
}

impl<P: Player> Environment<P> {
    pub fn under(conditions: Conditions, setup: &Setup, mut players: [Option<P>; 2]) -> Self {
        let Conditions { sight_ticks, keeps_inputs } = conditions;
        let sides = [0, 1].map(|side| match (players[side].take(), setup.seed_of_side(side)) {
            (Some(player), seed) => Side::Player(Controller::seating(player, side, seed)),
            (None, seed) => Side::Agent(Seat::seeing_late(sight_ticks, side, seed)),
        });
        let mut environment = Self {
            rules: setup.rules.clone(),
            fight: Fight::new(setup),
            sides,
            has_no_delay: sight_ticks == 0,
            inputs: keeps_inputs.then(InputLog::default),
        };
        while environment.fight.tick() < sight_ticks.max(SIGHT_TICKS) {
            environment.step(Default::default());
        }
        environment
    }

    pub fn inputs(&self) -> Option<&InputLog> {
        self.inputs.as_ref()
    }

    /// The fight as it really is, which an agent must not be shown.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// What an agent knows. It is `None` for a side that has a player.
    #[inline]
    pub fn view(&self, side: usize) -> Option<View<'_>> {
        match &self.sides[side] {
            Side::Agent(seat) => seat.view(&self.rules, self.fight.tick()),
            Side::Player(_) => None,
        }
    }

    /// Plays one decision's ticks, and gives player 1's reward, which is the opposite of player 2's. The stroke
    /// for a side that has a player is ignored.
    pub fn step(&mut self, strokes: [Stroke; 2]) -> f32 {
        let (rules, fight, [first, second]) = (&*self.rules, &mut self.fight, &mut self.sides);
        let lead = |fight: &Fight| fight.bodies()[0].hp - fight.bodies()[1].hp;
        let lead_before = lead(fight);
        first.play(fight, strokes[0]);
        second.play(fight, strokes[1]);
        for _ in 0..DECISION_TICKS {
            let inputs = [first.input(rules, fight), second.input(rules, fight)];
            if let Some(log) = &mut self.inputs {
                log.push(inputs, 1);
            }
            fight.step_unseen(rules, inputs);
        }
        if self.has_no_delay {
            for side in [first, second] {
                if let Side::Agent(seat) = side {
                    seat.look(rules, fight);
                }
            }
        }
        let won = match fight.result() {
            Some(Outcome::P1) => WIN_REWARD,
            Some(Outcome::P2) => -WIN_REWARD,
            Some(Outcome::Draw) | None => 0.0,
        };
        HP_REWARD * (lead(fight) - lead_before) as f32 + won
    }

    /// Tells its players how the match ended.
    pub fn finish(&mut self) {
        for side in &mut self.sides {
            if let Side::Player(controller) = side {
                controller.finish(&self.fight);
            }
        }
    }
}

impl<P: Player> Side<P> {
    fn play(&mut self, fight: &Fight, stroke: Stroke) {
        if let Self::Agent(seat) = self {
            seat.play(fight.tick(), stroke);
        }
    }

    #[inline(always)]
    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        match self {
            Self::Agent(seat) => seat.input(rules, fight),
            Self::Player(controller) => controller.input(rules, fight),
        }
    }
}
