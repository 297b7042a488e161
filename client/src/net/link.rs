//! The one WebSocket to the server. It runs as a task of its own, so that a hidden tab, whose frames
//! have stopped, still answers a friend who opens the link, and still reconnects.

use std::{pin::pin, time::Duration};

use bevy::prelude::Resource;
use clash_shared::room::{ClientMessage, PROTOCOL_VERSION, ServerMessage, game_version};
use futures_channel::mpsc;
use futures_timer::Delay;
use futures_util::{
    FutureExt, SinkExt, Stream, StreamExt,
    future::{self, Either},
    stream,
};

use super::{
    Address,
    direct::{Direct, Signals},
    link_state::{AfterClose, Destination, Incoming, LinkState},
};
use crate::platform::{self, SocketMessage};

/// The most messages waiting in either direction.
const QUEUE_MESSAGES: usize = 256;
/// Relayed frames that wait longer than this many are out of date, and are dropped.
const QUEUE_FRAMES: usize = 64;
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

pub enum LinkEvent {
    /// A socket is open, and the server has yet to speak.
    Up,
    Server(ServerMessage),
    /// The WebRTC socket that this link does the signaling for.
    Direct(Box<Direct>),
    /// The server could not be reached, or has gone. The link will try again.
    Down,
}

/// Dropping it gives up the seat, and closes the socket.
#[derive(Resource)]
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
            state: LinkState::new(destination),
            report,
            relayed,
            requests,
            signals: None,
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
        let url = address.socket_url(&format!("{}?{query}", listener.state.path()));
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
        match listener.state.close_socket() {
            AfterClose::Stop => return,
            AfterClose::Retry if listener.report.send(LinkEvent::Down).await.is_ok() => {
                Delay::new(RETRY_AFTER).await
            }
            AfterClose::Retry | AfterClose::GoToRoom => {}
        }
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    match future::select(pin!(work), Delay::new(limit)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

/// Passes what the server says to whoever needs it.
struct Listener {
    state: LinkState,
    report: mpsc::Sender<LinkEvent>,
    relayed: mpsc::Sender<Vec<u8>>,
    requests: mpsc::Sender<SocketMessage>,
    signals: Option<Signals>,
}

impl Listener {
    /// Returns when the socket closes or is found dead.
    async fn listen(&mut self, stream: impl Stream<Item = SocketMessage>) {
        self.report.send(LinkEvent::Up).await.ok();
        let (mut stream, mut second) = (pin!(stream), Delay::new(Duration::from_secs(1)));
        loop {
            match future::select(stream.next(), &mut second).await {
                Either::Left((Some(SocketMessage::Text(text)), _)) => self.hear(&text).await,
                Either::Left((Some(SocketMessage::Binary(packet)), _)) => {
                    self.state.hear_relayed_packet();
                    self.relayed.try_send(packet).ok();
                }
                Either::Right(_) if !self.state.count_second() => {
                    second.reset(Duration::from_secs(1))
                }
                _ => return,
            }
        }
    }

    async fn hear(&mut self, text: &str) {
        match (self.state.hear(text), &mut self.signals) {
            (Some(Incoming::Room(message)), _) => {
                self.open_direct_path(&message).await;
                self.report.send(LinkEvent::Server(message)).await.ok();
            }
            (Some(Incoming::Matchbox(event)), Some(signals)) => signals.pass_on(event),
            _ => {}
        }
        if self.state.take_arrival() {
            platform::call_back_to_tab("Your opponent is here");
        }
    }

    /// The first welcome names the servers that it needs.
    async fn open_direct_path(&mut self, message: &ServerMessage) {
        if let ServerMessage::Welcome { ice_urls, turn_login, .. } = message
            && self.signals.is_none()
            && !self.report.is_closed()
            && let Some((direct, signals)) =
                Direct::open(ice_urls, turn_login.clone(), self.requests.clone())
        {
            self.signals = Some(signals);
            self.report.send(LinkEvent::Direct(Box::new(direct))).await.ok();
        }
    }
}
