//! The way to the opponent, and the socket that GGRS sees. matchbox's own adapter panics on a
//! packet that it cannot decode, and once its channel has closed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bincode::Options;
use matchbox_socket::{PeerId, PeerState, WebRtcSocket};

/// Far more than GGRS ever sends.
const MAX_PACKET_BYTES: u64 = 1200;

/// One lasts as long as the room: a browser never frees a peer connection that matchbox opened.
#[derive(Clone, Default)]
pub struct Wire(Arc<Mutex<Paths>>);

#[derive(Default)]
struct Paths {
    direct: Option<WebRtcSocket>,
    peer: Option<PeerId>,
}

impl Wire {
    pub fn attach(&self, direct: WebRtcSocket) {
        self.paths().direct = Some(direct);
    }

    /// Notes who has come and gone, and says whether the direct path is open.
    pub fn refresh(&self) -> bool {
        let mut paths = self.paths();
        let changes = paths.direct.as_mut().and_then(|socket| socket.try_update_peers().ok());
        for (peer, state) in changes.into_iter().flatten() {
            match state {
                PeerState::Connected => paths.peer = Some(peer),
                PeerState::Disconnected => {
                    paths.peer = paths.peer.filter(|&current| current != peer)
                }
            }
        }
        paths.peer.is_some()
    }

    pub fn for_match(&self, number: u16) -> MatchSocket {
        MatchSocket { wire: self.clone(), number }
    }

    fn paths(&self) -> MutexGuard<'_, Paths> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Marks its packets with the match's number, and hears no others: GGRS would take a late packet
/// from the last match as part of a rematch.
pub struct MatchSocket {
    wire: Wire,
    number: u16,
}

fn encoding() -> impl Options {
    bincode::options().with_limit(MAX_PACKET_BYTES)
}

impl ggrs::NonBlockingSocket<()> for MatchSocket {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        if let Paths { direct: Some(socket), peer: Some(peer) } = &mut *self.wire.paths()
            && let Ok(packet) = encoding().serialize(&(self.number, message))
        {
            // GGRS sends again whatever is lost.
            socket.channel_mut(0).try_send(packet.into(), *peer).ok();
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        let packets =
            self.wire.paths().direct.as_mut().map(|socket| socket.channel_mut(0).receive());
        let decoded = packets
            .into_iter()
            .flatten()
            .filter_map(|(_, packet)| encoding().deserialize(&packet).ok());
        decoded
            .filter_map(|(number, message): (u16, _)| {
                (number == self.number).then_some(((), message))
            })
            .collect()
    }
}
