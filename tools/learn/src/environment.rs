//! A duel that advances a decision at a time, for agents that are run from outside.

use std::sync::Arc;

use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    player::{Controller, DECISION_TICKS, Player, SIGHT_TICKS, Seat, Stroke, View},
    ruleset::Ruleset,
};

pub struct Environment {
    rules: Arc<Ruleset>,
    fight: Fight,
    sides: [Side; 2],
}

enum Side {
    Agent(Seat),
    Player(Controller),
}

impl Environment {
    /// A side with no player is an agent's. The duel is advanced to its first decision.
    pub fn new(setup: &Setup, mut players: [Option<Box<dyn Player>>; 2]) -> Self {
        let sides = [0, 1].map(|side| match (players[side].take(), setup.seed_of_side(side)) {
            (Some(player), seed) => Side::Player(Controller::seating(player, side, seed)),
            (None, seed) => Side::Agent(Seat::new(side, seed)),
        });
        let mut environment = Self { rules: setup.rules.clone(), fight: Fight::new(setup), sides };
        while environment.fight.tick() < SIGHT_TICKS {
            environment.step(Default::default());
        }
        environment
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

    /// Plays one decision's ticks. The stroke for a side that has a player is ignored.
    pub fn step(&mut self, strokes: [Stroke; 2]) {
        let (rules, fight, [first, second]) = (&*self.rules, &mut self.fight, &mut self.sides);
        first.play(fight, strokes[0]);
        second.play(fight, strokes[1]);
        for _ in 0..DECISION_TICKS {
            fight.step_unseen(rules, [first.input(rules, fight), second.input(rules, fight)]);
        }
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

impl Side {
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
