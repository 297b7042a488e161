//! What each person is told about the room. Every view is sent whole, and only when it has changed.

use std::time::{Duration, Instant};

use axum::extract::ws::Message;
use clash_shared::{
    input_log::InputLog,
    room::{
        Attendee, Emote, Entrant, Lobby, Place, PlayerId, Record, Roster, Seat, ServerMessage,
        TableSummary,
    },
    ruleset::Id,
};
use xxhash_rust::xxh64::xxh64;

use super::{Room, person::Person};
use crate::rooms::outbox::{Latest, Optional, json_message};

const EMOTE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Revisions {
    /// The roster or the record may have changed.
    pub is_unpublished: bool,
    pub record: u64,
    /// The record's revision when the past nights were last brought up to date.
    pub record_kept: Option<u64>,
}

/// What one socket has been sent.
#[derive(Default)]
pub struct Sent {
    pub lobby_hash: Option<u64>,
    packs: Vec<Id>,
    roster_hash: Option<u64>,
    record_revision: Option<u64>,
    /// How many ticks of inputs they have been sent, of the latest match at the table that they
    /// watch.
    pub input_ticks: u32,
}

impl Room {
    /// Sends the roster and the record. They are large, so this is called at a steady rate, and no member
    /// can make the server send them faster.
    pub fn publish(&mut self) {
        if !std::mem::take(&mut self.revisions.is_unpublished) {
            return;
        }
        let roster = json_message(&ServerMessage::Roster(self.roster().into()));
        let (roster_hash, revision) = (Some(hash_of(&roster)), Some(self.revisions.record));
        for person in self.people.iter_mut().chain(&mut self.streams) {
            let Some(member) = person.socket() else { continue };
            if person.sent.record_revision != revision {
                let is_owner = self.access.owner == Some(person.id);
                let record = Record {
                    standings: self.history.standings_for(person.id),
                    tournament: self.tournament.clone(),
                    replays: self.history.replay_entries(),
                    undo: self.bin.next_undo().filter(|_| is_owner),
                    nights: self.history.nights.summaries(),
                    stream: self.access.stream.clone().filter(|_| is_owner),
                };
                let message = json_message(&ServerMessage::Record(record.into()));
                member.outbox.send_latest(Latest::Record, message);
            }
            if person.sent.roster_hash != roster_hash {
                member.outbox.send_latest(Latest::Roster, roster.clone());
            }
            (person.sent.roster_hash, person.sent.record_revision) = (roster_hash, revision);
        }
    }

    pub(super) fn send_lobbies(&mut self, now: Instant) {
        for index in 0.. {
            let Some(person) = self.people.iter().chain(&self.streams).nth(index) else { return };
            let Some(member) = person.socket() else { continue };
            let packs = self.packs_at(&self.tables[person.table]);
            let pack_ids: Vec<_> = packs.iter().map(|pack| pack.id()).collect();
            if pack_ids != person.sent.packs {
                let packs = ServerMessage::Packs(packs.into_iter().cloned().collect());
                member.outbox.send_latest(Latest::Packs, json_message(&packs));
            }
            let lobby = json_message(&ServerMessage::Lobby(Box::new(self.lobby(person, now))));
            let hash = Some(hash_of(&lobby));
            if person.sent.lobby_hash != hash {
                member.outbox.send_latest(Latest::Lobby, lobby);
            }
            if let Some(Person { sent, .. }) =
                self.people.iter_mut().chain(&mut self.streams).nth(index)
            {
                (sent.lobby_hash, sent.packs) = (hash, pack_ids);
            }
        }
    }

    /// Sends each spectator the inputs that they lack, as far as their outbox has room. One who joins
    /// late, or reads slowly, catches up over several calls.
    pub(super) fn send_inputs_to_spectators(&mut self) {
        for (index, table) in self.tables.iter_mut().enumerate() {
            let Some(record) = table.latest_match.as_deref_mut() else { continue };
            let (number, mut has_sent_all) = (record.status.terms.number, true);
            let readers = self.people.iter_mut().chain(&mut self.streams);
            let at_table = readers.filter(|person| person.table == index);
            for person in at_table.filter(|person| !record.players.contains(&person.id)) {
                for stretch in record.inputs.chunks_from(person.sent.input_ticks) {
                    let ticks: u32 = stretch.runs.iter().map(|&(ticks, ..)| ticks).sum();
                    let message = json_message(&ServerMessage::Inputs { number, stretch });
                    let Some(member) = person.socket() else { break };
                    if !member.outbox.offer(Optional::Inputs, message) {
                        has_sent_all = false;
                        break;
                    }
                    person.sent.input_ticks += ticks;
                }
            }
            if record.status.ending.is_some() && has_sent_all {
                record.inputs = InputLog::default();
            }
        }
    }

    pub(super) fn watch(&mut self, id: PlayerId, table: usize) {
        if table < self.tables.len() && self.seat_of(id).is_none() {
            self.person_mut(id).look_at(table);
        }
    }

    pub(super) fn broadcast_emote(&mut self, from: PlayerId, emote: Emote, now: Instant) {
        let last_at = &mut self.person_mut(from).last_emote_at;
        if last_at.is_none_or(|at| at + EMOTE_INTERVAL <= now) {
            *last_at = Some(now);
            let message = json_message(&ServerMessage::Emote { from, emote });
            for member in self.people.iter().filter_map(Person::socket) {
                member.outbox.offer(Optional::Frame, message.clone());
            }
        }
    }

    pub(super) fn send_replay(&self, id: PlayerId, number: u32) {
        let text = self.history.replay(number).map(String::from);
        self.offer(id, &ServerMessage::Replay { number, text });
    }

    pub(super) fn send_night(&self, id: PlayerId, number: u32) {
        let night = self.history.nights.get(number).map(Box::new);
        self.offer(id, &ServerMessage::Night { number, night });
    }

    /// Sends inputs or a replay to somebody who is connected, and has room for them.
    pub(super) fn offer(&self, id: PlayerId, message: &ServerMessage) {
        if let Some(member) = self.socket_of(id) {
            member.outbox.offer(Optional::Inputs, json_message(message));
        }
    }

    fn lobby(&self, reader: &Person, now: Instant) -> Lobby {
        let table = &self.tables[reader.table];
        let seat = |seat: usize| {
            let person = self.person(table.seats[seat]?)?;
            let (pick, away) = (self.playable_pick(person)?, !person.is_connected());
            Some(Seat {
                pick,
                ready: person.ready,
                away,
                wins: table.wins[seat],
                id: person.id,
                is_bot: person.is_bot,
            })
        };
        let is_watching = |person: &&Person| {
            person.table == reader.table
                && person.is_connected()
                && !table.seats.contains(&Some(person.id))
        };
        let seconds_until = |at: Instant| (at - now).as_millis().div_ceil(1000) as u16;
        let place = Place {
            id: reader.id,
            intent: reader.intent,
            table: reader.table,
            own_match: reader.own_match.as_deref().copied(),
            seconds_left: table.ready_deadline.map(seconds_until),
            was_skipped: reader.was_skipped,
            may_change_options: self.may_change_options(reader.id),
        };
        Lobby {
            your_seat: table.seats.iter().position(|&seat| seat == Some(reader.id)),
            seats: [0, 1].map(seat),
            options: self.options,
            spectators: self.people.iter().chain(&self.streams).filter(is_watching).count(),
            revision: self.revision,
            is_measuring: table.introduction.is_measuring(),
            latest_match: table.latest_match.as_ref().map(|record| record.status),
            place,
        }
    }

    pub(super) fn roster(&self) -> Roster {
        let has_late_place = self.with_latecomer(&Entrant::default()).is_some();
        let attendee = |person: &Person| Attendee {
            id: person.id,
            name: person.name(),
            is_bot: person.is_bot,
            intent: person.intent,
            away: !person.is_connected(),
            may_enter: has_late_place && self.is_free_to_enter(person.id),
        };
        let summary = |table: &super::Table| TableSummary {
            seats: table.pairing.and(table.pair).map_or(table.seats, |pair| pair.map(Some)),
            wins: table.wins,
            is_live: table.is_in_play(),
            pairing: table.pairing,
        };
        Roster {
            people: self.people.iter().map(attendee).collect(),
            tables: self.tables.iter().map(summary).collect(),
            host: self.access.host,
            owner: self.access.owner,
            host_runs_tournament: self.host_runs_tournament(),
            house_rules: self.house_rules,
            is_locked: self.access.is_locked(),
            is_unsaved: self.saving.is_failing(),
            entries: self.is_taking_entries().then(|| self.entry_list()),
            has_late_place,
            knocks: self.knocks(),
        }
    }
}

fn hash_of(message: &Message) -> u64 {
    xxh64(&message.clone().into_data(), 0)
}
