//! The wire as GGRS's socket.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{NetConditions, Wire};

/// A handle to a [`Wire`]. GGRS owns its socket, so it is given one handle while the game keeps
/// another.
#[derive(Clone)]
pub struct SharedWire(Arc<Mutex<Wire>>);

impl SharedWire {
    pub fn new(conditions: NetConditions, seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Wire::new(conditions, seed))))
    }

    pub fn lock(&self) -> MutexGuard<'_, Wire> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn ping_ms(&self) -> Option<u16> {
        self.lock().ping().map(|ping| ping.as_millis() as u16)
    }
}

/// There is only one opponent, so addresses are ignored. matchbox's own adapter is not used, because
/// it panics on a packet that it cannot decode, and once its channel has closed.
impl ggrs::NonBlockingSocket<()> for SharedWire {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.lock().send(message);
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.lock().take_messages().into_iter().map(|message| ((), message)).collect()
    }
}
