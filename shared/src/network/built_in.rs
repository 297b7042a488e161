//! The network that the CPU plays with. A program has it inside. A page downloads it beside the game, so that an
//! invitation need not wait for it.

use super::Network;

#[cfg(not(target_arch = "wasm32"))]
pub fn built_in() -> Option<&'static Network> {
    static NETWORK: std::sync::LazyLock<Option<Network>> = std::sync::LazyLock::new(|| {
        Network::from_bytes(include_bytes!("../../../networks/rules-3.network")).ok()
    });
    NETWORK.as_ref()
}

#[cfg(target_arch = "wasm32")]
static DOWNLOADED: std::sync::OnceLock<Network> = std::sync::OnceLock::new();

/// `None` until [`install`] has been given it.
#[cfg(target_arch = "wasm32")]
pub fn built_in() -> Option<&'static Network> {
    DOWNLOADED.get()
}

#[cfg(target_arch = "wasm32")]
pub fn install(network: Network) {
    DOWNLOADED.get_or_init(|| network);
}
