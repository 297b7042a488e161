//! The server's one UDP port, which answers STUN and relays by TURN.

mod allocations;
mod logins;
mod stun;
mod turn;

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use rtc_stun::message::{BINDING_REQUEST, Message};
use rtc_turn::proto::chandata::ChannelData;
use tokio::{net::UdpSocket, time::interval};

pub use logins::{Logins, TurnUser};

use crate::ServerState;
use turn::Turn;

/// WebRTC keeps its packets under this. A longer datagram is cut short, and then fails to decode.
const MAX_DATAGRAM_BYTES: usize = 1500;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

struct Datagram {
    to: SocketAddr,
    bytes: Vec<u8>,
}

pub async fn serve_forever(socket: UdpSocket, state: Arc<ServerState>) {
    let mut turn = state.addresses.has_turn.then(|| Turn::new(&state));
    let (mut buffer, mut sweeps) = ([0; MAX_DATAGRAM_BYTES], interval(SWEEP_INTERVAL));
    loop {
        tokio::select! {
            _ = sweeps.tick() => turn.iter_mut().for_each(|turn| turn.sweep(Instant::now())),
            received = socket.recv_from(&mut buffer) => {
                // An error on a UDP socket concerns one datagram, and its sender will try again.
                if let Ok((length, sender)) = received
                    && let Some(outgoing) = handle(&buffer[..length], sender, turn.as_mut(), &state)
                {
                    socket.send_to(&outgoing.bytes, outgoing.to).await.ok();
                }
            }
        }
    }
}

/// Each datagram causes at most one to be sent: an answer to its sender, or a packet for their
/// opponent.
fn handle(
    bytes: &[u8],
    sender: SocketAddr,
    turn: Option<&mut Turn>,
    state: &ServerState,
) -> Option<Datagram> {
    if ChannelData::is_channel_data(bytes) {
        return turn?.handle_channel_data(bytes, sender);
    }
    let mut message = Message::new();
    message.unmarshal_binary(bytes).ok()?;
    if message.typ == BINDING_REQUEST {
        let bytes = stun::answer(&message, state.addresses.seen_from_outside(sender))?;
        return Some(Datagram { to: sender, bytes });
    }
    turn?.handle_message(message, sender, Instant::now())
}
