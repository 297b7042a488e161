//! Clash Circuit's server: the game's files, its rooms, matchbox signaling and STUN, on one port.

mod addresses;
mod config;
mod metrics;
mod registry;
mod room;
mod socket;
mod stun;
mod web;

use std::{io, net::SocketAddr, sync::Arc};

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
use registry::Registry;
use web::Site;

/// How often to look for a port that is free for both TCP and UDP, when any port will do.
const PORT_ATTEMPTS: usize = 16;

/// What every request can reach.
struct Shared {
    addresses: Addresses,
    registry: Registry,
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
            registry: Registry::new(config.max_rooms, config.max_per_ip),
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
        let routes = Router::new()
            .route("/ws/{code}", get(socket::upgrade))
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
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], shared.metrics.render(&shared.registry))
}

async fn serve_file(
    State(shared): State<Arc<Shared>>,
    uri: Uri,
    headers: HeaderMap,
) -> impl IntoResponse {
    shared.site.respond(uri.path(), &headers)
}
