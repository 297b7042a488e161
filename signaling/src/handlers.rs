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
use clash_shared::room::{ClientMessage, PROTOCOL_VERSION, Refusal, ServerMessage};
use matchbox_protocol::JsonPeerRequest;
use serde::Deserialize;

use crate::{
    ServerState, addresses,
    connections::ClientIp,
    ip_limits::Permit,
    registry::Membership,
    room::{ClientInfo, LeaveReason, Member},
    socket::{self, Dialect, SocketHandler},
    turn,
};

const MAX_QUERY_VALUE_BYTES: usize = 64;

/// The query string of both routes. The names of the fields are part of the protocol.
#[derive(Deserialize)]
pub struct JoinQuery {
    protocol: Option<String>,
    version: Option<String>,
    token: Option<String>,
    page: Option<String>,
    heartbeat: Option<String>,
}

impl JoinQuery {
    fn has_heartbeat(&self) -> bool {
        self.heartbeat.as_deref() == Some("1")
    }

    fn dialect(&self) -> Dialect {
        match self.protocol {
            None => Dialect::Matchbox,
            Some(_) => Dialect::Room { has_heartbeat: self.has_heartbeat() },
        }
    }

    /// Returns `None` for a plain matchbox client, which names no protocol.
    fn into_client_info(self) -> Result<Option<ClientInfo>, Refusal> {
        let Self { protocol: Some(protocol), version, token, page, .. } = self else {
            return Ok(None);
        };
        if protocol.parse() != Ok(PROTOCOL_VERSION) {
            return Err(Refusal::WrongVersion);
        }
        if [&version, &token, &page]
            .into_iter()
            .flatten()
            .any(|value| value.len() > MAX_QUERY_VALUE_BYTES)
        {
            return Err(Refusal::BadMessage);
        }
        let token = token.filter(|token| !token.is_empty());
        Ok(Some(ClientInfo { game_version: version.unwrap_or_default(), token, page_id: page }))
    }
}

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
    socket::serve(upgrade, (state, client), query.dialect(), move |state| {
        let permit = state.ip_limiter.acquire_slot(client.0)?;
        let (client_info, code) =
            (query.into_client_info()?, code.parse().map_err(|_| Refusal::BadCode)?);
        let welcome = client_info.is_some().then(|| ServerMessage::Welcome {
            public_url: state.addresses.invitation_url(request_host.as_ref()),
            ice_urls: state.addresses.ice_urls(request_host.as_ref()),
            turn_login: state.turn_secret.as_deref().map(turn::new_login),
        });
        let (mut member, outbox_rx) = Member::new(client_info, Some(permit));
        welcome.iter().for_each(|welcome| member.send_room_message(welcome));
        let membership = state.registry.join(code, member)?;
        Ok((Box::new(RoomHandler { membership, state }), outbox_rx))
    })
}

pub async fn join_quick_match(
    State(state): State<Arc<ServerState>>,
    Extension(client): Extension<ClientIp>,
    Query(query): Query<JoinQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let dialect = Dialect::Room { has_heartbeat: query.has_heartbeat() };
    socket::serve(upgrade, (state, client), dialect, move |state| {
        let client_info = query.into_client_info()?.ok_or(Refusal::WrongVersion)?;
        let handler = QuickMatchHandler { _permit: state.ip_limiter.acquire_slot(client.0)? };
        Ok((Box::new(handler), state.quick_match.enqueue(client_info.game_version)))
    })
}

struct RoomHandler<'a> {
    membership: Membership<'a>,
    state: &'a ServerState,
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
                    let started = self
                        .membership
                        .with_room(|room, socket, now| room.handle_message(socket, message, now));
                    if started == Some(true) {
                        self.state.metrics.matches.fetch_add(1, Ordering::Relaxed);
                        self.state.log_limiter.run_if_allowed(|| tracing::info!("a match started"));
                    }
                }
            },
            Message::Binary(frame) => {
                self.state.metrics.relayed_bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
                self.membership.with_room(|room, socket, now| room.relay(socket, frame, now));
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
