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
use tokio::{
    sync::mpsc,
    time::{Instant, interval_at, timeout},
};

use crate::{
    ServerState, config::Limits, connections::ClientIp, rate_limit::SocketRateLimiter,
    room::json_message,
};

/// A WebRTC offer, the largest honest message, is a few kilobytes.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// The server does the pinging, because a browser throttles a hidden tab's timers but still answers.
const PING_INTERVAL: Duration = Duration::from_secs(10);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// What a socket is for, once it has been let in.
pub trait SocketHandler: Send {
    fn on_message(&mut self, message: Message) -> Result<(), Refusal>;
    /// It broke a rule, and is not coming back.
    fn on_refused(&mut self) {}
}

/// The errand, and the queue of what to send. The socket closes when that ends, and a close frame
/// in it means that it overflowed.
pub type Admission<'a> = Result<(Box<dyn SocketHandler + 'a>, mpsc::Receiver<Message>), Refusal>;

/// Why the server ended a socket. After any but a refusal, the game reconnects and finds its seat.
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

/// Always upgrades: a browser cannot read why an upgrade was refused, so a refusal is a message.
/// Only a client that `plays` can read it as JSON.
pub fn serve(
    upgrade: WebSocketUpgrade,
    (state, client): (Arc<ServerState>, ClientIp),
    uses_room_protocol: bool,
    admit: impl FnOnce(&ServerState) -> Admission<'_> + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    upgrade.on_upgrade(async move |mut socket| {
        // The server waits for every one of these to be dropped before it exits.
        let mut is_stopping = state.is_stopping.subscribe();
        let session = async {
            let (mut handler, outbox_rx) = admit(&state)?;
            let result = tokio::select! {
                result = message_loop(&mut socket, outbox_rx, &mut *handler, &state.limits) => result,
                _ = is_stopping.wait_for(|&is_stopping| is_stopping) => Err(CloseReason::Stopping),
            };
            if let Err(CloseReason::Refused(_)) = result {
                handler.on_refused();
            }
            result
        };
        let close_reason = session.await.err();
        close_reason.iter().for_each(|&close_reason| state.record_close(client.0, close_reason));
        // Boxed, or every open socket would carry room for it.
        Box::pin(timeout(CLOSE_TIMEOUT, close(socket, close_reason, uses_room_protocol))).await.ok();
    })
}

/// Carries messages both ways until the client leaves, or has to be parted with.
async fn message_loop(
    socket: &mut WebSocket,
    mut outbox_rx: mpsc::Receiver<Message>,
    handler: &mut dyn SocketHandler,
    limits: &Limits,
) -> Result<(), CloseReason> {
    let (rate_limiter, idle_timeout) =
        (SocketRateLimiter::new(limits), Duration::from_secs(limits.max_idle_seconds.get().into()));
    // Games probe each other through the relay even in a lobby, so only text is a sign of life.
    let (mut last_received_at, mut last_text_at) = (Instant::now(), Instant::now());
    let check_interval = PING_INTERVAL.min(idle_timeout);
    let mut checks = interval_at(last_received_at + check_interval, check_interval);
    loop {
        let outgoing = tokio::select! {
            message = outbox_rx.recv() => match message {
                Some(Message::Close(_)) => return Err(CloseReason::TooSlow),
                Some(message) => message,
                None => return Ok(()),
            },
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
        if let Message::Text(_) = outgoing {
            last_text_at = Instant::now();
        }
        if timeout(SEND_TIMEOUT, socket.send(outgoing))
            .await
            .map_err(|_| CloseReason::TooSlow)?
            .is_err()
        {
            return Ok(());
        }
    }
}

/// An oversized message arrives as an error, and so does a lost connection.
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
    // Closing with data unread would reset the connection, and could lose the last words on their way.
    if let Some(CloseReason::Refused(Refusal::MessageTooLarge)) = close_reason {
        // The rest of that one cannot be read, so the client is given time instead.
        return std::future::pending().await;
    }
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
