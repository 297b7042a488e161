//! HTTP: its connections and routes, the game's files, and `/metrics`.

mod connections;
mod metrics;
mod proxies;
mod site;
mod upgrades;

use std::sync::Arc;

use axum::{
    Extension, Router,
    http::{HeaderMap, Uri, header},
    middleware,
    routing::get,
};
use clash_shared::requests::short_id;

pub use connections::Gate;
pub use metrics::Metrics;
pub use proxies::TrustedProxies;
pub use site::Site;

use crate::{ip_limits::ClientIp, log::LogLimiter, sockets::Sockets};

/// Adds every other route to those of the WebSockets.
pub fn routes(sockets: Arc<Sockets>, site: Site, metrics: Metrics) -> Router {
    let warnings = Arc::new(LogLimiter::one_line_every(upgrades::WARNING_INTERVAL));
    let (site, routes) = (Arc::new(site), sockets.clone().routes());
    let serve_file = move |Extension(client): Extension<ClientIp>, uri: Uri, request: HeaderMap| async move {
        let title = preview_title(&sockets, client, &uri).await;
        let page = title
            .and_then(|title| site.titled_page(&sockets.addresses.page_url(&request)?, &title));
        page.unwrap_or_else(|| site.respond(uri.path(), &request))
    };
    routes
        // This applies only to the routes that are there already.
        .route_layer(middleware::from_fn_with_state(warnings, upgrades::require_upgrade))
        // A game on another origin asks, to tell a blocked WebSocket from a server that is down.
        .route("/health", get(([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], "ok\n")))
        .route("/metrics", get(metrics::respond).with_state(Arc::new(metrics)))
        .fallback(get(serve_file))
}

/// What a chat is to call an invitation or a short link.
async fn preview_title(sockets: &Sockets, client: ClientIp, uri: &Uri) -> Option<String> {
    let link = uri.path_and_query().filter(|_| uri.path() == "/")?;
    if link.query()?.split('&').any(|pair| pair.starts_with("room=")) {
        return Some("Fight me in Clash Circuit".into());
    }
    let id = short_id(link.as_str())?;
    let _permit = sockets.ip_limiter.acquire_request(client.0).ok()?;
    Some(sockets.posts.short_link(id).await.ok()?.title)
}
