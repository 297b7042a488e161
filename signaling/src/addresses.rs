//! The addresses that the server gives out: to its operator, in invitations, and for STUN.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use url::{Host, Url};

#[derive(Debug)]
pub struct Addresses {
    pub listen: SocketAddr,
    pub public_url: Option<Url>,
    pub stun: Option<SocketAddr>,
    /// Other STUN and TURN servers.
    pub other_ice_urls: Vec<String>,
}

impl Addresses {
    /// Where the game opens on the server's own machine.
    pub fn local_url(&self) -> String {
        if self.listen.ip().is_unspecified() {
            format!("http://localhost:{}/", self.listen.port())
        } else {
            format!("http://{}/", self.listen)
        }
    }

    /// The URLs for others on this network, with the one most likely to work first.
    pub fn lan_urls(&self) -> Vec<String> {
        if !self.listen.ip().is_unspecified() {
            return Vec::new();
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable =
            interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
        let mut ips: Vec<_> =
            usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).collect();
        ips.sort_by_key(lan_rank);
        ips.into_iter().map(|ip| format!("http://{ip}:{}/", self.listen.port())).collect()
    }

    /// The URL to put in an invitation, or `None` to keep the one that the player used. A friend
    /// cannot use a loopback host, so a LAN address replaces it.
    pub fn invitation_url(&self, request_host: Option<&Host>) -> Option<String> {
        let on_lan = || {
            request_host
                .filter(|host| is_loopback(host))
                .and_then(|_| self.lan_urls().into_iter().next())
        };
        self.public_url.as_ref().map(Url::to_string).or_else(on_lan)
    }

    pub fn ice_urls(&self, request_host: Option<&Host>) -> Vec<String> {
        self.own_stun_url(request_host)
            .into_iter()
            .chain(self.other_ice_urls.iter().cloned())
            .collect()
    }

    /// Names our STUN server by the host that the player has already reached. An unreachable STUN
    /// server is left out, because waiting for it would delay the player's connection.
    fn own_stun_url(&self, request_host: Option<&Host>) -> Option<String> {
        let (host, stun) = request_host.zip(self.stun)?;
        // `localhost` may resolve to ::1, where an IPv4 socket would not answer.
        if matches!(host, Host::Domain(_)) && is_loopback(host) && stun.is_ipv4() {
            return Some(format!("stun:{}:{}", Ipv4Addr::LOCALHOST, stun.port()));
        }
        let is_reachable = is_loopback(host) || !stun.ip().is_loopback();
        is_reachable.then(|| format!("stun:{host}:{}", stun.port()))
    }

    /// The game's URL, as the sender of this request sees it.
    pub fn page_url(&self, request: &HeaderMap) -> Option<Url> {
        // Forging these headers affects only the sender, so they need not come from a trusted
        // proxy.
        let is_secure = request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let from_headers = || {
            let (scheme, host) =
                (if is_secure { "https" } else { "http" }, request.get(header::HOST)?);
            Url::parse(&format!("{scheme}://{}/", host.to_str().ok()?)).ok()
        };
        self.public_url.clone().or_else(from_headers)
    }
}

/// The host named by a request's `Host` header.
pub fn parse_host_header(header: &str) -> Option<Host> {
    Some(Url::parse(&format!("http://{header}")).ok()?.host()?.to_owned())
}

fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(ip) => ip.is_loopback() || ip.is_unspecified(),
        Host::Ipv6(ip) => ip.is_loopback(),
    }
}

/// Home routers assign addresses that start with 192.168 or 10. One that starts with 172 more often
/// belongs to a container bridge.
fn lan_rank(ip: &IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        _ => 2,
    }
}
