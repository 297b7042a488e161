//! The stream link, by which a browser can only watch. It has a secret of its own, and so tells nobody the room's code.

use std::time::Instant;

use clash_shared::room::{ClientMessage, Intent, PlayerId, Refusal};
use uuid::Uuid;

use super::{Connection, Member, Person, Room, SocketId};

const MAX_STREAMS: usize = 8;

impl Room {
    /// `None` while nobody is in the room, as there is then nothing to watch.
    pub fn live_stream_secret(&self) -> Option<&str> {
        self.access.stream.as_deref().filter(|_| !self.people.is_empty())
    }

    pub fn join_stream(&mut self, member: Member, now: Instant) -> Result<(), Refusal> {
        if self.streams.len() == MAX_STREAMS {
            return Err(Refusal::RoomFull);
        }
        let id = PlayerId::of_secret(&member.client.peer.to_string());
        let connection = Connection::Open { member, since: now, displaced: None };
        let table = self.tables.iter().position(|table| table.is_in_play()).unwrap_or(0);
        self.streams.push(Person { connection, table, ..Person::new(id, Intent::Watch, 0, now) });
        self.settle(now);
        Ok(())
    }

    /// All that a stream can do is choose its table.
    pub(super) fn hear_stream(&mut self, socket: SocketId, message: &ClientMessage, now: Instant) {
        if let ClientMessage::Watch { table } = *message
            && table < self.tables.len()
            && let Some(stream) = self.streams.iter_mut().find(|stream| stream.has_socket(socket))
        {
            stream.look_at(table);
            stream.sent.lobby_hash = None;
            self.send_lobbies(now);
        }
    }

    pub(super) fn set_stream_link(&mut self, is_wanted: bool) {
        if is_wanted {
            self.access.stream.get_or_insert_with(|| Uuid::new_v4().simple().to_string());
        } else {
            self.access.stream = None;
            for stream in std::mem::take(&mut self.streams) {
                stream
                    .socket()
                    .into_iter()
                    .for_each(|member| member.outbox.refuse(Refusal::Revoked));
            }
        }
    }
}
