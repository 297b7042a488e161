//! Quick match pairs two waiting players. It only sends both a new room code, so the room itself
//! may be on any server.

use std::sync::Mutex;

use clash_shared::room::{Refusal, RoomCode, ServerMessage};

use crate::{
    lock, random_bits,
    rooms::outbox::{self, Outbox, OutboxReceiver, json_message},
};

/// The waiting player. There is never a second, who would be paired.
#[derive(Default)]
pub struct QuickMatch(Mutex<Option<Waiting>>);

struct Waiting {
    token: Option<String>,
    outbox: Outbox,
}

impl QuickMatch {
    /// Returns the socket's outbox, which closes after `Paired`. Dropping it cancels the wait.
    pub fn enqueue(&self, token: Option<String>) -> OutboxReceiver {
        let (outbox, outbox_rx) = outbox::channel();
        let mut waiting = lock(&self.0);
        match waiting.take().filter(|player| !player.outbox.is_closed()) {
            Some(opponent) if token.is_none() || opponent.token != token => {
                let code = RoomCode::for_quick_match(random_bits());
                let paired = json_message(&ServerMessage::Paired(code));
                opponent.outbox.send_once(paired.clone());
                outbox.send_once(paired);
            }
            // A player who cancels and asks again may arrive before their last socket has closed.
            own_earlier_socket => {
                if let Some(earlier) = own_earlier_socket {
                    earlier.outbox.refuse(Refusal::Replaced);
                }
                *waiting = Some(Waiting { token, outbox });
            }
        }
        outbox_rx
    }

    pub fn waiting_count(&self) -> usize {
        lock(&self.0).iter().filter(|player| !player.outbox.is_closed()).count()
    }
}
