//! Whether the server can be heard, and when to give up on it.

use std::time::Duration;

use clash_shared::room::{RecordTrouble, Refusal};

use super::RoomClient;

/// How long the server may be gone, outside a match. A match does not need it.
pub(super) const OFFLINE_LIMIT: Duration = Duration::from_secs(30);

/// Why the player cannot stay in the room.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Refused(Refusal),
    #[error("The server is unreachable. Check your connection, and that the server is running.")]
    Unreachable,
    #[error(
        "The server answers, but its WebSocket is blocked. Try another network, or have the host check their proxy."
    )]
    WebSocketBlocked,
    #[error("The connection to the server was lost.")]
    ServerLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Connection {
    /// The server has never answered.
    Connecting,
    /// A socket is open, and no lobby has come on it. The server may have said why.
    Entering(Option<RecordTrouble>),
    /// The room is locked, and its owner has been asked.
    Knocking,
    Inside,
    /// The socket has closed, and the driver is trying for another.
    Lost {
        offline_for: Duration,
    },
}

impl RoomClient {
    pub fn is_connected(&self) -> bool {
        self.connection == Connection::Inside
    }

    pub fn is_reconnecting(&self) -> bool {
        matches!(self.connection, Connection::Lost { .. })
    }

    pub fn is_knocking(&self) -> bool {
        self.connection == Connection::Knocking
    }

    /// Why the server is keeping this player waiting at the door.
    pub fn record_trouble(&self) -> Option<RecordTrouble> {
        if let Connection::Entering(cause) = self.connection { cause } else { None }
    }

    pub fn open_connection(&mut self) {
        self.connection = Connection::Entering(None);
    }

    pub fn lose_connection(&mut self) {
        match self.connection {
            Connection::Connecting => self.fail(Trouble::Unreachable),
            Connection::Entering(_) | Connection::Knocking => {}
            // A server that restarts opens the room anew, and should be given the same terms.
            Connection::Inside => self.choices.opening_options = self.options(),
            Connection::Lost { .. } => return,
        }
        self.connection = Connection::Lost { offline_for: Duration::ZERO };
        for seat in self.table.lobby.iter_mut().flat_map(|lobby| &mut lobby.seats).flatten() {
            seat.ready = false;
        }
    }

    /// The first trouble is the cause, and any later one a consequence.
    pub fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }

    pub(super) fn count_time_offline(&mut self, elapsed: Duration) {
        let Connection::Lost { offline_for } = &mut self.connection else { return };
        *offline_for += elapsed;
        if *offline_for > OFFLINE_LIMIT {
            self.fail(Trouble::ServerLost);
        }
    }

    /// A match calls this for as long as it runs.
    pub(crate) fn excuse_time_offline(&mut self) {
        if let Connection::Lost { offline_for } = &mut self.connection {
            *offline_for = Duration::ZERO;
        }
    }
}
