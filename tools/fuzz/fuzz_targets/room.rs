#![no_main]

#[path = "../../../signaling/tests/server/room_script.rs"]
mod room_script;

use clash_shared::room::{ClientMessage, ServerMessage};

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    serde_json::from_slice::<ClientMessage>(script).ok();
    serde_json::from_slice::<ServerMessage>(script).ok();
    room_script::run(script);
});
