//! A hostile opponent, driven by a script of arbitrary bytes. Its packets have a correct checksum
//! and match number, and often a correct signature, and the script chooses everything else. The
//! property test and the fuzz target both run it, and it passes if nothing panics.

use clash_shared::input::Input;
use clash_wire::{MessageBody, NetConditions, Packet, Path, Progress};

use crate::session_pair::{MATCH_NUMBER, SessionPair, batch_of_one, inputs_packet};

struct Script<'a>(&'a [u8]);

impl Script<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn bytes(&mut self) -> Vec<u8> {
        (0..self.byte() % 32).map(|_| self.byte()).collect()
    }

    /// Usually a frame close to `near`, where the checks have their boundaries, and sometimes an
    /// extreme value.
    fn frame(&mut self, near: i32) -> i32 {
        match self.byte() {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => -1,
            byte @ 3..128 => near + i32::from(byte % 8) - 4,
            byte => near + 2 * i32::from(byte) - 320,
        }
    }

    fn body(&mut self, near: i32) -> MessageBody {
        match self.byte() % 7 {
            0 => MessageBody::SyncRequest(self.byte().into()),
            1 => MessageBody::SyncReply(self.byte().into()),
            2 => MessageBody::Ack(self.frame(near)),
            3 => MessageBody::QualityReport {
                frame_advantage: (self.frame(0) >> 16) as i16,
                clock_ms: 0,
            },
            4 => MessageBody::QualityReply { clock_ms: self.frame(near) as u128 },
            5 => MessageBody::Checksum { checksum: 1, frame: self.frame(near) },
            _ => MessageBody::KeepAlive,
        }
    }
}

/// Returns how many packets were dropped.
pub fn run_script(script: &[u8]) -> u32 {
    let (mut pair, mut script) = (SessionPair::new(NetConditions::default()), Script(script));
    pair.run(1);
    while !script.0.is_empty() {
        let (path, bytes) = match script.byte() {
            ticks @ 0..40 => {
                pair.run(ticks.into());
                continue;
            }
            40..44 => {
                pair.broken_paths =
                    if pair.broken_paths.is_empty() { Path::BOTH.into() } else { Vec::new() };
                continue;
            }
            44..54 => (Path::Relay, script.bytes()),
            54..64 => (Path::Direct, script.bytes()),
            64..70 => (Path::Direct, Packet::Echo { sent_at_ms: script.frame(0) as u64 }.encode()),
            70..76 => {
                let progress = Some((MATCH_NUMBER, Progress::Decided(0)));
                (
                    Path::Direct,
                    Packet::Probe { sent_at_ms: u64::MAX, progress, is_direct_open: true }.encode(),
                )
            }
            76..160 => {
                let input = Input::from_bits_retain(u16::from(script.byte()) << 6);
                let mut inputs = pair.signed_inputs(input, u32::from(script.byte() % 80));
                if script.byte() > 200 {
                    inputs.chunk.from = script.frame(pair.confirmed()) as u32;
                }
                (Path::Direct, inputs_packet(inputs))
            }
            _ => {
                let body = script.body(pair.confirmed());
                (Path::Direct, Packet::Game { match_number: MATCH_NUMBER, body }.encode())
            }
        };
        // The relay gets bytes that are not even a batch.
        let batch = if path == Path::Direct { batch_of_one(&bytes) } else { bytes };
        pair.players[0].wire().receive(path, &batch);
    }
    pair.run(40);
    let dropped = pair.players[0].wire().dropped();
    dropped.damaged + dropped.stale + dropped.oversized + dropped.flooding
}
