//! What passes between the two seats of a table: WebRTC signals, and relayed game packets.

use axum::extract::ws::Message;
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest};

use super::{Room, SocketId, person::Person};
use crate::rooms::outbox::Optional;

impl Room {
    /// Forwards a WebRTC signal to the opponent. A signal addressed to anyone else is dropped, and so
    /// is one that comes before the two have been introduced.
    pub fn forward_signal(&self, socket: SocketId, request: JsonPeerRequest) {
        if let JsonPeerRequest::Signal { receiver, data } = request
            && let Some(id) = self.id_on(socket)
            && let Some(sender) = self.socket_of(id).map(|member| member.client.peer)
            && let Some(other) = self.opponent_of(id).and_then(Person::socket)
            && other.client.peer == receiver
            && self.seat_of(id).is_some_and(|(at, _)| self.tables[at].introduction.is_made())
        {
            other.outbox.send_peer_event(&JsonPeerEvent::Signal { sender, data });
        }
    }

    /// Forwards game packets to the opponent without parsing them. If that player is reading
    /// too slowly they are dropped, as they would be on UDP.
    pub fn relay(&self, socket: SocketId, frame: &[u8]) {
        let Some(id) = self.id_on(socket) else { return };
        if let Some(other) = self.opponent_of(id).and_then(Person::socket) {
            // The copy is made so that a small frame does not keep the whole read buffer alive.
            other.outbox.offer(Optional::Frame, Message::binary(frame.to_vec()));
        }
    }

    /// `None` unless the client with this [`super::ClientInfo::turn_id`] has a seat. Then it is the
    /// opponent's id, if there is an opponent.
    pub fn turn_opponent(&self, turn_id: u128) -> Option<Option<u128>> {
        let turn_id_of = |person: &Person| Some(person.client_info()?.turn_id);
        let person = self.people.iter().find(|person| turn_id_of(person) == Some(turn_id))?;
        self.seat_of(person.id).map(|_| self.opponent_of(person.id).and_then(turn_id_of))
    }
}
