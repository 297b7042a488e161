//! Finds a client's address behind trusted reverse proxies, from `X-Forwarded-For`.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    pub fn contains(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&ip.to_canonical()))
    }

    /// Each proxy appends the address that it received the request from. The list can therefore be
    /// trusted from its end back to the first address that is not a trusted proxy, and that one is
    /// the client. Anything earlier came from the client, and may be forged.
    pub fn client_ip(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter();
        let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
        let mut hops = hops.rev().map(str::trim);
        let mut client = peer;
        while self.contains(client)
            && let Some(hop) = hops.next()
            && let Ok(ip) = hop.parse().or(hop.parse().map(|with_port: SocketAddr| with_port.ip()))
        {
            client = ip;
        }
        client.to_canonical()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_can_forward_an_address() {
        let proxies = TrustedProxies(vec!["10.0.0.0/8".parse().unwrap()]);
        for (peer, forwarded, client) in [
            ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
            ("10.0.0.1", "192.0.2.66, 192.0.2.1", "192.0.2.1"),
            ("::ffff:10.0.0.1", "192.0.2.66,192.0.2.1:80 , 10.0.0.2", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.66, nonsense", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            assert_eq!(proxies.client_ip(peer.parse().unwrap(), &headers).to_string(), client);
        }
    }
}
