//! The life of one WebSocket, from the upgrade to the close.

use std::{error::Error, sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use clash_shared::room::{Refusal, ServerMessage};
use tokio::time::{Instant, sleep_until, timeout};

use super::{CloseReason, Sockets, rate_limit::SocketRateLimiter, timers::Timers};
use crate::{
    config::Limits,
    ip_limits::ClientIp,
    rooms::outbox::{OutboxReceiver, json_message},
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

/// Always accepts the upgrade, because a browser cannot read why an upgrade was refused. A refusal
/// is sent in the close frame instead, and also as JSON if the client speaks the room protocol.
pub fn serve(
    sockets: Arc<Sockets>,
    upgrade: WebSocketUpgrade,
    client: ClientIp,
    dialect: Dialect,
    admit: impl FnOnce(&Sockets) -> Admission<'_> + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    upgrade.on_upgrade(async move |mut socket| {
        // On shutdown, the server waits for every one of these receivers to be dropped.
        let mut is_stopping = sockets.is_stopping.subscribe();
        let session = async {
            let (mut handler, outbox_rx) = admit(&sockets)?;
            let result = tokio::select! {
                result = message_loop(&mut socket, outbox_rx, &mut *handler, dialect, &sockets.limits) => result,
                _ = is_stopping.wait_for(|&is_stopping| is_stopping) => Err(CloseReason::Stopping),
            };
            if let Err(CloseReason::Refused(_)) = result {
                handler.on_refused();
            }
            result
        };
        let close_reason = session.await.err();
        if let Some(close_reason) = close_reason {
            sockets.closes.record(client.0, close_reason);
        }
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
