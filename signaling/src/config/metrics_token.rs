//! The secret that opens `/metrics` to other machines.

use std::str::FromStr;

use sha2::{Digest, Sha256};

/// Guesses are not limited, so a token must be too long to guess.
const MIN_CHARS: usize = 16;

/// Only a hash is kept, so that the time which a comparison takes tells nothing about the token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetricsToken([u8; 32]);

impl FromStr for MetricsToken {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() < MIN_CHARS || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(format!("give {MIN_CHARS} or more ASCII characters, with no spaces"));
        }
        Ok(Self(Sha256::digest(text).into()))
    }
}
