//! The handlers of the WebSockets that stay open: a room's, a stream's and quick match's.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use axum::{
    Extension,
    extract::{
        Path, Query, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, close_code},
    },
    http::HeaderMap,
    response::Response,
};
use clash_shared::room::{ClientMessage, Refusal, RoomCode, ServerMessage};
use matchbox_protocol::JsonPeerRequest;
use serde::Deserialize;

use super::{
    Sockets,
    join_query::JoinQuery,
    rate_limit::PackRateLimiter,
    socket::{self, Dialect, SocketHandler},
};
use crate::{
    ip_limits::{ClientIp, Permit},
    reachability::{addresses, udp::TurnUser},
    rooms::{
        Row,
        registry::Membership,
        room::{LeaveReason, Member},
    },
};

pub async fn join_room(
    State(sockets): State<Arc<Sockets>>,
    Extension(client): Extension<ClientIp>,
    Path(code): Path<String>,
    Query(query): Query<JoinQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let request_host = addresses::host_of(&headers);
    // This comes first, so that a malformed attempt counts against the address too.
    let permit = sockets.ip_limiter.acquire_slot(client.0);
    let code = code.parse::<RoomCode>().or(Err(Refusal::BadCode));
    if query.is_plain_matchbox() {
        return socket::serve(sockets, upgrade, client, Dialect::Matchbox, move |sockets| {
            sockets.matchbox_rooms.join(code?, permit?)
        });
    }
    let client_info = query.into_client_info(&sockets.game_version);
    let names = code.map(|code| (sockets.logins.room_key(&code), Row::of(&code)));
    socket::serve(sockets, upgrade, client, Dialect::Room, move |sockets| {
        let (mut client_info, (key, row)) = (client_info?, names?);
        client_info.turn_id = sockets.logins.turn_id(&client_info);
        let welcome = ServerMessage::Welcome {
            public_url: sockets.addresses.invitation_url(request_host.as_ref()),
            ice_urls: sockets.addresses.ice_urls(request_host.as_ref()),
            turn_login: sockets.logins.login_for(TurnUser { room: key, id: client_info.turn_id }),
        };
        let (mut member, outbox_rx) = Member::new(client_info);
        member.welcome = Some(Box::new(welcome));
        let membership = sockets.registry.join((key, row), member, permit)?;
        // The room's record is asked for at once, and does not wait its turn among the saves.
        if let Some(job) = membership.with_room(|room, _, now| room.begin_storage_job(now)) {
            let (storage, open) = (sockets.storage.clone(), membership.open.clone());
            tokio::spawn(async move { storage.run_job(&open, job).await });
        }
        let relayed_bytes = &sockets.relayed_bytes;
        Ok((Box::new(RoomHandler { membership, relayed_bytes, packs: None }), outbox_rx))
    })
}

/// While the room is not in use here, the socket is closed with no refusal. Each attempt has another number, which a
/// proxy may send to another server.
pub async fn join_stream(
    State(sockets): State<Arc<Sockets>>,
    Extension(client): Extension<ClientIp>,
    Path((secret, _attempt)): Path<(String, u32)>,
    Query(query): Query<JoinQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::serve(sockets, upgrade, client, Dialect::Room, move |sockets| {
        let permit = sockets.ip_limiter.acquire_request(client.0)?;
        let (member, outbox_rx) = Member::new(query.into_client_info(&sockets.game_version)?);
        let relayed_bytes = &sockets.relayed_bytes;
        let handler: Box<dyn SocketHandler> = match sockets
            .registry
            .join_stream(&secret, member, permit)?
        {
            Some(membership) => Box::new(RoomHandler { membership, relayed_bytes, packs: None }),
            None => Box::new(Deaf { _permit: None }),
        };
        Ok((handler, outbox_rx))
    })
}

pub async fn join_quick_match(
    State(sockets): State<Arc<Sockets>>,
    Extension(client): Extension<ClientIp>,
    Query(query): Query<JoinQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::serve(sockets, upgrade, client, Dialect::Room, move |sockets| {
        let client_info = query.into_client_info(&sockets.game_version)?;
        if client_info.is_bot {
            return Err(Refusal::NoBots);
        }
        let handler = Deaf { _permit: Some(sockets.ip_limiter.acquire_slot(client.0)?) };
        Ok((Box::new(handler), sockets.quick_match.enqueue(client_info.token)))
    })
}

struct RoomHandler<'a> {
    membership: Membership,
    relayed_bytes: &'a AtomicU64,
    /// This is made at the first pack, because most sockets never send one.
    packs: Option<Box<PackRateLimiter>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Incoming {
    Matchbox(JsonPeerRequest),
    Room(ClientMessage),
}

impl SocketHandler for RoomHandler<'_> {
    fn on_message(&mut self, message: Message) -> Result<(), Refusal> {
        match message {
            Message::Text(text) => {
                let incoming = serde_json::from_str(&text).or(Err(Refusal::BadMessage))?;
                if let Incoming::Room(ClientMessage::Pack(_)) = incoming {
                    self.packs.get_or_insert_default().check()?;
                }
                self.membership.with_room(|room, socket, now| match incoming {
                    Incoming::Matchbox(request) => {
                        room.forward_signal(socket, request);
                        Ok(())
                    }
                    Incoming::Room(message) => room.handle_message(socket, message, now),
                })?;
            }
            Message::Binary(frame) => {
                self.relayed_bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
                self.membership.relay(&frame);
            }
            Message::Close(Some(CloseFrame { code: close_code::AWAY, .. })) => {
                self.membership.leave_reason = LeaveReason::PageUnloaded;
            }
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
        }
        Ok(())
    }

    fn on_refused(&mut self) {
        self.membership.leave_reason = LeaveReason::Permanent;
    }
}

/// For a socket that has nothing to say.
struct Deaf {
    _permit: Option<Permit>,
}

impl SocketHandler for Deaf {
    fn on_message(&mut self, _message: Message) -> Result<(), Refusal> {
        Ok(())
    }
}
