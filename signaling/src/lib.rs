//! Clash Circuit's server: the game's files, its rooms, matchbox signaling and STUN, on one port.

mod addresses;
mod config;
mod connections;
mod handlers;
mod ip_limits;
mod log;
mod metrics;
mod proxies;
mod quick_match;
mod rate_limit;
mod registry;
pub mod room;
mod socket;
mod stun;
mod turn;
mod web;

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::Ordering},
    time::Duration,
};

use anyhow::Context;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{
    net::{TcpListener, UdpSocket},
    sync::watch,
    time::{sleep, timeout},
};

pub use addresses::Addresses;
pub use config::Config;
use config::Limits;
use ip_limits::IpLimiter;
use log::LogLimiter;
pub use log::start_logging;
use metrics::Metrics;
use proxies::TrustedProxies;
use quick_match::QuickMatch;
use registry::Registry;
use socket::CloseReason;
use web::Site;

/// With port 0, how many times to try for a port that is free for both TCP and UDP.
const PORT_ATTEMPTS: usize = 16;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// The state that all connections share.
struct ServerState {
    addresses: Addresses,
    limits: Limits,
    proxies: TrustedProxies,
    turn_secret: Option<String>,
    ip_limiter: IpLimiter,
    registry: Registry,
    quick_match: QuickMatch,
    metrics: Metrics,
    log_limiter: LogLimiter,
    site: Site,
    is_stopping: watch::Sender<bool>,
}

impl ServerState {
    fn record_close(&self, client: IpAddr, close_reason: CloseReason) {
        let (reason, is_refusal) =
            (close_reason.label(), matches!(close_reason, CloseReason::Refused(_)));
        if !matches!(close_reason, CloseReason::Stopping) {
            self.log_limiter.run_if_allowed(|| tracing::info!(%client, reason, "closed a socket"));
        }
        self.metrics.refusals.fetch_add(is_refusal.into(), Ordering::Relaxed);
        *lock(&self.metrics.closed_by_reason).entry(reason).or_default() += 1;
    }
}

/// A server that has bound its port, but does not serve until [`Self::run`].
pub struct Server {
    listener: TcpListener,
    stun_socket: Option<UdpSocket>,
    state: Arc<ServerState>,
}

impl Server {
    pub async fn bind(config: Config) -> anyhow::Result<Self> {
        let mut site = match &config.web {
            Some(folder) => {
                Site::read(folder).with_context(|| format!("--web {}", folder.display()))?
            }
            None => Site::embedded(),
        };
        site.override_links(&config.link)?;
        let mut bound = bind_port(&config).await;
        for _ in 1..PORT_ATTEMPTS {
            if bound.is_err() && config.listen.port() == 0 {
                bound = bind_port(&config).await;
            }
        }
        let (listener, stun_socket) = bound?;
        let Config { limits, ice, .. } = config;
        let state = ServerState {
            addresses: Addresses {
                listen: listener.local_addr()?,
                public_url: config.public_url,
                stun: stun_socket.as_ref().map(UdpSocket::local_addr).transpose()?,
                other_ice_urls: [ice.stun, ice.turn].concat(),
            },
            limits,
            proxies: TrustedProxies(config.trusted_proxy),
            turn_secret: ice.turn_secret,
            ip_limiter: IpLimiter::new(&limits),
            registry: Registry::new(limits.max_rooms, limits.max_spectators),
            quick_match: QuickMatch::default(),
            metrics: Metrics::default(),
            log_limiter: LogLimiter::new(),
            site,
            is_stopping: watch::Sender::new(false),
        };
        Ok(Self { listener, stun_socket, state: Arc::new(state) })
    }

    pub fn addresses(&self) -> &Addresses {
        &self.state.addresses
    }

    /// Serves until `stop` completes, then releases the port and tells every socket why it is
    /// closing.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, stun_socket, state } = self;
        if let Some(socket) = stun_socket {
            tokio::spawn(stun::serve_forever(socket));
        }
        tokio::spawn(sweep_forever(state.clone()));
        let routes = Router::new()
            .route("/ws/{code}", get(handlers::join_room))
            .route("/quick", get(handlers::join_quick_match))
            .route("/health", get("ok\n"))
            .route("/metrics", get(report_metrics))
            .fallback(get(serve_file))
            .with_state(state.clone());
        tokio::select! {
            () = connections::accept_forever(listener, routes, state.clone()) => {}
            () = stop => {}
        }
        let (rooms, sockets) = state.registry.room_and_socket_counts();
        tracing::info!(rooms, sockets, "stopping");
        state.is_stopping.send_replace(true);
        timeout(socket::CLOSE_TIMEOUT, state.is_stopping.closed()).await.ok();
    }
}

/// Ignores poisoning, so that a panic in one room does not break all the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn sweep_forever(state: Arc<ServerState>) {
    loop {
        sleep(SWEEP_INTERVAL).await;
        state.registry.sweep();
        state.ip_limiter.sweep();
    }
}

async fn bind_port(config: &Config) -> anyhow::Result<(TcpListener, Option<UdpSocket>)> {
    let listener = TcpListener::bind(config.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", config.listen))?;
    if config.ice.no_stun {
        return Ok((listener, None));
    }
    let address = config.ice.stun_listen.unwrap_or(listener.local_addr()?);
    let stun_socket = UdpSocket::bind(address).await;
    let stun_socket =
        stun_socket.with_context(|| format!("cannot answer STUN on UDP {address}"))?;
    Ok((listener, Some(stun_socket)))
}

async fn report_metrics(State(state): State<Arc<ServerState>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&state))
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
