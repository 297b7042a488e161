//! Plays a replay through and checks it, a stretch at a time, so that a long one need not hold up a frame.

use super::{BadReplay, Replay};
use crate::{fight::Fight, timeline::Timeline};

pub struct Playback {
    /// All that has been played so far.
    pub timeline: Timeline,
    pub fight: Fight,
    checkpoints_passed: usize,
}

impl Playback {
    pub fn of(replay: &Replay) -> Self {
        let fight = Fight::new(&replay.setup);
        let timeline = Timeline::starting_at(&replay.setup.rules, &fight);
        Self { timeline, fight, checkpoints_passed: 0 }
    }

    /// Plays up to `ticks` more of the replay that it was made of, and shows each state to `visit`. Gives the
    /// verdict once there is one.
    pub fn advance(
        &mut self,
        replay: &Replay,
        ticks: u32,
        mut visit: impl FnMut(&Fight),
    ) -> Option<Result<(), BadReplay>> {
        for _ in 0..ticks {
            let unpassed = &replay.checkpoints[self.checkpoints_passed..];
            let Some(inputs) = replay.inputs.get(self.fight.tick()) else {
                let agrees = self.fight.result() == replay.result && unpassed.is_empty();
                return Some(if agrees {
                    Ok(())
                } else {
                    Err(BadReplay::Diverges(self.fight.tick()))
                });
            };
            self.timeline.step(&mut self.fight, inputs);
            visit(&self.fight);
            if let Some(reached) = replay.checkpoint(&self.fight) {
                if unpassed.first() != Some(&reached) {
                    return Some(Err(BadReplay::Diverges(self.fight.tick())));
                }
                self.checkpoints_passed += 1;
            }
        }
        None
    }
}
