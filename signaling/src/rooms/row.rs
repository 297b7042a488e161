//! A room's place in the database.

use std::sync::Mutex;

use clash_shared::room::RoomCode;
use sha2::{Digest, Sha512_256};

pub struct Row {
    /// A hash of the room's code, which names it without giving the code away.
    pub id: String,
    pub is_quick_match: bool,
    pub loaded: Mutex<Stamp>,
}

/// What was in a row when its room was loaded, and whether it has been given space since.
#[derive(Clone, Copy, Default)]
pub struct Stamp {
    /// The server that had written or claimed it last. It is 0 if there was no row.
    pub owner: i64,
    pub version: i64,
    pub space: Space,
}

/// Whether the row is known to be within `--max-kept-rooms`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Space {
    #[default]
    Unasked,
    Refused,
    Granted,
}

impl Row {
    pub fn of(code: &RoomCode) -> Self {
        let id = hex::encode(&Sha512_256::digest(code.to_string())[..16]);
        Self { id, is_quick_match: code.is_quick_match(), loaded: Mutex::default() }
    }
}
