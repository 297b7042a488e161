#![no_main]

#[path = "../../../client/wire/tests/wire/hostile_peer.rs"]
mod hostile_peer;
#[path = "../../../client/wire/tests/wire/session_pair.rs"]
mod session_pair;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    hostile_peer::run_script(script);
});
