//! What a room has beyond one match: people, a queue, tables, a host and a record.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512_256};

use super::{Entrant, Format, Match, Name, Reason, Tournament};
use crate::ruleset::Id;

pub const MAX_PEOPLE: usize = 32;

/// Names a person in one room. It is a hash of a secret, so anyone may see it and nobody can claim it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(#[serde(with = "hex")] [u8; 8]);

impl PlayerId {
    pub fn of_secret(secret: &str) -> Self {
        Self(*Sha512_256::digest(secret).first_chunk().expect("the hash has 32 bytes"))
    }

    /// Its start, by which those who have given no name are told apart.
    pub fn tag(self) -> String {
        self.to_string()[..3].to_uppercase()
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

/// What a device tells a room in place of its own key. It differs for each room, so that whoever runs
/// one server learns nothing that would work on another.
pub fn key_for_room(device_key: &str, code: &super::RoomCode) -> String {
    hex::encode(&Sha512_256::digest(format!("{code} {device_key}"))[..16])
}

/// What comes before a key in a link. A browser never sends a fragment to the server.
pub const KEY_LINK_MARK: &str = "#key=";

/// A link that gives a device this key, and takes it to a room. `page` is where the game is served.
pub fn key_link(page: &str, code: &super::RoomCode, name: &str, device_key: &str) -> String {
    format!("{page}{KEY_LINK_MARK}{}", hex::encode(format!("{code}\n{name}\n{device_key}\n")))
}

/// Whether somebody wants to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    #[default]
    Queue,
    /// Takes a seat that is free, but never makes anyone give one up.
    Standby,
    /// Keeps a place in the queue, and is passed over.
    SitOut,
    Watch,
}

impl Intent {
    pub fn is_to_play(self) -> bool {
        matches!(self, Self::Queue | Self::Standby)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    #[default]
    WinnerStays,
    TakeTurns,
}

/// How a room shares its seats out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRules {
    pub rotation: Rotation,
    /// How many matches win a set.
    pub first_to: u16,
    pub tables: u16,
    /// How long two players may take to be ready, while others wait.
    pub ready_seconds: u16,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { rotation: Rotation::default(), first_to: 1, tables: 1, ready_seconds: 45 }
    }
}

impl HouseRules {
    pub const FIRST_TO: RangeInclusive<u16> = 1..=10;
    pub const TABLES: RangeInclusive<u16> = 1..=8;
    pub const READY_SECONDS: RangeInclusive<u16> = 10..=300;

    pub fn clamped(self) -> Self {
        let clamp =
            |value: u16, range: RangeInclusive<u16>| value.clamp(*range.start(), *range.end());
        Self {
            first_to: clamp(self.first_to, Self::FIRST_TO),
            tables: clamp(self.tables, Self::TABLES),
            ready_seconds: clamp(self.ready_seconds, Self::READY_SECONDS),
            ..self
        }
    }
}

/// The part of a lobby that is about its reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub id: PlayerId,
    pub intent: Intent,
    /// The table that the lobby describes: the reader's own, or the one that they watch.
    pub table: usize,
    /// The last match that the reader played, which may have been at another table.
    pub own_match: Option<Match>,
    /// The time left on that table's ready timer.
    pub seconds_left: Option<u16>,
    /// The reader is sitting out because the ready timer ran out.
    pub was_skipped: bool,
    pub may_change_options: bool,
}

/// Who is in the room, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// In the order of the queue.
    pub people: Vec<Attendee>,
    pub tables: Vec<TableSummary>,
    /// The owner, or somebody who stands in while the owner is away.
    pub host: Option<PlayerId>,
    pub owner: Option<PlayerId>,
    /// The host is the owner, or started the tournament, or is senior to whoever did.
    pub host_runs_tournament: bool,
    #[serde(rename = "rules")]
    pub house_rules: HouseRules,
    pub is_locked: bool,
    /// The server is failing to save what happens in this room.
    pub is_unsaved: bool,
    /// While the host is taking entries, everyone in the room, best seed first.
    pub entries: Option<Vec<Entry>>,
    /// The tournament has a place for one more.
    pub has_late_place: bool,
    /// Those who are waiting outside the locked room.
    pub knocks: Vec<Knock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: PlayerId,
    pub is_in: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    pub id: PlayerId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attendee {
    pub id: PlayerId,
    pub name: Name,
    /// A program is playing, and not a person.
    pub is_bot: bool,
    pub intent: Intent,
    /// They have no socket just now, and their place is being held.
    pub away: bool,
    /// They can join the tournament as a latecomer, without the host.
    pub may_enter: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableSummary {
    pub seats: [Option<PlayerId>; 2],
    pub wins: [u16; 2],
    pub is_live: bool,
    /// The tournament pairing that it is reserved for.
    pub pairing: Option<usize>,
}

impl Roster {
    pub fn person(&self, id: PlayerId) -> Option<&Attendee> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn table_of(&self, id: PlayerId) -> Option<usize> {
        self.tables.iter().position(|table| table.seats.contains(&Some(id)))
    }

    /// Whether the host may give this pairing to this side, or with `None` have it played again.
    pub fn host_may_correct(
        &self,
        tournament: &Tournament,
        pairing: usize,
        winner: Option<usize>,
    ) -> bool {
        let Some(state) = tournament.states().get(pairing).copied() else { return false };
        let Some(seeds) = state.seeds() else { return false };
        let players = seeds.map(|seed| tournament.entrants[seed].id);
        let is_own = players.iter().any(|&id| Some(id) == self.host);
        let is_live =
            self.tables.iter().any(|table| table.pairing == Some(pairing) && table.is_live);
        if self.host == self.owner {
            return !(is_own && is_live);
        }
        let mut corrected = tournament.clone();
        corrected.decide(pairing, winner, [0, 0], Reason::Corrected);
        // In a tournament that is not theirs, a stand-in only makes up for who has or has not turned up.
        let is_present = |side: usize| self.person(players[side.min(1)]).is_some();
        let is_for_attendance = !is_live
            && tournament.champion().is_none()
            && state.result.is_none_or(|result| result.reason == Reason::NoShow)
            && winner.is_none_or(is_present);
        !is_own
            && corrected.has_all_play_of(tournament)
            && (self.host_runs_tournament || is_for_attendance)
    }

    /// The pairings that will be played next, in order: those that have a table, and then those that wait for one.
    pub fn up_next(&self, tournament: &Tournament) -> Vec<usize> {
        let table_of = |index| self.tables.iter().find(|table| table.pairing == Some(index));
        let states = tournament.states();
        let mut next: Vec<_> = (0..states.len())
            .filter(|&index| states[index].is_playable())
            .filter(|&index| table_of(index).is_none_or(|table| !table.is_live))
            .collect();
        let is_engaged = |seed: &usize| self.table_of(tournament.entrants[*seed].id).is_some();
        next.sort_by_key(|&index| {
            let must_wait = states[index].seeds().is_some_and(|seeds| seeds.iter().any(is_engaged));
            (table_of(index).is_none(), must_wait)
        });
        next
    }

    /// Those who are waiting for a seat, in order.
    pub fn queue(&self) -> impl Iterator<Item = &Attendee> {
        self.people.iter().filter(|person| {
            person.intent == Intent::Queue && !person.away && self.table_of(person.id).is_none()
        })
    }
}

/// What a room remembers, as one reader is shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Best first.
    pub standings: Vec<Standing>,
    pub tournament: Option<Tournament>,
    /// Newest first.
    pub replays: Vec<ReplayEntry>,
    /// What [`HostCommand::Undo`] would bring back. Only the owner is told.
    pub undo: Option<Undo>,
    /// The tournaments that were played to their end, newest first.
    pub nights: Vec<NightSummary>,
    /// The secret of the room's stream link. Only the owner is told.
    pub stream: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NightSummary {
    /// Its tournament's.
    pub number: u32,
    /// Seconds since 1970, in UTC.
    pub ended_at: u64,
    pub format: Format,
    pub entrants: usize,
    pub champion: Entrant,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastNight {
    pub ended_at: u64,
    pub tournament: Tournament,
    /// The matches of its final, in order.
    pub replays: Vec<ReplayEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Undo {
    Record,
    Tournament,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub id: PlayerId,
    pub name: Name,
    pub is_bot: bool,
    pub rating: i32,
    pub wins: u32,
    pub losses: u32,
    /// The reader's wins against this player, and then their losses.
    pub head_to_head: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayEntry {
    /// The match's number.
    pub number: u32,
    pub players: [PlayerId; 2],
    pub names: [Name; 2],
    pub bots: [bool; 2],
    pub fighters: [Id; 2],
    pub winner: Option<usize>,
    /// Seconds since 1970, in UTC.
    pub played_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emote {
    GoodLuck,
    GoodGame,
    Nice,
    Wow,
    Oops,
    OneMoment,
}

/// From anyone but the host, these are ignored. So are those from a stand-in that would destroy
/// something or change who may come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostCommand {
    Rules(HouseRules),
    /// Puts somebody before another in the queue, or with `None` at its end.
    Move {
        player: PlayerId,
        before: Option<PlayerId>,
    },
    Remove(PlayerId),
    Lock(bool),
    MakeHost(PlayerId),
    /// Shows everyone the list of entries, and stops the ready timers meanwhile.
    TakeEntries(bool),
    /// Ticks somebody in or out. In a tournament that is under way, it adds a latecomer, or settles an entrant's sets.
    Enter {
        player: PlayerId,
        is_in: bool,
    },
    /// Seeds somebody just above another, or with `None` last.
    Seed {
        player: PlayerId,
        before: Option<PlayerId>,
    },
    StartTournament(Format),
    PauseTournament(bool),
    EndTournament,
    /// Gives a pairing to one of its two sides, or with `None` has it played again.
    Correct {
        pairing: usize,
        winner: Option<usize>,
    },
    AnswerKnock {
        player: PlayerId,
        lets_in: bool,
    },
    /// Gives the room a stream link if it has none, or with `false` revokes it.
    Stream(bool),
    Erase,
    /// Brings back the latest record or tournament that was destroyed in the past week.
    Undo,
}
