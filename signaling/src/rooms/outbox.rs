//! The messages waiting for one socket.
//!
//! Most of them are caused by other members of the room, so a full queue must never close the
//! socket: that would let one member disconnect another. Each kind of message has its own way to
//! wait or give way instead, and together they hold the queue to about 100 KiB, or 160 with packs.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::extract::ws::Message;
use clash_shared::room::Refusal;
use matchbox_protocol::JsonPeerEvent;
use serde::Serialize;
use tokio::sync::Notify;

use crate::lock;

/// What a message costs besides its contents, so that empty ones are bounded too.
const OVERHEAD_BYTES: usize = 96;
/// Once this much is queued, a [`Latest`] message takes the place of the last one queued of its kind.
const LATEST_LIMIT_BYTES: usize = 8 << 10;

/// The messages that describe something whole, so that a reader who is behind needs only the latest.
#[derive(Clone, Copy, PartialEq)]
pub enum Latest {
    Waiting,
    Lobby,
    Packs,
    Roster,
    Record,
}

/// The messages that are turned away while too much is queued.
#[derive(Clone, Copy)]
pub enum Optional {
    /// Game packets and emotes, which would be out of date by the time they were read.
    Frame,
    /// Inputs, which the room offers again later, and replays.
    Inputs,
    /// WebRTC signals. Without them the players fall back to the relay, and try again.
    Signal,
    /// `NewPeer` and `PeerLeft`, which are small, and have room even after the largest signal.
    PeerNotice,
}

impl Optional {
    fn limit_bytes(self) -> usize {
        match self {
            Self::Frame | Self::Inputs => 16 << 10,
            Self::Signal => 32 << 10,
            Self::PeerNotice => 64 << 10,
        }
    }
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Queued>,
    bytes: usize,
    /// One of the two ends has been dropped, or the socket has been refused.
    is_closed: bool,
    refusal: Option<Refusal>,
}

struct Queued {
    message: Message,
    latest: Option<Latest>,
}

impl Queued {
    fn bytes(&self) -> usize {
        OVERHEAD_BYTES + self.message.clone().into_data().len()
    }
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Notify,
}

/// Dropping it closes the socket, once what is queued has been sent.
pub struct Outbox(Arc<Shared>);
pub struct OutboxReceiver(Arc<Shared>);

pub fn channel() -> (Outbox, OutboxReceiver) {
    let shared = Arc::<Shared>::default();
    (Outbox(shared.clone()), OutboxReceiver(shared))
}

pub fn json_message(message: &impl Serialize) -> Message {
    // The text is shrunk so that the queue holds no more memory than it counts.
    let mut text = serde_json::to_string(message).expect("messages are plain data");
    text.shrink_to_fit();
    Message::text(text)
}

impl Outbox {
    /// Only for the few messages that a socket is sent once in its life, such as its welcome.
    pub fn send_once(&self, message: Message) {
        self.push(Queued { message, latest: None }, usize::MAX);
    }

    /// Returns whether there was room for the message.
    pub fn offer(&self, kind: Optional, message: Message) -> bool {
        self.push(Queued { message, latest: None }, kind.limit_bytes())
    }

    pub fn send_latest(&self, kind: Latest, message: Message) {
        let (new, mut queue) = (Queued { message, latest: Some(kind) }, lock(&self.0.queue));
        let Queue { messages, bytes, .. } = &mut *queue;
        let last = messages.iter_mut().rfind(|queued| queued.latest == Some(kind));
        if let Some(last) = last.filter(|_| *bytes >= LATEST_LIMIT_BYTES) {
            *bytes = *bytes - last.bytes() + new.bytes();
            *last = new;
        } else {
            drop(queue);
            self.push(new, usize::MAX);
        }
    }

    pub fn send_peer_event(&self, event: &JsonPeerEvent) {
        let message = json_message(event);
        match event {
            JsonPeerEvent::IdAssigned(_) => self.send_once(message),
            JsonPeerEvent::Signal { .. } => drop(self.offer(Optional::Signal, message)),
            _ => drop(self.offer(Optional::PeerNotice, message)),
        }
    }

    /// Closes the socket with this reason, once what is queued has been sent.
    pub fn refuse(&self, refusal: Refusal) {
        let mut queue = lock(&self.0.queue);
        (queue.is_closed, queue.refusal) = (true, Some(refusal));
        self.0.changed.notify_one();
    }

    /// Whether the socket has gone.
    pub fn is_closed(&self) -> bool {
        lock(&self.0.queue).is_closed
    }

    fn push(&self, queued: Queued, limit_bytes: usize) -> bool {
        let mut queue = lock(&self.0.queue);
        let has_room = queue.bytes < limit_bytes && !queue.is_closed;
        if has_room {
            queue.bytes += queued.bytes();
            queue.messages.push_back(queued);
            self.0.changed.notify_one();
        }
        has_room
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        lock(&self.0.queue).is_closed = true;
        self.0.changed.notify_one();
    }
}

impl OutboxReceiver {
    /// Returns `None` once the outbox has been dropped and emptied. Cancelling it loses nothing.
    pub async fn recv(&mut self) -> Option<Message> {
        loop {
            // This is read first, so that a last message is not missed between the two steps.
            let is_closed = self.is_closed();
            match self.try_recv() {
                None if !is_closed => self.0.changed.notified().await,
                message => return message,
            }
        }
    }

    pub fn try_recv(&mut self) -> Option<Message> {
        let mut queue = lock(&self.0.queue);
        let queued = queue.messages.pop_front()?;
        queue.bytes -= queued.bytes();
        Some(queued.message)
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.0.queue).is_closed
    }

    /// Why the outbox has closed, if the client should not come back.
    pub fn refusal(&self) -> Option<Refusal> {
        lock(&self.0.queue).refusal
    }

    pub fn queued_bytes(&self) -> usize {
        lock(&self.0.queue).bytes
    }
}

impl Drop for OutboxReceiver {
    fn drop(&mut self) {
        *lock(&self.0.queue) = Queue { is_closed: true, ..Queue::default() };
    }
}
