//! Opens the server's ports.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use anyhow::anyhow;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use super::{machine, udp::UdpPort};
use crate::config::Config;

const DEFAULT_PORT: u16 = 3536;
const HTTPS_PORT: u16 = 443;
const HTTP_PORT: u16 = 80;
/// With port 0, how many times to try for a port that is free for both TCP and UDP.
const PORT_ATTEMPTS: usize = 16;
const TCP_BACKLOG: i32 = 1024;

pub struct Ports {
    /// For the game and its rooms.
    pub game: TcpListener,
    /// With `--domain`, for the certificate authority and for redirects.
    pub plain_http: Option<TcpListener>,
    pub udp: Option<UdpPort>,
}

impl Ports {
    pub fn open(config: &Config) -> anyhow::Result<Self> {
        let has_domain = config.https.domain.is_some();
        // A name may lead to either kind of address, so with one the server listens on both.
        let wants_ipv6 =
            || has_domain && machine::default_ipv6().is_some() || machine::is_ipv6_only();
        let given = config.listen.unwrap_or_default();
        let ip = given.ip.unwrap_or_else(|| {
            if wants_ipv6() { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() }
        });
        let address = given.or((ip, if has_domain { HTTPS_PORT } else { DEFAULT_PORT }).into());

        let mut ports = Self::open_at(address, config);
        for _ in 1..PORT_ATTEMPTS {
            if ports.is_err() && address.port() == 0 {
                ports = Self::open_at(address, config);
            }
        }
        ports
    }

    fn open_at(address: SocketAddr, config: &Config) -> anyhow::Result<Self> {
        let game = listen(address, "--listen")?;
        let address = game.local_addr()?;
        let http_address =
            config.https.http_listen.unwrap_or_default().or((address.ip(), HTTP_PORT).into());
        let plain_http =
            config.https.domain.as_ref().map(|_| listen(http_address, "--http-listen"));
        let udp_address = config.ice.stun_listen.unwrap_or_default().or(address);
        let udp = (!config.ice.no_stun).then(|| {
            let socket =
                bind(udp_address, Type::DGRAM).and_then(|socket| UdpPort::new(socket.into()));
            socket.map_err(|error| {
                explain(&format!("answer STUN on UDP {udp_address}"), "--stun-listen", &error)
            })
        });
        Ok(Self { game, plain_http: plain_http.transpose()?, udp: udp.transpose()? })
    }
}

fn listen(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    let listener = bind(address, Type::STREAM).and_then(|socket| {
        socket.listen(TCP_BACKLOG)?;
        TcpListener::from_std(socket.into())
    });
    listener.map_err(|error| explain(&format!("listen on {address}"), flag, &error))
}

fn bind(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    // Windows would otherwise leave IPv4 out of `[::]`.
    if address.ip() == IpAddr::V6(Ipv6Addr::UNSPECIFIED) {
        socket.set_only_v6(false)?;
    }
    // This lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuse_address(cfg!(unix) && kind == Type::STREAM)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket)
}

fn explain(action: &str, flag: &str, error: &io::Error) -> anyhow::Error {
    let advice = match error.kind() {
        ErrorKind::AddrInUse => {
            format!("another program has that port; stop it, or choose another with {flag}")
        }
        ErrorKind::PermissionDenied => format!(
            "this user may not open that port; below 1024 it takes root or CAP_NET_BIND_SERVICE, or choose another with {flag}"
        ),
        ErrorKind::AddrNotAvailable => {
            format!("this machine has no such address; give {flag} only a port")
        }
        _ => error.to_string(),
    };
    anyhow!("cannot {action}: {advice}")
}
