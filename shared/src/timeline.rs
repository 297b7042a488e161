//! A stretch of a fight that can be returned to at any tick: its inputs, and a state now and then.

use std::{collections::VecDeque, sync::Arc};

use crate::{fight::Fight, input::Input, input_log::InputLog, ruleset::Ruleset};

const KEYFRAME_TICKS: usize = 600;

/// It keeps the latest [`InputLog::MAX_TICKS`].
#[derive(Clone)]
pub struct Timeline {
    rules: Arc<Ruleset>,
    keyframes: VecDeque<Fight>,
    inputs: VecDeque<[Input; 2]>,
}

impl Timeline {
    pub fn starting_at(rules: &Arc<Ruleset>, fight: &Fight) -> Self {
        Self { rules: rules.clone(), keyframes: [*fight].into(), inputs: VecDeque::new() }
    }

    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.rules
    }

    pub fn start(&self) -> u32 {
        self.keyframes[0].tick()
    }

    /// The first tick with no inputs yet.
    pub fn end(&self) -> u32 {
        self.start() + self.inputs.len() as u32
    }

    pub fn inputs_at(&self, tick: u32) -> Option<[Input; 2]> {
        self.inputs.get(tick.checked_sub(self.start())? as usize).copied()
    }

    /// Steps `fight`, which must be on this timeline. Inputs that differ from the ones it had at that
    /// tick replace all that followed.
    pub fn step(&mut self, fight: &mut Fight, inputs: [Input; 2]) {
        if self.inputs_at(fight.tick()) != Some(inputs) {
            let offset = (fight.tick() - self.start()) as usize;
            self.inputs.truncate(offset);
            self.inputs.push_back(inputs);
            self.keyframes.truncate(offset / KEYFRAME_TICKS + 1);
            if self.keyframes.len() == offset / KEYFRAME_TICKS {
                self.keyframes.push_back(*fight);
            }
        }
        if self.inputs.len() > InputLog::MAX_TICKS as usize + KEYFRAME_TICKS {
            self.inputs.drain(..KEYFRAME_TICKS);
            self.keyframes.pop_front();
        }
        fight.step(&self.rules, inputs);
    }

    /// The state at `tick`, or at the nearer end. `visit` sees the last `lead_ticks` on the way.
    pub fn seek(&self, tick: u32, lead_ticks: u32, mut visit: impl FnMut(&Fight)) -> Fight {
        let tick = tick.clamp(self.start(), self.end());
        let from = tick.saturating_sub(lead_ticks).max(self.start());
        let keyframe = (from - self.start()) as usize / KEYFRAME_TICKS;
        let mut fight = self.keyframes[keyframe.min(self.keyframes.len() - 1)];
        loop {
            if fight.tick() >= from {
                visit(&fight);
            }
            match self.inputs_at(fight.tick()).filter(|_| fight.tick() < tick) {
                Some(inputs) => fight.step(&self.rules, inputs),
                None => return fight,
            }
        }
    }

    /// The inputs of the first `ticks`, unless the start has been forgotten.
    pub fn log(&self, ticks: u32) -> Option<InputLog> {
        let mut log = InputLog::default();
        let inputs = self.inputs.iter().take(ticks as usize);
        inputs.take_while(|&&inputs| log.push(inputs, 1)).for_each(drop);
        (self.start() == 0).then_some(log)
    }
}
