//! Accepts TCP connections, and serves HTTP on each for a limited time.

use std::{io::Write, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, extract::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tower_service::Service;

use super::TrustedProxies;
use crate::{
    ip_limits::{ClientIp, IpLimiter},
    log::LogLimiter,
    sockets::{CloseReason, Closes},
};

/// How long a request's headers may take to arrive. This also limits how long an idle connection is
/// kept open for another request.
const HEADER_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_HEADER_BYTES: usize = 32 << 10;
/// How long a connection may last without becoming a WebSocket. It is enough to download the game
/// at 40 kbit/s.
const HTTP_CONNECTION_TIMEOUT: Duration = Duration::from_secs(600);
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

/// Decides which connections are served, and whose they are.
pub struct Gate {
    pub proxies: TrustedProxies,
    pub ip_limiter: Arc<IpLimiter>,
    pub closes: Arc<Closes>,
    pub log_limiter: Arc<LogLimiter>,
}

impl Gate {
    pub async fn accept_forever(
        self: Arc<Self>,
        listener: TcpListener,
        tls: Option<TlsAcceptor>,
        routes: Router,
    ) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    tokio::spawn(self.clone().serve(stream, peer, tls.clone(), routes.clone()));
                }
                // The usual cause is the limit on open files. Existing sockets keep working during the wait.
                Err(error) => {
                    self.log_limiter
                        .run_if_allowed(|| tracing::warn!(%error, "cannot accept a connection"));
                    sleep(ACCEPT_RETRY_DELAY).await;
                }
            }
        }
    }

    async fn serve(
        self: Arc<Self>,
        stream: TcpStream,
        peer: SocketAddr,
        tls: Option<TlsAcceptor>,
        routes: Router,
    ) {
        // A trusted proxy is exempt, because it carries everyone's connections and has its own limits.
        let is_direct = !self.proxies.contains(peer.ip());
        // It counts against the address until the connection ends.
        let permit = is_direct.then(|| self.ip_limiter.acquire_connection(peer.ip()));
        if let Some(Err(refusal)) = permit {
            self.closes.record(peer.ip(), CloseReason::Refused(refusal));
            let reply =
                format!("HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\n\r\n{refusal}\n");
            return drop(stream.into_std().and_then(|mut stream| stream.write(reply.as_bytes())));
        }
        set_low_latency(&stream);
        let Some(tls) = tls else { return self.serve_http(stream, peer, routes).await };
        // This is boxed so that a connection without TLS does not pay for its memory.
        Box::pin(async {
            if let Ok(Ok(stream)) = timeout(HEADER_TIMEOUT, tls.accept(stream)).await {
                self.serve_http(stream, peer, routes).await;
            }
        })
        .await;
    }

    async fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        peer: SocketAddr,
        routes: Router,
    ) {
        let service = service_fn(|mut request: Request<Incoming>| {
            let client = ClientIp(self.proxies.client_ip(peer.ip(), request.headers()));
            request.extensions_mut().insert(client);
            routes.clone().call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIMEOUT)
            .max_header_size(MAX_HEADER_BYTES)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        timeout(HTTP_CONNECTION_TIMEOUT, connection).await.ok();
    }
}

/// Messages are small and urgent, so this turns off Nagle's algorithm. It also caps the unsent
/// data, because Linux would buffer megabytes for a slow reader, and messages would go stale there.
fn set_low_latency(stream: &TcpStream) {
    stream.set_nodelay(true).ok();
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(stream).set_tcp_notsent_lowat(32 << 10).ok();
}
