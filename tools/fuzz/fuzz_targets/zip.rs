//! No zip makes the pack reader panic or run out of memory.

#![no_main]

use clash_shared::ruleset::{Pack, PackFiles};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With these first bytes, no time goes to the readers of other forms.
    let zip = [b"PK\x03\x04", bytes.get(4..).unwrap_or_default()].concat();
    if let Ok(pack) = PackFiles::File(zip).check("fuzzed.zip") {
        assert_eq!(Pack::from_compressed(pack.compressed()).as_ref(), Ok(&pack));
    }
});
