//! Starts the server's parts, and stops them.

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::{Context, ensure};
use clash_shared::room::game_version;
use tokio::{
    net::lookup_host,
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};
use url::Url;
use uuid::Uuid;

use crate::{
    Addresses, Config, ServerState,
    ip_limits::IpLimiter,
    lock,
    log::LogLimiter,
    reachability::{
        banner::{self, Banner},
        https::{self, Https, Schedule},
        ports::Ports,
        share::{Forwarding, Port, Protocol, ShareFailure},
        udp::{self, Logins, UdpPort},
    },
    rooms::{
        clock::{self, Clock},
        referee_thread,
        registry::Registry,
    },
    sockets::{matchbox::MatchboxRooms, socket},
    storage::{self, Database, Location, Storage},
    web::{connections::accept_forever, proxies::TrustedProxies, routes::routes, site::Site},
};

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// A home's public address changes now and then, and a dynamic DNS name follows it.
const LOOKUP_INTERVAL: Duration = Duration::from_secs(300);

/// A server that has opened its ports, but does not serve until [`Self::run`].
pub struct Server {
    ports: Ports,
    https: Option<(Https, Schedule)>,
    forwarding: Option<Forwarding>,
    state: Arc<ServerState>,
}

impl Server {
    pub fn bind(config: Config) -> anyhow::Result<Self> {
        let mut site = match &config.web {
            Some(folder) => {
                Site::read(folder).with_context(|| format!("--web {}", folder.display()))?
            }
            None => Site::embedded()?,
        };
        site.override_links(&config.link)?;
        if let Some(folder) = &config.fighters {
            site.offer_packs(folder).with_context(|| format!("--fighters {}", folder.display()))?;
        }
        config.check_public_url()?;
        let ports = Ports::open(&config)?;
        let listen = ports.game.local_addr()?;
        if config.may_lack_public_port(listen.port()) {
            tracing::warn!(
                "--public-url names no port, so invitations lead to port 80; unless that is forwarded here, add :{}",
                listen.port()
            );
        }
        let https = open_https(&config, listen.port())?;
        let forwarding = config.share.then(|| forwarding_for(&ports)).transpose()?;
        let log_limiter = Arc::new(LogLimiter::new());
        let storage = Storage::new(
            Database::new(Location::of(&config)),
            &config.storage,
            log_limiter.clone(),
        );
        let seed = Uuid::new_v4().as_u64_pair().1;
        let Config { limits, ice, .. } = config;
        let state = ServerState {
            metrics_token: config.metrics_token,
            logins: Logins::new(&ice),
            addresses: Addresses {
                listen,
                udp: ports.udp.as_ref().map(UdpPort::local_addr).transpose()?,
                has_turn: ice.has_built_in_turn(),
                other_ice_urls: [ice.stun, ice.turn].concat(),
                given_url: https.as_ref().map(|(https, _)| https.url.clone()).or(config.public_url),
                given_ip: Default::default(),
                shared_ip: Default::default(),
            },
            limits,
            proxies: TrustedProxies(config.trusted_proxy),
            ip_limiter: IpLimiter::new(&limits),
            registry: Registry::new(&limits, Clock::system(), seed, log_limiter.clone()).into(),
            matchbox_rooms: MatchboxRooms::new(limits.max_rooms),
            storage,
            game_version: game_version(),
            quick_match: Default::default(),
            metrics: Default::default(),
            log_limiter,
            site,
            is_stopping: watch::Sender::new(false),
        };
        Ok(Self { ports, https, forwarding, state: Arc::new(state) })
    }

    pub fn addresses(&self) -> &Addresses {
        &self.state.addresses
    }

    /// Prints the server's addresses, and serves until `stop` completes. Then it gives up its ports,
    /// on the router too, and tells every socket why it is closing. It fails if a room is left unsaved.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { ports, https, mut forwarding, state } = self;
        let (banner, mut tasks) = (Banner::new(https.is_some()), JoinSet::new());
        let serve = async {
            // The router is asked first, so that the very first invitation has the public address.
            let mut shared = None;
            if let Some(forwarding) = &mut forwarding {
                banner::print("Asking the router to let friends in…");
                shared = Some(share(forwarding, &state.addresses).await);
            }
            banner.print_addresses(&state.addresses);
            spawn_tasks(ports, https, &state, &mut tasks);
            if let Some((forwarding, shared)) = forwarding.as_mut().zip(shared) {
                keep_sharing(forwarding, shared, &banner, &state.addresses).await;
            }
            banner.print_first_invitation(&state.addresses);
            std::future::pending::<()>().await;
        };
        tokio::select! {
            () = serve => {}
            () = stop => {}
        }
        tasks.shutdown().await;
        let (rooms, sockets) = state.room_and_socket_counts();
        tracing::info!(rooms, sockets, "stopping");
        state.is_stopping.send_replace(true);
        let release = async {
            if let Some(forwarding) = &mut forwarding {
                forwarding.release().await;
            }
        };
        let saved = state.storage.save_before_stopping(&state.registry, socket::CLOSE_TIMEOUT);
        tokio::join!(release, saved, timeout(socket::CLOSE_TIMEOUT, state.is_stopping.closed())).1
    }
}

fn spawn_tasks(
    ports: Ports,
    https: Option<(Https, Schedule)>,
    state: &Arc<ServerState>,
    tasks: &mut JoinSet<()>,
) {
    let tls = https.as_ref().map(|(https, _)| https.acceptor());
    tasks.spawn(accept_forever(ports.game, tls, routes(state.clone()), state.clone()));
    tasks.spawn(storage::keep_rooms_forever(state.clone()));
    tasks.spawn(tick_forever(state.clone()));
    referee_thread::spawn(state.clone());
    tasks.spawn(sweep_forever(state.clone()));
    if let Some(socket) = ports.udp {
        tasks.spawn(udp::serve_forever(socket, state.clone()));
        tasks.spawn(look_up_public_ip_forever(state.clone()));
    }
    if let Some(((https, schedule), listener)) = https.zip(ports.plain_http) {
        let https = Arc::new(https);
        tasks.spawn(accept_forever(
            listener,
            None,
            https::plain_http_routes(https.clone()),
            state.clone(),
        ));
        tasks.spawn(https.renew_forever(schedule));
    }
}

fn open_https(config: &Config, port: u16) -> anyhow::Result<Option<(Https, Schedule)>> {
    let Some(domain) = config.https.domain.clone() else { return Ok(None) };
    let own_url = Url::parse(&format!("https://{domain}:{port}/"))?;
    let url = config.public_url.clone().unwrap_or(own_url);
    Https::open(domain, config.https.acme_directory.clone(), url, &config.data_folder()?).map(Some)
}

fn forwarding_for(ports: &Ports) -> anyhow::Result<Forwarding> {
    let listen = ports.game.local_addr()?;
    ensure!(
        !listen.ip().is_loopback(),
        "--share cannot let friends in to {listen}, which only this machine can reach; give --listen only a port"
    );
    let mut wanted = vec![Port { protocol: Protocol::Tcp, number: listen.port() }];
    if let Some(listener) = &ports.plain_http {
        wanted.push(Port { protocol: Protocol::Tcp, number: listener.local_addr()?.port() });
    }
    if let Some(socket) = ports
        .udp
        .as_ref()
        .filter(|socket| socket.local_addr().is_ok_and(|at| !at.ip().is_loopback()))
    {
        wanted.push(Port { protocol: Protocol::Udp, number: socket.local_addr()?.port() });
    }
    Ok(Forwarding::new(listen.ip(), wanted))
}

async fn share(forwarding: &mut Forwarding, addresses: &Addresses) -> Result<IpAddr, ShareFailure> {
    let result = forwarding.renew().await;
    *lock(&addresses.shared_ip) = result.as_ref().ok().copied();
    result
}

/// Renews the ports for ever, and tells the operator each time that the outcome changes.
async fn keep_sharing(
    forwarding: &mut Forwarding,
    mut told: Result<IpAddr, ShareFailure>,
    banner: &Banner,
    addresses: &Addresses,
) {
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

async fn tick_forever(state: Arc<ServerState>) {
    loop {
        state.registry.clock.tick();
        sleep(clock::TICK_INTERVAL).await;
    }
}

async fn sweep_forever(state: Arc<ServerState>) {
    loop {
        sleep(SWEEP_INTERVAL).await;
        state.registry.sweep();
        state.ip_limiter.sweep();
    }
}

/// STUN needs the public address for players who are on the server's own network.
async fn look_up_public_ip_forever(state: Arc<ServerState>) {
    let Addresses { given_url, given_ip, udp, .. } = &state.addresses;
    let has_lan_players = udp.is_some_and(|udp| !udp.ip().is_loopback());
    while let Some(host) = given_url.as_ref().and_then(Url::host_str).filter(|_| has_lan_players) {
        if let Ok(found) = lookup_host((host, 0)).await {
            *lock(given_ip) = found.map(|address| address.ip()).find(IpAddr::is_ipv4);
        }
        sleep(LOOKUP_INTERVAL).await;
    }
}
