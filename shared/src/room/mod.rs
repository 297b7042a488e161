//! The room protocol: what our client and server say on a WebSocket, beside matchbox signaling.
//! `docs/protocol.md` describes it for other programs.

mod bracket;
mod code;
pub mod export;
mod name;
mod night;
mod path;
mod terms;
mod tournament;

use serde::{Deserialize, Serialize};

pub use bracket::{Format, Pairing, Section, Source};
pub use code::{BadRoomCode, RoomCode};
pub use name::{Name, labelled, narrow};
pub use night::{
    Attendee, Emote, Entry, HostCommand, HouseRules, Intent, KEY_LINK_MARK, Knock, MAX_PEOPLE,
    NightSummary, PastNight, Place, PlayerId, Record, ReplayEntry, Roster, Rotation, Standing,
    TableSummary, Undo, key_for_room, key_link,
};
pub use path::{MEASURING_LIMIT, Via};
pub use terms::{
    MAX_DELAY_TICKS, MAX_ROUNDS_TO_WIN, MatchOptions, MatchTerms, ROLLBACK_TICKS, game_version,
};
pub use tournament::{Entrant, PairingState, Reason, SetResult, SetScore, Side, Tournament};

use crate::{
    fight::Outcome,
    input_log::InputChunk,
    referee::{PublicKey, SeatChunk, Submission},
    ruleset::{Id, Pack, Ruleset},
};

/// A client asks for it with `?protocol=2`. Without that, a socket is plain matchbox signaling.
pub const PROTOCOL_VERSION: u32 = 2;

/// Who somebody is, and whom they would fight as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// It need not be a hero of the room's rules: see [`MatchOptions::fighter_for`].
    pub fighter: Id,
    #[serde(default)]
    pub name: Name,
}

impl Default for Pick {
    fn default() -> Self {
        Self { fighter: Ruleset::newest().heroes()[0].id, name: Name::default() }
    }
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
    pub id: PlayerId,
    pub is_bot: bool,
}

/// A table, as one member sees it. Each replaces the last, so a client that was cut off for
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
    /// The match waits for each player's [`ClientMessage::Measured`].
    pub is_measuring: bool,
    pub latest_match: Option<Match>,
    pub place: Place,
}

impl Lobby {
    pub fn opponent(&self) -> Option<&Seat> {
        self.seats[usize::from(self.your_seat? == 0)].as_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub terms: MatchTerms,
    /// `None` while it is being played.
    pub ending: Option<Ending>,
    pub refereed: Refereed,
}

/// Each array is indexed by seat, and does not change when the players leave the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refereed {
    pub players: [PlayerId; 2],
    pub public_keys: [PublicKey; 2],
    /// The set's score, which includes this match once it has ended.
    pub wins: [u16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Decided(Outcome),
    /// The player in this seat left, reloaded or went silent.
    Forfeit(usize),
    /// The players lost each other, and neither can be blamed.
    Interrupted,
    /// The fight in this seat's game is not the referee's. That player loses.
    OutOfStep(usize),
    /// This seat gave the referee other inputs than it signed for its opponent. That player loses.
    Foul(usize),
}

impl Ending {
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::Decided(outcome) => outcome.winner(),
            Self::Forfeit(seat) | Self::OutOfStep(seat) | Self::Foul(seat) => {
                Some(usize::from(seat == 0))
            }
            Self::Interrupted => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    Pick(Pick),
    Options(MatchOptions),
    /// Comes before `Ready`, and names the best path that the player will take to this opponent. If
    /// both players send it, a match on a new path waits until they have measured that path.
    BestPath(Via),
    /// The ping of the new path, or the relay's if there turned out to be none.
    Measured {
        ping_ms: Option<u16>,
    },
    /// Consent to a match, on the terms that the lobby had at `revision`.
    Ready {
        revision: u32,
        ping_ms: Option<u16>,
    },
    Unready,
    /// The sender's game has stopped playing this match, and has submitted all of it.
    Report {
        number: u32,
    },
    /// Gives up the seat. A socket that only closes has it held for a while.
    Leave,
    Submit(Box<Submission>),
    Intent(Intent),
    /// Shows this table in the lobby, and sends its match's inputs from their start.
    Watch {
        table: usize,
    },
    Emote(Emote),
    GetReplay {
        number: u32,
    },
    GetNight {
        number: u32,
    },
    /// Takes a latecomer's place in the tournament, if [`Attendee::may_enter`].
    EnterTournament,
    Host(HostCommand),
    /// Comes before a pick that names it.
    Pack(Pack),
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
        turn_login: Option<TurnLogin>,
    },
    /// Comes before the welcome, if the room cannot open yet. The socket is let in as soon as it can.
    Waiting(RecordTrouble),
    /// Comes before the welcome, to a socket that has knocked at a locked room. It waits for the owner's answer.
    Knocking,
    Lobby(Box<Lobby>),
    Inputs {
        number: u32,
        stretch: InputChunk,
    },
    /// The opponent's inputs, for a player who has not had them from the opponent.
    MissingInputs {
        number: u32,
        chunk: SeatChunk,
    },
    /// How many ticks the referee has of a player's own inputs, and of those that they heard.
    AlreadySubmitted {
        number: u32,
        ticks: [u32; 2],
    },
    /// The packs of the fighters that the lobby names. This is sent when they change, and replaces
    /// the last list.
    Packs(Vec<Pack>),
    Roster(Box<Roster>),
    Record(Box<Record>),
    Emote {
        from: PlayerId,
        emote: Emote,
    },
    /// `text` is as in a replay's link, and `None` if the room no longer has it.
    Replay {
        number: u32,
        text: Option<String>,
    },
    /// `night` is `None` if the room no longer has it.
    Night {
        number: u32,
        night: Option<Box<PastNight>>,
    },
    /// The answer on `/quick`: the room where an opponent is going too.
    Paired(RoomCode),
    /// A page cannot see pings, so it notices a dead connection by this. It is sent every
    /// [`HEARTBEAT_SECONDS`].
    Heartbeat,
    /// The last message before the server closes the socket.
    Refused(Refusal),
}

/// Why a room's stored record cannot be loaded. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum RecordTrouble {
    #[error("The server cannot reach its records. The room opens as soon as it can.")]
    Unreachable,
    #[error("The server cannot read this room's record. Ask whoever runs the server.")]
    Unreadable,
}

/// A login for the built-in TURN server is valid while its player has a seat. One for another
/// server expires after a day.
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
    #[error("The host has locked this room.")]
    Locked,
    #[error("The host has removed you from this room.")]
    Removed,
    #[error("The room's owner has revoked this stream link.")]
    Revoked,
    #[error("Quick match is for people. A bot can join a room by its link.")]
    NoBots,
}
