//! What holds for every player, and for a network's file.

mod file;
mod limits;

use std::sync::{Arc, LazyLock};

use clash_shared::{network::Network, ruleset::Ruleset};

const TRAINED: &[u8] = include_bytes!("../../../networks/rules-3.network");

fn trained() -> Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> =
        LazyLock::new(|| Network::from_bytes(TRAINED).unwrap().into());
    NETWORK.clone()
}

fn rules() -> &'static Arc<Ruleset> {
    Ruleset::newest()
}
