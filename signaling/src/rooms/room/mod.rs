//! One room: its people, its tables, and the messages between them. It has no socket or clock of its own.
//!
//! Each event makes its own small change, and then [`Room::settle`] works out all that follows: who
//! sits where, which timers run, and which matches start.

mod access;
mod connection;
mod consent;
mod doorway;
mod entries;
mod history;
mod host;
mod introduction;
mod joining;
mod knocks;
mod matches;
mod member;
mod packs;
mod pairings;
mod peers;
mod person;
mod refereeing;
mod saved;
mod saving;
mod seating;
mod stored;
mod streams;
mod table;
mod undo;
mod views;

use std::time::{Duration, Instant};

use clash_shared::{
    rng::Rng,
    room::{ClientMessage, HouseRules, Intent, MatchOptions, PlayerId, Refusal, Tournament},
};

pub use joining::LeaveReason;
pub use member::{Client, ClientInfo, Member, SocketId};
pub use refereeing::Review;
pub use saved::SavedRoom;
pub use saving::{StorageJob, StorageOutcome};

use access::Access;
use connection::Connection;
use doorway::Waiting;
use entries::Entries;
use history::History;
use knocks::Knocker;
use person::Person;
use saving::Saving;
use table::Table;
use undo::Bin;
use views::Revisions;

pub struct Room {
    max_people: usize,
    doorway: Vec<Waiting>,
    /// In the order of the queue.
    people: Vec<Person>,
    knockers: Vec<Knocker>,
    /// Those who watch by the stream link. They are sent what a spectator is, and are otherwise not in the room.
    streams: Vec<Person>,
    tables: Vec<Table>,
    options: MatchOptions,
    house_rules: HouseRules,
    /// The options and rules that the room goes back to when it empties.
    owners_setup: (MatchOptions, HouseRules),
    /// Counts the changes that need a player's consent.
    revision: u32,
    access: Access,
    entries: Entries,
    tournament: Option<Tournament>,
    /// Who started the tournament, unless it was the owner.
    stand_in_starter: Option<PlayerId>,
    history: History,
    bin: Bin,
    is_used_once: bool,
    saving: Saving,
    revisions: Revisions,
    seconds_since_1970: u64,
    /// The length of the server's stalls, as far as this room has been told of them.
    missed: Duration,
    /// Draws each match's number and seed.
    rng: Rng,
    /// Gives out numbers that say which of two people came first.
    arrivals: u64,
    uncounted_matches: u64,
}

impl Room {
    /// It lets nobody in until its record has been loaded.
    pub fn new(max_people: usize, seed: u64) -> Self {
        Self {
            max_people,
            doorway: Vec::new(),
            people: Vec::new(),
            knockers: Vec::new(),
            streams: Vec::new(),
            tables: vec![Table::default()],
            options: MatchOptions::default(),
            house_rules: HouseRules::default(),
            owners_setup: Default::default(),
            revision: 0,
            access: Access::default(),
            entries: Entries::default(),
            tournament: None,
            history: History::default(),
            stand_in_starter: None,
            bin: Bin::default(),
            is_used_once: true,
            saving: Saving::default(),
            revisions: Revisions::default(),
            seconds_since_1970: 0,
            missed: Duration::ZERO,
            rng: Rng::new(seed),
            arrivals: 0,
            uncounted_matches: 0,
        }
    }

    /// Call it before anything else that happens. `missed` is the length of all the server's stalls.
    pub fn set_clock(&mut self, seconds_since_1970: u64, missed: Duration) {
        self.seconds_since_1970 = seconds_since_1970;
        let stall = missed.saturating_sub(std::mem::replace(&mut self.missed, missed));
        if !stall.is_zero() {
            self.people.iter_mut().for_each(|person| person.is_cut_off = true);
            self.tables.iter_mut().flat_map(Table::refereeing).for_each(|it| it.note_outage(stall));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty() && self.doorway.is_empty() && self.knockers.is_empty()
    }

    /// Whether it has a match to referee, news to publish, or something to load or save.
    pub fn is_busy(&self) -> bool {
        self.has_running_match() || self.revisions.is_unpublished || self.has_storage_work()
    }

    /// Whether nothing would be lost by dropping it.
    pub fn is_finished(&self) -> bool {
        self.is_empty() && !self.has_running_match() && !self.has_storage_work()
    }

    /// Each table's latest match, and the tournament.
    #[cfg(test)]
    pub fn play(&self) -> (Vec<clash_shared::room::Match>, Option<&Tournament>) {
        let latest = self.tables.iter().flat_map(|table| &table.latest_match);
        (latest.map(|record| record.status).collect(), self.tournament.as_ref())
    }

    /// How many matches have started since this was last asked.
    pub fn take_started_matches(&mut self) -> u64 {
        std::mem::take(&mut self.uncounted_matches)
    }

    /// Call it once a second. It frees the held places whose time has run out, and runs the timers.
    pub fn pass_time(&mut self, now: Instant) {
        let has_expired = |person: &&Person| person.connection.has_expired(now);
        let expired: Vec<_> =
            self.people.iter().filter(has_expired).map(|person| person.id).collect();
        expired.iter().for_each(|&id| self.remove(id));
        let is_timed = self.tables.iter().any(Table::is_timed)
            || !self.people.iter().all(Person::is_connected);
        if is_timed || !expired.is_empty() {
            self.settle(now);
        }
        if self.bin.expire(self.seconds_since_1970) {
            self.saving.note_change();
            (self.revisions.record, self.revisions.is_unpublished) =
                (self.revisions.record + 1, true);
        }
        for person in &mut self.people {
            if let Connection::Open { displaced, .. } = &mut person.connection
                && let Some(displaced) = displaced.take_if(|displaced| displaced.1 <= now)
            {
                displaced.0.outbox.refuse(Refusal::Replaced);
            }
        }
        self.saving.resume(Some(now));
        self.explain_wait(now);
        self.send_inputs_to_spectators();
    }

    /// A message that its sender has no right to send is ignored.
    pub fn handle_message(
        &mut self,
        socket: SocketId,
        message: ClientMessage,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Some(id) = self.id_on(socket) else {
            self.hear_stream(socket, &message, now);
            return self.keep_early_message(socket, message);
        };
        self.person_mut(id).is_cut_off = false;
        match message {
            // These come several times a second, and change nothing that a lobby shows.
            ClientMessage::Submit(submission) => {
                self.submit(id, *submission, now);
                return Ok(());
            }
            ClientMessage::Leave => self.remove(id),
            ClientMessage::Pick(pick) => self.handle_pick(id, pick)?,
            ClientMessage::Options(options) => self.handle_options(id, options),
            ClientMessage::Ready { revision, ping_ms } => {
                self.handle_ready(id, revision, ping_ms)?
            }
            ClientMessage::BestPath(best_path) => self.handle_best_path(id, best_path),
            ClientMessage::Measured { ping_ms } => self.handle_measured(id, ping_ms),
            ClientMessage::Unready => self.person_mut(id).ready = false,
            ClientMessage::Report { number } => self.note_stopped_game(id, number),
            ClientMessage::Pack(pack) => self.handle_pack(id, pack),
            ClientMessage::Intent(intent) => self.set_intent(id, intent),
            ClientMessage::Watch { table } => self.watch(id, table),
            ClientMessage::Emote(emote) => self.broadcast_emote(id, emote, now),
            ClientMessage::GetReplay { number } => self.send_replay(id, number),
            ClientMessage::Host(command) => self.handle_host_command(id, command),
            ClientMessage::GetNight { number } => self.send_night(id, number),
            ClientMessage::EnterTournament => self.enter_by_own_wish(id),
        }
        self.saving.note_change();
        // A game shows some of its requests at once, and needs an answer to learn that one was turned down.
        if self.person(id).is_some() {
            self.person_mut(id).sent.lobby_hash = None;
        }
        self.settle(now);
        Ok(())
    }

    fn settle(&mut self, now: Instant) {
        self.admit_knockers(now);
        self.expel_removed();
        self.choose_host(now);
        if self.people.is_empty() {
            self.end_evening();
        }
        self.announce_due_matches(now);
        self.skip_unready_players(now);
        self.fill_tables();
        self.ask_consent_to_packs();
        self.set_ready_timers(now);
        self.introduce_peers(now);
        self.start_ready_matches(now);
        self.keep_night();
        self.revisions.is_unpublished = true;
        self.send_lobbies(now);
        self.send_inputs_to_spectators();
    }

    /// What others changed while the owner was away was only for now, and a tournament must not
    /// keep whoever comes next from a seat.
    fn end_evening(&mut self) {
        (self.options, self.house_rules) = self.owners_setup;
        self.entries = Entries::default();
        self.streams.clear();
        self.saving.resume(None);
        if self.is_in_tournament() {
            self.pause_tournament(true);
        }
    }

    fn set_intent(&mut self, id: PlayerId, intent: Intent) {
        let person = self.person_mut(id);
        (person.intent, person.was_skipped) = (intent, false);
        person.ready &= intent.is_to_play();
    }

    fn has_running_match(&self) -> bool {
        self.tables.iter().any(Table::is_in_play)
    }

    fn is_playing(&self, id: PlayerId) -> bool {
        self.seat_of(id).is_some_and(|(table, _)| self.tables[table].is_in_play())
    }

    /// Whose socket this is.
    fn id_on(&self, socket: SocketId) -> Option<PlayerId> {
        self.people.iter().find(|person| person.has_socket(socket)).map(|person| person.id)
    }

    fn person(&self, id: PlayerId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// `None` unless they are connected.
    fn socket_of(&self, id: PlayerId) -> Option<&Member> {
        self.person(id)?.socket()
    }

    fn person_mut(&mut self, id: PlayerId) -> &mut Person {
        self.people.iter_mut().find(|person| person.id == id).expect("they were found in the room")
    }

    /// Their table, and their seat at it.
    fn seat_of(&self, id: PlayerId) -> Option<(usize, usize)> {
        self.tables.iter().enumerate().find_map(|(index, table)| {
            Some((index, table.seats.iter().position(|&seat| seat == Some(id))?))
        })
    }

    fn opponent_of(&self, id: PlayerId) -> Option<&Person> {
        let (table, seat) = self.seat_of(id)?;
        self.person(self.tables[table].seats[1 - seat]?)
    }

    fn next_arrival(&mut self) -> u64 {
        self.arrivals += 1;
        self.arrivals
    }
}
