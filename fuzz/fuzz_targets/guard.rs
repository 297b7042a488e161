#![no_main]

#[path = "../../wire/tests/wire/duel.rs"]
mod duel;
#[path = "../../wire/tests/wire/hostile.rs"]
mod hostile;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    hostile::attack(script);
});
