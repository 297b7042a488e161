//! The server's HTTP routes.

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};

use crate::{
    ServerState,
    log::LogLimiter,
    sockets::handlers,
    web::{connections::ClientIp, metrics, metrics_access, site, upgrades},
};

pub fn routes(state: Arc<ServerState>) -> Router {
    let warnings = Arc::new(LogLimiter::one_line_every(upgrades::WARNING_INTERVAL));
    Router::new()
        .route("/ws/{code}", get(handlers::join_room))
        .route("/quick", get(handlers::join_quick_match))
        // This applies only to the routes above it.
        .route_layer(middleware::from_fn_with_state(warnings, upgrades::require_upgrade))
        // A game on another origin asks, to tell a blocked WebSocket from a server that is down.
        .route("/health", get(([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], "ok\n")))
        .route("/metrics", get(report_metrics))
        .fallback(get(serve_file))
        .with_state(state)
}

async fn report_metrics(
    State(state): State<Arc<ServerState>>,
    Extension(ClientIp(client)): Extension<ClientIp>,
    headers: HeaderMap,
) -> Response {
    if state.metrics_token.is_none() && !metrics_access::is_from_this_machine(client, &headers) {
        let reason =
            "metrics are for the server's own machine, unless it has a CLASH_METRICS_TOKEN\n";
        return (StatusCode::NOT_FOUND, reason).into_response();
    }
    if state.metrics_token.is_some_and(|token| !token.is_carried_by(&headers)) {
        let reason = "send the server's CLASH_METRICS_TOKEN, as Authorization: Bearer TOKEN\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], reason)
            .into_response();
    }
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&state)).into_response()
}

async fn serve_file(
    State(state): State<Arc<ServerState>>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let invitation = || state.site.invitation_page(&state.addresses.page_url(&headers)?);
    let invitation = site::is_invitation(&uri).then(invitation).flatten();
    invitation.unwrap_or_else(|| state.site.respond(uri.path(), &headers))
}
