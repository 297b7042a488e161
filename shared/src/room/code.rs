//! What names a room.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// 4 to 32 letters or digits, kept in capitals so that case never matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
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
        let letter = |position| char::from(Self::ALPHABET[(bits >> (5 * position)) as usize % 32]);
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

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(code: String) -> Result<Self, BadRoomCode> {
        code.parse()
    }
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
