//! The two WebSocket routes: a room, and the wait for a quick match.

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
    Shared, addresses,
    connections::Client,
    quota::Permit,
    registry::Ticket,
    room::{Departure, Greeting, Member},
    socket::{self, Errand},
    turn,
};

const MAX_QUERY_VALUE_BYTES: usize = 64;

/// The URL's query.
#[derive(Deserialize)]
pub struct Knock {
    protocol: Option<String>,
    version: Option<String>,
    token: Option<String>,
    page: Option<String>,
}

impl Knock {
    /// `None` for plain matchbox.
    fn greeting(self) -> Result<Option<Greeting>, Refusal> {
        let Self { protocol: Some(protocol), version, token, page } = self else { return Ok(None) };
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
        Ok(Some(Greeting { game_version: version.unwrap_or_default(), token, page }))
    }
}

pub async fn enter_room(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
    Query(knock): Query<Knock>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let reached =
        headers.get(header::HOST).and_then(|host| addresses::reached_host(host.to_str().ok()?));
    socket::serve(upgrade, (shared, client), knock.protocol.is_some(), move |shared| {
        let permit = shared.quota.take_place(client.0)?;
        let (greeting, code) = (knock.greeting()?, code.parse().map_err(|_| Refusal::BadCode)?);
        let welcome = greeting.is_some().then(|| ServerMessage::Welcome {
            public_url: shared.addresses.invitation_url(reached.as_ref()),
            ice_urls: shared.addresses.ice_urls(reached.as_ref()),
            turn_login: shared.turn_secret.as_deref().map(turn::login),
        });
        let (mut member, queued) = Member::new(greeting, Some(permit));
        welcome.iter().for_each(|welcome| member.tell(welcome));
        let ticket = shared.registry.join(code, member)?;
        Ok((Box::new(InRoom { ticket, shared }), queued))
    })
}

pub async fn await_quick_match(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(knock): Query<Knock>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::serve(upgrade, (shared, client), true, move |shared| {
        let greeting = knock.greeting()?.ok_or(Refusal::WrongVersion)?;
        let waiting = Waiting { _permit: shared.quota.take_place(client.0)? };
        Ok((Box::new(waiting), shared.quick_match.enter(greeting.game_version)))
    })
}

struct InRoom<'a> {
    ticket: Ticket<'a>,
    shared: &'a Shared,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Incoming {
    Matchbox(JsonPeerRequest),
    Room(ClientMessage),
}

impl Errand for InRoom<'_> {
    fn hear(&mut self, message: Message) -> Result<(), Refusal> {
        match message {
            Message::Text(text) => match serde_json::from_str(&text)
                .map_err(|_| Refusal::BadMessage)?
            {
                Incoming::Matchbox(request) => {
                    self.ticket.in_room(|room, socket, _| room.signal(socket, request));
                }
                Incoming::Room(message) => {
                    let started =
                        self.ticket.in_room(|room, socket, now| room.hear(socket, message, now));
                    if started == Some(true) {
                        self.shared.metrics.matches.fetch_add(1, Ordering::Relaxed);
                        self.shared.log.sparingly(|| tracing::info!("a match started"));
                    }
                }
            },
            Message::Binary(frame) => {
                self.shared.metrics.relayed_bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
                self.ticket.in_room(|room, socket, now| room.relay(socket, frame, now));
            }
            Message::Close(Some(CloseFrame { code: close_code::AWAY, .. })) => {
                self.ticket.departure = Departure::Unloaded;
            }
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
        }
        Ok(())
    }

    fn refused(&mut self) {
        self.ticket.departure = Departure::ForGood;
    }
}

struct Waiting {
    _permit: Permit,
}

impl Errand for Waiting {
    fn hear(&mut self, _message: Message) -> Result<(), Refusal> {
        Ok(())
    }
}
