//! No file makes the replay reader panic, and whatever it accepts it can write again.

#![no_main]

use clash_shared::replay::{FORMAT_VERSION, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A fuzzer would never get past the hash, so its bytes are also tried as a payload that has one.
    for file in [bytes.to_vec()].into_iter().chain((1..=FORMAT_VERSION).map(|version| Replay::wrap_payload(version, bytes))) {
        if let Ok(replay) = Replay::from_file(&file, None) {
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            replay.play().ok();
        }
    }
});
