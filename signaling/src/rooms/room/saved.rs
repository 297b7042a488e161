//! A room as it is stored.
//!
//! It is stored whole, as one value. A result is therefore either in the standings, the bracket and the
//! table's score, or in none of them. In that case the saved room has the match as still running, and the
//! players' games submit it again.

use std::time::Instant;

use clash_shared::{
    input_log::InputLog,
    room::{self, Name, PlayerId},
    ruleset::Pack,
};
use serde::{Deserialize, Serialize};

use super::{
    Access, Bin, Entries, History, Room, Table,
    person::Person,
    refereeing::Refereeing,
    stored::{Convert, HouseRules, Intent, Match, MatchOptions, Pick, Tournament, has_no_bot},
    table::MatchRecord,
};

/// A room that was saved longer ago than this is taken to have been left, and not cut off by a
/// restart. Its seats are not restored, and its tournament is paused.
const EVENING_SECONDS: u64 = 3600;

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedRoom {
    /// Seconds since 1970.
    saved_at: u64,
    options: MatchOptions,
    rules: HouseRules,
    access: Access,
    people: Vec<SavedPerson>,
    tables: Vec<SavedTable>,
    tournament: Option<Tournament>,
    history: History,
    /// The options and rules as the owner last left them. Format 1 has only the room's own.
    #[serde(default)]
    owners_setup: Option<(MatchOptions, HouseRules)>,
    #[serde(default)]
    stand_in_starter: Option<PlayerId>,
    #[serde(default)]
    pub bin: Bin,
    /// It has been open on only one evening. Format 1 does not say, and so counts as used again.
    #[serde(default)]
    pub is_used_once: bool,
    #[serde(default)]
    entries: Entries,
}

impl SavedRoom {
    /// A room with nothing in it.
    pub fn blank() -> Self {
        Room::new(0, 0).to_saved()
    }

    pub fn hand_to(&mut self, owner: PlayerId) {
        self.access.owner = Some(owner);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedPerson {
    id: PlayerId,
    token: Option<PlayerId>,
    page: Option<PlayerId>,
    pick: Option<Pick>,
    intent: Intent,
    table: usize,
    own_match: Option<Match>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_bot: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedTable {
    seats: [Option<PlayerId>; 2],
    pair: Option<[PlayerId; 2]>,
    wins: [u16; 2],
    pairing: Option<usize>,
    latest_match: Option<SavedMatch>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedMatch {
    status: Match,
    players: [PlayerId; 2],
    names: [Name; 2],
    #[serde(default, skip_serializing_if = "has_no_bot")]
    bots: [bool; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    packs: Vec<Pack>,
}

impl Room {
    pub(super) fn restore(&mut self, saved: SavedRoom, now: Instant) {
        let is_same_evening = self.seconds_since_1970.abs_diff(saved.saved_at) < EVENING_SECONDS;
        self.saving.keep();
        // A room of older rules goes on under the newest. A match that was under way keeps its own terms.
        let open = |(options, rules): (MatchOptions, HouseRules)| {
            (room::MatchOptions::clamped(options.convert()), rules.convert())
        };
        let (last_setup, setup) =
            (open((saved.options, saved.rules)), saved.owners_setup.map(open));
        self.owners_setup = setup.unwrap_or(last_setup);
        (self.options, self.house_rules) = self.owners_setup;
        (self.access, self.history, self.bin) = (saved.access, saved.history, saved.bin);
        (self.tournament, self.is_used_once) = (saved.tournament.convert(), saved.is_used_once);
        self.stand_in_starter = saved.stand_in_starter;
        // Format 1 has a set's score only at its table.
        for SavedTable { pairing, wins, .. } in saved.tables.iter().filter(|it| it.wins != [0, 0]) {
            if let Some((tournament, &pairing)) = self.tournament.as_mut().zip(pairing.as_ref()) {
                tournament.note_score(pairing, *wins);
            }
        }
        // Format 1 has no past nights, so a tournament that it had finished becomes one, as of its last match.
        if let Some(tournament) = self.tournament.as_ref().filter(|own| own.champion().is_some()) {
            let ended_at = self.history.last_played_at().unwrap_or(saved.saved_at);
            self.history.nights.keep(tournament, self.stand_in_starter.is_none(), ended_at);
        }
        self.history.forget_old_sets(self.seconds_since_1970);
        // A revision of 0 would tell a game that the room is new, and open to its own options.
        self.withdraw_consent([]);
        if !is_same_evening {
            self.is_used_once = false;
            // Otherwise the first to arrive next week would win every set by walkover.
            self.tournament.iter_mut().for_each(|tournament| tournament.is_paused = true);
        } else if !saved.tables.is_empty() {
            ((self.options, self.house_rules), self.entries) = (last_setup, saved.entries);
            self.restore_seating(saved.people, saved.tables, now);
        }
        self.settle(now);
    }

    fn restore_seating(&mut self, people: Vec<SavedPerson>, tables: Vec<SavedTable>, now: Instant) {
        for SavedPerson { id, token, page, pick, intent, table, own_match, is_bot } in people {
            let mut person = Person::new(id, intent.convert(), self.next_arrival(), now);
            (person.is_restored, person.is_cut_off) = (true, true);
            self.access.readmit(id);
            let (pick, own_match) = (pick.convert(), own_match.map(|own| Box::new(own.convert())));
            self.people.push(Person { token, page, pick, table, own_match, is_bot, ..person });
        }
        let restore = |SavedTable { seats, pair, wins, pairing, latest_match }| {
            let latest_match =
                latest_match.map(|SavedMatch { status, players, names, bots, packs }| {
                    let is_running = status.ending.is_none();
                    let referee =
                        is_running.then(|| Refereeing::after_restart(status.terms.number, now));
                    let (status, inputs) = (status.convert(), InputLog::default());
                    Box::new(MatchRecord { status, players, names, bots, packs, inputs, referee })
                });
            Table { seats, pair, wins, pairing, latest_match, ..Table::default() }
        };
        self.tables = tables.into_iter().map(restore).collect();
        for index in 0..self.tables.len() {
            if self.tables[index].is_in_play() {
                self.note_own_match(index);
            }
        }
    }

    pub(super) fn to_saved(&self) -> SavedRoom {
        let people: Vec<_> = (self.people.iter())
            .map(|person| SavedPerson {
                id: person.id,
                is_bot: person.is_bot,
                token: person.token,
                page: person.page,
                pick: person.pick.clone().convert(),
                intent: person.intent.convert(),
                table: person.table,
                own_match: person.own_match.as_deref().copied().convert(),
            })
            .collect();
        let save_table = |table: &Table| {
            let unannounced = table.unannounced.as_ref().map(|(record, _)| record);
            let latest = unannounced.or(table.latest_match.as_ref());
            SavedTable {
                seats: table.seats,
                pair: table.pair,
                wins: table.wins,
                pairing: table.pairing,
                latest_match: latest.map(|record| SavedMatch {
                    status: record.status.convert(),
                    players: record.players,
                    names: record.names.clone(),
                    bots: record.bots,
                    packs: record.packs.clone(),
                }),
            }
        };
        // A table's last match has names in it, which an empty room has no reason to keep.
        let has_tables = !self.people.is_empty() || self.has_running_match();
        SavedRoom {
            saved_at: self.seconds_since_1970,
            options: self.options.convert(),
            rules: self.house_rules.convert(),
            access: self.access.clone(),
            tables: self.tables.iter().filter(|_| has_tables).map(save_table).collect(),
            people,
            tournament: self.tournament.clone().convert(),
            history: self.history.clone(),
            owners_setup: Some((self.owners_setup.0.convert(), self.owners_setup.1.convert())),
            stand_in_starter: self.stand_in_starter,
            bin: self.bin.clone(),
            is_used_once: self.is_used_once,
            entries: self.entries.clone(),
        }
    }
}
