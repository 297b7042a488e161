//! No file makes the network's reader panic, and no weights that it accepts overflow in play.

#![no_main]

use clash_shared::{cpu::Persona, network::Network};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Network::from_bytes(bytes).ok();
    let Ok(network) = Network::from_bytes(&clash_fuzz::with_sound_crc(bytes)) else { return };
    let written = network.to_bytes();
    assert_eq!(Network::from_bytes(&written).unwrap().to_bytes(), written);
    clash_fuzz::play(Persona::Network(network.into()));
});
