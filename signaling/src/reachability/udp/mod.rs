//! The server's one UDP port, which answers STUN and relays by TURN.

mod allocations;
mod logins;
mod port;
mod stun;
mod turn;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rtc_stun::message::{BINDING_REQUEST, Message};
use rtc_turn::proto::chandata::ChannelData;
use tokio::time::interval;

pub use logins::{Logins, TurnUser};
pub use port::UdpPort;
pub use turn::{Turn, TurnCounts};

use super::Addresses;
use port::Flow;

/// WebRTC keeps its packets under this. A longer datagram is dropped.
const MAX_DATAGRAM_BYTES: usize = 1500;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

struct Datagram {
    to: Flow,
    bytes: Vec<u8>,
}

/// Without `turn`, it only answers STUN.
pub async fn serve_forever(port: UdpPort, addresses: Arc<Addresses>, mut turn: Option<Turn>) {
    let (mut buffer, mut sweeps) = (vec![0; port::BUFFER_BYTES], interval(SWEEP_INTERVAL));
    loop {
        tokio::select! {
            _ = sweeps.tick() => turn.iter_mut().for_each(|turn| turn.sweep(Instant::now())),
            received = port.receive(&mut buffer) => {
                // An error on a UDP socket concerns one datagram, and its sender will try again.
                let Ok((sender, datagrams)) = received else { continue };
                for bytes in datagrams.filter(|bytes| bytes.len() <= MAX_DATAGRAM_BYTES) {
                    if let Some(outgoing) = handle(bytes, sender, turn.as_mut(), &addresses) {
                        port.send(outgoing.to, &outgoing.bytes).await.ok();
                    }
                }
            }
        }
    }
}

/// Each datagram causes at most one to be sent: an answer to its sender, or a packet for their
/// opponent.
fn handle(
    bytes: &[u8],
    sender: Flow,
    turn: Option<&mut Turn>,
    addresses: &Addresses,
) -> Option<Datagram> {
    if ChannelData::is_channel_data(bytes) {
        return turn?.handle_channel_data(bytes, sender);
    }
    let mut message = Message::new();
    message.unmarshal_binary(bytes).ok()?;
    if message.typ == BINDING_REQUEST {
        let bytes = stun::answer(&message, addresses.seen_from_outside(sender.client))?;
        return Some(Datagram { to: sender, bytes });
    }
    turn?.handle_message(message, sender, Instant::now())
}
