//! The server's flags.

mod metrics_token;
mod values;

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::{Context, bail};
use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{BoolishValueParser, NonEmptyStringValueParser},
    value_parser,
};
use clash_shared::room::RoomCode;
use etcetera::BaseStrategy;
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;
use url::Url;

pub use metrics_token::MetricsToken;
pub use values::{Link, ListenAddress};

use values::{
    parse_acme_directory, parse_database, parse_domain, parse_ice_url, parse_link,
    parse_listen_address, parse_network, parse_public_url, unquoted,
};

/// The About page has room for this many links.
pub const MAX_LINKS: usize = 6;
const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";

#[derive(Parser)]
#[command(name = "clash-signaling", version, about)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub config: Config,
}

/// What the operator can do instead of serving. Each works beside a running server.
#[derive(Subcommand)]
pub enum Task {
    /// Give a room to a new owner, and print the link that makes somebody that owner
    HandOver {
        /// The room's code
        #[arg(value_name = "CODE")]
        room: RoomCode,
    },
    /// Write a whole copy of the records, which works as another server's rooms.sqlite
    Backup { file: PathBuf },
    /// Take every run that was posted under a name off the daily boards
    RemoveName { name: String },
    /// Delete a short link, given whole or by its id
    RemoveLink { link: String },
}

#[derive(Clone, Debug, Parser)]
pub struct Config {
    /// Ask the router to let friends in from the internet, and print a link for them
    #[arg(long, env = "CLASH_SHARE", value_parser = BoolishValueParser::new())]
    pub share: bool,
    /// Where to listen: TCP for the game and its rooms, UDP for STUN and TURN [default: 0.0.0.0:3536, or port 443 with --domain]
    #[arg(long, env = "CLASH_LISTEN", value_name = "ADDRESS:PORT", value_parser = parse_listen_address)]
    pub listen: Option<ListenAddress>,
    /// The folder for what the server keeps [default: clash-signaling, in the user's data folder]
    #[arg(long, global = true, env = "CLASH_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The address that invitations carry, such as https://clash.example.org
    #[arg(long, global = true, env = "CLASH_PUBLIC_URL", value_name = "URL", value_parser = parse_public_url)]
    pub public_url: Option<Url>,
    /// Serve the game from this folder, read once at start-up, instead of the built-in one
    #[arg(long, env = "CLASH_WEB", value_name = "DIR")]
    pub web: Option<PathBuf>,
    /// Offer the player-made fighters in this folder, each a folder, a zip or a .fighter file; up to twelve
    #[arg(long, env = "CLASH_FIGHTERS", value_name = "DIR")]
    pub fighters: Option<PathBuf>,
    /// A link for the About page; give up to six
    #[arg(long, env = "CLASH_LINK", value_name = "LABEL=URL", value_delimiter = ';', value_parser = parse_link)]
    pub link: Vec<Link>,
    /// A proxy whose X-Forwarded-For is believed, as an address or a network such as 10.0.0.0/8
    #[arg(long, env = "CLASH_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Serve /metrics to requests with this bearer token, and not just to this machine; give it as the variable, which other users cannot see
    #[arg(long, env = "CLASH_METRICS_TOKEN", value_name = "SECRET", hide_env_values = true, value_parser = |text: &str| unquoted(text).parse::<MetricsToken>())]
    pub metrics_token: Option<MetricsToken>,
    #[command(flatten)]
    pub storage: StorageConfig,
    #[command(flatten)]
    pub https: HttpsConfig,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub ice: IceConfig,
    #[command(flatten)]
    pub logging: LogConfig,
}

impl Config {
    pub fn data_folder(&self) -> anyhow::Result<PathBuf> {
        if let Some(folder) = &self.data {
            return Ok(folder.clone());
        }
        let folders = etcetera::choose_base_strategy()
            .context("this user has no home; name a folder with --data")?;
        Ok(folders.data_dir().join("clash-signaling"))
    }

    /// With no proxy in front of it, the server's links must use the scheme that it serves.
    pub fn check_public_url(&self) -> anyhow::Result<()> {
        match (self.public_url.as_ref().map(Url::scheme), self.https.domain.is_some()) {
            (Some("http"), true) => {
                bail!("--domain serves HTTPS, so --public-url must start with https://")
            }
            (Some("https"), false) if self.share => bail!(
                "--share serves plain HTTP; for an https:// address, give its name as --domain"
            ),
            _ => Ok(()),
        }
    }

    /// An `http://` address with no port means port 80. That is right only if something forwards it.
    pub fn may_lack_public_port(&self, listening_port: u16) -> bool {
        let names_no_port = |url: &Url| url.scheme() == "http" && url.port().is_none();
        listening_port != 80
            && self.trusted_proxy.is_empty()
            && self.public_url.as_ref().is_some_and(names_no_port)
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Rooms' records")]
pub struct StorageConfig {
    /// Keep rooms in PostgreSQL, as several servers need, and not in SQLite under --data
    #[arg(long, global = true, env = "CLASH_DATABASE", value_name = "URL", hide_env_values = true, value_parser = parse_database)]
    pub database: Option<Url>,
    /// Forget a room that nobody has been in for this long
    #[arg(long, env = "CLASH_KEEP_DAYS", value_name = "N", default_value_t = 180, value_parser = value_parser!(u32).range(1..))]
    pub keep_days: u32,
    /// The most rooms to keep; past it, a new room never displaces one that is in use
    #[arg(long, env = "CLASH_MAX_KEPT_ROOMS", value_name = "N", default_value_t = 10_000)]
    pub max_kept_rooms: u32,
    /// The most short links to keep; past it, a new one is declined and displaces none
    #[arg(long, env = "CLASH_MAX_LINKS", value_name = "N", default_value_t = 20_000)]
    pub max_links: u32,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "HTTPS")]
pub struct HttpsConfig {
    /// Serve HTTPS under this name, with a certificate from the authority below, whose terms this accepts
    #[arg(long, env = "CLASH_DOMAIN", value_name = "NAME", value_parser = parse_domain)]
    pub domain: Option<String>,
    /// The ACME directory of the certificate authority
    #[arg(long, env = "CLASH_ACME_DIRECTORY", value_name = "URL", default_value = LETS_ENCRYPT, requires = "domain", value_parser = parse_acme_directory)]
    pub acme_directory: Url,
    /// Where to answer the authority, and redirect plain HTTP [default: port 80]
    #[arg(long, env = "CLASH_HTTP_LISTEN", value_name = "ADDRESS:PORT", requires = "domain", value_parser = parse_listen_address)]
    pub http_listen: Option<ListenAddress>,
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The most sockets and held seats that one address may hold; 0 lifts every per-address limit
    #[arg(long, env = "CLASH_MAX_PER_IP", value_name = "N", default_value_t = 128)]
    pub max_per_ip: usize,
    /// The most sockets that one address may open in a minute, which bounds the guessing of codes
    #[arg(long, env = "CLASH_MAX_JOINS_PER_MINUTE", value_name = "N", default_value = "150")]
    pub max_joins_per_minute: NonZeroU32,
    /// The most rooms open at once
    #[arg(long, env = "CLASH_MAX_ROOMS", value_name = "N", default_value_t = 20_000)]
    pub max_rooms: usize,
    /// The most people in one room besides two players; fight night holds 32 in all
    #[arg(long, env = "CLASH_MAX_SPECTATORS", value_name = "N", default_value_t = 30)]
    pub max_spectators: usize,
    /// The most messages that one socket may send in a second; a relayed match needs 80
    #[arg(long, env = "CLASH_MAX_MESSAGES_PER_SECOND", value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    pub max_messages_per_second: u32,
    /// The most that one socket may send in a second; a relayed match needs up to 21
    #[arg(long, env = "CLASH_MAX_KIB_PER_SECOND", value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(2..=100_000))]
    pub max_kib_per_second: u32,
    /// The most that one player may send through the built-in TURN server in a second
    #[arg(long, env = "CLASH_MAX_TURN_KIB_PER_SECOND", value_name = "N", default_value_t = 128, value_parser = value_parser!(u32).range(2..=100_000))]
    pub max_turn_kib_per_second: u32,
    /// Close a socket after this long in a room where nothing happens
    #[arg(long, env = "CLASH_MAX_IDLE_SECONDS", value_name = "N", default_value = "3600")]
    pub max_idle_seconds: NonZeroU32,
}

impl Limits {
    pub fn turn_bytes_per_second(&self) -> NonZeroU32 {
        NonZeroU32::new(self.max_turn_kib_per_second * 1024).expect("the flag's range starts at 2")
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Direct connections")]
pub struct IceConfig {
    /// Open no UDP port; players behind different routers may then have to relay over TCP
    #[arg(long, env = "CLASH_NO_STUN", value_parser = BoolishValueParser::new())]
    pub no_stun: bool,
    /// Answer STUN, but do not relay over UDP
    #[arg(long, env = "CLASH_NO_TURN", value_parser = BoolishValueParser::new())]
    pub no_turn: bool,
    /// Answer STUN and TURN here, as is needed when a proxy reaches --listen on loopback
    #[arg(long, env = "CLASH_STUN_LISTEN", value_name = "ADDRESS:PORT", value_parser = parse_listen_address)]
    pub stun_listen: Option<ListenAddress>,
    /// Another STUN server for players to use, such as stun:stun.example.org:3478
    #[arg(long, env = "CLASH_STUN", value_name = "URL", value_delimiter = ',', value_parser = |text: &str| parse_ice_url(text, &["stun"]))]
    pub stun: Vec<String>,
    /// A TURN server to use in place of the built-in one, such as turn:turn.example.org:3478
    #[arg(long, env = "CLASH_TURN", value_name = "URL", value_delimiter = ',', requires = "turn_secret", value_parser = |text: &str| parse_ice_url(text, &["turn", "turns"]))]
    pub turn: Vec<String>,
    /// coturn's static-auth-secret; give it as the variable, which other users cannot see
    #[arg(long, env = "CLASH_TURN_SECRET", value_name = "SECRET", hide_env_values = true, requires = "turn", value_parser = NonEmptyStringValueParser::new())]
    pub turn_secret: Option<String>,
}

impl IceConfig {
    /// A player is given only one login, so naming another TURN server turns ours off.
    pub fn has_built_in_turn(&self) -> bool {
        !self.no_stun && !self.no_turn && self.turn.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Logs")]
pub struct LogConfig {
    /// off, error, warn or info
    #[arg(long, env = "CLASH_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,
    /// By default, text on a terminal and JSON anywhere else
    #[arg(long, env = "CLASH_LOG_FORMAT", value_name = "FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_address_with_no_port_and_no_proxy_is_doubted() {
        let doubted = [
            ("http://203.0.113.7", 3536),
            ("http://203.0.113.7", 80),
            ("http://203.0.113.7:3536", 3536),
            ("https://a.example", 3536),
            ("http://a.example --trusted-proxy 127.0.0.1", 3536),
        ]
        .map(|(flags, port)| {
            Config::parse_from(format!("server --public-url {flags}").split(' '))
                .may_lack_public_port(port)
        });
        assert_eq!(doubted, [true, false, false, false, false]);
    }
}
