//! No file makes the replay reader panic, and whatever it accepts it can write again.

#![no_main]

use clash_shared::replay::{FORMAT_VERSION, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A fuzzer would never get past the hash, so what lies between the header and the hash is also tried
    // with a new one.
    let payload = bytes.get(9..bytes.len().saturating_sub(4)).unwrap_or_default();
    let rewrapped = (1..=FORMAT_VERSION).map(|version| Replay::wrap_payload(version, payload));
    for file in [bytes.to_vec()].into_iter().chain(rewrapped) {
        if let Ok(replay) = Replay::from_file(&file, None) {
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            replay.play().ok();
        }
    }
});
