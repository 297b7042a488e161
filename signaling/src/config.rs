//! The server's flags.

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZeroU32,
    path::PathBuf,
};

use clap::{
    Args, Parser, ValueEnum,
    builder::{BoolishValueParser, NonEmptyStringValueParser},
    value_parser,
};
use ipnet::IpNet;
use serde::Serialize;
use tracing::level_filters::LevelFilter;
use url::Url;

/// The About page has room for this many links.
pub const MAX_LINKS: usize = 6;
const MAX_LABEL_CHARS: usize = 24;

#[derive(Clone, Debug, Parser)]
#[command(name = "clash-signaling", version, about)]
pub struct Config {
    /// Where to listen: TCP for the game and its rooms, UDP for STUN
    #[arg(long, env = "CLASH_LISTEN", value_name = "ADDRESS:PORT", default_value = "0.0.0.0:3536")]
    pub listen: SocketAddr,
    /// The address that invitations carry, such as https://clash.example.org
    #[arg(long, env = "CLASH_PUBLIC_URL", value_name = "URL", value_parser = parse_public_url)]
    pub public_url: Option<Url>,
    /// Serve the game from this folder, read once at start-up, instead of the built-in one
    #[arg(long, env = "CLASH_WEB", value_name = "DIR")]
    pub web: Option<PathBuf>,
    /// A link for the About page; give up to six
    #[arg(long, env = "CLASH_LINK", value_name = "LABEL=URL", value_delimiter = ';', value_parser = parse_link)]
    pub link: Vec<Link>,
    /// A proxy whose X-Forwarded-For is believed, as an address or a network such as 10.0.0.0/8
    #[arg(long, env = "CLASH_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub ice: IceConfig,
    #[command(flatten)]
    pub logging: LogConfig,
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
    /// The most spectators in one room
    #[arg(long, env = "CLASH_MAX_SPECTATORS", value_name = "N", default_value_t = 16)]
    pub max_spectators: usize,
    /// The most messages that one socket may send in a second; a relayed match needs 80
    #[arg(long, env = "CLASH_MAX_MESSAGES_PER_SECOND", value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    pub max_messages_per_second: u32,
    /// The most that one socket may send in a second; a relayed match needs 12
    #[arg(long, env = "CLASH_MAX_KIB_PER_SECOND", value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(2..=100_000))]
    pub max_kib_per_second: u32,
    /// Close a socket after this long in a room where nothing happens
    #[arg(long, env = "CLASH_MAX_IDLE_SECONDS", value_name = "N", default_value = "3600")]
    pub max_idle_seconds: NonZeroU32,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Direct connections")]
pub struct IceConfig {
    /// Do not answer STUN; players behind different routers may then have to use the relay
    #[arg(long, env = "CLASH_NO_STUN", value_parser = BoolishValueParser::new())]
    pub no_stun: bool,
    /// Answer STUN here, as is needed when a proxy reaches --listen on loopback
    #[arg(long, env = "CLASH_STUN_LISTEN", value_name = "ADDRESS:PORT")]
    pub stun_listen: Option<SocketAddr>,
    /// Another STUN server for players to use, such as stun:stun.example.org:3478
    #[arg(long, env = "CLASH_STUN", value_name = "URL", value_delimiter = ',', value_parser = |text: &str| parse_ice_url(text, &["stun"]))]
    pub stun: Vec<String>,
    /// A TURN server for players to use, such as turn:turn.example.org:3478
    #[arg(long, env = "CLASH_TURN", value_name = "URL", value_delimiter = ',', requires = "turn_secret", value_parser = |text: &str| parse_ice_url(text, &["turn", "turns"]))]
    pub turn: Vec<String>,
    /// coturn's static-auth-secret; give it as the variable, which other users cannot see
    #[arg(long, env = "CLASH_TURN_SECRET", value_name = "SECRET", hide_env_values = true, requires = "turn", value_parser = NonEmptyStringValueParser::new())]
    pub turn_secret: Option<String>,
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

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    label: String,
    url: String,
}

fn parse_public_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or("give a whole address that starts with http:// or https://")?;
    url.set_query(None);
    url.set_fragment(None);
    // The game's files and routes are resolved relative to this URL, so it must end in a slash.
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

fn parse_link(text: &str) -> Result<Link, String> {
    let (label, url) = text.split_once('=').ok_or("give a label, =, and an address")?;
    let label = label.trim().to_owned();
    if !(1..=MAX_LABEL_CHARS).contains(&label.chars().count()) {
        return Err(format!("a label is 1 to {MAX_LABEL_CHARS} characters"));
    }
    let url =
        Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"));
    let url = url.ok_or("the address must start with http://, https:// or mailto:")?.into();
    Ok(Link { label, url })
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or(text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}

/// Browsers refuse a whole list for one malformed address, so each is checked here. The first of
/// `schemes` is assumed if none is given.
fn parse_ice_url(text: &str, schemes: &[&str]) -> Result<String, String> {
    let text = text.trim();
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
