//! Quick match pairs two waiting players. It only sends both a new room code, so the room itself
//! may be on any server.

use std::{collections::HashMap, sync::Mutex};

use axum::extract::ws::Message;
use clash_shared::room::{RoomCode, ServerMessage};
use tokio::sync::mpsc;
use uuid::Uuid;

use crate::{lock, room::json_message};

/// The waiting player for each version of the game. There is never a second, who would be paired.
#[derive(Default)]
pub struct QuickMatch(Mutex<HashMap<String, mpsc::Sender<Message>>>);

impl QuickMatch {
    /// Returns the socket's outbox, which closes after `Paired`. Dropping it cancels the wait.
    pub fn enqueue(&self, game_version: String) -> mpsc::Receiver<Message> {
        let (outbox, outbox_rx) = mpsc::channel(1);
        let mut waiting = lock(&self.0);
        waiting.retain(|_, outbox| !outbox.is_closed());
        if let Some(opponent) = waiting.remove(&game_version) {
            let code = RoomCode::from_random(Uuid::new_v4().as_u64_pair().1);
            for outbox in [opponent, outbox] {
                outbox.try_send(json_message(&ServerMessage::Paired(code.clone()))).ok();
            }
        } else {
            waiting.insert(game_version, outbox);
        }
        outbox_rx
    }

    pub fn waiting_count(&self) -> usize {
        lock(&self.0).values().filter(|outbox| !outbox.is_closed()).count()
    }
}
