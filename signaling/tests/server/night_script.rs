//! Twelve people join, drop, cheat and give orders at random in one room, on a clock that the test
//! advances. Whatever they did, a few who then behave must all get to play.

use std::time::{Duration, Instant};

use clash_shared::{
    referee::Transcript,
    rng::Rng,
    room::{
        ClientMessage, Emote, Format, HostCommand, HouseRules, Intent, Lobby, Match, MatchOptions,
        Pick, Record, Refereed, Roster, Rotation, ServerMessage, TableSummary,
    },
};
use clash_signaling::{
    outbox::OutboxReceiver,
    room::{ClientInfo, LeaveReason, Member, Review, Room, SocketId, StorageJob, StorageOutcome},
};

use crate::player::{play_out, signing_key};

const PEOPLE: usize = 12;
const KEY: &str = "shared by all";

struct Client {
    socket: SocketId,
    outbox_rx: OutboxReceiver,
    lobby: Lobby,
    roster: Roster,
    record: Record,
    /// Of the last match that it saw itself play, and how many of those there have been.
    last_match: Option<u32>,
    matches: u32,
}

struct Night {
    room: Room,
    stored: Option<String>,
    clients: [Option<Client>; PEOPLE],
    began: Instant,
    now: Instant,
    rng: Rng,
}

impl Night {
    fn new(seed: u64) -> Self {
        let now = Instant::now();
        Self {
            room: Room::new(32, seed),
            stored: None,
            clients: Default::default(),
            began: now,
            now,
            rng: Rng::new(seed),
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.next_u64() as usize % count
    }

    fn join(&mut self, index: usize, page: usize) {
        let name = Some(index.to_string());
        let (member, outbox_rx) = Member::new(ClientInfo {
            token: name.clone(),
            player_key: name,
            page_id: Some(page.to_string()),
            public_key: Some(signing_key(KEY).public()),
            ..ClientInfo::default()
        });
        let (socket, (lobby, roster, record)) = (member.socket(), Default::default());
        self.clients[index] = (self.room.join(member, self.now).ok()).map(|()| Client {
            socket,
            outbox_rx,
            lobby,
            roster,
            record,
            last_match: None,
            matches: 0,
        });
        self.store();
        self.say(index, ClientMessage::Pick(Pick::default()));
    }

    fn say(&mut self, index: usize, message: ClientMessage) {
        if let Some(client) = &self.clients[index] {
            self.room.handle_message(client.socket, message, self.now).unwrap();
        }
    }

    fn store(&mut self) {
        let outcome = match self.room.begin_storage_job(self.now) {
            Some(StorageJob::Save(saved, changes)) => {
                self.stored = Some(serde_json::to_string(&saved).unwrap());
                StorageOutcome::Saved(changes)
            }
            Some(StorageJob::Load) => StorageOutcome::Loaded(
                self.stored.as_deref().map(|json| serde_json::from_str(json).unwrap()),
            ),
            None => return,
        };
        self.room.finish_storage_job(outcome, self.now);
    }

    /// As the server's threads and the sockets would.
    fn pass(&mut self, time: Duration) {
        self.now += time;
        self.room.set_clock((self.now - self.began).as_secs(), Duration::ZERO);
        self.room.pass_time(self.now);
        let mut reviews = self.room.begin_reviews(self.now);
        reviews.iter_mut().for_each(Review::run);
        reviews.into_iter().for_each(|review| self.room.finish_review(review, self.now));
        self.store();
        self.room.publish();
        for slot in &mut self.clients {
            slot.iter_mut().for_each(Client::read);
            slot.take_if(|client| client.outbox_rx.is_closed());
        }
        self.clients
            .iter()
            .flatten()
            .take(1)
            .for_each(|client| check(&client.roster, &client.record));
    }

    fn transcript(&self, index: usize) -> Option<Transcript> {
        let lobby = &self.clients[index].as_ref()?.lobby;
        let Match { terms, refereed, .. } =
            lobby.latest_match.filter(|latest| latest.ending.is_none())?;
        let Refereed { players, wins, .. } = refereed;
        let winner = usize::from(players[0] < players[1]) ^ (usize::from(wins[0] + wins[1]) % 2);
        let seat = lobby.your_seat?;
        play_out(&terms, winner, [KEY; 2]).into_iter().nth(seat)
    }

    fn behave(&mut self, index: usize) {
        let message = match self.transcript(index) {
            Some(transcript) => {
                ClientMessage::Submit(Box::new(transcript.submission([0, 0], 9999)))
            }
            None => ClientMessage::Ready { revision: u32::MAX, ping_ms: None },
        };
        self.say(index, message);
    }

    fn misbehave(&mut self, index: usize) {
        let (action, page) = (self.below(100), self.below(2));
        let Some(client) = self.clients[index].as_ref().filter(|_| action > 3) else {
            return self.join(index, page);
        };
        let (socket, number) =
            (client.socket, client.lobby.latest_match.map_or(0, |latest| latest.terms.number));
        let message = match action {
            4..10 => {
                let reason = self.rng.pick(&[
                    LeaveReason::ConnectionLost,
                    LeaveReason::PageUnloaded,
                    LeaveReason::Permanent,
                ]);
                self.clients[index] = None;
                return self.room.leave(socket, reason, self.now);
            }
            10..16 => ClientMessage::Intent(self.rng.pick(&[
                Intent::Queue,
                Intent::Standby,
                Intent::SitOut,
                Intent::Watch,
            ])),
            16..19 => ClientMessage::Watch { table: self.below(10) },
            19..22 => ClientMessage::Report { number },
            22..24 => ClientMessage::Unready,
            24..26 => ClientMessage::Emote(Emote::Wow),
            26..36 => return self.give_order(),
            36..42 if let Some(transcript) = self.transcript(index) => {
                let mut partial = transcript.submission([0, 0], self.below(300) as u32);
                partial.checksum = (page == 0).then_some((0, 0));
                ClientMessage::Submit(Box::new(partial))
            }
            _ => return self.behave(index),
        };
        self.say(index, message);
    }

    fn host(&self) -> Option<usize> {
        let is_host = |client: &Client| client.roster.host == Some(client.lobby.place.id);
        self.clients.iter().position(|client| client.as_ref().is_some_and(is_host))
    }

    fn give_order(&mut self) {
        let Some(host) = self.host() else { return };
        let ids: Vec<_> = self.clients[host]
            .as_ref()
            .unwrap()
            .roster
            .people
            .iter()
            .map(|person| person.id)
            .collect();
        let [player, other] = [(); 2].map(|()| self.rng.pick(&ids));
        let [small, large] = [3, 12].map(|count| self.below(count));
        let command = match self.below(30) {
            0..5 => HostCommand::Rules(HouseRules {
                rotation: self.rng.pick(&[Rotation::WinnerStays, Rotation::TakeTurns]),
                first_to: small as u16,
                tables: large as u16 / 2,
                ready_seconds: 15,
            }),
            5..8 => HostCommand::Move { player, before: Some(other).filter(|_| small > 0) },
            8 => HostCommand::Remove(player),
            9 => HostCommand::MakeHost(player),
            10..15 => HostCommand::StartTournament(
                [Format::RoundRobin, Format::SingleElimination, Format::DoubleElimination][small],
            ),
            15..17 => HostCommand::PauseTournament(small == 0),
            17 => HostCommand::EndTournament,
            18 => HostCommand::Erase,
            19 => HostCommand::Undo,
            20..24 => HostCommand::Enter { player, is_in: small > 0 },
            24 => HostCommand::Seed { player, before: Some(other).filter(|_| small > 0) },
            25 => HostCommand::TakeEntries(small == 0),
            _ => HostCommand::Correct { pairing: large, winner: small.checked_sub(1) },
        };
        self.say(host, ClientMessage::Host(command));
    }

    fn restart(&mut self) {
        self.room = Room::new(32, self.rng.next_u64());
        self.room.set_clock((self.now - self.began).as_secs(), Duration::ZERO);
        self.clients = Default::default();
    }
}

impl Client {
    fn read(&mut self) {
        while let Some(message) = self.outbox_rx.try_recv() {
            match serde_json::from_slice(&message.into_data()) {
                Ok(ServerMessage::Lobby(lobby)) => self.lobby = *lobby,
                Ok(ServerMessage::Roster(roster)) => self.roster = *roster,
                Ok(ServerMessage::Record(record)) => self.record = *record,
                _ => {}
            }
        }
        let number = self.lobby.place.own_match.map(|own| own.terms.number);
        self.matches += u32::from(std::mem::replace(&mut self.last_match, number) != number);
    }
}

fn check(roster: &Roster, record: &Record) {
    let seated: Vec<_> = roster.tables.iter().flat_map(|table| table.seats).flatten().collect();
    assert!(
        seated.iter().all(|id| seated.iter().filter(|&other| other == id).count() == 1),
        "{roster:?}"
    );
    if !record.tournament.as_ref().is_some_and(|tournament| tournament.is_running()) {
        let open = &roster.tables[..roster.house_rules.tables.into()];
        let free_seats =
            |table: &TableSummary| table.seats.iter().filter(|seat| seat.is_none()).count();
        let could_start = |table: &TableSummary| {
            !table.is_live && (1..=roster.queue().count()).contains(&free_seats(table))
        };
        assert!(!open.iter().any(could_start), "{roster:?}");
    }
    let [wins, losses] = [true, false].map(|won| {
        record.standings.iter().map(|row| if won { row.wins } else { row.losses }).sum::<u32>()
    });
    assert_eq!(wins, losses);
}

#[test]
fn nothing_that_happens_in_a_room_stalls_its_queue() {
    let short =
        ClientMessage::Options(MatchOptions { rounds_to_win: 1, hp: 1, ..MatchOptions::default() });
    for seed in 0..6 {
        let mut night = Night::new(seed);
        for _ in 0..600 {
            if night.clients.iter().all(Option::is_none) {
                night.join(0, 0);
                night.pass(Duration::ZERO);
            }
            night.host().into_iter().for_each(|host| night.say(host, short.clone()));
            let (index, wait_ms) = (night.below(PEOPLE), night.below(900));
            night.misbehave(index);
            night.pass(Duration::from_millis(wait_ms as u64));
            if night.below(200) == 0 {
                night.restart();
            }
        }

        // The others now do nothing at all, wherever they are. Any removal has run out.
        night.pass(Duration::from_secs(600));
        (0..4).for_each(|index| night.join(index, 2));
        night.pass(Duration::ZERO);
        let has_played = |night: &Night| {
            night.clients[..4].iter().all(|client| client.as_ref().unwrap().matches >= 3)
        };
        for _ in 0..3600 {
            for index in 0..4 {
                night.say(index, ClientMessage::Intent(Intent::Queue));
                night.behave(index);
            }
            night.pass(Duration::from_secs(2));
            if has_played(&night)
                && night.clients[0]
                    .as_ref()
                    .unwrap()
                    .record
                    .tournament
                    .as_ref()
                    .is_none_or(|own| !own.is_running())
            {
                break;
            }
        }
        let last = night.clients[0].as_ref().unwrap();
        assert!(has_played(&night), "seed {seed}: {:?}", last.roster);
        assert!(last.record.tournament.as_ref().is_none_or(|own| !own.is_running()), "seed {seed}");
    }
}
