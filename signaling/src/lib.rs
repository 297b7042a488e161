//! Clash Circuit's server: the game's files, its rooms, matchbox signaling and STUN, on one port.

mod addresses;
mod config;
mod doors;
mod metrics;
mod quick;
mod quota;
mod registry;
pub mod room;
mod socket;
mod stun;
mod web;

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Context;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Uri, header},
    response::IntoResponse,
    routing::get,
    serve::ListenerExt,
};
use tokio::net::{TcpListener, UdpSocket};

pub use addresses::Addresses;
pub use config::Config;
use metrics::Metrics;
use quick::QuickMatch;
use quota::Quota;
use registry::Registry;
use web::Site;

/// How often to look for a port that is free for both TCP and UDP, when any port will do.
const PORT_ATTEMPTS: usize = 16;
const SWEEP_EVERY: Duration = Duration::from_secs(1);

/// What every request can reach.
struct Shared {
    addresses: Addresses,
    quota: Quota,
    registry: Registry,
    quick_match: QuickMatch,
    metrics: Metrics,
    site: Site,
}

/// A server that holds its port, and has not begun to answer.
pub struct Server {
    listener: TcpListener,
    stun_socket: Option<UdpSocket>,
    shared: Arc<Shared>,
}

impl Server {
    pub async fn bind(config: Config) -> anyhow::Result<Self> {
        let site = match &config.web {
            Some(folder) => {
                Site::read(folder).with_context(|| format!("--web {}", folder.display()))?
            }
            None => Site::embedded(),
        };
        let mut bound = bind_port(&config).await;
        for _ in 1..PORT_ATTEMPTS {
            if bound.is_err() && config.listen.port() == 0 {
                bound = bind_port(&config).await;
            }
        }
        let (listener, stun_socket) = bound?;
        let shared = Shared {
            addresses: Addresses {
                listen: listener.local_addr()?,
                public_url: config.public_url,
                stun: stun_socket.is_some(),
            },
            quota: Quota::new(config.max_per_ip),
            registry: Registry::new(config.max_rooms, config.max_spectators),
            quick_match: QuickMatch::default(),
            metrics: Metrics::default(),
            site,
        };
        Ok(Self { listener, stun_socket, shared: Arc::new(shared) })
    }

    pub fn addresses(&self) -> &Addresses {
        &self.shared.addresses
    }

    /// Answers until the future is dropped.
    pub async fn run(self) -> io::Result<()> {
        if let Some(socket) = self.stun_socket {
            tokio::spawn(stun::answer_forever(socket));
        }
        tokio::spawn(sweep_forever(self.shared.clone()));
        let routes = Router::new()
            .route("/ws/{code}", get(doors::enter_room))
            .route("/quick", get(doors::await_quick_match))
            .route("/health", get("ok\n"))
            .route("/metrics", get(report_metrics))
            .fallback(get(serve_file))
            .with_state(self.shared);
        // Messages are small and urgent: none should wait to share a segment with the next.
        let listener = self.listener.tap_io(|stream| {
            stream.set_nodelay(true).ok();
        });
        axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()).await
    }
}

/// A panic in one room must not take the others down with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn sweep_forever(shared: Arc<Shared>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        shared.registry.sweep();
    }
}

async fn bind_port(config: &Config) -> anyhow::Result<(TcpListener, Option<UdpSocket>)> {
    let listener = TcpListener::bind(config.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", config.listen))?;
    if config.no_stun {
        return Ok((listener, None));
    }
    let address = listener.local_addr()?;
    let stun_socket = UdpSocket::bind(address).await;
    let stun_socket =
        stun_socket.with_context(|| format!("cannot answer STUN on UDP {address}"))?;
    Ok((listener, Some(stun_socket)))
}

async fn report_metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&shared))
}

async fn serve_file(
    State(shared): State<Arc<Shared>>,
    uri: Uri,
    headers: HeaderMap,
) -> impl IntoResponse {
    shared.site.respond(uri.path(), &headers)
}
