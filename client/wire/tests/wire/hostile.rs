//! An opponent whose packets are sealed and numbered correctly, and otherwise whatever some bytes
//! say. The property test and the fuzz target both run it; it passes by not panicking.

use clash_wire::{Body, Inputs, Message, Packet, Path, Progress, Standing, Weather};

use crate::duel::{Duel, MATCH};

struct Script<'a>(&'a [u8]);

impl Script<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn bytes(&mut self) -> Vec<u8> {
        (0..self.byte() % 32).map(|_| self.byte()).collect()
    }

    /// Mostly near the fight's own frame, where the checks are fine, and sometimes absurd.
    fn frame(&mut self, near: i32) -> i32 {
        match self.byte() {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => -1,
            byte @ 3..128 => near + i32::from(byte % 8) - 4,
            byte => near + 2 * i32::from(byte) - 320,
        }
    }

    fn payload(&mut self) -> Vec<u8> {
        let count = match self.byte() {
            0..64 => return self.bytes(),
            count => count % 80,
        };
        (0..count).flat_map(|input| [4 << 1, 2, 0, input, 0]).collect()
    }

    fn body(&mut self, near: i32) -> Body {
        match self.byte() % 12 {
            0 => Body::SyncRequest(self.byte().into()),
            1 => Body::SyncReply(self.byte().into()),
            2 => Body::Ack(self.frame(near)),
            3 => Body::QualityReport { frame_advantage: (self.frame(0) >> 16) as i16, clock_ms: 0 },
            4 => Body::QualityReply { clock_ms: self.frame(near) as u128 },
            5 => Body::Checksum { checksum: 1, frame: self.frame(near) },
            _ => Body::Inputs(Inputs {
                players: vec![
                    Standing {
                        disconnected: self.byte() > 240,
                        last_frame: self.frame(near)
                    };
                    if self.byte() > 240 { 3 } else { 2 }
                ],
                disconnect_requested: self.byte() > 240,
                first_frame: self.frame(near),
                ack_frame: self.frame(near),
                bytes: self.payload(),
            }),
        }
    }
}

/// The mark on player 2's messages, without which GGRS would not even read them.
fn magic(duel: &Duel) -> u16 {
    let games = duel.carried.iter().filter(|(path, _)| *path == Path::Direct);
    let mut magics = games.filter_map(|(_, bytes)| {
        use bincode::Options;
        match bincode::options().allow_trailing_bytes().deserialize(bytes).ok()? {
            Packet::Game { message, .. } => Some(message.magic),
            _ => None,
        }
    });
    let first = magics.next();
    magics.find(|&magic| Some(magic) != first).or(first).unwrap()
}

/// Returns how many packets were dropped.
pub fn attack(script: &[u8]) -> u32 {
    let (mut duel, mut script) = (Duel::new(Weather::default()), Script(script));
    duel.run(1);
    let magic = magic(&duel);
    while !script.0.is_empty() {
        let (path, bytes) = match script.byte() {
            ticks @ 0..40 => {
                duel.run(ticks.into());
                continue;
            }
            40..44 => {
                duel.cut = if duel.cut.is_empty() { Path::BOTH.into() } else { Vec::new() };
                continue;
            }
            44..54 => (Path::Relay, script.bytes()),
            54..64 => (Path::Direct, script.bytes()),
            64..70 => (Path::Direct, Packet::Echo { sent_at_ms: script.frame(0) as u64 }.encode()),
            70..76 => {
                let progress = Some((MATCH, Progress::Decided(0)));
                (Path::Direct, Packet::Probe { sent_at_ms: u64::MAX, progress }.encode())
            }
            _ => {
                let message = Message { magic, body: script.body(duel.confirmed()) };
                (Path::Direct, Packet::Game { number: MATCH, message }.encode())
            }
        };
        duel.players[0].wire().receive(path, &bytes);
    }
    duel.run(40);
    let dropped = duel.players[0].wire().dropped();
    dropped.damaged + dropped.stale + dropped.oversized + dropped.flooding
}
