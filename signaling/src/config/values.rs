//! Reads the values of the server's flags.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ipnet::IpNet;
use serde::Serialize;
use url::{Host, Url};

const MAX_LABEL_CHARS: usize = 24;

/// Where to listen. Either part may have been left out, for the server to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ListenAddress {
    pub ip: Option<IpAddr>,
    pub port: Option<u16>,
}

impl ListenAddress {
    pub fn or(self, default: SocketAddr) -> SocketAddr {
        SocketAddr::new(self.ip.unwrap_or(default.ip()), self.port.unwrap_or(default.port()))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    label: String,
    url: String,
}

/// Docker's `--env-file` and Windows's `set` leave the quotes around a value.
pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

pub fn parse_listen_address(text: &str) -> Result<ListenAddress, &'static str> {
    let text = unquoted(text);
    let ip = |host: &str| match host.trim_matches(['[', ']']) {
        "" | "*" => Some(None),
        host if host.eq_ignore_ascii_case("localhost") => Some(Some(Ipv4Addr::LOCALHOST.into())),
        host => host.parse().ok().map(Some),
    };
    let with_port = || {
        let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
        Some(ListenAddress { ip: ip(host)?, port: Some(port.parse().ok()?) })
    };
    let without_port = ip(text).map(|ip| ListenAddress { ip, port: None });
    without_port
        .or_else(with_port)
        .ok_or("give a port up to 65535, an IP address, or both, as in 0.0.0.0:3536")
}

pub fn parse_database(text: &str) -> Result<Url, &'static str> {
    url_with_scheme(text.trim(), &["postgres", "postgresql"]).ok_or(
        "give an address such as postgres://user:password@host/name; SQLite needs only --data",
    )
}

fn url_with_scheme(text: &str, schemes: &[&str]) -> Option<Url> {
    Url::parse(text).ok().filter(|url| schemes.contains(&url.scheme()))
}

/// Also accepts an address that was pasted from a browser. The name is returned in ASCII.
pub fn parse_domain(text: &str) -> Result<String, &'static str> {
    let text = unquoted(text);
    let name = text.split_once("://").map_or(text, |(_, name)| name).trim_end_matches(['/', '.']);
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    match Host::parse(name) {
        Ok(Host::Domain(name))
            if is_plain(&name) && name.contains('.') && !name.split('.').any(str::is_empty) =>
        {
            Ok(name)
        }
        _ => Err(
            "give a name that points at this machine, such as clash.example.org, with no port or path",
        ),
    }
}

pub fn parse_acme_directory(text: &str) -> Result<Url, &'static str> {
    let url = url_with_scheme(unquoted(text), &["https"]);
    url.ok_or("give a whole address that starts with https://")
}

pub fn parse_public_url(text: &str) -> Result<Url, &'static str> {
    let url = url_with_scheme(unquoted(text), &["http", "https"]);
    let mut url = url.ok_or("give a whole address that starts with http:// or https://")?;
    url.set_query(None);
    url.set_fragment(None);
    // The game's files and routes are resolved relative to this URL, so it must end in a slash.
    let folder = url.path().strip_suffix("/index.html").unwrap_or(url.path()).trim_end_matches('/');
    url.set_path(&format!("{folder}/"));
    Ok(url)
}

pub fn parse_link(text: &str) -> Result<Link, String> {
    let (label, url) = text.split_once('=').ok_or("give a label, =, and an address")?;
    let label = unquoted(label).to_owned();
    if !(1..=MAX_LABEL_CHARS).contains(&label.chars().count()) {
        return Err(format!("a label is 1 to {MAX_LABEL_CHARS} characters"));
    }
    let url = url_with_scheme(unquoted(url), &["http", "https", "mailto"]);
    let url = url.ok_or("the address must start with http://, https:// or mailto:")?.into();
    Ok(Link { label, url })
}

pub fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = unquoted(text);
    let network = text.parse().or(text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}

/// Browsers refuse a whole list for one malformed address, so each is checked here. The first of
/// `schemes` is assumed if none is given.
pub fn parse_ice_url(text: &str, schemes: &[&str]) -> Result<String, String> {
    let text = unquoted(text);
    let named = text.split_once(':').filter(|(scheme, _)| schemes.contains(scheme));
    let (scheme, rest) = named.unwrap_or((schemes[0], text));
    let rest = rest.trim_start_matches("//");
    let is_valid = Url::parse(&format!("http://{rest}")).is_ok_and(|url| {
        let is_transport =
            |query| scheme != "stun" && matches!(query, "transport=udp" | "transport=tcp");
        !rest.contains(['/', '@', '#']) && url.query().is_none_or(is_transport)
    });
    is_valid.then(|| format!("{scheme}:{rest}")).ok_or(format!("give {scheme}:HOST:PORT"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_part_of_a_listening_address_may_be_left_out() {
        for (typed, meant) in [
            ("4320", "0.0.0.0:4320"),
            (":4320", "0.0.0.0:4320"),
            ("localhost:4320", "127.0.0.1:4320"),
            ("localhost", "127.0.0.1:3536"),
            ("10.0.0.2", "10.0.0.2:3536"),
            ("::1", "[::1]:3536"),
            ("[::]", "[::]:3536"),
            (" \"[::]:4320\" ", "[::]:4320"),
        ] {
            let address = parse_listen_address(typed).unwrap().or(([0; 4], 3536).into());
            assert_eq!(address.to_string(), meant);
        }
        for typed in ["70000", "everywhere", "everywhere:80", "10.0.0.2:port"] {
            assert!(parse_listen_address(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_public_url_is_the_folder_that_the_game_is_in() {
        for typed in
            ["https://a.example/clash", "'https://a.example/clash/index.html?room=ABCD#top'"]
        {
            assert_eq!(parse_public_url(typed).unwrap().as_str(), "https://a.example/clash/");
        }
    }

    #[test]
    fn quotes_are_no_part_of_a_link() {
        for typed in [
            "\"Home=https://a.example/\"",
            "Home='https://a.example/'",
            "\"Home\"=https://a.example/",
        ] {
            let Link { label, url } = parse_link(typed).unwrap();
            assert_eq!([label, url], ["Home", "https://a.example/"]);
        }
    }

    #[test]
    fn a_domain_may_be_pasted_from_a_browser() {
        assert_eq!(parse_domain("https://Clash.Example.org/").unwrap(), "clash.example.org");
        assert_eq!(parse_domain("bücher.example.").unwrap(), "xn--bcher-kva.example");
        for typed in [
            "203.0.113.7",
            "localhost",
            "*.example.org",
            "a.example:8443",
            "a.example/clash",
            "a..b",
        ] {
            assert!(parse_domain(typed).is_err(), "{typed}");
        }
    }
}
