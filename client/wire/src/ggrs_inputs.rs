//! GGRS's encoding of inputs. It never leaves this machine: the wire reads the player's inputs out of
//! GGRS's messages, and writes the opponent's into new ones once their signature has been checked.
//!
//! Each input is its length and then its difference from the one before, and the whole is run-length encoded.

use clash_shared::{input::Input, referee::SeatLog};

use crate::{ConnectionStatus, Inputs};

const INPUT_BYTES: u16 = size_of::<Input>() as u16;

/// Adds what is new in one of GGRS's own messages to `log`.
pub fn read(inputs: &Inputs, log: &mut SeatLog) {
    let bytes = bitfield_rle::decode(&inputs.bytes).expect("GGRS has just encoded them");
    for (tick, &[_, _, low, high]) in (inputs.first_frame as u32..).zip(bytes.as_chunks().0) {
        if tick == log.ticks() {
            log.push(Input::from_bits_truncate(
                bits_before(log, tick) ^ u16::from_le_bytes([low, high]),
            ));
        }
    }
}

/// The inputs of `log` from `first_tick` on, as an opponent's GGRS would have sent them.
pub fn write(log: &SeatLog, first_tick: u32) -> Inputs {
    let record = |tick| [INPUT_BYTES, bits_before(log, tick) ^ bits_before(log, tick + 1)];
    let bytes: Vec<_> =
        (first_tick..log.ticks()).flat_map(record).flat_map(u16::to_le_bytes).collect();
    Inputs {
        players: vec![ConnectionStatus { disconnected: false, last_frame: -1 }; 2],
        disconnect_requested: false,
        first_frame: first_tick as i32,
        ack_frame: -1,
        bytes: bitfield_rle::encode(bytes),
    }
}

fn bits_before(log: &SeatLog, tick: u32) -> u16 {
    tick.checked_sub(1).and_then(|earlier| log.get(earlier)).unwrap_or_default().bits()
}
