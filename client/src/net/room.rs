//! This player's place in a room, from connecting to leaving. The server's lobby is the only record
//! of who is ready and on what terms.

use std::time::Duration;

use bevy::prelude::*;
use clash_shared::room::{
    ClientMessage, Ending, Lobby, MatchOptions, MatchTerms, Pick, Refusal, RoomCode, Seat,
    ServerMessage,
};

use super::{
    Address, Destination, OnlineMatch, Transport,
    link::{Link, LinkEvent},
    online_match,
};
use crate::Frame;

/// How long the server may be gone, outside a match. A match does not need it.
const OFFLINE_LIMIT: Duration = Duration::from_secs(30);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_room.run_if(resource_exists::<Room>).in_set(Frame::Network));
}

/// Why there is no staying in the room. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Refused(Refusal),
    #[error("The server is unreachable. Check your connection, and that the server is running.")]
    Unreachable,
    #[error("The connection to the server was lost.")]
    ServerLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Connection {
    /// The server has never answered.
    Connecting,
    /// A socket is open, and there is no lobby on it yet.
    Entering,
    Inside,
    Lost,
}

#[derive(Resource)]
pub struct Room {
    /// `None` while waiting for a quick match.
    pub code: Option<RoomCode>,
    /// `None` until the server has said where friends should go.
    pub invite: Option<String>,
    /// As the server last gave it.
    pub lobby: Lobby,
    /// Somebody was in the other seat, and has gone.
    pub opponent_left: bool,
    pub trouble: Option<Trouble>,
    /// What to propose, if this turns out to be a new room.
    pub opening_options: Option<MatchOptions>,
    pick: Pick,
    /// READY was pressed before there was a lobby to be ready in.
    ready_on_entry: bool,
    connection: Connection,
    offline_for: Duration,
    link: Link,
}

impl Room {
    pub(super) fn new(link: Link, destination: Destination, pick: Pick) -> Self {
        Self {
            code: if let Destination::Room(code) = destination { Some(code) } else { None },
            invite: None,
            lobby: Lobby::default(),
            opponent_left: false,
            trouble: None,
            opening_options: None,
            pick,
            ready_on_entry: false,
            connection: Connection::Connecting,
            offline_for: Duration::ZERO,
            link,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connection == Connection::Inside
    }

    pub fn is_reconnecting(&self) -> bool {
        self.connection == Connection::Lost
    }

    pub fn is_spectator(&self) -> bool {
        self.lobby.your_seat.is_none() && self.lobby.spectators > 0
    }

    pub fn own_seat(&self) -> Option<&Seat> {
        self.lobby.seats.get(self.lobby.your_seat?)?.as_ref()
    }

    pub fn opponent(&self) -> Option<&Seat> {
        self.lobby.seats[usize::from(self.lobby.your_seat? == 0)].as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.ready_on_entry || self.own_seat().is_some_and(|seat| seat.ready)
    }

    /// How the server says that a match ended.
    pub fn ending_of(&self, terms: &MatchTerms) -> Option<Ending> {
        self.lobby.latest_match.filter(|latest| latest.terms.number == terms.number)?.ending
    }

    pub fn pick(&self) -> &Pick {
        &self.pick
    }

    pub fn set_pick(&mut self, pick: Pick) {
        if pick != self.pick {
            self.pick = pick;
            self.send(&ClientMessage::Pick(self.pick.clone()));
        }
    }

    pub fn set_options(&mut self, options: MatchOptions) {
        // Shown at once, so that a second press starts from the first.
        self.lobby.options = options;
        self.send(&ClientMessage::Options(options));
    }

    pub fn set_ready(&mut self, ready: bool, transport: &Transport) {
        self.ready_on_entry = ready && !self.is_connected();
        let (revision, ping_ms) = (self.lobby.revision, transport.ping_ms());
        self.send(&if ready {
            ClientMessage::Ready { revision, ping_ms }
        } else {
            ClientMessage::Unready
        });
    }

    /// Nothing is sent outside a lobby. Whatever still matters is said on entering one.
    pub(super) fn send(&mut self, message: &ClientMessage) {
        if self.is_connected() {
            self.link.send(message);
        }
    }

    fn enter(&mut self, transport: &Transport) {
        self.connection = Connection::Inside;
        self.send(&ClientMessage::Pick(self.pick.clone()));
        let is_new = self.lobby.revision == 0 && self.opponent().is_none();
        if let Some(options) = self.opening_options.take().filter(|_| is_new) {
            self.set_options(options);
        }
        if self.ready_on_entry {
            self.set_ready(true, transport);
        }
    }

    fn lose_connection(&mut self) {
        if self.connection == Connection::Connecting {
            self.fail(Trouble::Unreachable);
        }
        self.connection = Connection::Lost;
        self.lobby.seats.iter_mut().flatten().for_each(|seat| seat.ready = false);
    }

    fn update_lobby(&mut self, lobby: Lobby) {
        let had_opponent = self.opponent().is_some() && self.is_connected();
        self.lobby = lobby;
        self.opponent_left = self.opponent().is_none() && (had_opponent || self.opponent_left);
    }

    /// The first trouble is the cause, and any later one a consequence.
    pub(super) fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }
}

pub(super) fn follow_room(
    mut commands: Commands,
    (time, address): (Res<Time>, Res<Address>),
    mut room: ResMut<Room>,
    mut transport: ResMut<Transport>,
    mut online: Option<ResMut<OnlineMatch>>,
) {
    while let Some(event) = room.link.poll() {
        match event {
            LinkEvent::Up => room.connection = Connection::Entering,
            LinkEvent::Down => room.lose_connection(),
            LinkEvent::Server(ServerMessage::Heartbeat) => {}
            LinkEvent::Direct(direct) => transport.direct = Some(*direct),
            LinkEvent::Server(ServerMessage::Paired(code)) => room.code = Some(code),
            LinkEvent::Server(ServerMessage::Refused(refusal)) => {
                room.fail(Trouble::Refused(refusal))
            }
            LinkEvent::Server(ServerMessage::Welcome { public_url, .. }) => {
                room.invite =
                    room.code.as_ref().map(|code| address.invitation(public_url.as_deref(), code));
            }
            LinkEvent::Server(ServerMessage::Inputs { number, stretch }) => {
                if let Some(online) = online
                    .as_mut()
                    .filter(|online| online.side.is_none() && online.terms.number == number)
                {
                    online.inputs.extend(&stretch);
                }
            }
            LinkEvent::Server(ServerMessage::Lobby(lobby)) => {
                let changes_match = lobby.latest_match != room.lobby.latest_match;
                room.update_lobby(*lobby);
                if !room.is_connected() {
                    room.enter(&transport);
                    online.iter_mut().for_each(|online| online.report_afresh());
                }
                if changes_match {
                    commands.queue(online_match::begin_if_new);
                    // The rest waits a frame, so that it meets the match that it is about.
                    break;
                }
            }
        }
    }
    let is_needed = room.is_reconnecting() && online.is_none_or(|online| online.ending.is_some());
    room.offline_for = if is_needed { room.offline_for + time.delta() } else { Duration::ZERO };
    if room.offline_for > OFFLINE_LIMIT {
        room.fail(Trouble::ServerLost);
    }
}
