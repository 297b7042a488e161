//! Guessing what the opponent will do, from what they have lately been seen to do.

use bytemuck::{Pod, Zeroable};

use crate::{
    fight::{Body, EventKind, Fight, State},
    input::Input,
    player::LOOK_TICKS,
    rng::Rng,
    ruleset::{Command, Move, Ruleset},
    units::px,
};

const CHOICES_KEPT: usize = 8;
const ESCAPES_KEPT: u32 = 4;
/// An opponent who stays this close for this long without attacking is taken to have chosen to hold
/// back.
const HOLDING_BACK_TICKS: u16 = 32;
const CLOSE: i32 = px(150);
/// A snapshot can be a few ticks after the attack that it shows.
const DISTANCE_SLACK: i32 = px(10);
const TIMING_SLACK_TICKS: u32 = 4;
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
    /// Whether they escaped each of its latest throws, a bit for each.
    escapes: u32,
}

/// One guess at the opponent, which can play their side of an imagined fight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OpponentGuess {
    choice: Choice,
    able_ticks: u16,
    body_index: u8,
    escapes_throws: u8,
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
        let events = seen.events().since(seen.tick().saturating_sub(LOOK_TICKS));
        let mut attack = None;
        for event in events {
            match event.kind() {
                // Only an opening move counts as a choice, so the later moves of a string, a
                // riposte and a burst are left out.
                EventKind::Attack if event.by() == opponent => {
                    let made = &rules[event.move_index];
                    let is_opening = !body.active_move.is_cancelled_into()
                        && made.command().is_some()
                        && !made.is_burst();
                    attack = attack.or(is_opening.then_some(event));
                }
                EventKind::ThrowEscape if event.by() == opponent => {
                    self.escapes = self.escapes << 1 | 1
                }
                EventKind::Hit if event.is_throw() && event.target() == opponent => {
                    self.escapes <<= 1
                }
                _ => {}
            }
        }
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
            self.able_ticks += LOOK_TICKS as u16;
        }
    }

    /// A guess that the opponent just carries on as they are.
    pub fn carrying_on(&self, opponent: usize) -> OpponentGuess {
        let choice = Choice { posture: self.posture, move_slot: NO_MOVE, ..Choice::zeroed() };
        OpponentGuess { body_index: opponent as u8, choice, ..Zeroable::zeroed() }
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
        // Nobody repeats their timing exactly, and a plan that relies on that is a bad one.
        choice.waited_ticks = (choice.waited_ticks / 2)
            .saturating_add(rng.below(u32::from(choice.waited_ticks) + TIMING_SLACK_TICKS) as u8);
        let escapes_throws = (self.escapes >> rng.below(ESCAPES_KEPT) & 1) as u8;
        OpponentGuess {
            body_index: opponent as u8,
            choice,
            able_ticks: self.able_ticks,
            escapes_throws,
        }
    }
}

impl OpponentGuess {
    /// Simulates a tick of an imagined fight in which the CPU holds `own`.
    pub fn step(&mut self, rules: &Ruleset, fight: &mut Fight, own: Input) {
        let mut inputs = [own; 2];
        inputs[usize::from(self.body_index)] = self.input(rules, fight);
        fight.step_unseen(rules, inputs);
    }

    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let body = &fight.bodies()[usize::from(self.body_index)];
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
        match body.state() {
            State::Held if self.escapes_throws != 0 => return Input::THROW,
            // Pressing block now would combine with the attack's button into another command.
            State::Attacking if body.state_ticks <= rules.tuning.commands.chord_ticks => {
                return Input::NONE;
            }
            _ => {}
        }
        let moves = &body.fighter(rules).moves;
        let Some(attack) = moves.get(usize::from(self.choice.move_slot)).and_then(Move::command)
        else {
            return posture;
        };
        let leap = if attack.is_aerial() { Input::JUMP } else { Input::NONE };
        let is_about_able = body.busy_ticks(rules) <= 2 && body.attack_wait_ticks() <= 1;
        self.able_ticks = if is_about_able { self.able_ticks.saturating_add(1) } else { 0 };
        let due = self.able_ticks > self.choice.waited_ticks.into()
            && distance(fight) <= self.choice.distance;
        match attack.buttons(body.facing()) {
            // A press needs a release before it.
            press if due && body.held().contains(press) => Input::NONE,
            _ if due && attack.is_aerial() && body.is_airborne() => {
                attack.without_jump().buttons(body.facing()).steered(posture)
            }
            press if due => press,
            _ => posture | leap,
        }
    }
}
