//! No link makes the ghost's reader panic, and whatever it accepts can be passed on and fought.

#![no_main]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use clash_shared::{cpu::Persona, ghost::Ghost};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Ghost::from_link(&String::from_utf8_lossy(bytes));
    let text = URL_SAFE_NO_PAD.encode(clash_fuzz::with_sound_crc(bytes));
    let Ok(ghost) = Ghost::from_text(&text) else { return };
    assert_eq!(Ghost::from_text(&ghost.to_text()).as_ref(), Ok(&ghost));
    clash_fuzz::play(Persona::Ghost(ghost.into()));
});
