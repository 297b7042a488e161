#![no_main]

#[path = "../../../client/wire/tests/wire/duel.rs"]
mod duel;
#[path = "../../../client/wire/tests/wire/hostile.rs"]
mod hostile;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    hostile::attack(script);
});
