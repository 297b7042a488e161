//! The room protocol: what our client and server say on a WebSocket, beside matchbox signaling.
//! `docs/protocol.md` describes it for other programs.

mod code;
mod name;
mod terms;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

pub use code::{BadRoomCode, RoomCode};
pub use name::Name;
pub use terms::{
    MAX_DELAY_TICKS, MAX_ROUNDS_TO_WIN, MatchOptions, MatchTerms, ROLLBACK_TICKS, game_version,
};

use crate::{
    fight::Outcome,
    input_log::InputChunk,
    ruleset::{Id, Ruleset},
};

/// A client asks for this protocol with `?protocol=1`. Without it, a socket is plain matchbox.
pub const PROTOCOL_VERSION: u32 = 1;

/// Who somebody is, and whom they would fight as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    #[serde(deserialize_with = "hero")]
    pub fighter: Id,
    #[serde(default)]
    pub name: Name,
}

impl Default for Pick {
    fn default() -> Self {
        Self { fighter: Ruleset::newest().heroes()[0].id, name: Name::default() }
    }
}

/// A pick of anyone else is a message that cannot be read.
fn hero<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Id, D::Error> {
    Ruleset::newest()
        .hero(&Id::deserialize(deserializer)?)
        .map(|hero| hero.id)
        .map_err(D::Error::custom)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    #[serde(flatten)]
    pub pick: Pick,
    pub ready: bool,
    /// Its player has no socket just now, and the seat is being held.
    pub away: bool,
    /// Matches won against this opponent.
    pub wins: u16,
}

/// The whole room, as one member sees it. Each replaces the last, so a client that was cut off for
/// a while has missed nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// `None` for a spectator.
    pub your_seat: Option<usize>,
    pub seats: [Option<Seat>; 2],
    pub options: MatchOptions,
    pub spectators: usize,
    /// Counts the changes that need a player's consent.
    pub revision: u32,
    pub latest_match: Option<Match>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub terms: MatchTerms,
    /// `None` while it is being played.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Decided(Outcome),
    /// The player in this seat left, reloaded or went silent.
    Forfeit(usize),
    /// The players lost each other, and neither can be blamed.
    Interrupted,
    Desync,
}

impl Ending {
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::Decided(outcome) => outcome.winner(),
            Self::Forfeit(seat) => Some(usize::from(seat == 0)),
            Self::Interrupted | Self::Desync => None,
        }
    }
}

/// How a player saw a match end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Decided(Outcome),
    /// The opponent's inputs stopped coming.
    Silence,
    Desync,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    Pick(Pick),
    Options(MatchOptions),
    /// Consent to a match, on the terms that the lobby had at `revision`.
    Ready {
        revision: u32,
        ping_ms: Option<u16>,
    },
    Unready,
    /// Confirmed inputs, for spectators.
    Inputs {
        number: u32,
        stretch: InputChunk,
    },
    Report {
        number: u32,
        verdict: Verdict,
    },
    /// Gives up the seat. A socket that only closes has it held for a while.
    Leave,
}

pub const HEARTBEAT_SECONDS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The first message in a room.
    Welcome {
        /// Where a friend should open the game, if not at the address that this player used.
        public_url: Option<String>,
        ice_urls: Vec<String>,
        /// For those of `ice_urls` that are TURN servers.
        #[serde(default)]
        turn_login: Option<TurnLogin>,
    },
    Lobby(Box<Lobby>),
    Inputs {
        number: u32,
        stretch: InputChunk,
    },
    /// The answer on `/quick`: the room where an opponent is going too.
    Paired(RoomCode),
    /// For a socket that asked for it: sent at once, and then every [`HEARTBEAT_SECONDS`].
    Heartbeat,
    /// The last message before the server closes the socket.
    Refused(Refusal),
}

/// It expires within hours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnLogin {
    pub username: String,
    pub credential: String,
}

/// Why the server turned a socket away. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("This room is full: it has two players, and no place for another spectator.")]
    RoomFull,
    #[error("The link is damaged: a room code is 4 to 32 letters or digits.")]
    BadCode,
    #[error("This game and the server are different versions. Reload the page, or update.")]
    WrongVersion,
    #[error("Someone in this room has a different version of the game. Both reload, or update.")]
    DifferentGame,
    #[error("Your seat was taken over from another tab.")]
    Replaced,
    #[error("The server has no room to spare. Try again in a while.")]
    ServerFull,
    #[error("There are too many connections from your address.")]
    TooManyConnections,
    #[error("The server got a message that it could not read.")]
    BadMessage,
    #[error("Too many rooms have been tried from your address. Wait a minute, and try again.")]
    TooManyAttempts,
    #[error("The server got a message larger than it takes.")]
    MessageTooLarge,
    #[error("The server got more messages than it takes in a second.")]
    TooManyMessages,
    #[error("The server got more data than it relays in a second.")]
    TooMuchData,
    #[error("Nothing has happened in the room for a long time. Open its link to come back.")]
    Idle,
}
