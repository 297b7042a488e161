//! Makes the server's parts, hands each those that it needs, and starts and stops them.

use std::{sync::Arc, time::Duration};

use axum::Router;
use clash_shared::room::game_version;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::{
    config::Config,
    ip_limits::IpLimiter,
    log::LogLimiter,
    posts::Posts,
    random_bits,
    reachability::{
        self, Addresses, Forwarding, Ports,
        https::{self, Https, Schedule},
        udp::{self, Logins, Turn},
    },
    rooms::{
        clock::{Clock, TICK_INTERVAL},
        referee_thread,
        registry::Registry,
    },
    sockets::{CLOSE_TIMEOUT, Closes, MatchboxRooms, QuickMatch, Sockets},
    storage::{Database, Location, Storage},
    web::{self, Gate, Metrics, Site, TrustedProxies},
};

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// A server that has opened its ports, but does not serve until [`Self::run`].
pub struct Server {
    listeners: Listeners,
    forwarding: Option<Forwarding>,
    sockets: Arc<Sockets>,
}

/// The open ports, and what answers on each.
struct Listeners {
    ports: Ports,
    gate: Arc<Gate>,
    routes: Router,
    https: Option<(Https, Schedule)>,
    turn: Option<Turn>,
}

impl Server {
    pub fn bind(config: Config) -> anyhow::Result<Self> {
        let site = Site::of(&config)?;
        config.check_public_url()?;
        let ports = Ports::open(&config)?;
        let port = ports.game.local_addr()?.port();
        if config.may_lack_public_port(port) {
            tracing::warn!(
                "--public-url names no port, so invitations lead to port 80; unless that is forwarded here, add :{port}"
            );
        }
        let https = reachability::open_https(&config, port)?;
        let forwarding = config.share.then(|| reachability::forwarding_for(&ports)).transpose()?;
        let https_url = https.as_ref().map(|(https, _)| &https.url);
        let addresses = Arc::new(Addresses::new(&config, &ports, https_url)?);

        let (limits, log) = (config.limits, Arc::new(LogLimiter::new()));
        let registry =
            Arc::new(Registry::new(&limits, Clock::system(), random_bits(), log.clone()));
        let database = Database::new(Location::of(&config));
        let storage =
            Arc::new(Storage::new(database, &config.storage, registry.clone(), log.clone()));
        let posts = Posts::new(storage.clone(), registry.clone(), config.storage.max_links);
        let logins = Arc::new(Logins::new(&config.ice));
        let turn = Turn::new(&limits, addresses.clone(), logins.clone(), registry.clone());
        let ip_limiter = Arc::new(IpLimiter::new(&limits));
        let closes = Arc::new(Closes::new(log.clone()));
        let sockets = Arc::new(Sockets {
            limits,
            ip_limiter: ip_limiter.clone(),
            game_version: game_version(),
            addresses: addresses.clone(),
            logins,
            registry,
            storage,
            posts: Arc::new(posts),
            matchbox_rooms: MatchboxRooms::new(limits.max_rooms),
            quick_match: QuickMatch::default(),
            closes: closes.clone(),
            relayed_bytes: 0.into(),
            is_stopping: watch::Sender::new(false),
        });
        let token = config.metrics_token;
        let metrics = Metrics { token, sockets: sockets.clone(), turn: turn.counts.clone() };
        let routes = web::routes(sockets.clone(), site, metrics);
        let proxies = TrustedProxies(config.trusted_proxy);
        let gate = Arc::new(Gate { proxies, ip_limiter, closes, log_limiter: log });
        let turn = config.ice.has_built_in_turn().then_some(turn);
        Ok(Self { listeners: Listeners { ports, gate, routes, https, turn }, forwarding, sockets })
    }

    pub fn addresses(&self) -> &Addresses {
        &self.sockets.addresses
    }

    /// Prints the server's addresses, and serves until `stop` completes. Then it gives up its ports,
    /// on the router too, and tells every socket why it is closing. It fails if a room is left unsaved.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { listeners, mut forwarding, sockets } = self;
        let Sockets { addresses, registry, storage, ip_limiter, is_stopping, .. } = &*sockets;
        let (is_https, mut tasks) = (listeners.https.is_some(), JoinSet::new());
        let start_serving = || {
            listeners.spawn(addresses, &mut tasks);
            tasks.spawn(storage.clone().keep_rooms_forever());
            tasks.spawn(tick_forever(registry.clone()));
            tasks.spawn(sweep_forever(registry.clone(), ip_limiter.clone()));
            referee_thread::spawn(registry.clone(), is_stopping.clone());
        };
        let serve = async {
            reachability::announce(addresses, forwarding.as_mut(), is_https, start_serving).await;
            std::future::pending::<()>().await;
        };
        tokio::select! {
            () = serve => {}
            () = stop => {}
        }
        tasks.shutdown().await;
        let (rooms, sockets) = sockets.room_and_socket_counts();
        tracing::info!(rooms, sockets, "stopping");
        is_stopping.send_replace(true);
        let release = async {
            if let Some(forwarding) = &mut forwarding {
                forwarding.release().await;
            }
        };
        let saved = storage.save_before_stopping(CLOSE_TIMEOUT);
        tokio::join!(release, saved, timeout(CLOSE_TIMEOUT, is_stopping.closed())).1
    }
}

impl Listeners {
    fn spawn(self, addresses: &Arc<Addresses>, tasks: &mut JoinSet<()>) {
        let Self { ports, gate, routes, https, turn } = self;
        let tls = https.as_ref().map(|(https, _)| https.acceptor());
        tasks.spawn(gate.clone().accept_forever(ports.game, tls, routes));
        if let Some(port) = ports.udp {
            tasks.spawn(udp::serve_forever(port, addresses.clone(), turn));
            tasks.spawn(reachability::look_up_public_ip_forever(addresses.clone()));
        }
        if let Some(((https, schedule), listener)) = https.zip(ports.plain_http) {
            let https = Arc::new(https);
            let routes = https::plain_http_routes(https.clone());
            tasks.spawn(gate.accept_forever(listener, None, routes));
            tasks.spawn(https.renew_forever(schedule));
        }
    }
}

async fn tick_forever(registry: Arc<Registry>) {
    loop {
        registry.clock.tick();
        sleep(TICK_INTERVAL).await;
    }
}

async fn sweep_forever(registry: Arc<Registry>, ip_limiter: Arc<IpLimiter>) {
    loop {
        sleep(SWEEP_INTERVAL).await;
        registry.sweep();
        ip_limiter.sweep();
    }
}
