//! The entry point of the page's wasm.

use std::process::ExitCode;

use super::{inspect, windowed_app};
use crate::{net::Address, platform};

pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| platform::show_crash(&panic.to_string())));
    let mut address = Address::parse(&platform::page_address())
        .with_rooms_at(platform::rooms_server().as_deref());
    address.links = serde_json::from_str(&platform::site_links()).unwrap_or_default();
    windowed_app(address).add_plugins(inspect::plugin).run();
    ExitCode::SUCCESS
}
