//! Who may read `/metrics`: whoever has the token, or with no token set, only this machine's own programs.

use std::{net::IpAddr, str::FromStr};

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};

use crate::reachability::addresses;

/// Guesses are not limited, so a token must be too long to guess.
const MIN_CHARS: usize = 16;

/// What proxies and tunnels add to a request that they pass on.
const FORWARDING_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

/// A private address proves nothing, because Docker shows an outsider as one. Nor does loopback
/// alone, where a tunnel or a proxy ends: the request must also show no sign of having been passed on.
pub fn is_from_this_machine(client: IpAddr, request: &HeaderMap) -> bool {
    let host = request
        .get(header::HOST)
        .and_then(|host| addresses::parse_host_header(host.to_str().ok()?));
    client.is_loopback()
        && host.is_some_and(|host| addresses::is_loopback(&host))
        && !FORWARDING_HEADERS.iter().any(|&name| request.contains_key(name))
}

/// Only a hash is kept, so that the time which a comparison takes tells nothing about the token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetricsToken([u8; 32]);

impl MetricsToken {
    pub fn is_carried_by(self, request: &HeaderMap) -> bool {
        let authorization = request.get(header::AUTHORIZATION).and_then(|text| text.to_str().ok());
        authorization.and_then(|text| text.split_once(' ')).is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && token.trim().parse() == Ok(self)
        })
    }
}

impl FromStr for MetricsToken {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() < MIN_CHARS || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(format!("give {MIN_CHARS} or more ASCII characters, with no spaces"));
        }
        Ok(Self(Sha256::digest(text).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_but_loopback_is_this_machine_whatever_host_it_names() {
        let request = HeaderMap::from_iter([(header::HOST, "localhost:3536".parse().unwrap())]);
        let is_own = ["127.0.0.1", "::1", "172.17.0.1", "192.168.1.9", "203.0.113.7"]
            .map(|client| is_from_this_machine(client.parse().unwrap(), &request));
        assert_eq!(is_own, [true, true, false, false, false]);
    }
}
