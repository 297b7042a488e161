//! Port forwarding by PCP, or by NAT-PMP, its forerunner, which uses the same port on the router.

use std::{net::IpAddr, num::NonZeroU16, time::Duration};

use crab_nat::{
    InternetProtocol, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp,
};

use super::{LEASE, Port, Protocol, Route, ShareFailure};

/// Three tries, in under two seconds.
const TIMEOUTS: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};

/// Asks by NAT-PMP first. With PCP, a server that was killed cannot have its port back until the
/// old lease has run out.
pub async fn forward(
    route: Route,
    port: Port,
    earlier: Option<&PortMapping>,
) -> Result<(PortMapping, IpAddr), ShareFailure> {
    let (router, number) =
        (route.router_ip.into(), NonZeroU16::new(port.number).expect("it is bound"));
    let protocol = match port.protocol {
        Protocol::Tcp => InternetProtocol::Tcp,
        Protocol::Udp => InternetProtocol::Udp,
    };
    let options = PortMappingOptions {
        external_port: Some(number),
        lifetime_seconds: Some(LEASE.as_secs() as u32),
        timeout_config: Some(TIMEOUTS),
    };
    let refused = |error: &dyn ToString| ShareFailure::refused(port, &error.to_string());
    let nonce = earlier.and_then(pcp_terms).map(|(nonce, _)| nonce);
    if nonce.is_none() {
        match natpmp::external_address(router, Some(TIMEOUTS)).await {
            Ok(ip) => {
                let mapping = natpmp::port_mapping(router, protocol, number, options).await;
                return Ok((mapping.map_err(|error| refused(&error))?, ip.into()));
            }
            Err(natpmp::Failure::NetworkFailure) => return Err(ShareFailure::CarrierNat(None)),
            Err(_) => {}
        }
    }
    let request = pcp::BaseMapRequest::new(router, route.own_ip, protocol, number);
    match pcp::port_mapping(request, nonce, None, options).await {
        Ok(mapping) => {
            let (_, ip) = pcp_terms(&mapping).expect("it was made by PCP");
            Ok((mapping, ip.to_canonical()))
        }
        Err(
            pcp::Failure::Timeout | pcp::Failure::Socket(_) | pcp::Failure::UnsupportedVersion(_),
        ) => Err(route.no_router()),
        Err(pcp::Failure::NetworkFailure(_)) => Err(ShareFailure::CarrierNat(None)),
        Err(pcp::Failure::NoResources(_)) => Err(ShareFailure::NoPorts),
        Err(error) => Err(refused(&error)),
    }
}

/// The secret that renews a PCP mapping, and its public address.
fn pcp_terms(mapping: &PortMapping) -> Option<(pcp::Nonce, IpAddr)> {
    match mapping.mapping_type() {
        PortMappingType::Pcp { nonce, external_ip, .. } => Some((nonce, external_ip)),
        PortMappingType::NatPmp => None,
    }
}
