//! Quick match pairs two waiting players. It only sends both a new room code, so the room itself
//! may be on any server.

use std::{collections::HashMap, sync::Mutex};

use clash_shared::room::{Refusal, RoomCode, ServerMessage};
use uuid::Uuid;

use crate::{
    lock,
    outbox::{self, Outbox, OutboxReceiver, json_message},
    room::{ClientInfo, Protocol},
};

/// The waiting player for each version of the game. There is never a second, who would be paired.
#[derive(Default)]
pub struct QuickMatch(Mutex<HashMap<(Protocol, String), Waiting>>);

struct Waiting {
    token: Option<String>,
    outbox: Outbox,
}

impl QuickMatch {
    /// Returns the socket's outbox, which closes after `Paired`. Dropping it cancels the wait.
    pub fn enqueue(
        &self,
        ClientInfo { protocol, game_version, token, .. }: ClientInfo,
    ) -> OutboxReceiver {
        let game_version = (protocol, game_version);
        let (outbox, outbox_rx) = outbox::channel();
        let mut waiting = lock(&self.0);
        waiting.retain(|_, player| !player.outbox.is_closed());
        match waiting.remove(&game_version) {
            Some(opponent) if token.is_none() || opponent.token != token => {
                let paired = json_message(&ServerMessage::Paired(new_room_code()));
                opponent.outbox.send_once(paired.clone());
                outbox.send_once(paired);
            }
            // A player who cancels and asks again may arrive before their last socket has closed.
            own_earlier_socket => {
                if let Some(earlier) = own_earlier_socket {
                    earlier
                        .outbox
                        .send_once(json_message(&ServerMessage::Refused(Refusal::Replaced)));
                }
                waiting.insert(game_version, Waiting { token, outbox });
            }
        }
        outbox_rx
    }

    pub fn waiting_count(&self) -> usize {
        lock(&self.0).values().filter(|player| !player.outbox.is_closed()).count()
    }
}

pub fn new_room_code() -> RoomCode {
    RoomCode::from_random(Uuid::new_v4().as_u64_pair().1)
}
