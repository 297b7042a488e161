//! The one instrument: a wave or noise, through a filter and an envelope.

use std::f32::consts::{PI, TAU};

use crate::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// Pitch and cutoff move once in this many samples, which is too often to hear.
const CONTROL_SAMPLES: usize = 16;
/// The envelope falls by this factor of e over its decay, and is then silent.
const DECAY_DEPTH: f32 = 5.5;

#[derive(Clone, Copy, Debug)]
enum Wave {
    Sine,
    Saw,
    Square,
    Noise,
}

#[derive(Clone, Copy, Debug)]
enum Pass {
    All,
    Low,
    Band,
    High,
}

/// A frequency that starts at one value, and has all but reached another after some seconds.
#[derive(Clone, Copy, Debug)]
struct Glide {
    from_hz: f32,
    to_hz: f32,
    seconds: f32,
}

impl Glide {
    fn steady(hz: f32) -> Self {
        Self { from_hz: hz, to_hz: hz, seconds: 1.0 }
    }

    fn at(self, seconds: f32) -> f32 {
        if self.from_hz == self.to_hz {
            return self.to_hz;
        }
        self.to_hz * (self.from_hz / self.to_hz).powf((-3.0 * seconds / self.seconds).exp())
    }
}

#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Voice {
    wave: Wave,
    pitch: Glide,
    pass: Pass,
    cutoff: Glide,
    resonance: f32,
    drive: f32,
    gain: f32,
    pub start_seconds: f32,
    attack_seconds: f32,
    decay_seconds: f32,
}

pub fn sine(hz: f32, decay_seconds: f32) -> Voice {
    Voice {
        wave: Wave::Sine,
        pitch: Glide::steady(hz),
        pass: Pass::All,
        cutoff: Glide::steady(1000.0),
        resonance: 0.8,
        drive: 0.0,
        gain: 1.0,
        start_seconds: 0.0,
        attack_seconds: 0.001,
        decay_seconds,
    }
}

pub fn saw(hz: f32, decay_seconds: f32) -> Voice {
    Voice { wave: Wave::Saw, ..sine(hz, decay_seconds) }
}

pub fn square(hz: f32, decay_seconds: f32) -> Voice {
    Voice { wave: Wave::Square, ..sine(hz, decay_seconds) }
}

pub fn noise(decay_seconds: f32) -> Voice {
    Voice { wave: Wave::Noise, ..sine(1.0, decay_seconds) }
}

/// A band of noise that sweeps from one frequency to another.
pub fn rush(decay_seconds: f32, [from_hz, to_hz]: [f32; 2], sweep_seconds: f32) -> Voice {
    noise(decay_seconds).band_pass(from_hz).sweeping_to(to_hz, sweep_seconds)
}

/// The pitch of a MIDI note: 69 is the A at 440 Hz.
pub fn note(number: i32) -> f32 {
    440.0 * ((number - 69) as f32 / 12.0).exp2()
}

impl Voice {
    pub fn bending_to(self, to_hz: f32, seconds: f32) -> Self {
        Self { pitch: Glide { to_hz, seconds, ..self.pitch }, ..self }
    }

    pub fn low_pass(self, hz: f32) -> Self {
        Self { pass: Pass::Low, cutoff: Glide::steady(hz), ..self }
    }

    pub fn band_pass(self, hz: f32) -> Self {
        Self { pass: Pass::Band, ..self.low_pass(hz) }
    }

    pub fn high_pass(self, hz: f32) -> Self {
        Self { pass: Pass::High, ..self.low_pass(hz) }
    }

    /// Moves the filter's cutoff.
    pub fn sweeping_to(self, to_hz: f32, seconds: f32) -> Self {
        Self { cutoff: Glide { to_hz, seconds, ..self.cutoff }, ..self }
    }

    pub fn ringing(self, resonance: f32) -> Self {
        Self { resonance, ..self }
    }

    /// Saturates it, which gives a low note overtones that a phone's speaker can play.
    pub fn driven(self, drive: f32) -> Self {
        Self { drive, ..self }
    }

    pub fn swelling(self, attack_seconds: f32) -> Self {
        Self { attack_seconds, ..self }
    }

    pub fn gain(self, gain: f32) -> Self {
        Self { gain: self.gain * gain, ..self }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self { start_seconds: self.start_seconds + seconds, ..self }
    }

    pub fn end_seconds(&self) -> f32 {
        self.start_seconds + self.attack_seconds + self.decay_seconds
    }

    /// Adds it to `samples`, wrapping round at their end, and returns how many that took.
    pub fn add_to(&self, samples: &mut [f32]) -> usize {
        let [start, attack, decay] = [self.start_seconds, self.attack_seconds, self.decay_seconds]
            .map(|seconds| (seconds * RATE) as usize);
        let mut dice = fastrand::Rng::with_seed((start + decay) as u64);
        let (fall, silence) = ((-DECAY_DEPTH / decay as f32).exp(), (-DECAY_DEPTH).exp());
        let (mut phase, mut step, mut level, mut filter) = (0.0, 0.0, 1.0, Filter::default());
        let mut place = start % samples.len();
        for index in 0..attack + decay {
            if index % CONTROL_SAMPLES == 0 {
                let seconds = index as f32 / RATE;
                step = self.pitch.at(seconds) / RATE;
                filter.tune(self.cutoff.at(seconds), self.resonance);
            }
            phase += step - f32::from(phase + step >= 1.0);
            let raw = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Saw => smooth_saw(phase, step),
                Wave::Square => smooth_saw(phase, step) - smooth_saw((phase + 0.5).fract(), step),
                Wave::Noise => dice.f32() * 2.0 - 1.0,
            };
            let envelope = if index < attack {
                (index as f32 / attack as f32).powi(2)
            } else {
                level *= fall;
                level - silence
            };
            let [low, band, high] = filter.pass(raw);
            let shaped = envelope * [raw, low, band, high][self.pass as usize];
            samples[place] +=
                self.gain * shaped * (1.0 + self.drive) / (1.0 + self.drive * shaped.abs());
            place = if place + 1 == samples.len() { 0 } else { place + 1 };
        }
        attack + decay
    }
}

/// A saw whose jump is spread over two samples, as a sharper one would alias.
fn smooth_saw(phase: f32, step: f32) -> f32 {
    let (since, until) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + since * since - until * until
}

/// A state-variable filter with trapezoidal integrators, which is stable while its cutoff moves.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    gain: f32,
    damping: f32,
    scale: f32,
    memory: [f32; 2],
}

impl Filter {
    pub fn tune(&mut self, cutoff_hz: f32, resonance: f32) {
        self.gain = (PI * cutoff_hz.min(0.45 * RATE) / RATE).tan();
        self.damping = 1.0 / resonance;
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + self.damping));
    }

    /// The low, band and high parts of the next sample.
    pub fn pass(&mut self, sample: f32) -> [f32; 3] {
        let [first, second] = self.memory;
        let high = (sample - (self.gain + self.damping) * first - second) * self.scale;
        let band = self.gain * high + first;
        let low = self.gain * band + second;
        self.memory = [2.0 * band - first, 2.0 * low - second];
        [low, band, high]
    }
}
