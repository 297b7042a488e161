//! Explains a request for a WebSocket that arrives as plain HTTP. The usual cause is a reverse proxy
//! that was not told to pass upgrades on: the game loads through it, and nobody can enter a room.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        FromRequestParts, Request, State, WebSocketUpgrade,
        ws::rejection::WebSocketUpgradeRejection::{
            ConnectionNotUpgradable, InvalidConnectionHeader, InvalidUpgradeHeader,
        },
    },
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::log::LogLimiter;

/// Every player's game keeps trying, and one line says it all.
pub const WARNING_INTERVAL: Duration = Duration::from_secs(60);
const DROPPED: &str = "a proxy in front of this server drops WebSocket upgrades, so nobody can play \
    online through it; have it speak HTTP/1.1 to the server and pass on the Upgrade and Connection \
    headers, as deploy/nginx.conf does";
const NOT_ASKED_FOR: &str = "this address takes only WebSockets";

pub async fn require_upgrade(
    State(warnings): State<Arc<LogLimiter>>,
    request: Request,
    next: Next,
) -> Response {
    let (parts, body) = request.into_parts();
    // Extracting an upgrade uses it up, so this tries it on a copy.
    let Err(InvalidConnectionHeader(_) | InvalidUpgradeHeader(_) | ConnectionNotUpgradable(_)) =
        WebSocketUpgrade::from_request_parts(&mut parts.clone(), &()).await
    else {
        return next.run(Request::from_parts(parts, body)).await;
    };
    // Such a proxy lets the rest of the handshake through, which a person or a crawler never sends.
    let was_dropped = parts.headers.contains_key(header::SEC_WEBSOCKET_KEY);
    if was_dropped {
        warnings.run_if_allowed(|| tracing::warn!("{DROPPED}"));
    }
    let cause = if was_dropped { DROPPED } else { NOT_ASKED_FOR };
    (StatusCode::UPGRADE_REQUIRED, [(header::UPGRADE, "websocket")], format!("{cause}\n"))
        .into_response()
}
