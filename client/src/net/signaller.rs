//! Lends our WebSocket to `matchbox_socket`, for its part of the conversation.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures_channel::mpsc;
use futures_util::{SinkExt, StreamExt, future};
use matchbox_socket::{
    PeerEvent, PeerRequest, RtcIceServerConfig, SignalingError, Signaller, SignallerBuilder,
    WebRtcSocket,
};

use super::SocketMessage;
use crate::platform;

const QUEUE_EVENTS: usize = 64;

/// A WebRTC socket that signals through `requests`, and the place to put the server's answers.
pub fn open_direct(
    ice_urls: Vec<String>,
    requests: mpsc::Sender<SocketMessage>,
) -> (WebRtcSocket, mpsc::Sender<PeerEvent>) {
    let (answers, events) = mpsc::channel(QUEUE_EVENTS);
    let (socket, message_loop) = WebRtcSocket::builder("")
        // Always set, even when empty: the default names a third party's servers.
        .ice_server(RtcIceServerConfig { urls: ice_urls, username: None, credential: None })
        // The server does the pinging.
        .signaling_keep_alive_interval(None)
        .signaller_builder(Arc::new(Handover(Mutex::new(Some(SharedSocket { requests, events })))))
        .add_unreliable_channel()
        .build();
    platform::spawn(async {
        message_loop.await.ok();
    });
    (socket, answers)
}

#[derive(Debug)]
struct SharedSocket {
    requests: mpsc::Sender<SocketMessage>,
    events: mpsc::Receiver<PeerEvent>,
}

/// Never reports that the server is gone: matchbox can panic on that news, and a direct connection
/// has no more need of the server. Its loop ends when its socket is dropped.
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
