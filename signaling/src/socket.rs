//! The life of one WebSocket, from the upgrade to the close.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use axum::{
    extract::{
        ConnectInfo, Path, Query, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    http::{HeaderMap, header},
    response::Response,
};
use clash_shared::room::{ClientMessage, PROTOCOL_VERSION, Refusal, ServerMessage};
use matchbox_protocol::JsonPeerRequest;
use serde::Deserialize;
use tokio::{
    sync::mpsc,
    time::{Instant, interval_at, timeout},
};

use crate::{
    Shared, addresses,
    registry::Ticket,
    room::{Member, as_text},
};

/// A WebRTC offer, the largest honest message, is a few kilobytes.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// A client that falls this many messages behind is dropped.
const OUTBOX_MESSAGES: usize = 128;
/// The server does the pinging, because a browser throttles a hidden tab's timers but still answers.
const PING_EVERY: Duration = Duration::from_secs(10);
const SILENCE_LIMIT: Duration = Duration::from_secs(30);
const SEND_LIMIT: Duration = Duration::from_secs(10);
const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(untagged)]
enum Incoming {
    Matchbox(JsonPeerRequest),
    Room(ClientMessage),
}

/// Always upgrades: a browser cannot read why an upgrade was refused, so a refusal is a message.
pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(address): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    let reached =
        headers.get(header::HOST).and_then(|host| addresses::reached_host(host.to_str().ok()?));
    let protocol = query.get("protocol").map(|version| version.parse::<u32>());

    upgrade.on_upgrade(async move |mut socket| {
        let plays = protocol.is_some();
        let public_url = shared.addresses.invitation_url(reached.as_ref().filter(|_| plays));
        let ice_urls = shared.addresses.ice_urls(reached.as_ref());
        let attend = async {
            if protocol.is_some_and(|version| version != Ok(PROTOCOL_VERSION)) {
                return Err(Refusal::WrongVersion);
            }
            let code = code.parse().map_err(|_| Refusal::BadCode)?;
            let (outbox, queued) = mpsc::channel(OUTBOX_MESSAGES);
            let welcome = |seat| ServerMessage::Welcome { seat, public_url, ice_urls };
            let ticket =
                shared.registry.join(code, address.ip(), Member::new(outbox, plays), welcome)?;
            converse(&mut socket, queued, &ticket, &shared).await
        };
        if let Err(refusal) = attend.await {
            shared.metrics.refusals.fetch_add(1, Ordering::Relaxed);
            timeout(FAREWELL_LIMIT, refuse(socket, refusal, plays)).await.ok();
        }
    })
}

/// Carries messages both ways until the client leaves, goes silent, falls behind or misbehaves.
async fn converse(
    socket: &mut WebSocket,
    mut queued: mpsc::Receiver<Message>,
    ticket: &Ticket<'_>,
    shared: &Shared,
) -> Result<(), Refusal> {
    let mut last_heard = Instant::now();
    let mut pings = interval_at(last_heard + PING_EVERY, PING_EVERY);
    loop {
        let outgoing = tokio::select! {
            message = queued.recv() => message,
            _ = pings.tick() => (last_heard.elapsed() < SILENCE_LIMIT).then(|| Message::Ping(Default::default())),
            incoming = socket.recv() => {
                let Some(incoming) = incoming else { return Ok(()) };
                // An oversized message arrives as an error. So does a lost connection, for which
                // the refusal simply goes unheard.
                hear(incoming.map_err(|_| Refusal::BadMessage)?, ticket, shared)?;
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

fn hear(message: Message, ticket: &Ticket<'_>, shared: &Shared) -> Result<(), Refusal> {
    let text = match message {
        Message::Text(text) => text,
        Message::Binary(_) => return Err(Refusal::BadMessage),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(()),
    };
    match serde_json::from_str(&text).map_err(|_| Refusal::BadMessage)? {
        Incoming::Matchbox(request) => ticket.in_room(|room, seat| room.signal(seat, request)),
        Incoming::Room(message) => {
            let started = ticket.in_room(|room, seat| room.hear(seat, message));
            shared.metrics.matches.fetch_add(started.into(), Ordering::Relaxed);
        }
    }
    Ok(())
}

async fn refuse(mut socket: WebSocket, refusal: Refusal, plays: bool) -> Result<(), axum::Error> {
    if plays {
        socket.send(as_text(&ServerMessage::Refused(refusal))).await?;
    }
    let reason = refusal.to_string().into();
    socket.send(Message::Close(Some(CloseFrame { code: close_code::POLICY, reason }))).await?;
    // Closing with data unread would reset the connection, and could lose the reason on its way.
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
