//! The handlers of the two WebSocket routes: `/ws/{code}` for a room, and `/quick` for quick match.

use std::sync::{Arc, atomic::Ordering};

use axum::{
    Extension,
    extract::{
        Path, Query, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, close_code},
    },
    http::{HeaderMap, header},
    response::Response,
};
use clash_shared::room::{ClientMessage, Refusal, RoomCode, ServerMessage};
use matchbox_protocol::JsonPeerRequest;
use serde::Deserialize;

use crate::{
    ServerState,
    ip_limits::Permit,
    reachability::{addresses, udp::TurnUser},
    rooms::{
        registry::Membership,
        room::{LeaveReason, Member},
    },
    sockets::{
        join_query::JoinQuery,
        rate_limit::PackRateLimiter,
        socket::{self, Dialect, SocketHandler},
    },
    storage::Row,
    web::connections::ClientIp,
};

pub async fn join_room(
    State(state): State<Arc<ServerState>>,
    Extension(client): Extension<ClientIp>,
    Path(code): Path<String>,
    Query(query): Query<JoinQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let request_host = headers
        .get(header::HOST)
        .and_then(|host| addresses::parse_host_header(host.to_str().ok()?));
    // This comes first, so that a malformed attempt counts against the address too.
    let permit = state.ip_limiter.acquire_slot(client.0);
    let code = code.parse::<RoomCode>().or(Err(Refusal::BadCode));
    if query.is_plain_matchbox() {
        return socket::serve(upgrade, (state, client), Dialect::Matchbox, move |state| {
            state.matchbox_rooms.join(code?, permit?)
        });
    }
    let client_info = query.into_client_info(&state.game_version);
    let names = code.map(|code| (state.logins.room_key(&code), Row::of(&code)));
    let shared_state = state.clone();
    socket::serve(upgrade, (state, client), Dialect::Room, move |state| {
        let (mut client_info, (key, row)) = (client_info?, names?);
        client_info.turn_id = state.logins.turn_id(&client_info);
        let welcome = ServerMessage::Welcome {
            public_url: state.addresses.invitation_url(request_host.as_ref()),
            ice_urls: state.addresses.ice_urls(request_host.as_ref()),
            turn_login: state.logins.login_for(TurnUser { room: key, id: client_info.turn_id }),
        };
        let (mut member, outbox_rx) = Member::new(client_info);
        member.welcome = Some(Box::new(welcome));
        let membership = state.registry.join((key, row), member, permit)?;
        // The room's record is asked for at once, and does not wait its turn among the saves.
        if let Some(job) = membership.with_room(|room, _, now| room.begin_storage_job(now)) {
            let (state, open) = (shared_state, membership.open.clone());
            tokio::spawn(async move { state.storage.run_job(&state.registry, &open, job).await });
        }
        Ok((Box::new(RoomHandler { membership, state, packs: None }), outbox_rx))
    })
}

pub async fn join_quick_match(
    State(state): State<Arc<ServerState>>,
    Extension(client): Extension<ClientIp>,
    Query(query): Query<JoinQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::serve(upgrade, (state, client), Dialect::Room, move |state| {
        let client_info = query.into_client_info(&state.game_version)?;
        let handler = QuickMatchHandler { _permit: state.ip_limiter.acquire_slot(client.0)? };
        Ok((Box::new(handler), state.quick_match.enqueue(client_info.token)))
    })
}

struct RoomHandler<'a> {
    membership: Membership,
    state: &'a ServerState,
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
            Message::Text(text) => match serde_json::from_str(&text)
                .map_err(|_| Refusal::BadMessage)?
            {
                Incoming::Matchbox(request) => {
                    self.membership
                        .with_room(|room, socket, _| room.forward_signal(socket, request));
                }
                Incoming::Room(message) => {
                    if let ClientMessage::Pack(_) = message {
                        self.packs.get_or_insert_default().check()?;
                    }
                    self.membership
                        .with_room(|room, socket, now| room.handle_message(socket, message, now))?;
                }
            },
            Message::Binary(frame) => {
                self.state.metrics.relayed_bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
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

struct QuickMatchHandler {
    _permit: Permit,
}

impl SocketHandler for QuickMatchHandler {
    fn on_message(&mut self, _message: Message) -> Result<(), Refusal> {
        Ok(())
    }
}
