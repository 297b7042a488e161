//! The life of one WebSocket, from the upgrade to the close.

use std::{error::Error, sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    response::Response,
};
use clash_shared::room::{Refusal, ServerMessage};
use tokio::time::{Instant, sleep_until, timeout};

use crate::{
    ServerState,
    config::Limits,
    rooms::outbox::{OutboxReceiver, json_message},
    sockets::{rate_limit::SocketRateLimiter, timers::Timers},
    web::connections::ClientIp,
};

/// The largest legitimate message is a pack, of up to 15 KiB as base64.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Which messages a client understands.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Matchbox,
    Room,
}

/// Handles the messages of a socket that has been admitted.
pub trait SocketHandler: Send {
    fn on_message(&mut self, message: Message) -> Result<(), Refusal>;
    /// Called when the server closes the socket for breaking a rule. The client will not reconnect.
    fn on_refused(&mut self) {}
}

/// An admitted socket's handler, and its outbox of messages to send. The socket closes when the
/// outbox does.
pub type Admission<'a> = Result<(Box<dyn SocketHandler + 'a>, OutboxReceiver), Refusal>;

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
        Box::pin(timeout(CLOSE_TIMEOUT, close(socket, close_reason, dialect == Dialect::Room))).await.ok();
    })
}

/// Sends and receives messages until the client leaves, or there is a reason to close the socket.
async fn message_loop(
    socket: &mut WebSocket,
    mut outbox_rx: OutboxReceiver,
    handler: &mut dyn SocketHandler,
    dialect: Dialect,
    limits: &Limits,
) -> Result<(), CloseReason> {
    let rate_limiter = SocketRateLimiter::new(limits);
    let mut timers = Timers::new(dialect, limits, Instant::now());
    loop {
        let outgoing = tokio::select! {
            message = outbox_rx.recv() => match message {
                Some(message) => {
                    timers.note_sent(&message, Instant::now());
                    message
                }
                None => return outbox_rx.refusal().map_or(Ok(()), |refusal| Err(refusal.into())),
            },
            () = sleep_until(timers.next_due()) => timers.take_due(Instant::now())?,
            incoming = socket.recv() => {
                let message = match incoming {
                    Some(Ok(message)) => message,
                    Some(Err(error)) => return refusal_for_error(&error).map_or(Ok(()), |refusal| Err(refusal.into())),
                    None => return Ok(()),
                };
                timers.note_received(&message, Instant::now());
                rate_limiter.check(message.clone().into_data().len())?;
                handler.on_message(message)?;
                continue;
            }
        };
        let sent = timeout(SEND_TIMEOUT, socket.send(outgoing)).await;
        if sent.map_err(|_| CloseReason::TooSlow)?.is_err() {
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
