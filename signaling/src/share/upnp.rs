//! Port forwarding by UPnP, which most home routers speak.

use std::net::{IpAddr, SocketAddr};

use igd_next::{
    AddPortError, GetExternalIpError, PortMappingProtocol, RequestError, SearchOptions,
    aio::{
        Gateway,
        tokio::{Tokio, search_gateway},
    },
};
use tokio::time::timeout;

use super::{ANSWER_TIMEOUT, LEASE, Port, Protocol, Route, ShareFailure};

/// The name of the forwarding in the router's settings.
const DESCRIPTION: &str = "Clash Circuit";

pub struct Upnp {
    gateway: Gateway<Tokio>,
    route: Route,
}

impl Upnp {
    pub async fn find(route: Route) -> Option<Self> {
        let mut options = SearchOptions::default();
        options.bind_addr = (route.own_ip, 0).into();
        let gateway = timeout(ANSWER_TIMEOUT, search_gateway(options)).await.ok()?.ok()?;
        Some(Self { gateway, route })
    }

    pub async fn public_ip(&self) -> Result<IpAddr, ShareFailure> {
        match timeout(ANSWER_TIMEOUT, self.gateway.get_external_ip()).await {
            Ok(Ok(ip)) => Ok(ip),
            // A router whose own address is private often answers with a blank, or with an error.
            Ok(Err(GetExternalIpError::RequestError(
                RequestError::InvalidResponse(_) | RequestError::ErrorCode(..),
            ))) => Err(ShareFailure::CarrierNat(None)),
            _ => Err(self.route.no_router()),
        }
    }

    pub async fn forward(&self, port: Port) -> Result<(), ShareFailure> {
        let target = SocketAddr::new(self.route.own_ip, port.number);
        let add = |seconds| {
            self.gateway.add_port(protocol(port), port.number, target, seconds, DESCRIPTION)
        };
        let add_for_any_time = async {
            match add(LEASE.as_secs() as u32).await {
                Err(AddPortError::OnlyPermanentLeasesSupported) => add(0).await,
                result => result,
            }
        };
        match timeout(ANSWER_TIMEOUT, add_for_any_time).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(AddPortError::PortInUse)) => Err(ShareFailure::PortTaken(port)),
            Ok(Err(error)) => {
                Err(ShareFailure::Refused(port, error.to_string().trim_end_matches('.').into()))
            }
            Err(_) => Err(self.route.no_router()),
        }
    }

    pub async fn release(&self, port: Port) {
        self.gateway.remove_port(protocol(port), port.number).await.ok();
    }
}

fn protocol(port: Port) -> PortMappingProtocol {
    match port.protocol {
        Protocol::Tcp => PortMappingProtocol::TCP,
        Protocol::Udp => PortMappingProtocol::UDP,
    }
}
