//! The server's HTTP routes.

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};

use crate::{ServerState, connections::ClientIp, handlers, machine, metrics, web};

pub fn routes(state: Arc<ServerState>) -> Router {
    Router::new()
        .route("/ws/{code}", get(handlers::join_room))
        .route("/quick", get(handlers::join_quick_match))
        .route("/health", get("ok\n"))
        .route("/metrics", get(report_metrics))
        .fallback(get(serve_file))
        .with_state(state)
}

async fn report_metrics(
    State(state): State<Arc<ServerState>>,
    Extension(client): Extension<ClientIp>,
) -> Response {
    if state.faces_internet && machine::is_public(client.0) {
        return StatusCode::NOT_FOUND.into_response();
    }
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&state)).into_response()
}

async fn serve_file(
    State(state): State<Arc<ServerState>>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let invitation = || state.site.invitation_page(&state.addresses.page_url(&headers)?);
    let invitation = web::is_invitation(&uri).then(invitation).flatten();
    invitation.unwrap_or_else(|| state.site.respond(uri.path(), &headers))
}
