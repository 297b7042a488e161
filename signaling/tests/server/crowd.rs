//! Five people who do whatever some bytes say to one room, and what must hold regardless. The
//! property test and the fuzz target both run it.

use std::time::{Duration, Instant};

use axum::extract::ws::Message;
use clash_shared::{
    fight::Outcome,
    input_log::{InputChunk, InputLog},
    room::{ClientMessage, Lobby, MatchOptions, Pick, ServerMessage, Verdict, room_rules},
};
use clash_signaling::room::{Departure, Greeting, Member, Room, SocketId};
use tokio::sync::mpsc::{Receiver, error::TryRecvError};

const PEOPLE: usize = 5;
const MAX_SPECTATORS: usize = 2;

struct Person {
    socket: SocketId,
    queued: Receiver<Message>,
    lobby: Lobby,
    /// Since it last saw a match start.
    said_ready: bool,
    inputs: InputLog,
}

struct Crowd {
    room: Room,
    people: [Option<Person>; PEOPLE],
    now: Instant,
    matches: usize,
}

/// Returns how many matches started.
pub fn mill_about(script: &[u8]) -> usize {
    let mut crowd = Crowd {
        room: Room::default(),
        people: Default::default(),
        now: Instant::now(),
        matches: 0,
    };
    for &[who, what, how] in script.as_chunks().0 {
        crowd.act(usize::from(who) % PEOPLE, what, how);
        crowd.listen();
        crowd.check_agreement();
    }
    for person in crowd.people.iter().flatten() {
        crowd.room.depart(person.socket, Departure::Lost, crowd.now);
    }
    crowd.room.expire(crowd.now + Duration::from_secs(300));
    assert!(crowd.room.is_empty(), "no seat is held for ever");
    crowd.matches
}

impl Crowd {
    fn act(&mut self, who: usize, what: u8, how: u8) {
        let Some(person) = self.people[who].as_mut().filter(|_| what > 2) else {
            return self.join(who, how);
        };
        let (socket, watching) = (person.socket, person.lobby.your_seat.is_none());
        match what {
            3..10 => {
                let departure = [Departure::Lost, Departure::Unloaded, Departure::ForGood];
                self.room.depart(socket, departure[usize::from(how) % 3], self.now);
                self.people[who] = None;
            }
            10..20 => {
                self.now += Duration::from_secs(how.into());
                self.room.expire(self.now);
            }
            _ => {
                let message = message(&person.lobby, what, how);
                person.said_ready |= matches!(message, ClientMessage::Ready { .. });
                let json = serde_json::to_string(&message).unwrap();
                self.room.hear(socket, serde_json::from_str(&json).unwrap(), self.now);
                if watching {
                    self.room.relay(socket, vec![how].into(), self.now);
                    let undisturbed = |person: &Person| person.queued.is_empty();
                    assert!(self.people.iter().flatten().all(undisturbed), "by a spectator");
                }
            }
        }
    }

    fn join(&mut self, who: usize, how: u8) {
        let [token, page] = [who, usize::from(how % 2)].map(|number| Some(number.to_string()));
        let (member, queued) =
            Member::new(Some(Greeting { token, page, ..Greeting::default() }), None);
        let socket = member.socket();
        if self.room.join(member, MAX_SPECTATORS, self.now).is_ok() {
            let (lobby, inputs) = Default::default();
            self.people[who] = Some(Person { socket, queued, lobby, said_ready: false, inputs });
            self.room.hear(socket, ClientMessage::Pick(Pick::default()), self.now);
        }
    }

    fn listen(&mut self) {
        for person in self.people.iter_mut().flatten() {
            let mut is_new = person.lobby == Lobby::default();
            loop {
                let text = match person.queued.try_recv() {
                    Ok(message) => message.into_text().unwrap(),
                    Err(error) => break assert_eq!(error, TryRecvError::Empty),
                };
                match serde_json::from_str(&text) {
                    Ok(ServerMessage::Lobby(lobby)) => {
                        if number(&lobby) != number(&person.lobby) && !is_new {
                            assert!(person.said_ready || lobby.your_seat.is_none(), "no consent");
                            (person.said_ready, person.inputs) = Default::default();
                            self.matches += usize::from(lobby.your_seat == Some(0));
                        }
                        (person.lobby, is_new) = (lobby, false);
                    }
                    Ok(ServerMessage::Inputs { stretch, .. }) => {
                        assert_eq!(stretch.from, person.inputs.ticks(), "each tick comes once");
                        person.inputs.extend(&stretch);
                    }
                    _ => {}
                }
            }
        }
    }

    fn check_agreement(&self) {
        let lobbies: Vec<_> = self.people.iter().flatten().map(|person| &person.lobby).collect();
        let holders = |seat| lobbies.iter().filter(|lobby| lobby.your_seat == seat).count();
        for &lobby in &lobbies {
            assert_eq!(*lobbies[0], Lobby { your_seat: lobbies[0].your_seat, ..lobby.clone() });
            assert!(lobby.spectators == holders(None) && lobby.spectators <= MAX_SPECTATORS);
            assert_eq!(lobby.options, lobby.options.clamped());
            let in_match = lobby.latest_match.is_some_and(|latest| latest.ending.is_none());
            for (place, seat) in lobby.seats.iter().enumerate() {
                assert_eq!(
                    holders(Some(place)),
                    usize::from(seat.as_ref().is_some_and(|seat| !seat.away))
                );
                assert!(seat.is_some() || !in_match && lobby.spectators == 0);
                assert!(seat.as_ref().is_none_or(|seat| !seat.ready || !in_match && !seat.away));
            }
        }
    }
}

fn number(lobby: &Lobby) -> u32 {
    lobby.latest_match.map_or(0, |latest| latest.terms.number)
}

fn message(lobby: &Lobby, what: u8, how: u8) -> ClientMessage {
    let (number, choice) = (number(lobby), usize::from(how));
    match what {
        ..40 => ClientMessage::Pick(Pick {
            fighter: room_rules().heroes()[choice % 3].id,
            ..Pick::default()
        }),
        40..50 => ClientMessage::Options(MatchOptions {
            rounds_to_win: how,
            hp: how,
            delay_ticks: Some(how),
            ..lobby.options
        }),
        50..60 => ClientMessage::Unready,
        60..90 => {
            let verdicts =
                [Verdict::Decided(Outcome::win_for(choice % 2)), Verdict::Silence, Verdict::Desync];
            ClientMessage::Report { number, verdict: verdicts[choice % 3] }
        }
        90..150 => {
            let runs =
                vec![(u32::from(what % 16).pow(u32::from(how % 8)), how.into(), what.into())];
            ClientMessage::Inputs {
                number,
                stretch: InputChunk { from: u32::from(how / 64), runs },
            }
        }
        _ => ClientMessage::Ready {
            revision: lobby.revision.saturating_sub((how / 200).into()),
            ping_ms: Some(how.into()),
        },
    }
}
