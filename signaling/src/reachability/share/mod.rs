//! `--share`: has the router forward the server's ports, and keeps them forwarded.

mod failure;
mod pcp;
mod upnp;

use std::{collections::HashMap, fmt, net::IpAddr, time::Duration};

use crab_nat::PortMapping;
use tokio::time::timeout;

pub use failure::ShareFailure;

use crate::reachability::machine;
use upnp::{Connection, Search};

/// If the server is killed, the router closes the ports by itself after this long.
const LEASE: Duration = Duration::from_secs(600);
/// This is far more often than the lease needs, so that a router's restart, a new public address or
/// a mended fault is noticed soon.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(30);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    Tcp,
    Udp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    pub protocol: Protocol,
    pub number: u16,
}

impl fmt::Display for Port {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let protocol = if self.protocol == Protocol::Tcp { "TCP" } else { "UDP" };
        write!(formatter, "{protocol} port {}", self.number)
    }
}

/// This machine's way to the internet.
#[derive(Clone, Copy, PartialEq)]
struct Route {
    own_ip: IpAddr,
    router_ip: IpAddr,
}

impl Route {
    fn no_router(self) -> ShareFailure {
        ShareFailure::NoRouter(self.router_ip)
    }
}

/// A port that the router has agreed to forward, with what is needed to renew or release it.
enum Lease {
    Upnp,
    Pcp(PortMapping),
}

pub struct Forwarding {
    ports: Vec<Port>,
    /// The address that the server is bound to, which may be unspecified.
    listen_ip: IpAddr,
    /// The route that the leases were granted for.
    route: Option<Route>,
    /// Where the leases came from, unless that was NAT-PMP or PCP.
    upnp: Option<Connection>,
    leases: HashMap<Port, Lease>,
}

impl Forwarding {
    pub fn new(listen_ip: IpAddr, ports: Vec<Port>) -> Self {
        Self { ports, listen_ip, route: None, upnp: None, leases: HashMap::new() }
    }

    /// Asks for every port, or asks again, and returns the address at which friends can reach them.
    pub async fn renew(&mut self) -> Result<IpAddr, ShareFailure> {
        let bound = Some(self.listen_ip).filter(|ip| !ip.is_unspecified());
        let own_ip = bound.or_else(machine::default_ipv4).or_else(machine::default_ipv6);
        let own_ip = own_ip.ok_or(ShareFailure::Offline)?;
        if machine::is_public(own_ip) {
            return Ok(own_ip);
        }
        let router_ip =
            netdev::get_default_gateway().ok().and_then(|router| router.ipv4.first().copied());
        let route = Route { own_ip, router_ip: router_ip.ok_or(ShareFailure::Offline)?.into() };

        if self.route.replace(route) != Some(route) {
            self.release().await;
        }
        // A router that has restarted may answer at another address, so it is looked for again at once.
        if !self.leases.is_empty()
            && let Ok(public_ip) = self.forward(route).await
        {
            return Ok(public_ip);
        }
        self.try_every_router(route).await
    }

    pub fn renew_after(&self) -> Duration {
        let granted = self.leases.values().filter_map(|lease| match lease {
            Lease::Upnp => None,
            Lease::Pcp(mapping) => Some(Duration::from_secs(mapping.lifetime().max(2).into())),
        });
        granted.map(|lease| lease / 2).fold(RENEWAL_INTERVAL, Duration::min)
    }

    pub async fn release(&mut self) {
        let (upnp, leases) = (self.upnp.take(), std::mem::take(&mut self.leases));
        let release_all = async {
            for (port, lease) in leases {
                match (lease, &upnp) {
                    (Lease::Pcp(mapping), _) => drop(mapping.try_drop().await),
                    (Lease::Upnp, Some(upnp)) => upnp.release(port).await,
                    (Lease::Upnp, None) => {}
                }
            }
        };
        timeout(RELEASE_TIMEOUT, release_all).await.ok();
    }

    /// Tries each connection of each UPnP device, and then NAT-PMP and PCP. A network may have a device
    /// that answers and leads nowhere, such as an old router that now serves as an access point.
    async fn try_every_router(&mut self, route: Route) -> Result<IpAddr, ShareFailure> {
        let (mut failure, mut search) = (route.no_router(), Search::start(route).await);
        while let Some(search) = &mut search
            && let Some(device) = search.next().await
        {
            for connection in Connection::all_of(&device, route).await {
                self.upnp = Some(connection);
                match self.forward(route).await {
                    Ok(public_ip) => return Ok(public_ip),
                    Err(other) => failure = failure.or_further(other),
                }
            }
        }
        self.forward(route).await.map_err(|other| failure.or_further(other))
    }

    /// Gets all the ports or none, so that none stays open for a server that cannot be shared.
    async fn forward(&mut self, route: Route) -> Result<IpAddr, ShareFailure> {
        let result = match self.upnp.clone() {
            Some(upnp) => self.forward_by_upnp(&upnp).await,
            None => self.forward_by_pcp(route).await,
        };
        if result.is_err() {
            self.release().await;
        }
        result
    }

    async fn forward_by_upnp(&mut self, upnp: &Connection) -> Result<IpAddr, ShareFailure> {
        let public_ip = require_public(upnp.public_ip().await?)?;
        for &port in &self.ports {
            upnp.forward(port).await?;
            self.leases.insert(port, Lease::Upnp);
        }
        Ok(public_ip)
    }

    async fn forward_by_pcp(&mut self, route: Route) -> Result<IpAddr, ShareFailure> {
        let mut public_ip = Err(route.no_router());
        for &port in &self.ports {
            let earlier = match self.leases.get(&port) {
                Some(Lease::Pcp(mapping)) => Some(mapping),
                _ => None,
            };
            let (mapping, ip) = pcp::forward(route, port, earlier).await?;
            // These protocols grant another port when the one asked for is taken.
            let is_port_asked_for = mapping.external_port().get() == port.number;
            self.leases.insert(port, Lease::Pcp(mapping));
            public_ip = Ok(require_public(ip)?);
            if !is_port_asked_for {
                return Err(ShareFailure::taken(port));
            }
        }
        public_ip
    }
}

fn require_public(router_ip: IpAddr) -> Result<IpAddr, ShareFailure> {
    let known_ip = Some(router_ip).filter(|ip| !ip.is_unspecified());
    machine::is_public(router_ip).then_some(router_ip).ok_or(ShareFailure::CarrierNat(known_ip))
}
