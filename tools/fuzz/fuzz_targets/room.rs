#![no_main]

#[path = "../../../signaling/tests/server/crowd.rs"]
mod crowd;

use clash_shared::room::{ClientMessage, ServerMessage};

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    serde_json::from_slice::<ClientMessage>(script).ok();
    serde_json::from_slice::<ServerMessage>(script).ok();
    crowd::mill_about(script);
});
