//! HTTP: its connections and routes, the game's files, and `/metrics`.

mod connections;
mod metrics;
mod proxies;
mod site;
mod upgrades;

use std::sync::Arc;

use axum::{
    Router,
    http::{HeaderMap, Uri, header},
    middleware,
    routing::get,
};

pub use connections::Gate;
pub use metrics::Metrics;
pub use proxies::TrustedProxies;
pub use site::Site;

use crate::{log::LogLimiter, reachability::Addresses};

/// Adds every other route to those of the WebSockets.
pub fn routes(sockets: Router, site: Site, addresses: Arc<Addresses>, metrics: Metrics) -> Router {
    let warnings = Arc::new(LogLimiter::one_line_every(upgrades::WARNING_INTERVAL));
    let site = Arc::new(site);
    let serve_file = move |uri: Uri, request: HeaderMap| async move {
        let invitation = || site.invitation_page(&addresses.page_url(&request)?);
        let invitation = site::is_invitation(&uri).then(invitation).flatten();
        invitation.unwrap_or_else(|| site.respond(uri.path(), &request))
    };
    sockets
        // This applies only to the routes that are there already.
        .route_layer(middleware::from_fn_with_state(warnings, upgrades::require_upgrade))
        // A game on another origin asks, to tell a blocked WebSocket from a server that is down.
        .route("/health", get(([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], "ok\n")))
        .route("/metrics", get(metrics::respond).with_state(Arc::new(metrics)))
        .fallback(get(serve_file))
}
