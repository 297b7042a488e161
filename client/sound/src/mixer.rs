//! Mixes rendered sounds for a device that takes plain samples. `client/web/speaker.js` builds the
//! same chain from Web Audio's nodes: effects and music, a low-pass filter, and a limiter.

use std::{collections::VecDeque, f32::consts::FRAC_PI_4, sync::Arc};

use crate::{SAMPLE_RATE, voice::Filter};

/// Past this many effects at once, the oldest stops.
pub const MAX_PLAYING: usize = 24;
/// Beyond this level [`limit`] is flat.
pub const LIMITER_RANGE: f32 = 4.0;
const LIMITER_KNEE: f32 = 0.7;
const LIMITER_CEILING: f32 = 0.97;
/// Levels close this share of the way to their targets in a sample: about 15 ms in all.
const SMOOTHING: f32 = 1.0 / 720.0;

/// Leaves one sound as it is, and rounds off a pile of them short of full scale.
pub fn limit(sample: f32) -> f32 {
    let (over, room) = ((sample.abs() - LIMITER_KNEE).max(0.0), LIMITER_CEILING - LIMITER_KNEE);
    (sample.abs().min(LIMITER_KNEE) + room * (over / room).tanh()).copysign(sample)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    pub effects: f32,
    pub music: f32,
    pub cutoff_hz: f32,
}

impl Default for Levels {
    fn default() -> Self {
        Self { effects: 1.0, music: 1.0, cutoff_hz: 20_000.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// Above 1 it is faster and higher.
    pub rate: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { rate: 1.0, pan: 0.0 }
    }
}

struct Playing {
    samples: Arc<[f32]>,
    place: f64,
    playback: Playback,
}

impl Playing {
    fn next(&mut self, stride: f64) -> f32 {
        let at = |index: usize| self.samples.get(index).copied().unwrap_or(0.0);
        let (index, between) = (self.place as usize, self.place.fract() as f32);
        let sample = at(index) + (at(index + 1) - at(index)) * between;
        self.place += stride * f64::from(self.playback.rate);
        sample
    }
}

#[derive(Default)]
pub struct Mixer {
    effects: VecDeque<Playing>,
    music: Option<Playing>,
    pub levels: Levels,
    smoothed: Levels,
    filters: [Filter; 2],
}

impl Mixer {
    pub fn play(&mut self, samples: Arc<[f32]>, playback: Playback) {
        self.effects.truncate(MAX_PLAYING - 1);
        self.effects.push_front(Playing { samples, place: 0.0, playback });
    }

    pub fn play_music(&mut self, samples: Arc<[f32]>) {
        self.music = Some(Playing { samples, place: 0.0, playback: Playback::default() });
    }

    /// The next left and right samples, for a device that takes `device_rate` of them a second.
    pub fn next_frame(&mut self, device_rate: u32) -> [f32; 2] {
        let stride = f64::from(SAMPLE_RATE) / f64::from(device_rate);
        let (now, target) = (&mut self.smoothed, self.levels);
        now.effects += (target.effects - now.effects) * SMOOTHING;
        now.music += (target.music - now.music) * SMOOTHING;
        now.cutoff_hz += (target.cutoff_hz - now.cutoff_hz) * SMOOTHING;

        let music = self.music.as_mut().map_or(0.0, |music| {
            music.place %= music.samples.len() as f64;
            music.next(stride)
        });
        let mut frame = [music * now.music; 2];
        self.effects.retain_mut(|effect| {
            let (right, left) = ((effect.playback.pan + 1.0) * FRAC_PI_4).sin_cos();
            let sample = effect.next(stride) * now.effects;
            frame = [frame[0] + sample * left, frame[1] + sample * right];
            effect.place < effect.samples.len() as f64
        });
        for (sample, filter) in frame.iter_mut().zip(&mut self.filters) {
            filter.tune(now.cutoff_hz * stride as f32, std::f32::consts::FRAC_1_SQRT_2);
            *sample = limit(filter.pass(*sample)[0]);
        }
        frame
    }
}
