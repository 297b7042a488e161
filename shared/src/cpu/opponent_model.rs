//! Guessing what the opponent will do, from what they have lately been seen to do.

use bytemuck::{Pod, Zeroable};

use super::perception::DECISION_TICKS;
use crate::{
    fight::{Body, EventKind, Fight, State},
    input::Input,
    rng::Rng,
    ruleset::{Command, Ruleset},
    units::px,
};

const CHOICES_KEPT: usize = 8;
/// Not attacking is a choice once it has gone on this long, this close.
const HOLDING_BACK_TICKS: u16 = 32;
const CLOSE: i32 = px(150);
/// A snapshot can be a few ticks after the attack that it shows.
const DISTANCE_SLACK: i32 = px(10);
const NO_MOVE: u8 = u8::MAX;

/// One thing that the opponent did when free to act.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Choice {
    /// How far away they attacked from.
    distance: i32,
    /// How they stood or moved beforehand, as if facing right.
    posture: Input,
    /// How long they had been able to attack.
    waited_ticks: u8,
    /// [`NO_MOVE`] if they held back.
    move_slot: u8,
}

/// The opponent's latest choices. Older ones are overwritten, so a new habit soon replaces them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tendencies {
    choices: [Choice; CHOICES_KEPT],
    count: u32,
    able_ticks: u16,
    posture: Input,
}

/// One guess at the opponent, which can play their side of an imagined fight.
#[derive(Clone, Copy)]
pub struct OpponentGuess {
    body_index: usize,
    attack: Option<Command>,
    choice: Choice,
    able_ticks: u16,
}

fn is_able(body: &Body) -> bool {
    body.has_control() && body.attack_wait_ticks() <= 1
}

fn distance(fight: &Fight) -> i32 {
    (fight.bodies()[0].position.x - fight.bodies()[1].position.x).abs()
}

/// The buttons that an onlooker would say a body with control is holding, as if it faced right.
fn posture(body: &Body) -> Input {
    let mut held = Input::toward(body.velocity.x * body.facing());
    held.set(Input::BLOCK, body.state() == State::Blocking);
    held.set(Input::CROUCH, body.is_crouching());
    held
}

impl Tendencies {
    pub fn learn(&mut self, rules: &Ruleset, seen: &Fight, opponent: usize) {
        let body = &seen.bodies()[opponent];
        let mut events = seen.events().since(seen.tick().saturating_sub(DECISION_TICKS));
        let attack =
            events.find(|event| event.kind() == EventKind::Attack && event.by() == opponent);
        let range = attack.map_or(0, |attack| px(rules[attack.move_index].range_px));
        if attack.is_some() || self.able_ticks >= HOLDING_BACK_TICKS {
            self.choices[self.count as usize % CHOICES_KEPT] = Choice {
                distance: (distance(seen) + DISTANCE_SLACK).max(range),
                posture: self.posture,
                waited_ticks: std::mem::take(&mut self.able_ticks) as u8,
                move_slot: attack.map_or(NO_MOVE, |attack| attack.move_index.slot),
            };
            self.count += 1;
        }
        if body.has_control() {
            self.posture = posture(body);
        }
        if is_able(body) && distance(seen) <= CLOSE && !body.is_airborne() {
            self.able_ticks += DECISION_TICKS as u16;
        }
    }

    /// A guess that the opponent just carries on as they are.
    pub fn carrying_on(&self, opponent: usize) -> OpponentGuess {
        let choice = Choice { posture: self.posture, ..Choice::zeroed() };
        OpponentGuess { body_index: opponent, attack: None, choice, able_ticks: 0 }
    }

    /// A guess that they repeat one of their latest choices. Before there are any, that they open
    /// with one of their plain attacks as soon as it would reach.
    pub fn guess(
        &self,
        rules: &Ruleset,
        seen: &Fight,
        opponent: usize,
        rng: &mut Rng,
    ) -> OpponentGuess {
        let known = (self.count as usize).min(CHOICES_KEPT);
        let fighter = seen.bodies()[opponent].fighter(rules);
        let mut choice = if known > 0 {
            rng.pick(&self.choices[..known])
        } else {
            let opener =
                fighter.usual_move(rng.pick(&[Command::PUNCH, Command::KICK, Command::SPECIAL]));
            let (distance, move_slot) =
                opener.map_or((0, NO_MOVE), |attack| (px(attack.range_px), attack.index.slot));
            Choice { distance, posture: self.posture, waited_ticks: 0, move_slot }
        };
        if seen.bodies()[opponent].has_control() && rng.chance(60) {
            choice.posture = self.posture;
        }
        OpponentGuess {
            body_index: opponent,
            attack: fighter
                .moves
                .get(usize::from(choice.move_slot))
                .and_then(|attack| attack.command()),
            choice,
            able_ticks: self.able_ticks,
        }
    }
}

impl OpponentGuess {
    /// Simulates a tick of an imagined fight in which the CPU holds `own`.
    pub fn step(&mut self, rules: &Ruleset, fight: &mut Fight, own: Input) {
        let mut inputs = [own; 2];
        inputs[self.body_index] = self.input(rules, fight);
        fight.step(rules, inputs);
    }

    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let body = &fight.bodies()[self.body_index];
        let posture =
            if body.facing() > 0 { self.choice.posture } else { self.choice.posture.mirrored() };
        if body.is_charging(rules)
            && body.active_move.charge_ticks() > 0
            && !body.active_move.is_fully_charged()
        {
            return rules[body.active_move.index]
                .command()
                .map_or(Input::NONE, |command| command.button);
        }
        let Some(attack) = self.attack else { return posture };
        let leap = if attack.is_aerial() { Input::JUMP } else { Input::NONE };
        self.able_ticks = if is_able(body) { self.able_ticks.saturating_add(1) } else { 0 };
        let due = self.able_ticks > self.choice.waited_ticks.into()
            && distance(fight) <= self.choice.distance;
        if due { attack.buttons(body.facing()).steered(posture) } else { posture | leap }
    }
}
