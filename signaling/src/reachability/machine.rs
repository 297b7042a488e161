//! This machine's own addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};

/// Addresses that stand for the internet when asking the system for a route. Neither is assigned to
/// anybody.
const DISTANT_IPV4: Ipv4Addr = Ipv4Addr::new(192, 88, 99, 1);
const DISTANT_IPV6: Ipv6Addr = Ipv6Addr::new(0x2001, 0xdb8, 0xffff, 0, 0, 0, 0, 1);

/// The address that traffic to the internet leaves from, if there is a default route.
pub fn default_ipv4() -> Option<IpAddr> {
    source_address(Ipv4Addr::UNSPECIFIED.into(), DISTANT_IPV4.into())
}

pub fn default_ipv6() -> Option<IpAddr> {
    source_address(Ipv6Addr::UNSPECIFIED.into(), DISTANT_IPV6.into())
}

/// Connecting a UDP socket chooses a route, and sends nothing.
fn source_address(any: IpAddr, destination: IpAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect((destination, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip()).filter(|&ip| is_usable(ip))
}

/// The addresses by which others may reach a socket that listens everywhere.
///
/// The default route's address is the one that a router gave out, so it is all that is needed. Only
/// a network with no way out, such as a cable between two laptops, has to be found among the other
/// interfaces, which may as well belong to virtual machines.
pub fn lan_addresses(with_ipv6: bool) -> Vec<IpAddr> {
    let is_wanted = |ip: &IpAddr| with_ipv6 || ip.is_ipv4();
    let mut addresses: Vec<_> =
        [default_ipv4(), default_ipv6()].into_iter().flatten().filter(is_wanted).collect();
    if addresses.is_empty() {
        let interfaces = netdev::get_interfaces().into_iter();
        let mut connected: Vec<_> =
            interfaces.filter(|interface| interface.is_up() && interface.is_running()).collect();
        connected.sort_by_key(|interface| is_virtual(&interface.name));
        addresses.extend(connected.iter().flat_map(|interface| interface.ip_addrs()));
        addresses.retain(|ip| is_usable(*ip) && is_wanted(ip));
        addresses.sort_by_key(IpAddr::is_ipv6);
    }
    addresses
}

/// Whether others can reach this machine only by IPv6.
pub fn is_ipv6_only() -> bool {
    lan_addresses(true).first().is_some_and(IpAddr::is_ipv6)
}

fn is_virtual(interface_name: &str) -> bool {
    ["virbr", "vboxnet", "vmnet", "docker", "br-"]
        .iter()
        .any(|prefix| interface_name.starts_with(prefix))
}

fn is_usable(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local() && !ip.is_unspecified(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local() && !ip.is_unspecified(),
    }
}

/// Whether the internet could reach this address, which it cannot inside a home or a carrier's NAT.
pub fn is_public(ip: IpAddr) -> bool {
    let ip = ip.to_canonical();
    is_usable(ip)
        && match ip {
            IpAddr::V4(ip) => {
                let is_carriers = matches!(ip.octets(), [100, 64..128, ..] | [192, 0, 0, _]);
                !ip.is_private() && !is_carriers
            }
            IpAddr::V6(ip) => !ip.is_unique_local(),
        }
}
