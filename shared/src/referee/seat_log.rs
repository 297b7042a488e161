//! One player's inputs, for every tick of a match so far.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512_256};

use crate::input::Input;

/// The log is hashed in blocks of this many ticks, each hash covering the one before. So a digest
/// costs the same in a match's last second as in its first.
const BLOCK_TICKS: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct SeatLog {
    inputs: Vec<Input>,
    block_hashes: Vec<[u8; 32]>,
}

/// Part of a [`SeatLog`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatChunk {
    /// Its first tick.
    pub from: u32,
    /// A number of ticks, and the bits of what was held through them.
    pub runs: Vec<(u16, u16)>,
}

impl SeatChunk {
    /// The tick after its last.
    pub fn end(&self) -> u32 {
        self.runs.iter().fold(self.from, |end, &(ticks, _)| end.saturating_add(ticks.into()))
    }
}

impl SeatLog {
    /// Nobody presses anything until the input delay has passed.
    pub fn after_delay(delay_ticks: u8) -> Self {
        let mut log = Self::default();
        (0..delay_ticks).for_each(|_| log.push(Input::NONE));
        log
    }

    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    pub fn get(&self, tick: u32) -> Option<Input> {
        self.inputs.get(tick as usize).copied()
    }

    pub fn push(&mut self, input: Input) {
        self.inputs.push(input & Input::all());
        if self.inputs.len().is_multiple_of(BLOCK_TICKS) {
            let hash = self.hash(self.block_hashes.len(), self.inputs.len());
            self.block_hashes.push(hash);
        }
    }

    /// Adds what is new in `chunk`, until the log has `max_ticks`. One that would leave a gap adds nothing.
    pub fn extend(&mut self, chunk: &SeatChunk, max_ticks: u32) {
        let mut end = chunk.from;
        for &(ticks, bits) in &chunk.runs {
            if end > self.ticks() {
                return;
            }
            end += u32::from(ticks);
            (self.ticks()..end.min(max_ticks))
                .for_each(|_| self.push(Input::from_bits_truncate(bits)));
        }
    }

    pub fn truncate(&mut self, ticks: u32) {
        self.inputs.truncate(ticks as usize);
        self.block_hashes.truncate(ticks as usize / BLOCK_TICKS);
    }

    /// As much of `ticks` as the log has.
    pub fn chunk(&self, ticks: Range<u32>) -> SeatChunk {
        let [from, end] = [ticks.start, ticks.end].map(|tick| tick.min(self.ticks()));
        let holds = self.inputs[from as usize..end.max(from) as usize].chunk_by(Input::eq);
        let runs = holds.flat_map(|hold| hold.chunks(u16::MAX.into()));
        SeatChunk { from, runs: runs.map(|run| (run.len() as u16, run[0].bits())).collect() }
    }

    /// Makes the log begin with the first `ticks` of `other`. Returns false if it says something else.
    pub(super) fn adopt(&mut self, other: &Self, ticks: u32) -> bool {
        let (known, new) =
            other.inputs[..ticks as usize].split_at(ticks.min(self.ticks()) as usize);
        let agrees = self.inputs.starts_with(known);
        new.iter().filter(|_| agrees).for_each(|&input| self.push(input));
        agrees
    }

    /// Stands for the first `ticks` of the log, if it has that many.
    pub(super) fn digest(&self, ticks: u32) -> Option<[u8; 32]> {
        (ticks <= self.ticks()).then(|| self.hash(ticks as usize / BLOCK_TICKS, ticks as usize))
    }

    fn hash(&self, whole_blocks: usize, ticks: usize) -> [u8; 32] {
        let earlier = self.block_hashes[..whole_blocks].last().copied().unwrap_or_default();
        let mut hash = Sha512_256::new_with_prefix(earlier);
        for input in &self.inputs[whole_blocks * BLOCK_TICKS..ticks] {
            hash.update(input.bits().to_le_bytes());
        }
        hash.finalize().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn held_at_random(ticks: u32) -> SeatLog {
        let (mut rng, mut log) = (Rng::new(1), SeatLog::default());
        (0..ticks).for_each(|_| log.push(rng.pick(&[Input::NONE, Input::KICK])));
        log
    }

    #[test]
    fn overlapping_chunks_rebuild_a_log_and_a_gap_or_the_limit_stops_them() {
        let (whole, mut copy) = (held_at_random(900), held_at_random(100));
        copy.extend(&whole.chunk(101..900), 900);
        assert_eq!(copy.ticks(), 100);
        copy.extend(&whole.chunk(37..900), 700);
        assert_eq!((copy.ticks(), copy.digest(700)), (700, whole.digest(700)));
    }

    #[test]
    fn a_digest_changes_with_any_tick_that_it_covers_and_with_no_other() {
        let whole = held_at_random(400);
        for tick in [0, 127, 128, 299, 300] {
            let mut altered = whole.clone();
            altered.truncate(tick);
            altered.push(Input::PUNCH);
            altered.extend(&whole.chunk(0..400), 400);
            assert_eq!(altered.digest(300) == whole.digest(300), tick == 300, "{tick}");
        }
    }
}
