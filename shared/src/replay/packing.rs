//! Each player's inputs as holds, most of them in one byte: three bits for which of the latest
//! combinations of buttons it is, and five for its length.

use super::BadReplay;
use crate::{input::Input, input_log::InputLog};

const RECENT: usize = 7;
/// In the length's bits: the length is in a varint that follows.
const LONG: u8 = 0;
const LONGEST_SHORT: u32 = 31;

/// The latest combinations, newest first.
#[derive(Default)]
struct Recent([Input; RECENT]);

impl Recent {
    fn rank(&self, input: Input) -> usize {
        self.0.iter().position(|&recent| recent == input).unwrap_or(RECENT)
    }

    fn promote(&mut self, input: Input) {
        let rank = self.rank(input).min(RECENT - 1);
        self.0[..=rank].rotate_right(1);
        self.0[0] = input;
    }
}

pub fn pack(log: &InputLog) -> [Vec<u8>; 2] {
    let runs: Vec<_> = log.runs_from(0).collect();
    [0, 1].map(|player| {
        let (mut bytes, mut recent) = (Vec::new(), Recent::default());
        for hold in runs.chunk_by(|first, second| first.1[player] == second.1[player]) {
            let (ticks, input) = (hold.iter().map(|run| run.0).sum::<u32>(), hold[0].1[player]);
            let (rank, length) =
                (recent.rank(input), if ticks > LONGEST_SHORT { LONG } else { ticks as u8 });
            bytes.push((rank as u8) << 5 | length);
            let escaped = [(rank == RECENT, input.bits().into()), (length == LONG, ticks)];
            for (_, number) in escaped.into_iter().filter(|&(is_needed, _)| is_needed) {
                bytes = postcard::to_extend(&number, bytes).expect("a vector grows");
            }
            recent.promote(input);
        }
        bytes
    })
}

/// They are altered if either is malformed or they differ in length, and too long past a log's limits.
pub fn unpack(players: &[Vec<u8>; 2]) -> Result<InputLog, BadReplay> {
    let mut readers = players.each_ref().map(|bytes| Reader { bytes, ..Default::default() });
    let mut log = InputLog::default();
    while readers.iter().any(|reader| reader.ticks_left > 0 || !reader.bytes.is_empty()) {
        for reader in readers.iter_mut().filter(|reader| reader.ticks_left == 0) {
            reader.read_hold().ok_or(BadReplay::Altered)?;
        }
        let ticks = readers[0].ticks_left.min(readers[1].ticks_left);
        if !log.push(readers.each_ref().map(|reader| reader.recent.0[0]), ticks) {
            return Err(BadReplay::TooLong);
        }
        readers.iter_mut().for_each(|reader| reader.ticks_left -= ticks);
    }
    Ok(log)
}

#[derive(Default)]
struct Reader<'a> {
    bytes: &'a [u8],
    recent: Recent,
    ticks_left: u32,
}

impl Reader<'_> {
    fn read_hold(&mut self) -> Option<()> {
        let &byte = self.bytes.split_off_first()?;
        let input = match self.recent.0.get(usize::from(byte >> 5)) {
            Some(&input) => input,
            None => Input::from_bits(self.read_number()?.try_into().ok()?)?,
        };
        self.recent.promote(input);
        self.ticks_left = if byte & 31 == LONG { self.read_number()? } else { (byte & 31).into() };
        Some(())
    }

    fn read_number(&mut self) -> Option<u32> {
        let (number, rest) = postcard::take_from_bytes(self.bytes).ok()?;
        self.bytes = rest;
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_past_a_limit_are_too_long_and_not_damaged() {
        let idle = |ticks: u32| postcard::to_extend(&ticks, vec![LONG]).unwrap();
        let [hour, more] = [0, 1].map(|extra| idle(InputLog::MAX_TICKS + extra));
        assert_eq!(unpack(&[hour.clone(), hour.clone()]).unwrap().ticks(), InputLog::MAX_TICKS);
        assert_eq!(unpack(&[more.clone(), more]), Err(BadReplay::TooLong));
        assert_eq!(unpack(&[hour, idle(5)]), Err(BadReplay::Altered));
    }
}
