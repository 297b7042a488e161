//! The computer opponent. It presses the same buttons as a person, and sees the fight late.

mod perception;

use bytemuck::{Pod, Zeroable};

use crate::{
    fight::{Body, Fight, State},
    input::Input,
    rng::Rng,
    roster::MoveId,
    units::px,
};
use perception::Perception;

const REACTION_TICKS: u32 = 44;

/// Plain data, to be saved and restored beside the fight that it plays in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cpu {
    perception: Perception,
    rng: Rng,
    place: u16,
    holding: Input,
    hold_ticks: u32,
}

impl Cpu {
    /// A CPU for the body at `place`.
    pub fn new(place: usize, seed: u64) -> Self {
        Self { rng: Rng::new(seed), place: place as u16, ..Self::zeroed() }
    }

    /// The buttons to hold in the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, fight: &Fight) -> Input {
        let place = usize::from(self.place);
        self.hold_ticks = self.hold_ticks.saturating_sub(1);
        if self.perception.glance(fight, place)
            && self.hold_ticks == 0
            && let Some(guess) = self.perception.reckon(place, fight.tick(), REACTION_TICKS)
        {
            self.decide(&guess.bodies()[place], &guess.bodies()[1 - place]);
        }
        self.perception.remember_own(fight.tick(), self.holding);
        self.holding
    }

    fn decide(&mut self, own: &Body, opponent: &Body) {
        let offset = opponent.position.x - own.position.x;
        let reaches = |body: &Body, id| offset.abs() <= px(body.fighter().get_move(id).range_px());
        let (id, button) = self.rng.pick(&[
            (MoveId::Punch, Input::PUNCH),
            (MoveId::Punch, Input::PUNCH),
            (MoveId::Kick, Input::KICK),
            (MoveId::Special, Input::SPECIAL),
        ]);
        let threatened = reaches(opponent, MoveId::Special);
        let block_percent = if opponent.state() == State::Attacking { 50 } else { 8 };

        (self.holding, self.hold_ticks) = if threatened && self.rng.chance(block_percent) {
            (Input::BLOCK, 40)
        } else if !reaches(own, id) {
            let jump = if self.rng.chance(4) { Input::JUMP } else { Input::NONE };
            (Input::toward(offset) | jump, 8)
        } else if own.attack_wait_ticks() == 0 && self.holding != button && self.rng.chance(40) {
            (button, 16)
        } else {
            (Input::NONE, 12)
        };
    }
}
