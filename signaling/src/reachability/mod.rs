//! How players reach the server, and each other: its ports and addresses, the router, HTTPS, STUN and TURN.

pub mod addresses;
mod banner;
pub mod https;
mod machine;
mod ports;
mod share;
pub mod udp;

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::ensure;
use tokio::{net::lookup_host, time::sleep};
use url::Url;

pub use addresses::Addresses;
pub use ports::Ports;
pub use share::Forwarding;

use crate::{config::Config, lock};
use banner::Banner;
use https::{Https, Schedule};
use share::{Port, Protocol, ShareFailure};

/// A home's public address changes now and then, and a dynamic DNS name follows it.
const LOOKUP_INTERVAL: Duration = Duration::from_secs(300);

pub fn open_https(config: &Config, port: u16) -> anyhow::Result<Option<(Https, Schedule)>> {
    let Some(domain) = config.https.domain.clone() else { return Ok(None) };
    let own_url = Url::parse(&format!("https://{domain}:{port}/"))?;
    let url = config.public_url.clone().unwrap_or(own_url);
    Https::open(domain, config.https.acme_directory.clone(), url, &config.data_folder()?).map(Some)
}

pub fn forwarding_for(ports: &Ports) -> anyhow::Result<Forwarding> {
    let listen = ports.game.local_addr()?;
    ensure!(
        !listen.ip().is_loopback(),
        "--share cannot let friends in to {listen}, which only this machine can reach; give --listen only a port"
    );
    let mut wanted = vec![Port { protocol: Protocol::Tcp, number: listen.port() }];
    if let Some(listener) = &ports.plain_http {
        wanted.push(Port { protocol: Protocol::Tcp, number: listener.local_addr()?.port() });
    }
    if let Some(udp) = ports.udp.as_ref().and_then(|socket| socket.local_addr().ok())
        && !udp.ip().is_loopback()
    {
        wanted.push(Port { protocol: Protocol::Udp, number: udp.port() });
    }
    Ok(Forwarding::new(listen.ip(), wanted))
}

/// Prints the server's addresses, and calls `start_serving`. With `--share` it then renews the router's ports for
/// ever, and tells the operator each time that the outcome changes.
pub async fn announce(
    addresses: &Addresses,
    forwarding: Option<&mut Forwarding>,
    is_https: bool,
    start_serving: impl FnOnce(),
) {
    let banner = Banner::new(is_https);
    let Some(forwarding) = forwarding else {
        banner.print_addresses(addresses);
        start_serving();
        return banner.print_first_invitation(addresses);
    };
    // The router is asked first, so that the very first invitation has the public address.
    banner::print("Asking the router to let friends in…");
    let mut told = share(forwarding, addresses).await;
    banner.print_addresses(addresses);
    start_serving();
    banner.print_sharing(told.as_ref().err(), addresses);
    let mut last_ip = told.clone().ok();
    loop {
        sleep(forwarding.renew_after()).await;
        let result = share(forwarding, addresses).await;
        if let Ok(ip) = result
            && last_ip.replace(ip).is_some_and(|last_ip| last_ip != ip)
        {
            banner::print_address_change(addresses);
        }
        if result != told {
            banner.print_sharing(result.as_ref().err(), addresses);
            told = result;
        }
    }
}

async fn share(forwarding: &mut Forwarding, addresses: &Addresses) -> Result<IpAddr, ShareFailure> {
    let result = forwarding.renew().await;
    *lock(&addresses.shared_ip) = result.as_ref().ok().copied();
    result
}

/// STUN needs the public address for players who are on the server's own network.
pub async fn look_up_public_ip_forever(addresses: Arc<Addresses>) {
    let Addresses { given_url, given_ip, udp, .. } = &*addresses;
    let has_lan_players = udp.is_some_and(|udp| !udp.ip().is_loopback());
    while let Some(host) = given_url.as_ref().and_then(Url::host_str).filter(|_| has_lan_players) {
        if let Ok(found) = lookup_host((host, 0)).await {
            *lock(given_ip) = found.map(|address| address.ip()).find(IpAddr::is_ipv4);
        }
        sleep(LOOKUP_INTERVAL).await;
    }
}
