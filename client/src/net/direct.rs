//! The WebRTC data channel, by `matchbox_socket`, which signals over our WebSocket. If anything here
//! fails, there is simply no direct path.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use clash_shared::room::TurnLogin;
use futures_channel::mpsc;
use futures_util::{
    FutureExt, SinkExt, StreamExt,
    future::{self, AbortHandle},
};
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};

use super::SocketMessage;
use crate::platform;

/// A handshake takes a description and a candidate for each of a machine's addresses.
const MAX_SIGNALS: usize = 64;
/// matchbox never frees a handshake, so opponents after this many use the relay.
const MAX_HANDSHAKES: usize = 64;

/// One lasts as long as the room, through any number of matches and opponents.
pub struct Direct {
    socket: WebRtcSocket,
    opponent: Option<PeerId>,
    task: AbortHandle,
}

impl Direct {
    /// With the place to put the server's answers to `requests`.
    pub fn open(
        ice_urls: &[String],
        turn_login: Option<TurnLogin>,
        requests: mpsc::Sender<SocketMessage>,
    ) -> Option<(Self, Signals)> {
        // matchbox panics on TURN without credentials.
        let is_usable = |url: &&String| turn_login.is_some() || url.starts_with("stun:");
        let urls: Vec<_> = ice_urls.iter().filter(is_usable).cloned().collect();
        if !platform::can_open_peer_connection(urls.clone()) {
            return None;
        }
        let (username, credential) =
            turn_login.map(|login| (login.username, login.credential)).unzip();
        let (answers, events) = mpsc::channel(MAX_SIGNALS);
        let (socket, message_loop) = WebRtcSocket::builder("")
            // Always set, even when empty: the default names a third party's servers.
            .ice_server(RtcIceServerConfig { urls, username, credential })
            // The server does the pinging.
            .signaling_keep_alive_interval(None)
            .signaller_builder(Arc::new(Handover(Mutex::new(Some(SharedSocket {
                requests,
                events,
            })))))
            .add_unreliable_channel()
            .build();
        // It also panics on a description that it cannot parse. A browser cannot unwind, so there
        // `web/peers.js` keeps the failure from reaching it.
        let (message_loop, task) = future::abortable(AssertUnwindSafe(message_loop).catch_unwind());
        platform::spawn(message_loop.map(drop));
        let signals = Signals { answers, has_id: false, handshakes: Vec::new() };
        Some((Self { socket, opponent: None, task }, signals))
    }

    /// Notes who has come and gone, and says whether the channel leads to anyone.
    pub fn refresh(&mut self) -> bool {
        match self.socket.try_update_peers() {
            Ok(changes) => {
                for (peer, state) in changes {
                    self.opponent = match state {
                        PeerState::Connected => Some(peer),
                        PeerState::Disconnected => self.opponent.filter(|&current| current != peer),
                    };
                }
            }
            Err(_) => self.opponent = None,
        }
        self.opponent.is_some()
    }

    pub fn receive(&mut self) -> impl Iterator<Item = impl AsRef<[u8]>> {
        let packets = self.socket.channel_mut(0).receive().into_iter();
        packets.filter_map(|(peer, packet)| (self.opponent == Some(peer)).then_some(packet))
    }

    pub fn send(&mut self, packet: Vec<u8>) {
        if let Some(peer) = self.opponent {
            self.socket.channel_mut(0).try_send(packet.into(), peer).ok();
        }
    }
}

impl Drop for Direct {
    fn drop(&mut self) {
        self.task.abort();
        platform::close_peer_connections();
    }
}

/// Lets through to matchbox only what it can take.
pub struct Signals {
    answers: mpsc::Sender<PeerEvent>,
    has_id: bool,
    /// Each peer that one has begun with, and how many signals it has sent.
    handshakes: Vec<(PeerId, usize)>,
}

impl Signals {
    pub fn pass_on(&mut self, event: PeerEvent) {
        if self.admits(&event) {
            self.answers.try_send(event).ok();
        }
    }

    fn admits(&mut self, event: &PeerEvent) -> bool {
        match event {
            // It panics on a second, which every reconnection brings. It never sends its id anyway.
            PeerEvent::IdAssigned(_) => !std::mem::replace(&mut self.has_id, true),
            PeerEvent::NewPeer(peer) => self.begin_handshake(*peer),
            PeerEvent::PeerLeft(_) => true,
            PeerEvent::Signal { sender, data } => {
                match self.handshakes.iter_mut().find(|(peer, _)| peer == sender) {
                    Some((_, signals)) => {
                        *signals += 1;
                        *signals < MAX_SIGNALS
                    }
                    None => matches!(data, PeerSignal::Offer(_)) && self.begin_handshake(*sender),
                }
            }
        }
    }

    /// A second with the same peer would strand the first, which then panics.
    fn begin_handshake(&mut self, peer: PeerId) -> bool {
        let begins = self.handshakes.len() < MAX_HANDSHAKES
            && self.handshakes.iter().all(|&(known, _)| known != peer);
        self.handshakes.extend(begins.then_some((peer, 0)));
        begins
    }
}

#[derive(Debug)]
struct SharedSocket {
    requests: mpsc::Sender<SocketMessage>,
    events: mpsc::Receiver<PeerEvent>,
}

/// Never reports that the server is gone: matchbox can panic on that news, and a direct connection
/// has no more need of the server.
#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for SharedSocket {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        self.requests.send(SocketMessage::json(&request)).await.ok();
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.events.next().await {
            Some(event) => Ok(event),
            None => future::pending().await,
        }
    }
}

/// matchbox asks for a way to make signallers, and we have exactly one to give.
#[derive(Debug)]
struct Handover(Mutex<Option<SharedSocket>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Handover {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        match self.0.lock().ok().and_then(|mut socket| socket.take()) {
            Some(socket) => Ok(Box::new(socket)),
            None => Err(SignalingError::UserImplementationError("the socket is taken".into())),
        }
    }
}
