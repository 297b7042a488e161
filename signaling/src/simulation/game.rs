//! A player's game, as the server meets it: its socket, its retries, and its part in a match. The
//! timings are the real game's.

use std::rc::Rc;

use clash_shared::{
    input::Input,
    referee::{SigningKey, Transcript},
    rng::Rng,
    room::{
        ClientMessage, Lobby, Match, Pick, PlayerId, ROLLBACK_TICKS, Record, Refusal, RoomCode,
        Roster, ServerMessage,
    },
};

use sha2::{Digest, Sha256};

use super::{STEPS_PER_SECOND, script::Script, server::Server};
use crate::rooms::{outbox::OutboxReceiver, registry::Membership, room::ClientInfo};

const STEP_TICKS: u32 = 30;
/// The most that one submission holds, and how many are sent in a step while catching up.
const CATCH_UP: (u32, u32) = (600, 3);
/// In steps: how long a silent socket is trusted, in a relayed match and otherwise.
const SILENCE_LIMITS: [u32; 2] = [3 * STEPS_PER_SECOND, 13 * STEPS_PER_SECOND];
/// In steps: how long a stalled match goes on with no referee to ask.
const COUNTDOWN: u32 = 42;

/// What a player does when they are about to lose, or in `NeverStarts`, always.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conduct {
    Honest,
    Leaves,
    FallsSilent,
    /// Leaves the winner's last inputs unacknowledged, and reports that the game has stopped.
    Withholds,
    /// Gives the referee other inputs than the opponent got.
    Forges,
    /// Submits, but never an input.
    NeverStarts,
    /// Uses whatever powers of the host they have.
    Vandalises,
}

pub struct Game {
    pub name: String,
    pub conduct: Conduct,
    code: RoomCode,
    page: u32,
    key: SigningKey,
    socket: Option<Socket>,
    /// Sockets that the game has given up on, and that the server has yet to notice.
    abandoned: Vec<Socket>,
    /// Attempts to connect that wait in a stalled server's queue, each by its page.
    pub queued_attempts: Vec<u32>,
    /// Steps until it next tries to connect.
    pub retry_in: u32,
    pub has_left: bool,
    pub knocks: bool,
    pub refusal: Option<Refusal>,
    /// `None` until the current socket has had one.
    pub lobby: Option<Lobby>,
    pub roster: Roster,
    pub record: Record,
    pub bout: Option<Bout>,
}

struct Socket {
    membership: Membership,
    outbox: OutboxReceiver,
    server_start: u32,
    unread: Vec<ClientMessage>,
    silent_steps: u32,
}

pub struct Bout {
    pub script: Rc<Script>,
    pub transcript: Transcript,
    pub is_direct: bool,
    sent: [u32; 2],
    stalled_steps: u32,
    pub has_stopped: bool,
    pub has_reported: bool,
}

impl Bout {
    /// Whether its player is within a second of losing.
    pub fn is_lost(&self) -> bool {
        self.script.outcome.winner() == Some(1 - self.transcript.seat)
            && self.transcript.own.ticks() + 120 > self.script.ticks()
    }

    fn confirmed_ticks(&self) -> u32 {
        self.transcript.own.ticks().min(self.transcript.heard.ticks())
    }
}

impl Game {
    pub fn new(name: &str, code: &str, conduct: Conduct) -> Self {
        Self {
            name: name.into(),
            conduct,
            code: code.parse().unwrap(),
            page: 1,
            key: key_of(name, 1),
            socket: None,
            abandoned: Vec::new(),
            queued_attempts: Vec::new(),
            retry_in: 0,
            has_left: false,
            knocks: false,
            refusal: None,
            lobby: None,
            roster: Roster::default(),
            record: Record::default(),
            bout: None,
        }
    }

    pub fn id(&self) -> PlayerId {
        PlayerId::of_secret(&self.name)
    }

    pub fn is_inside(&self) -> bool {
        self.lobby.is_some()
    }

    /// The server's account of this player's latest match, if it is still running.
    pub fn running_match(&self) -> Option<Match> {
        self.lobby.as_ref()?.place.own_match.filter(|own| own.ending.is_none())
    }

    pub fn say(&mut self, message: ClientMessage) {
        self.socket.iter_mut().for_each(|socket| socket.unread.push(message.clone()));
    }

    pub fn leave(&mut self) {
        self.say(ClientMessage::Leave);
        (self.has_left, self.bout) = (true, None);
    }

    /// The match is lost with the page, and the new page has another key to sign with.
    pub fn reload(&mut self) {
        self.page += 1;
        (self.key, self.bout) = (key_of(&self.name, self.page), None);
        self.abandon_socket(0);
    }

    pub fn abandon_socket(&mut self, retry_in: u32) {
        self.abandoned.extend(self.socket.take());
        (self.lobby, self.retry_in) = (None, retry_in);
    }

    /// Sends and receives whatever can get through, and reconnects if need be.
    pub fn use_network(&mut self, server: &Server, rng: &mut Rng) {
        let is_live = |socket: &Socket| server.is_running() && socket.server_start == server.starts;
        if self.socket.as_ref().is_some_and(|socket| !is_live(socket)) {
            self.abandon_socket(STEPS_PER_SECOND);
        }
        self.abandoned.retain(is_live);
        self.retry_in = self.retry_in.saturating_sub(1);
        let wants_socket =
            |game: &Self| game.socket.is_none() && game.retry_in == 0 && !game.has_left;
        if !server.is_listening() {
            if server.is_stalled && wants_socket(self) {
                self.queued_attempts.push(self.page);
                self.retry_in = 9 * STEPS_PER_SECOND;
            }
            return self.wait_in_silence(server);
        }
        // The live attempt and the abandoned ones reach the server in any order.
        let live_turn = rng.below(self.queued_attempts.len() as u32 + 1) as usize;
        if !self.queued_attempts.is_empty() && rng.chance(70) {
            self.retry_in = 0;
        }
        let attempts = std::mem::take(&mut self.queued_attempts);
        for turn in 0..=attempts.len() {
            if turn == live_turn && wants_socket(self) {
                self.socket = self.connect(server, self.page);
            }
            drop(attempts.get(turn).map(|&page| self.connect(server, page)));
        }
        self.abandoned.drain(..).for_each(|mut socket| socket.deliver());
        self.socket.iter_mut().for_each(Socket::deliver);
        self.read();
    }

    fn wait_in_silence(&mut self, server: &Server) {
        let is_relaying =
            self.bout.as_ref().is_some_and(|bout| !bout.is_direct && !bout.has_stopped);
        if let Some(socket) = &mut self.socket {
            socket.silent_steps += 1;
            if socket.silent_steps > SILENCE_LIMITS[usize::from(!is_relaying)] {
                if !server.has_network {
                    socket.unread.clear();
                }
                self.abandon_socket(0);
            }
        }
        if !server.has_network {
            // The server closes a socket after 30 s of silence.
            self.abandoned.iter_mut().for_each(|socket| socket.silent_steps += 1);
            self.abandoned.retain(|socket| socket.silent_steps < 30 * STEPS_PER_SECOND);
        }
    }

    fn connect(&mut self, server: &Server, page: u32) -> Option<Socket> {
        let client = ClientInfo {
            token: Some(self.name.clone()),
            page_id: Some(page.to_string()),
            player_key: Some(self.name.clone()),
            public_key: Some(self.key.public()),
            knock: self.knocks.then(|| self.name.clone().into()),
            ..ClientInfo::default()
        };
        let joined = server.join(&self.code, client);
        if let (Err(refusal), true) = (&joined, page == self.page) {
            (self.refusal, self.has_left) = (Some(*refusal), true);
        }
        let (membership, outbox) = joined.ok()?;
        let server_start = server.starts;
        Some(Socket { membership, outbox, server_start, unread: Vec::new(), silent_steps: 0 })
    }

    fn read(&mut self) {
        while let Some(message) = self.socket.as_mut().and_then(|socket| socket.outbox.try_recv()) {
            match serde_json::from_slice(&message.into_data()) {
                Ok(ServerMessage::Lobby(lobby)) => self.hear_lobby(*lobby),
                Ok(ServerMessage::Roster(roster)) => self.roster = *roster,
                Ok(ServerMessage::Record(record)) => self.record = *record,
                Ok(ServerMessage::MissingInputs { number, chunk }) => {
                    if let Some(bout) = self.bout_numbered(number).filter(|bout| !bout.has_stopped)
                    {
                        bout.transcript.heard.extend(&chunk, u32::MAX);
                    }
                }
                Ok(ServerMessage::AlreadySubmitted { number, ticks }) => {
                    if let Some(bout) = self.bout_numbered(number) {
                        bout.sent = [0, 1].map(|log| bout.sent[log].max(ticks[log]));
                    }
                }
                _ => {}
            }
        }
        if let Some(socket) = self.socket.take_if(|socket| socket.outbox.is_closed()) {
            self.refusal = socket.outbox.refusal();
            self.has_left |= self.refusal.is_some();
            self.abandon_socket(STEPS_PER_SECOND);
        }
    }

    fn hear_lobby(&mut self, lobby: Lobby) {
        if self.lobby.replace(lobby).is_none() {
            self.say(ClientMessage::Pick(Pick {
                name: self.name.clone().into(),
                ..Pick::default()
            }));
            self.bout.iter_mut().for_each(|bout| (bout.sent, bout.has_reported) = ([0, 0], false));
        }
    }

    fn bout_numbered(&mut self, number: u32) -> Option<&mut Bout> {
        self.bout.as_mut().filter(|bout| bout.transcript.number == number)
    }

    /// The match that the server has started for this page, if the game has not begun it.
    pub fn new_match(&self) -> Option<Match> {
        self.running_match().filter(|own| {
            own.refereed.public_keys.contains(&self.key.public())
                && self.bout.as_ref().is_none_or(|bout| bout.transcript.number != own.terms.number)
                && !self.has_left
        })
    }

    pub fn begin(&mut self, own: &Match, script: Rc<Script>) {
        let seat = usize::from(own.refereed.players[1] == self.id());
        self.bout = Some(Bout {
            script,
            transcript: Transcript::new(own.terms.number, seat, own.terms.delay_ticks),
            is_direct: own.terms.number.is_multiple_of(2),
            sent: [0, 0],
            stalled_steps: 0,
            has_stopped: false,
            has_reported: false,
        });
    }

    /// Plays a step's ticks, as far as the opponent's inputs allow.
    pub fn play(&mut self) {
        let (status, conduct) =
            (self.lobby.as_ref().map(|lobby| lobby.place.own_match), self.conduct);
        let Some(bout) = self.bout.as_mut().filter(|bout| !bout.has_stopped) else { return };
        let status = status.flatten().filter(|own| own.terms.number == bout.transcript.number);
        let Transcript { own, heard, seat, .. } = &bout.transcript;
        let end = (own.ticks() + STEP_TICKS).min(heard.ticks() + ROLLBACK_TICKS as u32);
        let (ticks, seat) = (own.ticks()..end.min(bout.script.ticks()), *seat);
        bout.stalled_steps = if ticks.is_empty() { bout.stalled_steps + 1 } else { 0 };
        if conduct != Conduct::NeverStarts {
            ticks.for_each(|tick| bout.transcript.own.push(bout.script.input(seat, tick)));
        }
        let is_over = status.map_or(bout.stalled_steps > COUNTDOWN, |own| own.ending.is_some());
        bout.has_stopped = is_over || bout.confirmed_ticks() >= bout.script.ticks();
        match conduct {
            Conduct::Leaves if bout.is_lost() => self.leave(),
            Conduct::FallsSilent if bout.is_lost() => self.bout = None,
            _ => {}
        }
        // Otherwise it would take the match up again.
        if self.bout.is_none() {
            self.key = SigningKey::from_random([0; 32]);
            self.has_left = true;
        }
    }

    /// Takes the opponent's inputs, if a path leads from them.
    pub fn hear_opponent(&mut self, opponent: &Self, can_relay: bool) {
        let has_relay = can_relay && self.is_inside() && opponent.is_inside();
        let (Some(bout), Some(theirs)) = (&mut self.bout, &opponent.bout) else { return };
        let is_given_up =
            |bout: &Bout| bout.has_stopped && bout.confirmed_ticks() < bout.script.ticks();
        if bout.transcript.number != theirs.transcript.number
            || !(bout.is_direct || has_relay)
            || is_given_up(bout)
            || is_given_up(theirs)
        {
            return;
        }
        let Transcript { heard, receipt, .. } = &mut bout.transcript;
        let withheld = if self.conduct == Conduct::Withholds { 8 } else { 0 };
        let chunk = theirs.transcript.own.chunk(heard.ticks()..u32::MAX);
        heard.extend(&chunk, bout.script.ticks() - withheld);
        // Signing is slow, and a receipt adds nothing while the referee hears both games itself.
        let counts = (theirs.transcript.own.ticks(), theirs.transcript.heard.ticks());
        let is_needed =
            !has_relay || opponent.conduct != Conduct::Honest || counts.0 == bout.script.ticks();
        if is_needed && receipt.is_none_or(|old| (old.own_ticks, old.heard_ticks) != counts) {
            *receipt = Some(theirs.transcript.sign(&opponent.key));
        }
        bout.has_stopped |= withheld > 0 && counts.0 == bout.script.ticks();
    }

    /// Keeps the referee up to date, until it has ruled.
    pub fn submit(&mut self) {
        let Some(number) = self.running_match().map(|own| own.terms.number) else { return };
        let conduct = self.conduct;
        for _ in 0..CATCH_UP.1 {
            let Some(bout) = self.bout_numbered(number) else { return };
            let mut submission = bout.transcript.submission(bout.sent, CATCH_UP.0);
            if conduct == Conduct::Forges && bout.is_lost() {
                submission.own.runs.iter_mut().for_each(|run| run.1 = Input::PUNCH.bits());
            }
            bout.sent = [submission.own.end(), submission.heard.end()];
            let is_all = bout.sent == [bout.transcript.own.ticks(), bout.transcript.heard.ticks()];
            let reports = is_all && bout.has_stopped && !bout.has_reported;
            bout.has_reported |= reports;
            self.say(ClientMessage::Submit(Box::new(submission)));
            if reports {
                self.say(ClientMessage::Report { number });
            }
            if is_all {
                return;
            }
        }
    }
}

fn key_of(name: &str, page: u32) -> SigningKey {
    SigningKey::from_random(Sha256::digest(format!("{name} {page}")).into())
}

impl Socket {
    fn deliver(&mut self) {
        self.silent_steps = 0;
        for message in self.unread.drain(..) {
            let handled = self
                .membership
                .with_room(|room, socket, now| room.handle_message(socket, message, now));
            assert_eq!(handled, Ok(()));
        }
    }
}
