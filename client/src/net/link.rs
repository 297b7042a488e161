//! The one WebSocket to the server. It runs as a task of its own, so that a hidden tab, whose frames
//! have stopped, still answers a friend who opens the link, and still reconnects.

use std::{pin::pin, time::Duration};

use clash_shared::room::{ClientMessage, PROTOCOL_VERSION, RoomCode, ServerMessage, game_version};
use futures_channel::mpsc;
use futures_timer::Delay;
use futures_util::{
    FutureExt, SinkExt, Stream, StreamExt,
    future::{self, Either},
    stream,
};
use matchbox_socket::PeerEvent;
use serde::Deserialize;

use super::{
    Address,
    direct::{Direct, Signals},
    watchdog::Watchdog,
};
use crate::platform::{self, SocketMessage};

/// The most messages waiting in either direction.
const QUEUE_MESSAGES: usize = 256;
/// Relayed frames that wait longer than this many are out of date, and are dropped.
const QUEUE_FRAMES: usize = 64;
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Room(RoomCode),
    /// Whichever room the server pairs us into.
    QuickMatch,
}

pub enum LinkEvent {
    /// A socket is open, and the server has yet to speak.
    Up,
    Server(ServerMessage),
    /// The WebRTC socket that this link does the signaling for.
    Direct(Box<Direct>),
    /// The server could not be reached, or has gone. The link will try again.
    Down,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Incoming {
    Room(ServerMessage),
    Matchbox(PeerEvent),
}

/// Dropping it gives up the seat, and closes the socket.
pub struct Link {
    outgoing: mpsc::Sender<SocketMessage>,
    events: mpsc::Receiver<LinkEvent>,
}

/// Game packets to and from the opponent, by way of the server. Either queue drops what does not fit.
pub struct Relay {
    pub outgoing: mpsc::Sender<SocketMessage>,
    pub incoming: mpsc::Receiver<Vec<u8>>,
}

impl Link {
    pub fn open(address: Address, destination: Destination) -> (Self, Relay) {
        let (outgoing, queued) = mpsc::channel(QUEUE_MESSAGES);
        let (report, events) = mpsc::channel(QUEUE_MESSAGES);
        let (frames_out, queued_frames) = mpsc::channel(QUEUE_FRAMES);
        let (relayed, frames_in) = mpsc::channel(QUEUE_FRAMES);
        let requests = outgoing.clone();
        let listener = Listener {
            destination,
            report,
            relayed,
            requests,
            signals: None,
            refused: false,
            had_opponent: false,
        };
        platform::spawn(stay_connected(address, listener, stream::select(queued, queued_frames)));
        (Self { outgoing, events }, Relay { outgoing: frames_out, incoming: frames_in })
    }

    /// A message that does not fit in the queue is dropped: a link so far behind is about to close,
    /// and what matters is said again on the next.
    pub fn send(&mut self, message: &ClientMessage) {
        self.outgoing.try_send(SocketMessage::json(message)).ok();
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // The engine drops everything as a page unloads, and a reload has to find its seat held.
        if !platform::may_come_back() {
            self.send(&ClientMessage::Leave);
            self.outgoing.close_channel();
        }
    }
}

async fn stay_connected(
    address: Address,
    mut listener: Listener,
    mut queued: impl Stream<Item = SocketMessage> + Unpin,
) {
    let (version, token, page) =
        (game_version(), platform::seat_token(), platform::unguessable_bits());
    let query = format!(
        "protocol={PROTOCOL_VERSION}&version={version}&token={token}&page={page:x}&heartbeat=1"
    );
    while !listener.report.is_closed() {
        let destination = listener.destination.clone();
        let url = address.socket_url(&match &destination {
            Destination::Room(code) => format!("ws/{code}?{query}"),
            Destination::QuickMatch => format!("quick?{query}"),
        });
        if let Some(Some((sink, stream))) =
            within(CONNECT_LIMIT, platform::socket::connect(&url)).await
        {
            let sending = pin!((&mut queued).map(Ok).forward(sink).map(drop));
            if let Either::Left((_, listening)) =
                future::select(sending, pin!(listener.listen(stream))).await
            {
                within(FAREWELL_LIMIT, listening).await;
            }
        }
        if listener.refused {
            return;
        }
        if listener.destination == destination
            && listener.report.send(LinkEvent::Down).await.is_ok()
        {
            Delay::new(RETRY_AFTER).await;
        }
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    match future::select(pin!(work), Delay::new(limit)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

/// Sorts what the server says. It outlasts any one socket.
struct Listener {
    destination: Destination,
    report: mpsc::Sender<LinkEvent>,
    relayed: mpsc::Sender<Vec<u8>>,
    requests: mpsc::Sender<SocketMessage>,
    signals: Option<Signals>,
    refused: bool,
    had_opponent: bool,
}

impl Listener {
    async fn listen(&mut self, stream: impl Stream<Item = SocketMessage>) {
        self.report.send(LinkEvent::Up).await.ok();
        let (mut stream, mut watchdog) = (pin!(stream), Watchdog::default());
        let mut second = Delay::new(Duration::from_secs(1));
        loop {
            let message = match future::select(stream.next(), &mut second).await {
                Either::Left((Some(message), _)) => message,
                Either::Right(_) if !watchdog.count_second() => {
                    second.reset(Duration::from_secs(1));
                    continue;
                }
                _ => return,
            };
            watchdog.hear(false);
            match message {
                SocketMessage::Binary(frame) => drop(self.relayed.try_send(frame)),
                SocketMessage::Text(text) => match serde_json::from_str(&text) {
                    Ok(Incoming::Room(ServerMessage::Heartbeat)) => watchdog.hear(true),
                    Ok(Incoming::Room(message)) => self.hear(message).await,
                    Ok(Incoming::Matchbox(event)) => {
                        if let Some(signals) = &mut self.signals {
                            signals.pass_on(event);
                        }
                    }
                    // A later server may say things that this version has no use for.
                    Err(_) => {}
                },
            }
        }
    }

    async fn hear(&mut self, message: ServerMessage) {
        match &message {
            ServerMessage::Welcome { ice_urls, turn_login, .. }
                if self.signals.is_none() && !self.report.is_closed() =>
            {
                if let Some((direct, signals)) =
                    Direct::open(ice_urls, turn_login.clone(), self.requests.clone())
                {
                    self.signals = Some(signals);
                    self.report.send(LinkEvent::Direct(Box::new(direct))).await.ok();
                }
            }
            ServerMessage::Paired(code) => self.destination = Destination::Room(code.clone()),
            ServerMessage::Refused(_) => self.refused = true,
            ServerMessage::Lobby(lobby) => {
                let has_opponent = lobby
                    .your_seat
                    .is_some_and(|seat| lobby.seats[usize::from(seat == 0)].is_some());
                if !std::mem::replace(&mut self.had_opponent, has_opponent) && has_opponent {
                    platform::call_back_to_tab("Your opponent is here");
                }
            }
            _ => {}
        }
        self.report.send(LinkEvent::Server(message)).await.ok();
    }
}
