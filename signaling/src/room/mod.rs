//! One room: its people, its tables, and the messages between them. It has no socket or clock of its own.
//!
//! Each event makes its own small change, and then [`Room::settle`] works out all that follows: who
//! sits where, which timers run, and which matches start.
//!
//! A room of protocol 1 is the same room with less in it. It has one table and no host, everyone is on
//! standby for a seat, and it takes the players' word for a result and keeps none.

mod consent;
mod history;
mod host;
mod joining;
mod matches;
mod member;
mod packs;
mod pairings;
mod peers;
mod person;
mod refereeing;
mod reports;
mod saved;
mod seating;
mod table;
mod views;

use std::time::Instant;

use clash_shared::room::{
    ClientMessage, HouseRules, Intent, MatchOptions, PlayerId, Refusal, Tournament,
};

pub use joining::LeaveReason;
pub use member::{ClientInfo, Member, Protocol, SocketId};
pub use refereeing::Review;
pub use saved::{SavedRoom, StorageJob};

use history::History;
use host::Access;
use person::Person;
use saved::SaveState;
use table::Table;
use views::Revisions;

pub struct Room {
    /// The protocol that its members speak. Plain matchbox clients may join a room of either.
    protocol: Protocol,
    /// In the order of the queue.
    people: Vec<Person>,
    tables: Vec<Table>,
    options: MatchOptions,
    rules: HouseRules,
    /// Counts the changes that need a player's consent.
    revision: u32,
    access: Access,
    tournament: Option<Tournament>,
    history: History,
    save_state: SaveState,
    revisions: Revisions,
    /// When the room was opened, by the steady clock and in seconds since 1970.
    opened_at: (Instant, u64),
    /// Gives out numbers that say which of two people came first.
    arrivals: u64,
    uncounted_matches: u64,
}

impl Room {
    pub fn new(now: Instant, seconds_since_1970: u64) -> Self {
        Self {
            protocol: Protocol::Reported,
            people: Vec::new(),
            tables: vec![Table::default()],
            options: MatchOptions::default(),
            rules: HouseRules::default(),
            revision: 0,
            access: Access::default(),
            tournament: None,
            history: History::default(),
            save_state: SaveState::default(),
            revisions: Revisions::default(),
            opened_at: (now, seconds_since_1970),
            arrivals: 0,
            uncounted_matches: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    /// Whether it has a match to referee, news to publish, or something to load or save.
    pub fn is_busy(&self) -> bool {
        self.protocol == Protocol::Refereed
            && (self.has_running_match()
                || self.revisions.is_unpublished
                || self.has_storage_work())
    }

    /// Whether nothing would be lost by dropping it.
    pub fn is_finished(&self) -> bool {
        self.is_empty() && !self.has_running_match() && !self.has_unsaved_changes()
    }

    /// How many matches have started since this was last asked.
    pub fn take_started_matches(&mut self) -> u64 {
        std::mem::take(&mut self.uncounted_matches)
    }

    /// Call it once a second. It frees the held places whose time has run out, and runs the timers.
    pub fn pass_time(&mut self, now: Instant) {
        let has_expired = |person: &&Person| person.absence.is_some_and(|away| away.until <= now);
        let expired: Vec<_> =
            self.people.iter().filter(has_expired).map(|person| person.id).collect();
        expired.iter().for_each(|&id| self.remove(id, now));
        let is_timed = self.tables.iter().any(Table::is_timed)
            || self.people.iter().any(|person| person.absence.is_some());
        if is_timed || !expired.is_empty() {
            self.settle(now);
        }
        self.send_inputs_to_spectators();
    }

    /// A message that its sender has no right to send is ignored.
    pub fn handle_message(
        &mut self,
        socket: SocketId,
        message: ClientMessage,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Some(person) = self.people.iter_mut().find(|person| person.has_socket(socket)) else {
            return Ok(());
        };
        person.last_received_at = now;
        let (id, is_refereed) = (person.id, person.protocol() == Some(Protocol::Refereed));
        match message {
            // These come several times a second, and change nothing that a lobby shows.
            ClientMessage::Inputs { number, stretch } => {
                self.forward_reported_inputs(id, number, &stretch);
                return Ok(());
            }
            ClientMessage::Submit(submission) => return self.submit(id, *submission),
            ClientMessage::Leave => self.remove(id, now),
            ClientMessage::Pick(pick) if pick.fighter.is_pack() && !is_refereed => {
                return Err(Refusal::BadMessage);
            }
            ClientMessage::Pick(pick) => self.handle_pick(id, pick),
            ClientMessage::Options(options) => self.handle_options(id, options),
            ClientMessage::Ready { revision, ping_ms } => {
                self.handle_ready(id, revision, ping_ms)?
            }
            ClientMessage::Unready => self.person_mut(id).ready = false,
            ClientMessage::Report { number, verdict } => {
                self.handle_report(id, number, verdict, now)
            }
            _ if !is_refereed => {}
            ClientMessage::Pack(pack) => self.handle_pack(id, pack),
            ClientMessage::Intent(intent) => self.set_intent(id, intent),
            ClientMessage::Watch { table } => self.watch(id, table),
            ClientMessage::Emote(emote) => self.broadcast_emote(id, emote, now),
            ClientMessage::GetReplay { number } => self.send_replay(id, number),
            ClientMessage::Host(command) => self.handle_host_command(id, command, now),
        }
        self.save_state.note_change();
        // A game shows some of its requests at once, and needs an answer to learn that one was turned down.
        if self.seat_of(id).is_some() || is_refereed && self.person(id).is_some() {
            self.person_mut(id).sent.lobby_hash = None;
        }
        self.settle(now);
        Ok(())
    }

    fn settle(&mut self, now: Instant) {
        self.choose_host(now);
        self.announce_due_matches(now);
        self.skip_unready_players(now);
        self.fill_tables();
        self.ask_consent_to_packs();
        self.set_ready_timers(now);
        self.introduce_peers();
        self.start_ready_matches(now);
        self.revisions.is_unpublished = true;
        self.send_lobbies(now);
        self.send_inputs_to_spectators();
    }

    fn set_intent(&mut self, id: PlayerId, intent: Intent) {
        let person = self.person_mut(id);
        (person.intent, person.was_skipped) = (intent, false);
        person.ready &= intent.is_to_play();
    }

    fn has_running_match(&self) -> bool {
        self.tables.iter().any(Table::is_in_play)
    }

    fn person(&self, id: PlayerId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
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

    fn seconds_since_1970(&self, now: Instant) -> u64 {
        self.opened_at.1 + now.duration_since(self.opened_at.0).as_secs()
    }
}
