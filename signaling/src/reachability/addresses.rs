//! The addresses that the server gives out: to its operator, in invitations, and for STUN and TURN.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Mutex,
};

use axum::http::{HeaderMap, header};
use headers::HeaderMapExt;
use url::{Host, Url};

use super::{Ports, machine, udp::UdpPort};
use crate::{config::Config, lock};

#[derive(Debug)]
pub struct Addresses {
    pub listen: SocketAddr,
    pub(super) udp: Option<SocketAddr>,
    pub(super) has_turn: bool,
    /// Other STUN and TURN servers.
    pub(super) other_ice_urls: Vec<String>,
    /// From `--public-url` or `--domain`.
    pub(super) given_url: Option<Url>,
    /// The address that `given_url` led to when it was last looked up.
    pub(super) given_ip: Mutex<Option<IpAddr>>,
    /// The router's public address, for as long as it forwards the ports that `--share` asked for.
    pub(super) shared_ip: Mutex<Option<IpAddr>>,
}

impl Addresses {
    /// `https_url` is the address that `--domain` gives.
    pub(crate) fn new(config: &Config, ports: &Ports, https_url: Option<&Url>) -> io::Result<Self> {
        Ok(Self {
            listen: ports.game.local_addr()?,
            udp: ports.udp.as_ref().map(UdpPort::local_addr).transpose()?,
            has_turn: config.ice.has_built_in_turn(),
            other_ice_urls: [&config.ice.stun[..], &config.ice.turn].concat(),
            given_url: https_url.or(config.public_url.as_ref()).cloned(),
            given_ip: Mutex::default(),
            shared_ip: Mutex::default(),
        })
    }

    /// Where the game opens on the server's own machine.
    pub fn local_url(&self) -> String {
        if self.listen.ip().is_unspecified() {
            format!("http://localhost:{}/", self.listen.port())
        } else {
            self.url_at(self.listen.ip())
        }
    }

    /// The URLs for others on this network, with the one most likely to work first.
    pub fn lan_urls(&self) -> Vec<String> {
        lan_addresses(self.listen).into_iter().map(|ip| self.url_at(ip)).collect()
    }

    pub fn public_url(&self) -> Option<String> {
        let shared = || lock(&self.shared_ip).map(|ip| self.url_at(ip));
        self.given_url.as_ref().map(Url::to_string).or_else(shared)
    }

    /// The URL to put in an invitation, or `None` to keep the one that the player used. A friend
    /// cannot use a loopback host, so a LAN address replaces it.
    pub(crate) fn invitation_url(&self, request_host: Option<&Host>) -> Option<String> {
        let is_local = request_host.is_some_and(is_loopback);
        let on_lan = || is_local.then(|| self.lan_urls().into_iter().next())?;
        self.public_url().or_else(on_lan)
    }

    pub(crate) fn ice_urls(&self, request_host: Option<&Host>) -> Vec<String> {
        let own = request_host.and_then(|host| self.udp_address_for(host));
        let stun = own.as_ref().map(|address| format!("stun:{address}"));
        let turn =
            own.filter(|_| self.has_turn).map(|address| format!("turn:{address}?transport=udp"));
        stun.into_iter().chain(turn).chain(self.other_ice_urls.iter().cloned()).collect()
    }

    /// Names our UDP port by the host that the player has already reached. One that they could not
    /// reach is left out, because waiting for it would delay their connection.
    fn udp_address_for(&self, request_host: &Host) -> Option<String> {
        let udp = self.udp?;
        if is_loopback(request_host) {
            // WebRTC sends from a real interface, which not every system lets reach loopback.
            return Some(SocketAddr::new(self.own_udp_ip(), udp.port()).to_string());
        }
        (!udp.ip().is_loopback()).then(|| format!("{request_host}:{}", udp.port()))
    }

    /// An address at which the UDP port is listening.
    pub(crate) fn own_udp_ip(&self) -> IpAddr {
        let udp = self.udp.unwrap_or(self.listen);
        let bound = if udp.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { udp.ip() };
        lan_addresses(udp).into_iter().next().unwrap_or(bound)
    }

    /// The address that STUN should report to `sender`.
    ///
    /// A player on the server's own network reaches it without passing the router, so the address
    /// that we see is of no use to a distant friend. Most routers keep a packet's source port, so
    /// the public address with the same port is where that friend will see them.
    pub(crate) fn seen_from_outside(&self, sender: SocketAddr) -> SocketAddr {
        let public_ip = lock(&self.shared_ip).or(*lock(&self.given_ip));
        let is_inside = sender.ip().to_canonical().is_ipv4() && !machine::is_public(sender.ip());
        match public_ip.filter(|&ip| is_inside && ip.is_ipv4() && machine::is_public(ip)) {
            Some(ip) => SocketAddr::new(ip, sender.port()),
            None => sender,
        }
    }

    /// The game's URL, as the sender of this request sees it.
    pub(crate) fn page_url(&self, request: &HeaderMap) -> Option<Url> {
        // Forging these headers affects only the sender, so they need not come from a trusted
        // proxy.
        let text = |name| request.get(name).and_then(|value| value.to_str().ok());
        let scheme = if text("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let from_headers = || {
            let mut url =
                Url::parse(&format!("{scheme}://{}/", text(header::HOST.as_str())?)).ok()?;
            let prefix = text("x-forwarded-prefix").unwrap_or_default();
            url.set_path(&format!("{}/", prefix.trim_end_matches('/')));
            Some(url)
        };
        self.given_url.clone().or_else(from_headers)
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!("http://{}/", SocketAddr::new(ip, self.listen.port()))
    }
}

/// Empty for a socket that is bound to one address.
fn lan_addresses(bound_to: SocketAddr) -> Vec<IpAddr> {
    let is_everywhere = bound_to.ip().is_unspecified();
    if is_everywhere { machine::lan_addresses(bound_to.is_ipv6()) } else { Vec::new() }
}

/// The host named by a request's `Host` header.
pub fn host_of(request: &HeaderMap) -> Option<Host> {
    Host::parse(request.typed_get::<headers::Host>()?.hostname()).ok()
}

pub fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(ip) => ip.is_loopback() || ip.is_unspecified(),
        Host::Ipv6(ip) => ip.is_loopback(),
    }
}
