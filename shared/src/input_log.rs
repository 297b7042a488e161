//! Both players' inputs for every tick of a fight so far. With its setup, that is enough to play
//! the fight again.

use serde::{Deserialize, Serialize};

use crate::{input::Input, units::TICKS_PER_SECOND};

/// Kept as the ticks on which anything changed, of which a second has about ten.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    changes: Vec<(u32, [Input; 2])>,
    ticks: u32,
}

/// Part of a log, small enough for one message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputChunk {
    /// Its first tick.
    pub from: u32,
    /// A number of ticks, and the bits of what each player held through them.
    pub runs: Vec<(u32, u16, u16)>,
}

impl InputLog {
    pub const MAX_TICKS: u32 = 60 * 60 * TICKS_PER_SECOND as u32;
    pub const MAX_CHANGES: usize = 1 << 15;
    const CHUNK_RUNS: usize = 512;

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Each tick's inputs.
    pub fn iter(&self) -> impl Iterator<Item = [Input; 2]> {
        self.runs_from(0).flat_map(|(ticks, inputs)| std::iter::repeat_n(inputs, ticks as usize))
    }

    pub fn get(&self, tick: u32) -> Option<[Input; 2]> {
        (tick < self.ticks).then(|| self.changes[self.change_at(tick)].1)
    }

    pub fn is_full(&self) -> bool {
        self.changes.len() == Self::MAX_CHANGES || self.ticks == Self::MAX_TICKS
    }

    /// Adds this many ticks of the same inputs, and says whether they were within the limits.
    pub fn push(&mut self, inputs: [Input; 2], ticks: u32) -> bool {
        let changed = self.changes.last().is_none_or(|&(_, last)| last != inputs);
        if self.changes.len() == Self::MAX_CHANGES || ticks > Self::MAX_TICKS - self.ticks {
            return false;
        }
        if changed && ticks > 0 {
            self.changes.push((self.ticks, inputs));
        }
        self.ticks += ticks;
        true
    }

    /// Each unbroken hold from `tick` on, with its length.
    pub fn runs_from(&self, tick: u32) -> impl Iterator<Item = (u32, [Input; 2])> {
        let first = if tick < self.ticks { self.change_at(tick) } else { self.changes.len() };
        (first..self.changes.len()).map(move |index| {
            let (start, inputs) = self.changes[index];
            let end = self.changes.get(index + 1).map_or(self.ticks, |&(next, _)| next);
            (end - start.max(tick), inputs)
        })
    }

    /// Everything from `tick` on.
    pub fn chunks_from(&self, mut tick: u32) -> impl Iterator<Item = InputChunk> {
        std::iter::from_fn(move || {
            let runs = self.runs_from(tick).take(Self::CHUNK_RUNS);
            let runs: Vec<_> =
                runs.map(|(ticks, [p1, p2])| (ticks, p1.bits(), p2.bits())).collect();
            let from = tick;
            tick += runs.iter().map(|&(ticks, ..)| ticks).sum::<u32>();
            (!runs.is_empty()).then_some(InputChunk { from, runs })
        })
    }

    /// Adds what is new in `chunk`. One that would leave a gap adds nothing.
    pub fn extend(&mut self, chunk: &InputChunk) {
        let Some(mut known) = self.ticks.checked_sub(chunk.from) else { return };
        for &(ticks, p1, p2) in &chunk.runs {
            if !self.push([p1, p2].map(Input::from_bits_truncate), ticks.saturating_sub(known)) {
                return;
            }
            known = known.saturating_sub(ticks);
        }
    }

    fn change_at(&self, tick: u32) -> usize {
        self.changes.partition_point(|&(start, _)| start <= tick) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn held_at_random(ticks: usize) -> (Vec<[Input; 2]>, InputLog) {
        let (mut rng, mut log) = (Rng::new(1), InputLog::default());
        let held: Vec<_> =
            (0..ticks).map(|_| [rng.pick(&[Input::NONE, Input::KICK]), Input::LEFT]).collect();
        held.iter().for_each(|&inputs| assert!(log.push(inputs, 1)));
        (held, log)
    }

    #[test]
    fn a_log_gives_back_every_tick() {
        let (held, log) = held_at_random(500);
        assert_eq!((0..).map_while(|tick| log.get(tick)).collect::<Vec<_>>(), held);
    }

    #[test]
    fn overlapping_stretches_rebuild_a_log_and_a_gap_adds_nothing() {
        let ((_, whole), (_, mut copy)) = (held_at_random(5000), held_at_random(101));
        copy.extend(&whole.chunks_from(102).next().unwrap());
        assert_eq!(copy.ticks(), 101);
        whole.chunks_from(37).for_each(|chunk| copy.extend(&chunk));
        assert_eq!(copy, whole);
    }

    #[test]
    fn a_log_stops_at_its_limits() {
        let mut log = InputLog::default();
        log.extend(&InputChunk { from: 0, runs: vec![(5, 1, 1), (u32::MAX, 0, 0), (5, 2, 2)] });
        assert_eq!(log.ticks(), 5);
        let runs = (0..u16::MAX).map(|run| (1, run % 2, 0)).collect();
        log.extend(&InputChunk { from: 5, runs });
        assert_eq!(log.runs_from(0).count(), InputLog::MAX_CHANGES);
    }
}
