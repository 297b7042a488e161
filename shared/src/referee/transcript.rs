//! What one player has sent and heard in a match, and the signatures that hold each player to it.

use ed25519_dalek::{Signature, Signer, VerifyingKey};
use serde::{Deserialize, Serialize};

use super::{SeatChunk, SeatLog};

/// A game makes one each time that it enters a room, and never sends it anywhere.
#[derive(Clone)]
pub struct SigningKey(ed25519_dalek::SigningKey);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey(#[serde(with = "hex")] pub [u8; 32]);

impl SigningKey {
    pub fn from_random(bytes: [u8; 32]) -> Self {
        Self(bytes.into())
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }
}

/// A player's signature over their own inputs so far, and over the opponent's as they received
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub own_ticks: u32,
    pub heard_ticks: u32,
    #[serde(with = "hex")]
    pub signature: [u8; 64],
}

/// The next part of a [`Transcript`], for the referee.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// The match's number.
    pub number: u32,
    pub own: SeatChunk,
    pub heard: SeatChunk,
    /// The opponent's latest.
    pub receipt: Option<Receipt>,
    /// A confirmed tick, and the checksum that the sender's fight had after it.
    pub checksum: Option<(u32, u64)>,
}

#[derive(Clone, Debug)]
pub struct Transcript {
    pub number: u32,
    pub seat: usize,
    pub own: SeatLog,
    pub heard: SeatLog,
    /// The opponent's latest.
    pub receipt: Option<Receipt>,
}

impl Transcript {
    pub fn new(number: u32, seat: usize, delay_ticks: u8) -> Self {
        let [own, heard] = [delay_ticks; 2].map(SeatLog::after_delay);
        Self { number, seat, own, heard, receipt: None }
    }

    pub fn sign(&self, key: &SigningKey) -> Receipt {
        let (own_ticks, heard_ticks) = (self.own.ticks(), self.heard.ticks());
        let logs = [(&self.own, own_ticks), (&self.heard, heard_ticks)];
        let statement = self.statement(self.seat, logs).expect("a log has all of its own ticks");
        Receipt { own_ticks, heard_ticks, signature: key.0.sign(&statement).to_bytes() }
    }

    /// Whether the opponent signed `receipt` for the same inputs as this transcript has.
    pub fn is_vouched_for(&self, receipt: &Receipt, opponent: PublicKey) -> bool {
        let logs = [(&self.heard, receipt.own_ticks), (&self.own, receipt.heard_ticks)];
        let statement = self.statement(1 - self.seat, logs);
        statement.zip(VerifyingKey::from_bytes(&opponent.0).ok()).is_some_and(|(statement, key)| {
            key.verify_strict(&statement, &Signature::from_bytes(&receipt.signature)).is_ok()
        })
    }

    /// At most `max_ticks` of each log, from the two ticks given for `own` and `heard`.
    pub fn submission(&self, [own, heard]: [u32; 2], max_ticks: u32) -> Submission {
        let own = self.own.chunk(own..own.saturating_add(max_ticks));
        let heard = self.heard.chunk(heard..heard.saturating_add(max_ticks));
        // A receipt can be checked only by somebody who has all that it covers.
        let is_covered = |it: &Receipt| it.own_ticks <= heard.end() && it.heard_ticks <= own.end();
        let receipt = self.receipt.filter(is_covered);
        Submission { number: self.number, own, heard, receipt, checksum: None }
    }

    fn statement(&self, signer: usize, logs: [(&SeatLog, u32); 2]) -> Option<Vec<u8>> {
        let mut statement = [&b"clash-circuit inputs"[..], &self.number.to_le_bytes()].concat();
        statement.push(signer as u8);
        for (log, ticks) in logs {
            statement.extend(log.digest(ticks)?);
        }
        Some(statement)
    }
}
