//! The server's flags.

use std::{net::SocketAddr, path::PathBuf};

use clap::{Parser, builder::BoolishValueParser};
use url::Url;

#[derive(Clone, Debug, Parser)]
#[command(name = "clash-signaling", version, about)]
pub struct Config {
    /// Where to listen: TCP for the game and its rooms, UDP for STUN
    #[arg(long, env = "CLASH_LISTEN", value_name = "ADDRESS:PORT", default_value = "0.0.0.0:3536")]
    pub listen: SocketAddr,
    /// The address that invitations carry, such as https://clash.example.org
    #[arg(long, env = "CLASH_PUBLIC_URL", value_name = "URL", value_parser = web_address)]
    pub public_url: Option<Url>,
    /// Serve the game from this folder, read once at start-up, instead of the built-in one
    #[arg(long, env = "CLASH_WEB", value_name = "DIR")]
    pub web: Option<PathBuf>,
    /// The most sockets and held seats that one address may hold; 0 lifts every per-address limit
    #[arg(long, env = "CLASH_MAX_PER_IP", value_name = "N", default_value_t = 128)]
    pub max_per_ip: usize,
    /// The most rooms open at once
    #[arg(long, env = "CLASH_MAX_ROOMS", value_name = "N", default_value_t = 20_000)]
    pub max_rooms: usize,
    /// The most spectators in one room
    #[arg(long, env = "CLASH_MAX_SPECTATORS", value_name = "N", default_value_t = 16)]
    pub max_spectators: usize,
    /// Do not answer STUN; players behind different routers may then have to use the relay
    #[arg(long, env = "CLASH_NO_STUN", value_parser = BoolishValueParser::new())]
    pub no_stun: bool,
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or("give a whole address that starts with http:// or https://")?;
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}
