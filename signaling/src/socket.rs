//! The life of one WebSocket, from the upgrade to the close.

use std::{
    error::Error,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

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

use crate::{Shared, room::as_text};

/// A WebRTC offer, the largest honest message, is a few kilobytes.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// The server does the pinging, because a browser throttles a hidden tab's timers but still answers.
const PING_EVERY: Duration = Duration::from_secs(10);
const SILENCE_LIMIT: Duration = Duration::from_secs(30);
const SEND_LIMIT: Duration = Duration::from_secs(10);
const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

/// What a socket is for, once it has been let in.
pub trait Errand: Send {
    fn hear(&mut self, message: Message) -> Result<(), Refusal>;
    /// It broke a rule, and is not coming back.
    fn refused(&mut self) {}
}

/// The errand, and the queue of what to send. The socket closes when that ends.
pub type Admission<'a> = Result<(Box<dyn Errand + 'a>, mpsc::Receiver<Message>), Refusal>;

/// Always upgrades: a browser cannot read why an upgrade was refused, so a refusal is a message.
/// Only a client that `plays` can read it as JSON.
pub fn serve(
    upgrade: WebSocketUpgrade,
    shared: Arc<Shared>,
    plays: bool,
    admit: impl FnOnce(&Shared) -> Admission<'_> + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    upgrade.on_upgrade(async move |mut socket| {
        let attend = async {
            let (mut errand, queued) = admit(&shared)?;
            converse(&mut socket, queued, &mut *errand).await.inspect_err(|_| errand.refused())
        };
        let refusal = attend.await.err();
        shared.metrics.refusals.fetch_add(refusal.is_some().into(), Ordering::Relaxed);
        timeout(FAREWELL_LIMIT, close(socket, refusal, plays)).await.ok();
    })
}

/// Carries messages both ways until the client leaves, goes silent, falls behind or misbehaves.
async fn converse(
    socket: &mut WebSocket,
    mut queued: mpsc::Receiver<Message>,
    errand: &mut dyn Errand,
) -> Result<(), Refusal> {
    let mut last_heard = Instant::now();
    let mut pings = interval_at(last_heard + PING_EVERY, PING_EVERY);
    loop {
        let outgoing = tokio::select! {
            message = queued.recv() => message,
            _ = pings.tick() => (last_heard.elapsed() < SILENCE_LIMIT).then(|| Message::Ping(Default::default())),
            incoming = socket.recv() => {
                match incoming {
                    Some(Ok(message)) => errand.hear(message)?,
                    Some(Err(error)) if is_the_clients_fault(&error) => return Err(Refusal::BadMessage),
                    _ => return Ok(()),
                }
                last_heard = Instant::now();
                continue;
            }
        };
        let Some(message) = outgoing else { return Ok(()) };
        if !matches!(timeout(SEND_LIMIT, socket.send(message)).await, Ok(Ok(()))) {
            return Ok(());
        }
    }
}

/// An oversized message arrives as an error, and so does a lost connection.
fn is_the_clients_fault(error: &axum::Error) -> bool {
    use tungstenite::Error::{Capacity, Utf8};
    matches!(error.source().and_then(|source| source.downcast_ref()), Some(Capacity(_) | Utf8(_)))
}

async fn close(
    mut socket: WebSocket,
    refusal: Option<Refusal>,
    plays: bool,
) -> Result<(), axum::Error> {
    if let Some(refusal) = refusal.filter(|_| plays) {
        socket.send(as_text(&ServerMessage::Refused(refusal))).await?;
    }
    let frame = refusal
        .map(|refusal| CloseFrame { code: close_code::POLICY, reason: refusal.to_string().into() });
    socket.send(Message::Close(frame)).await?;
    // Closing with data unread would reset the connection, and could lose the last words on their way.
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
