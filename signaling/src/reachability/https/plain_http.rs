//! What port 80 serves: the authority's challenge, and a redirect to HTTPS for everything else.

use std::sync::Arc;

use axum::{
    Router,
    extract::{Path, State},
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use super::Https;
use crate::lock;

pub fn routes(https: Arc<Https>) -> Router {
    Router::new()
        .route("/.well-known/acme-challenge/{token}", get(answer_challenge))
        .fallback(redirect)
        .with_state(https)
}

async fn answer_challenge(
    State(https): State<Arc<Https>>,
    Path(token): Path<String>,
) -> Result<String, StatusCode> {
    let challenge = lock(&https.challenge).clone().filter(|(expected, _)| *expected == token);
    challenge.map(|(_, answer)| answer).ok_or(StatusCode::NOT_FOUND)
}

async fn redirect(State(https): State<Arc<Https>>, uri: Uri) -> Response {
    if lock(&https.served.0).is_none() {
        let reason = "This server has no certificate yet. If this lasts, its log says why.\n";
        return (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "30")], reason)
            .into_response();
    }
    let mut url = https.url.clone();
    url.set_path(uri.path());
    url.set_query(uri.query());
    Redirect::permanent(url.as_str()).into_response()
}
