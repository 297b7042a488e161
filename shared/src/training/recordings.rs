//! Four slots of inputs for the dummy to play back.

use serde::{Deserialize, Serialize};

use super::DUMMY;
use crate::{fight::Fight, input::Input, rng::Rng, units::TICKS_PER_SECOND};

pub const SLOTS: usize = 4;
const MAX_TICKS: usize = 20 * TICKS_PER_SECOND as usize;
/// How many plays are remembered, for stepping back through.
const TAKES_KEPT: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Playback {
    #[default]
    Off,
    /// The chosen slot, over and over.
    Loop,
    /// Any slot that holds something, and then another.
    AtRandom,
}

/// One playing of a slot.
#[derive(Clone, Copy)]
struct Take {
    slot: usize,
    began_tick: u32,
    /// It is fixed as the take begins, so that a jump over the opponent carries on the same way.
    facing: i32,
}

/// A recording that is under way.
#[derive(Clone)]
struct Draft {
    /// The slot that was chosen when it began, whichever is chosen now.
    slot: usize,
    inputs: Vec<Input>,
    /// The way that the dummy faced at its first input.
    facing: i32,
}

#[derive(Clone, Default)]
pub struct Recordings {
    /// As if the dummy began facing right.
    slots: [Vec<Input>; SLOTS],
    pub chosen: usize,
    pub playback: Playback,
    draft: Option<Draft>,
    takes: Vec<Take>,
}

fn oriented(input: Input, facing: i32) -> Input {
    if facing > 0 { input } else { input.mirrored() }
}

impl Recordings {
    pub fn ticks_in(&self, slot: usize) -> usize {
        self.slots[slot].len()
    }

    pub fn slot(&self, slot: usize) -> &[Input] {
        &self.slots[slot]
    }

    /// Fills a slot with what it held before. Anything past the longest recording is left out.
    pub fn restore_slot(&mut self, slot: usize, inputs: impl Iterator<Item = Input>) {
        self.slots[slot] = inputs.take(MAX_TICKS).collect();
    }

    /// The slot that is being recorded, if one is.
    pub fn recording_slot(&self) -> Option<usize> {
        self.draft.as_ref().map(|draft| draft.slot)
    }

    /// While recording, how much there is so far. Nothing counts until the first input.
    pub fn ticks_recorded(&self) -> Option<usize> {
        self.draft.as_ref().map(|draft| draft.inputs.len())
    }

    pub fn start_recording(&mut self) {
        self.draft = Some(Draft { slot: self.chosen, inputs: Vec::new(), facing: 1 });
    }

    /// Keeps it in its slot, and plays it. If nothing was pressed, the slot stays as it was.
    pub fn stop_recording(&mut self) {
        if let Some(Draft { slot, inputs, .. }) =
            self.draft.take().filter(|draft| !draft.inputs.is_empty())
        {
            (self.slots[slot], self.chosen) = (inputs, slot);
            self.rewind();
            if self.playback == Playback::Off {
                self.playback = Playback::Loop;
            }
        }
    }

    pub fn clear_chosen(&mut self) {
        self.slots[self.chosen].clear();
        self.rewind();
    }

    /// Has the next tick begin a new take.
    pub fn rewind(&mut self) {
        self.takes.clear();
    }

    /// Goes on from where `earlier` had got to, with whatever the slots hold now.
    pub fn resume(&mut self, earlier: &Self) {
        self.takes.clone_from(&earlier.takes);
    }

    /// Adds what a person has the dummy hold for the fight's next tick.
    pub fn record(&mut self, fight: &Fight, input: Input) {
        let Some(Draft { inputs, facing, .. }) = &mut self.draft else { return };
        if inputs.is_empty() {
            *facing = fight.bodies()[DUMMY].facing();
        }
        if !(inputs.is_empty() && input.is_empty()) {
            inputs.push(oriented(input, *facing));
        }
        if inputs.len() == MAX_TICKS {
            self.stop_recording();
        }
    }

    /// The dummy's input for the fight's next tick, if anything is playing.
    pub fn play(&mut self, fight: &Fight) -> Option<Input> {
        let (tick, dummy) = (fight.tick(), &fight.bodies()[DUMMY]);
        let is_wanted = |&slot: &usize| match self.playback {
            Playback::Off => false,
            Playback::Loop => slot == self.chosen && !self.slots[slot].is_empty(),
            Playback::AtRandom => !self.slots[slot].is_empty(),
        };
        let wanted: Vec<_> = (0..SLOTS).filter(is_wanted).collect();
        self.takes.retain(|take| take.began_tick < tick && wanted.contains(&take.slot));
        if wanted.is_empty() {
            return None;
        }
        let at = |take: &Take| {
            let input = self.slots[take.slot].get((tick - take.began_tick) as usize)?;
            Some(oriented(*input, take.facing))
        };
        if let Some(input) = self.takes.last().and_then(at) {
            return Some(input);
        }
        // The next take waits until it can start as the recording did, and with its buttons let go.
        if !dummy.has_control()
            || dummy.is_airborne()
            || dummy.attack_wait_ticks() > 0
            || !dummy.held().is_empty()
        {
            return Some(Input::NONE);
        }
        let slot = Rng::new(u64::from(fight.seed()) << 32 | u64::from(tick)).pick(&wanted);
        let take = Take { slot, began_tick: tick, facing: dummy.facing() };
        self.takes.drain(..self.takes.len().saturating_sub(TAKES_KEPT - 1));
        self.takes.push(take);
        at(&take)
    }
}
