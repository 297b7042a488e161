//! Under which names the server is reached: by its host, by a friend, and for STUN.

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

    /// Where others on this network can open it, likeliest first.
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

    /// Where a friend should open the game, if `reached` would not do for them.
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

    /// Under the host that a player is known to reach. One that stays silent would delay them.
    fn own_stun_url(&self, request_host: Option<&Host>) -> Option<String> {
        let (host, stun) = request_host.zip(self.stun)?;
        // `localhost` also means ::1.
        if matches!(host, Host::Domain(_)) && is_loopback(host) && stun.is_ipv4() {
            return Some(format!("stun:{}:{}", Ipv4Addr::LOCALHOST, stun.port()));
        }
        let is_reachable = is_loopback(host) || !stun.ip().is_loopback();
        is_reachable.then(|| format!("stun:{host}:{}", stun.port()))
    }

    /// The game's address, as whoever sent this request knows it.
    pub fn page_url(&self, request: &HeaderMap) -> Option<Url> {
        // These mislead nobody but their sender, so they need not come from a trusted proxy.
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

/// Home routers hand out 192.168 or 10; 172 is more often a container bridge.
fn lan_rank(ip: &IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        _ => 2,
    }
}
