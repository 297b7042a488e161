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

use crate::{Shared, allowance::Allowance, config::Limits, connections::Client, room::as_text};

/// A WebRTC offer, the largest honest message, is a few kilobytes.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// The server does the pinging, because a browser throttles a hidden tab's timers but still answers.
const PING_EVERY: Duration = Duration::from_secs(10);
const SILENCE_LIMIT: Duration = Duration::from_secs(30);
const SEND_LIMIT: Duration = Duration::from_secs(10);
pub const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

/// What a socket is for, once it has been let in.
pub trait Errand: Send {
    fn hear(&mut self, message: Message) -> Result<(), Refusal>;
    /// It broke a rule, and is not coming back.
    fn refused(&mut self) {}
}

/// The errand, and the queue of what to send. The socket closes when that ends, and a close frame
/// in it means that it overflowed.
pub type Admission<'a> = Result<(Box<dyn Errand + 'a>, mpsc::Receiver<Message>), Refusal>;

/// Why the server ended a socket. After any but a refusal, the game reconnects and finds its seat.
#[derive(Clone, Copy, Debug)]
pub enum Parting {
    Refused(Refusal),
    TooSlow,
    Silent,
    Stopping,
}

impl Parting {
    pub fn name(self) -> String {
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

impl From<Refusal> for Parting {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// Always upgrades: a browser cannot read why an upgrade was refused, so a refusal is a message.
/// Only a client that `plays` can read it as JSON.
pub fn serve(
    upgrade: WebSocketUpgrade,
    (shared, client): (Arc<Shared>, Client),
    plays: bool,
    admit: impl FnOnce(&Shared) -> Admission<'_> + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    upgrade.on_upgrade(async move |mut socket| {
        // The server waits for every one of these to be dropped before it exits.
        let mut is_stopping = shared.is_stopping.subscribe();
        let attend = async {
            let (mut errand, queued) = admit(&shared)?;
            let ending = tokio::select! {
                ending = converse(&mut socket, queued, &mut *errand, &shared.limits) => ending,
                _ = is_stopping.wait_for(|&is_stopping| is_stopping) => Err(Parting::Stopping),
            };
            if let Err(Parting::Refused(_)) = ending {
                errand.refused();
            }
            ending
        };
        let parting = attend.await.err();
        parting.iter().for_each(|&parting| shared.note_parting(client.0, parting));
        // Boxed, or every open socket would carry room for it.
        Box::pin(timeout(FAREWELL_LIMIT, close(socket, parting, plays))).await.ok();
    })
}

/// Carries messages both ways until the client leaves, or has to be parted with.
async fn converse(
    socket: &mut WebSocket,
    mut queued: mpsc::Receiver<Message>,
    errand: &mut dyn Errand,
    limits: &Limits,
) -> Result<(), Parting> {
    let (allowance, idle_limit) =
        (Allowance::new(limits), Duration::from_secs(limits.max_idle_seconds.get().into()));
    // Games probe each other through the relay even in a lobby, so only text is a sign of life.
    let (mut last_heard, mut last_text) = (Instant::now(), Instant::now());
    let check_every = PING_EVERY.min(idle_limit);
    let mut checks = interval_at(last_heard + check_every, check_every);
    loop {
        let outgoing = tokio::select! {
            message = queued.recv() => match message {
                Some(Message::Close(_)) => return Err(Parting::TooSlow),
                Some(message) => message,
                None => return Ok(()),
            },
            _ = checks.tick() => match () {
                () if last_heard.elapsed() >= SILENCE_LIMIT => return Err(Parting::Silent),
                () if last_text.elapsed() >= idle_limit => return Err(Refusal::Idle.into()),
                () => Message::Ping(Default::default()),
            },
            incoming = socket.recv() => {
                let message = match incoming {
                    Some(Ok(message)) => message,
                    Some(Err(error)) => return clients_fault(&error).map_or(Ok(()), |refusal| Err(refusal.into())),
                    None => return Ok(()),
                };
                last_heard = Instant::now();
                if let Message::Text(_) = message {
                    last_text = last_heard;
                }
                allowance.spend(message.clone().into_data().len())?;
                errand.hear(message)?;
                continue;
            }
        };
        if let Message::Text(_) = outgoing {
            last_text = Instant::now();
        }
        if timeout(SEND_LIMIT, socket.send(outgoing)).await.map_err(|_| Parting::TooSlow)?.is_err()
        {
            return Ok(());
        }
    }
}

/// An oversized message arrives as an error, and so does a lost connection.
fn clients_fault(error: &axum::Error) -> Option<Refusal> {
    match error.source()?.downcast_ref()? {
        tungstenite::Error::Capacity(_) => Some(Refusal::MessageTooLarge),
        tungstenite::Error::Utf8(_) => Some(Refusal::BadMessage),
        _ => None,
    }
}

async fn close(
    mut socket: WebSocket,
    parting: Option<Parting>,
    plays: bool,
) -> Result<(), axum::Error> {
    if let Some(Parting::Refused(refusal)) = parting.filter(|_| plays) {
        socket.send(as_text(&ServerMessage::Refused(refusal))).await?;
    }
    socket.send(Message::Close(parting.map(Parting::close_frame))).await?;
    // Closing with data unread would reset the connection, and could lose the last words on their way.
    if let Some(Parting::Refused(Refusal::MessageTooLarge)) = parting {
        // The rest of that one cannot be read, so the client is given time instead.
        return std::future::pending().await;
    }
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
