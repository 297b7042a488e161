//! Finds the network's UPnP gateways, by SSDP. `igd-next` has a search too, but it ends at the first
//! connection of the first device that answers.

use std::{
    collections::{HashSet, VecDeque},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use tokio::{
    net::UdpSocket,
    time::{Instant, timeout_at},
};
use url::Url;

use super::is_http_at;
use crate::reachability::share::Route;

const SSDP_GROUP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(239, 255, 255, 250)), 1900);
/// A later version of each answers to these too.
const TARGETS: [&str; 3] =
    ["device:InternetGatewayDevice:1", "service:WANIPConnection:1", "service:WANPPPConnection:1"];
/// A device waits for a random part of this before it answers.
const ANSWER_DELAY_SECONDS: u64 = 2;
const SEARCH_TIME: Duration = Duration::from_secs(ANSWER_DELAY_SECONDS + 1);
/// How many devices are tried, besides the router.
const MAX_DEVICES: usize = 8;

pub struct Device {
    pub ip: IpAddr,
    pub description_url: Url,
}

pub struct Search {
    socket: UdpSocket,
    router_ip: IpAddr,
    ends_at: Instant,
    /// A device answers once for each target.
    heard: HashSet<Url>,
    others: VecDeque<Device>,
}

impl Search {
    pub async fn start(route: Route) -> Option<Self> {
        let socket = UdpSocket::bind((route.own_ip, 0)).await.ok()?;
        for target in TARGETS {
            let request = format!(
                "M-SEARCH * HTTP/1.1\r\nHOST: {SSDP_GROUP}\r\nMAN: \"ssdp:discover\"\r\n\
                MX: {ANSWER_DELAY_SECONDS}\r\nST: urn:schemas-upnp-org:{target}\r\n\r\n"
            );
            socket.send_to(request.as_bytes(), SSDP_GROUP).await.ok()?;
        }
        let (ends_at, (heard, others)) = (Instant::now() + SEARCH_TIME, Default::default());
        Some(Self { socket, router_ip: route.router_ip, ends_at, heard, others })
    }

    /// Gives the router as soon as it answers, since this machine's traffic goes through it. Any other
    /// device waits until the search is over.
    pub async fn next(&mut self) -> Option<Device> {
        let mut buffer = [0; 2048];
        while let Ok(received) = timeout_at(self.ends_at, self.socket.recv_from(&mut buffer)).await
        {
            let Ok((length, sender)) = received else { continue };
            let Some(device) = parse_answer(&buffer[..length], sender.ip()) else { continue };
            let is_router = device.ip == self.router_ip;
            let has_room = self.heard.len() < MAX_DEVICES + usize::from(is_router);
            if has_room && self.heard.insert(device.description_url.clone()) {
                if is_router {
                    return Some(device);
                }
                self.others.push_back(device);
            }
        }
        self.others.pop_front()
    }
}

fn parse_answer(answer: &[u8], ip: IpAddr) -> Option<Device> {
    let answer = String::from_utf8_lossy(answer);
    let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
    let (_, location) = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"))?;
    let description_url = Url::parse(location).ok().filter(|url| is_http_at(url, ip))?;
    Some(Device { ip, description_url })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_may_name_a_description_only_on_itself() {
        let found = |line: &str| {
            let answer = format!("HTTP/1.1 200 OK\r\nEXT:\r\n{line}\r\n\r\n");
            parse_answer(answer.as_bytes(), [192, 0, 2, 1].into())
                .map(|device| device.description_url.to_string())
        };
        let url = "http://192.0.2.1:5000/root.xml";
        assert_eq!(found(&format!("LOCATION: {url}")).unwrap(), url);
        assert_eq!(found(&format!("Location:{url} ")).unwrap(), url);
        for line in ["LOCATION: http://192.0.2.2/", "LOCATION: ftp://192.0.2.1/", "LOCATION:", ""] {
            assert_eq!(found(line), None, "{line}");
        }
    }
}
