//! The life of one WebSocket, from the upgrade to the close.

use std::{error::Error, sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    response::Response,
};
use clash_shared::room::{HEARTBEAT_SECONDS, Refusal, ServerMessage};
use tokio::{
    sync::mpsc,
    time::{Instant, interval, interval_at, timeout},
};

use crate::{
    ServerState, config::Limits, connections::ClientIp, rate_limit::SocketRateLimiter,
    room::json_message,
};

/// The largest legitimate message is a WebRTC offer, of a few kilobytes.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// The server sends the pings, because a browser throttles a hidden tab's timers but still answers
/// its pings.
const PING_INTERVAL: Duration = Duration::from_secs(10);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Which messages a client understands.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Matchbox,
    /// A page cannot see pings, so it asks for a heartbeat by which to notice a dead connection.
    Room {
        has_heartbeat: bool,
    },
}

/// Handles the messages of a socket that has been admitted.
pub trait SocketHandler: Send {
    fn on_message(&mut self, message: Message) -> Result<(), Refusal>;
    /// Called when the server closes the socket for breaking a rule. The client will not reconnect.
    fn on_refused(&mut self) {}
}

/// An admitted socket's handler, and its outbox of messages to send. The socket closes when the
/// outbox does. A close frame in the outbox means that it overflowed.
pub type Admission<'a> = Result<(Box<dyn SocketHandler + 'a>, mpsc::Receiver<Message>), Refusal>;

/// Why the server closed a socket. Unless it was refused, the game reconnects and reclaims its
/// seat.
///
/// The names of the variants appear in logs and metrics.
#[derive(Clone, Copy, Debug)]
pub enum CloseReason {
    Refused(Refusal),
    TooSlow,
    Silent,
    Stopping,
}

impl CloseReason {
    pub fn label(self) -> String {
        match self {
            Self::Refused(refusal) => format!("{refusal:?}"),
            _ => format!("{self:?}"),
        }
    }

    fn close_frame(self) -> CloseFrame {
        let (code, reason) = match self {
            Self::Refused(refusal @ Refusal::MessageTooLarge) => {
                (close_code::SIZE, refusal.to_string())
            }
            Self::Refused(refusal) => (close_code::POLICY, refusal.to_string()),
            Self::TooSlow => {
                (close_code::AGAIN, "This socket fell too far behind in reading.".into())
            }
            Self::Silent => (close_code::AGAIN, "This socket stopped answering pings.".into()),
            Self::Stopping => (close_code::AWAY, "The server is stopping.".into()),
        };
        CloseFrame { code, reason: reason.into() }
    }
}

impl From<Refusal> for CloseReason {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// Always accepts the upgrade, because a browser cannot read why an upgrade was refused. A refusal
/// is sent in the close frame instead, and also as JSON if the client speaks the room protocol.
pub fn serve(
    upgrade: WebSocketUpgrade,
    (state, client): (Arc<ServerState>, ClientIp),
    dialect: Dialect,
    admit: impl FnOnce(&ServerState) -> Admission<'_> + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    upgrade.on_upgrade(async move |mut socket| {
        // On shutdown, the server waits for every one of these receivers to be dropped.
        let mut is_stopping = state.is_stopping.subscribe();
        let session = async {
            let (mut handler, outbox_rx) = admit(&state)?;
            let result = tokio::select! {
                result = message_loop(&mut socket, outbox_rx, &mut *handler, dialect, &state.limits) => result,
                _ = is_stopping.wait_for(|&is_stopping| is_stopping) => Err(CloseReason::Stopping),
            };
            if let Err(CloseReason::Refused(_)) = result {
                handler.on_refused();
            }
            result
        };
        let close_reason = session.await.err();
        close_reason.iter().for_each(|&close_reason| state.record_close(client.0, close_reason));
        // The future is boxed so that it does not add to the memory of every open socket's task.
        Box::pin(timeout(CLOSE_TIMEOUT, close(socket, close_reason, dialect != Dialect::Matchbox))).await.ok();
    })
}

/// Sends and receives messages until the client leaves, or there is a reason to close the socket.
async fn message_loop(
    socket: &mut WebSocket,
    mut outbox_rx: mpsc::Receiver<Message>,
    handler: &mut dyn SocketHandler,
    dialect: Dialect,
    limits: &Limits,
) -> Result<(), CloseReason> {
    let (rate_limiter, idle_timeout) =
        (SocketRateLimiter::new(limits), Duration::from_secs(limits.max_idle_seconds.get().into()));
    // Only text messages reset the idle timer, because games send binary probes through the relay
    // even while they sit in a lobby.
    let (mut last_received_at, mut last_text_at) = (Instant::now(), Instant::now());
    let has_heartbeat = dialect == Dialect::Room { has_heartbeat: true };
    let mut heartbeats = interval(Duration::from_secs(HEARTBEAT_SECONDS.into()));
    let check_interval = PING_INTERVAL.min(idle_timeout);
    let mut checks = interval_at(last_received_at + check_interval, check_interval);
    loop {
        let outgoing = tokio::select! {
            message = outbox_rx.recv() => match message {
                Some(Message::Close(_)) => return Err(CloseReason::TooSlow),
                Some(message) => {
                    if let Message::Text(_) = message {
                        last_text_at = Instant::now();
                    }
                    message
                }
                None => return Ok(()),
            },
            _ = heartbeats.tick(), if has_heartbeat => json_message(&ServerMessage::Heartbeat),
            _ = checks.tick() => match () {
                () if last_received_at.elapsed() >= SILENCE_TIMEOUT => return Err(CloseReason::Silent),
                () if last_text_at.elapsed() >= idle_timeout => return Err(Refusal::Idle.into()),
                () => Message::Ping(Default::default()),
            },
            incoming = socket.recv() => {
                let message = match incoming {
                    Some(Ok(message)) => message,
                    Some(Err(error)) => return refusal_for_error(&error).map_or(Ok(()), |refusal| Err(refusal.into())),
                    None => return Ok(()),
                };
                last_received_at = Instant::now();
                if let Message::Text(_) = message {
                    last_text_at = last_received_at;
                }
                rate_limiter.check(message.clone().into_data().len())?;
                handler.on_message(message)?;
                continue;
            }
        };
        if timeout(SEND_TIMEOUT, socket.send(outgoing))
            .await
            .map_err(|_| CloseReason::TooSlow)?
            .is_err()
        {
            return Ok(());
        }
    }
}

/// An oversized or malformed message arrives as a read error, and so does a lost connection. Only
/// the first two are the client's fault, and get a refusal.
fn refusal_for_error(error: &axum::Error) -> Option<Refusal> {
    match error.source()?.downcast_ref()? {
        tungstenite::Error::Capacity(_) => Some(Refusal::MessageTooLarge),
        tungstenite::Error::Utf8(_) => Some(Refusal::BadMessage),
        _ => None,
    }
}

async fn close(
    mut socket: WebSocket,
    close_reason: Option<CloseReason>,
    uses_room_protocol: bool,
) -> Result<(), axum::Error> {
    if let Some(CloseReason::Refused(refusal)) = close_reason.filter(|_| uses_room_protocol) {
        socket.send(json_message(&ServerMessage::Refused(refusal))).await?;
    }
    socket.send(Message::Close(close_reason.map(CloseReason::close_frame))).await?;
    // Closing with unread data would reset the TCP connection, and the client could miss the reason
    // that was just sent. So this reads until the client closes.
    if let Some(CloseReason::Refused(Refusal::MessageTooLarge)) = close_reason {
        // The rest of an oversized message cannot be read, so this waits for the caller's timeout
        // instead, which gives the client time to read the reason.
        return std::future::pending().await;
    }
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
