//! The room protocol: what our client and server say on a WebSocket, beside matchbox signaling.
//! `docs/protocol.md` describes it for other programs.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::roster::Fighter;

/// A client asks for this protocol with `?protocol=1`. Without it, a socket is plain matchbox.
pub const PROTOCOL_VERSION: u32 = 1;

/// 4 to 32 letters or digits, kept in capitals so that case never matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is 4 to 32 letters or digits")]
pub struct BadRoomCode;

impl RoomCode {
    /// No 0, O, 1 or I, which are mistaken for each other. Thirty-two, so five bits pick one.
    const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    const MADE_LENGTH: usize = 8;

    /// A new code, from the low 40 of some random bits.
    pub fn from_random(bits: u64) -> Self {
        let letter = |place| char::from(Self::ALPHABET[(bits >> (5 * place)) as usize % 32]);
        Self((0..Self::MADE_LENGTH).map(letter).collect())
    }
}

impl FromStr for RoomCode {
    type Err = BadRoomCode;

    fn from_str(code: &str) -> Result<Self, BadRoomCode> {
        let valid =
            (4..=32).contains(&code.len()) && code.bytes().all(|b| b.is_ascii_alphanumeric());
        valid.then(|| Self(code.to_ascii_uppercase())).ok_or(BadRoomCode)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// What a seated player has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub fighter: Fighter,
    pub ready: bool,
}

/// The terms of one match, which the server gives both players alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchTerms {
    /// Marks every packet of the match, so that a late one cannot disturb the next.
    pub number: u16,
    pub seed: u32,
    pub fighters: [Fighter; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// Sets the sender's seat. A match starts when both are ready.
    Choose(Seat),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The first message to a player who got a seat.
    Welcome {
        seat: usize,
        /// Where a friend should open the game, if not at the address that this player used.
        public_url: Option<String>,
        ice_urls: Vec<String>,
    },
    /// Both seats, whenever either changes.
    Seats([Option<Seat>; 2]),
    Start(MatchTerms),
    /// The last message before the server closes the socket.
    Refused(Refusal),
}

/// Why the server turned a socket away. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("This room is full: two players are already in it.")]
    RoomFull,
    #[error("The link is damaged: a room code is 4 to 32 letters or digits.")]
    BadCode,
    #[error("This game and the server are different versions. Reload the page.")]
    WrongVersion,
    #[error("The server has no room to spare. Try again in a while.")]
    ServerFull,
    #[error("There are too many connections from your address.")]
    TooManyConnections,
    #[error("The server got a message that it could not read.")]
    BadMessage,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_in_any_case() {
        assert_eq!("aBc9".parse::<RoomCode>(), "ABC9".parse());
    }

    #[test]
    fn a_code_is_4_to_32_letters_or_digits() {
        for good in ["abcd", "0000", &"x".repeat(32)] {
            assert!(good.parse::<RoomCode>().is_ok(), "{good}");
        }
        for bad in ["", "abc", "ab cd", "ab-cd", "äbcd", &"x".repeat(33)] {
            assert_eq!(bad.parse::<RoomCode>(), Err(BadRoomCode), "{bad}");
        }
    }

    #[test]
    fn a_made_code_uses_all_forty_bits_and_reads_back() {
        let codes: std::collections::HashSet<_> =
            (0..40).map(|bit| RoomCode::from_random(1 << bit)).collect();
        assert_eq!(codes.len(), 40);
        assert!(codes.iter().all(|code| code.to_string().parse().as_ref() == Ok(code)));
    }
}
