//! Offline play's own time, which can stop, slow down, step and seek. Bevy's is left alone, because
//! online play reads it.

use bevy::prelude::*;
use clash_shared::units::TICKS_PER_SECOND;

use super::Metronome;

pub struct Clock {
    /// A menu is open, and has the buttons.
    pub paused: bool,
    /// Stopped to be looked at. Presses wait for the next step.
    pub frozen: bool,
    pub speed: f32,
    /// Real time to wait before it runs, so that a player can get ready.
    pub countdown_seconds: f32,
    seek_to: Option<u32>,
    steps_wanted: u32,
    metronome: Metronome,
    /// The fight's time that passed in this frame, in seconds.
    pub elapsed: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            paused: false,
            frozen: false,
            speed: 1.0,
            countdown_seconds: 0.0,
            seek_to: None,
            steps_wanted: 0,
            metronome: default(),
            elapsed: 0.0,
        }
    }
}

impl Clock {
    /// Seconds of the fight to a real one.
    pub fn rate(&self) -> f32 {
        if self.paused || self.frozen || self.countdown_seconds > 0.0 { 0.0 } else { self.speed }
    }

    /// The fight is there in the next frame, or at the nearer end of its timeline.
    pub fn seek(&mut self, tick: u32) {
        self.seek_to = Some(tick);
    }

    pub fn step_forward(&mut self) {
        (self.frozen, self.steps_wanted) = (true, self.steps_wanted + 1);
    }

    pub fn step_back(&mut self, from_tick: u32) {
        self.frozen = true;
        self.seek(from_tick.saturating_sub(1));
    }

    /// The tick that was last asked for, once.
    pub fn take_seek(&mut self) -> Option<u32> {
        self.seek_to.take()
    }

    pub fn ticks_due(&mut self, real_seconds: f32) -> u32 {
        let (steps, running) = (std::mem::take(&mut self.steps_wanted), real_seconds * self.rate());
        self.countdown_seconds = (self.countdown_seconds - real_seconds).max(0.0);
        self.elapsed = running + steps as f32 / TICKS_PER_SECOND as f32;
        steps + if running > 0.0 { self.metronome.ticks_in(running) } else { 0 }
    }
}
