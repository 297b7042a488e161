//! The one WebSocket to the server. It runs as a task of its own, so that a hidden tab, whose frames
//! have stopped, still answers a friend who opens the link, and still reconnects.

use std::{
    pin::pin,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::prelude::Resource;
use clash_session::Consent;
use clash_shared::{
    referee::PublicKey,
    room::{
        ClientMessage, Intent, PROTOCOL_VERSION, PlayerId, RoomCode, ServerMessage, Via,
        game_version, key_for_room,
    },
};
use futures_channel::mpsc;
use futures_timer::Delay;
use futures_util::{
    FutureExt, SinkExt, Stream, StreamExt,
    future::{self, Either},
    stream,
};

use super::{
    Address, PlayerKey,
    direct::{Direct, Signals},
    handshakes::{Handshakes, Step},
    ice_servers::IceServers,
    link_state::{AfterClose, Destination, Incoming, LinkState},
};
use crate::{
    platform::{self, SocketMessage},
    text::tr,
};

/// The most messages waiting in either direction.
const QUEUE_MESSAGES: usize = 256;
/// Past this many waiting, relayed packets would be out of date, so new ones are dropped.
const QUEUE_FRAMES: usize = 64;
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
const HEALTH_LIMIT: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const RETRY_LATER: Duration = Duration::from_secs(3);
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

pub enum LinkEvent {
    /// A socket is open, and the server has yet to speak.
    Up,
    Server(ServerMessage),
    /// A new attempt at a direct path, which this link does the signaling for, or the end of the last.
    Direct(Option<Box<Direct>>),
    /// No socket has ever opened, yet the server answers over HTTP: something between drops upgrades.
    Blocked,
    /// The server could not be reached, or has gone. The link will try again.
    Down,
}

/// What a room is told about whoever enters it.
pub struct Credentials {
    pub player_key: PlayerKey,
    pub public_key: PublicKey,
    pub intent: Intent,
    pub is_bot: bool,
}

impl Credentials {
    fn query_for(&self, code: &RoomCode) -> String {
        let (key, takeover) =
            (key_for_room(&self.player_key.secret, code), u8::from(self.player_key.takes_over));
        let (public_key, intent) = (hex::encode(self.public_key.0), self.intent);
        let bot = if self.is_bot { "&bot=1" } else { "" };
        format!("&key={key}&takeover={takeover}&public_key={public_key}&intent={intent:?}{bot}")
    }
}

/// Dropping it gives up the seat, and closes the socket.
#[derive(Resource)]
pub struct Link {
    outgoing: mpsc::Sender<SocketMessage>,
    events: mpsc::Receiver<LinkEvent>,
    wants_retry: Arc<AtomicBool>,
    allowance: SharedAllowance,
}

/// What decides how far an attempt at a direct path may go.
#[derive(Default)]
struct Allowance {
    consent: Consent,
    /// From the latest welcome, as a server that has restarted gives a new TURN login.
    ice_servers: IceServers,
}

#[derive(Clone, Default)]
struct SharedAllowance(Arc<Mutex<Allowance>>);

impl SharedAllowance {
    fn lock(&self) -> MutexGuard<'_, Allowance> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Game packets to and from the opponent, by way of the server. Either queue drops what does not fit.
pub struct Relay {
    pub outgoing: mpsc::Sender<SocketMessage>,
    pub incoming: mpsc::Receiver<Vec<u8>>,
}

impl Link {
    pub fn open(
        address: Address,
        destination: Destination,
        credentials: Credentials,
    ) -> (Self, Relay) {
        let (outgoing, queued) = mpsc::channel(QUEUE_MESSAGES);
        let (report, events) = mpsc::channel(QUEUE_MESSAGES);
        let (frames_out, queued_frames) = mpsc::channel(QUEUE_FRAMES);
        let (relayed, frames_in) = mpsc::channel(QUEUE_FRAMES);
        let [wants_retry, has_relayed]: [Arc<AtomicBool>; 2] = Default::default();
        let allowance = SharedAllowance::default();
        let listener = Listener {
            state: LinkState::new(destination),
            report,
            relayed,
            requests: outgoing.clone(),
            allowance: allowance.clone(),
            handshakes: Handshakes::default(),
            last_opponent: None,
            signals: None,
            wants_retry: wants_retry.clone(),
            has_relayed: has_relayed.clone(),
        };
        let queued_frames =
            queued_frames.inspect(move |_| has_relayed.store(true, Ordering::Relaxed));
        platform::spawn(stay_connected(
            address,
            credentials,
            listener,
            stream::select(queued, queued_frames),
        ));
        (
            Self { outgoing, events, wants_retry, allowance },
            Relay { outgoing: frames_out, incoming: frames_in },
        )
    }

    /// A message that does not fit in the queue is dropped. A socket that far behind is about to
    /// close, and anything important is sent again after reconnecting.
    pub fn send(&mut self, message: &ClientMessage) {
        self.outgoing.try_send(SocketMessage::json(message)).ok();
    }

    /// Call it before sending `Ready`, which is what lets the server introduce the opponent.
    pub fn give_consent(&mut self, consent: Consent) {
        let is_possible = {
            let mut allowance = self.allowance.lock();
            allowance.consent = consent;
            allowance.ice_servers.config(consent.best_path).is_some()
        };
        let best_path = if is_possible { consent.best_path } else { Via::WebSocket };
        self.send(&ClientMessage::BestPath(best_path));
    }

    /// Asks for a fresh attempt at a direct path, which begins within a second.
    pub fn retry_direct_path(&self) {
        self.wants_retry.store(true, Ordering::Relaxed);
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Bevy also drops the link as a page unloads. `Leave` is not sent then, so that a reload
        // finds its seat held.
        if !platform::may_come_back() {
            self.send(&ClientMessage::Leave);
            self.outgoing.close_channel();
        }
    }
}

async fn stay_connected(
    address: Address,
    credentials: Credentials,
    mut listener: Listener,
    mut queued: impl Stream<Item = SocketMessage> + Unpin,
) {
    let (version, token, page) =
        (game_version(), platform::seat_token(), platform::unguessable_bits());
    let query =
        format!("protocol={PROTOCOL_VERSION}&version={version}&token={token}&page={page:x}");
    let mut is_first_try = true;
    while !listener.report.is_closed() {
        let for_room =
            listener.state.code().map(|code| credentials.query_for(code)).unwrap_or_default();
        let (path, knock) = (listener.state.path(), listener.state.knock());
        let url = address.socket_url(&format!("{path}?{query}{for_room}{knock}"));
        if let Some(Some((sink, stream))) =
            within(CONNECT_LIMIT, platform::socket::connect(&url)).await
        {
            let sending = pin!((&mut queued).map(Ok).forward(sink).map(drop));
            if let Either::Left((_, listening)) =
                future::select(sending, pin!(listener.listen(stream))).await
            {
                within(FAREWELL_LIMIT, listening).await;
            }
        } else if is_first_try && answers_over_http(&address).await {
            listener.report.send(LinkEvent::Blocked).await.ok();
        }
        is_first_try = false;
        match listener.state.close_socket() {
            AfterClose::Stop => return,
            AfterClose::GoToRoom => {}
            AfterClose::RetryAtOnce => drop(listener.report.send(LinkEvent::Down).await),
            next @ (AfterClose::Retry | AfterClose::RetryLater) => {
                if listener.report.send(LinkEvent::Down).await.is_ok() {
                    Delay::new(if next == AfterClose::Retry { RETRY_AFTER } else { RETRY_LATER })
                        .await;
                }
            }
        }
    }
}

pub(super) async fn answers_over_http(address: &Address) -> bool {
    let url = address.socket_url("health");
    within(HEALTH_LIMIT, platform::socket::answers_over_http(&url)).await == Some(true)
}

pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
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
    allowance: SharedAllowance,
    handshakes: Handshakes,
    /// Whom the latest attempt was with.
    last_opponent: Option<PlayerId>,
    signals: Option<Signals>,
    wants_retry: Arc<AtomicBool>,
    /// Whether a game packet has been sent in this second.
    has_relayed: Arc<AtomicBool>,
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
                Either::Left((None, _)) => return,
                Either::Right(_) => {
                    if self.state.count_second(self.has_relayed.swap(false, Ordering::Relaxed)) {
                        return;
                    }
                    self.handshakes.count_second();
                    if self.wants_retry.swap(false, Ordering::Relaxed) {
                        let step = self.handshakes.retry();
                        self.take_step(step).await;
                    }
                    second.reset(Duration::from_secs(1));
                }
            }
        }
    }

    async fn hear(&mut self, text: &str) {
        match self.state.hear(text) {
            Some(Incoming::Room(message)) => {
                if let ServerMessage::Welcome { ice_urls, turn_login, .. } = &message {
                    let ice_servers = IceServers::new(ice_urls, turn_login.as_ref());
                    self.allowance.lock().ice_servers = ice_servers;
                }
                let opponent = self.state.opponent();
                if self
                    .last_opponent
                    .take_if(|last| opponent.is_some_and(|id| id != *last))
                    .is_some()
                {
                    let step = self.handshakes.forget_peer();
                    self.take_step(step).await;
                }
                self.report.send(LinkEvent::Server(message)).await.ok();
            }
            Some(Incoming::Matchbox(event)) => {
                let step = self.handshakes.hear(event);
                self.take_step(step).await;
            }
            None => {}
        }
        if self.state.take_arrival() {
            platform::call_back_to_tab(tr!("lobby-opponent-here"));
        }
    }

    async fn take_step(&mut self, step: Option<Step>) {
        match step {
            Some(Step::Begin(event)) => {
                self.signals = None;
                let direct = self.open_direct().map(|(direct, signals)| {
                    self.signals.insert(signals).pass_on(event);
                    Box::new(direct)
                });
                self.report.send(LinkEvent::Direct(direct)).await.ok();
            }
            Some(Step::PassOn(event)) => {
                if let Some(signals) = &mut self.signals {
                    signals.pass_on(event);
                }
            }
            Some(Step::End) => {
                self.signals = None;
                self.report.send(LinkEvent::Direct(None)).await.ok();
            }
            None => {}
        }
    }

    /// Every attempt begins here, so none gathers a candidate or answers an offer without consent.
    fn open_direct(&mut self) -> Option<(Direct, Signals)> {
        self.last_opponent = self.state.opponent();
        let allowance = self.allowance.lock();
        let best_path = allowance.consent.best_path_to(self.last_opponent);
        let ice = allowance.ice_servers.config(best_path).filter(|_| !self.report.is_closed())?;
        Some(Direct::open(ice.clone(), best_path, self.requests.clone()))
    }
}
