//! Stands in for pads and sound in a build without the `devices` feature.

pub mod pads {
    use crate::platform::PadState;

    pub fn poll() -> Vec<PadState> {
        Vec::new()
    }

    pub fn rumble(_id: u32, _strength: f32, _milliseconds: u16) {}
}

pub mod speaker {
    use clash_sound::{Levels, Playback};

    pub fn open() {
        eprintln!("There is no sound and no gamepad: this build leaves out the `devices` feature.");
    }

    pub fn load(_index: usize, _samples: &[f32]) {}

    pub fn play(_index: usize, _playback: Playback) {}

    pub fn play_music(_index: usize) {}

    pub fn set_levels(_levels: Levels) {}
}
