//! The entry point of the page's wasm.

use std::process::ExitCode;

use bevy::prelude::*;
use clash_shared::network::{self, Network};

use super::{inspect, windowed_app};
use crate::{
    Frame,
    net::{Address, Room},
    platform,
    play::Bout,
};

pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| platform::show_crash(&panic.to_string())));
    let mut address = Address::parse(&platform::page_address())
        .with_rooms_at(platform::rooms_server().as_deref());
    (address.has_server, address.named_page) = (platform::has_server(), platform::named_page());
    address.links = serde_json::from_str(&platform::site_links()).unwrap_or_default();
    windowed_app(address)
        .add_plugins(inspect::plugin)
        .add_systems(Update, fetch_network.in_set(Frame::End))
        .run();
    ExitCode::SUCCESS
}

/// Somebody who has followed an invitation has no use for the CPU's network until a fight has begun.
fn fetch_network(world: &World) {
    let is_wanted = !world.contains_resource::<Room>() || world.contains_resource::<Bout>();
    let bytes = (is_wanted && network::built_in().is_none()).then(platform::take_network).flatten();
    bytes.into_iter().flat_map(|bytes| Network::from_bytes(&bytes)).for_each(network::install);
}
