//! This player's place in a room, from knocking to leaving.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use clash_shared::{
    report::checksum_text,
    room::{ClientMessage, MatchTerms, Refusal, RoomCode, Seat, ServerMessage},
    roster::Fighter,
};
use serde::{Serialize, Serializer};

use super::{
    Address,
    link::{Link, LinkEvent},
    rollback,
    wire::Wire,
};
use crate::{Frame, play::Bout};

/// How long the server has to offer a seat.
const WELCOME_LIMIT: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_room.run_if(resource_exists::<Room>).in_set(Frame::Network));
}

/// Why online play cannot go on. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Refused(Refusal),
    #[error("The server is unreachable. Check your connection, and that the server is running.")]
    Unreachable,
    #[error("The connection to the server was lost.")]
    ServerLost,
    #[error("Your opponent left the room.")]
    OpponentLeft,
    #[error("The connection to your opponent was lost.")]
    OpponentSilent,
    #[error(
        "No direct connection to your opponent could be made. One of your networks may forbid it."
    )]
    NoPath,
    #[error("The two games no longer agree on the fight, so the match was stopped.")]
    Desync,
}

#[derive(Resource)]
pub struct Room {
    pub code: RoomCode,
    /// `None` until the server has given a seat.
    pub invite: Option<String>,
    pub choice: Seat,
    pub opponent: Option<Seat>,
    /// Somebody was in the other seat, and has gone.
    pub opponent_left: bool,
    pub direct: bool,
    pub stats: Stats,
    pub trouble: Option<Trouble>,
    pub(super) side: usize,
    pub(super) wire: Wire,
    address: Address,
    link: Link,
    waited: Duration,
}

/// How the latest match's connection is doing.
#[derive(Clone, Default, Serialize)]
pub struct Stats {
    pub ping_ms: Option<u32>,
    /// -1 before there is one.
    pub confirmed_tick: i64,
    pub desyncs: u32,
    #[serde(serialize_with = "checksums_as_text")]
    pub checksums: BTreeMap<u32, u64>,
}

/// `net` in `window.clash()`.
#[derive(Serialize)]
pub struct NetReport {
    invite: Option<String>,
    path: Option<&'static str>,
    #[serde(flatten)]
    stats: Stats,
}

fn checksums_as_text<S: Serializer>(
    checksums: &BTreeMap<u32, u64>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(checksums.iter().map(|(tick, &checksum)| (tick, checksum_text(checksum))))
}

impl Room {
    /// Enters the room, which opens it if nobody is there.
    pub fn join(address: &Address, code: RoomCode, fighter: Fighter) -> Self {
        let mut room = Self {
            link: Link::open(address.socket_url(&code)),
            code,
            invite: None,
            choice: Seat::default(),
            opponent: None,
            opponent_left: false,
            direct: false,
            stats: Stats { confirmed_tick: -1, ..default() },
            trouble: None,
            side: 0,
            wire: Wire::default(),
            address: address.clone(),
            waited: Duration::ZERO,
        };
        room.choose(Seat { fighter, ready: false });
        room
    }

    pub fn choose(&mut self, choice: Seat) {
        self.choice = choice;
        self.link.send(&ClientMessage::Choose(choice));
    }

    pub fn set_ready(&mut self, ready: bool) {
        self.choose(Seat { ready, ..self.choice });
    }

    pub fn report(&self) -> NetReport {
        NetReport {
            invite: self.invite.clone(),
            path: self.direct.then_some("direct"),
            stats: self.stats.clone(),
        }
    }

    /// The first trouble is the cause, and any later one a consequence.
    pub(super) fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }

    /// Returns the terms of a match that is to start now.
    fn hear(&mut self, message: ServerMessage, in_match: bool) -> Option<MatchTerms> {
        match message {
            ServerMessage::Welcome { seat, public_url, .. } => {
                self.side = seat.min(1);
                self.invite = Some(self.address.invitation(public_url.as_deref(), &self.code));
            }
            ServerMessage::Seats(seats) => {
                let (before, now) = (self.opponent, seats[1 - self.side]);
                self.opponent = now;
                self.opponent_left = now.is_none() && (before.is_some() || self.opponent_left);
                if before.is_some() && now.is_none() {
                    self.choice.ready = false;
                    if in_match {
                        self.fail(Trouble::OpponentLeft);
                    }
                }
            }
            ServerMessage::Start(terms) => {
                self.choice.ready = false;
                return Some(terms);
            }
            ServerMessage::Refused(refusal) => self.fail(Trouble::Refused(refusal)),
        }
        None
    }
}

fn follow_room(
    mut commands: Commands,
    time: Res<Time>,
    mut room: ResMut<Room>,
    bout: Option<Res<Bout>>,
) {
    let mut in_match = bout.is_some();
    while let Some(event) = room.link.poll() {
        match event {
            LinkEvent::Server(message) => {
                if let Some(terms) = room.hear(message, in_match) {
                    in_match = true;
                    commands.queue(move |world: &mut World| rollback::start(world, terms));
                }
            }
            LinkEvent::Direct(socket) => room.wire.attach(*socket),
            LinkEvent::Closed if room.invite.is_none() => room.fail(Trouble::Unreachable),
            LinkEvent::Closed => room.fail(Trouble::ServerLost),
        }
    }
    room.direct = room.wire.refresh();
    room.waited += time.delta();
    if room.invite.is_none() && room.waited > WELCOME_LIMIT {
        room.fail(Trouble::Unreachable);
    }
}
