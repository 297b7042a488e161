//! Sound, mixed on a thread of its own. With no device, the mixer is never asked for samples.

mod device;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use clash_sound::{Levels, Mixer, Playback};

/// How soon to look for another device after one is lost. Each failure doubles it, up to the second.
const RETRY_AFTER: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(30)];

#[derive(Default)]
struct Speaker {
    sounds: BTreeMap<usize, Arc<[f32]>>,
    mixer: Mixer,
}

fn speaker() -> MutexGuard<'static, Speaker> {
    static SPEAKER: LazyLock<Mutex<Speaker>> = LazyLock::new(Mutex::default);
    SPEAKER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn open() {
    thread::spawn(|| {
        let mut wait = RETRY_AFTER[0];
        loop {
            wait = match device::play_until_lost(fill) {
                Ok(()) => RETRY_AFTER[0],
                Err(cause) => {
                    if wait == RETRY_AFTER[0] {
                        eprintln!("There is no sound: {cause:#}");
                    }
                    (2 * wait).min(RETRY_AFTER[1])
                }
            };
            thread::sleep(wait);
        }
    });
}

/// `samples` are interleaved. Channels after the first two stay as they are.
fn fill(samples: &mut [f32], channels: usize, rate: u32) {
    let mixer = &mut speaker().mixer;
    for frame in samples.chunks_mut(channels) {
        frame.iter_mut().zip(mixer.next_frame(rate)).for_each(|(sample, mixed)| *sample = mixed);
    }
}

pub fn load(index: usize, samples: &[f32]) {
    let samples = samples.into();
    speaker().sounds.insert(index, samples);
}

pub fn play(index: usize, playback: Playback) {
    let Speaker { sounds, mixer } = &mut *speaker();
    sounds.get(&index).into_iter().for_each(|samples| mixer.play(samples.clone(), playback));
}

pub fn play_music(index: usize) {
    let Speaker { sounds, mixer } = &mut *speaker();
    sounds.get(&index).into_iter().for_each(|samples| mixer.play_music(samples.clone()));
}

pub fn set_levels(levels: Levels) {
    speaker().mixer.levels = levels;
}
