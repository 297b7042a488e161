//! The one WebSocket to the server. It runs as a task of its own, so that a hidden tab, whose frames
//! have stopped, still answers a friend who opens the link.

use std::pin::pin;

use clash_shared::room::{ClientMessage, ServerMessage};
use futures_channel::mpsc;
use futures_util::{
    SinkExt, Stream, StreamExt,
    future::{self, AbortHandle},
};
use matchbox_socket::{PeerEvent, WebRtcSocket};
use serde::{Deserialize, Serialize};

use super::signaller;
use crate::platform;

/// The most messages waiting in either direction.
const QUEUE_MESSAGES: usize = 256;

pub enum SocketMessage {
    Text(String),
    Binary(Vec<u8>),
}

impl SocketMessage {
    pub fn json(message: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(message).expect("messages are plain data"))
    }
}

pub enum LinkEvent {
    Server(ServerMessage),
    /// The WebRTC socket that this link does the signaling for.
    Direct(Box<WebRtcSocket>),
    Closed,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Incoming {
    Room(ServerMessage),
    Matchbox(PeerEvent),
}

/// Dropping it closes the socket.
pub struct Link {
    outgoing: mpsc::Sender<SocketMessage>,
    events: mpsc::Receiver<LinkEvent>,
    task: AbortHandle,
}

impl Link {
    pub fn open(url: String) -> Self {
        let (outgoing, queued) = mpsc::channel(QUEUE_MESSAGES);
        let (mut report, events) = mpsc::channel(QUEUE_MESSAGES);
        let signals = outgoing.clone();
        let (talk, task) = future::abortable(async move {
            if let Some((sink, stream)) = platform::socket::connect(&url).await {
                let sending = pin!(queued.map(Ok).forward(sink));
                future::select(sending, pin!(listen(stream, signals, report.clone()))).await;
            }
            report.send(LinkEvent::Closed).await.ok();
        });
        platform::spawn(async {
            talk.await.ok();
        });
        Self { outgoing, events, task }
    }

    /// A message that does not fit in the queue is dropped: a link so far behind is about to close.
    pub fn send(&mut self, message: &ClientMessage) {
        self.outgoing.try_send(SocketMessage::json(message)).ok();
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn listen(
    stream: impl Stream<Item = SocketMessage>,
    signals: mpsc::Sender<SocketMessage>,
    mut report: mpsc::Sender<LinkEvent>,
) -> Result<(), mpsc::SendError> {
    let mut stream = pin!(stream);
    let mut to_matchbox = None;
    while let Some(message) = stream.next().await {
        let SocketMessage::Text(text) = message else { continue };
        match serde_json::from_str(&text) {
            Ok(Incoming::Room(message)) => {
                if let ServerMessage::Welcome { ice_urls, .. } = &message {
                    let (socket, events) =
                        signaller::open_direct(ice_urls.clone(), signals.clone());
                    to_matchbox = Some(events);
                    report.send(LinkEvent::Direct(Box::new(socket))).await?;
                }
                report.send(LinkEvent::Server(message)).await?;
            }
            Ok(Incoming::Matchbox(event)) => {
                if let Some(events) = &mut to_matchbox {
                    events.send(event).await.ok();
                }
            }
            // A later server may say things that this version has no use for.
            Err(_) => {}
        }
    }
    Ok(())
}
