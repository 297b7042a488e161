//! Two loops in A minor. A bar is sixteen steps, and a pattern has a character for each.

use crate::{
    Recipe,
    voice::{Voice, noise, note, saw, sine, square},
};

/// MIDI notes: the root, third and fifth.
type Chord = [i32; 3];

const A_MINOR: Chord = [57, 60, 64];
const C_MAJOR: Chord = [60, 64, 67];
const D_MINOR: Chord = [50, 53, 57];
const E_MAJOR: Chord = [52, 56, 59];
const F_MAJOR: Chord = [53, 57, 60];
const G_MAJOR: Chord = [55, 59, 62];

const VERSE: [Chord; 8] = [A_MINOR, A_MINOR, F_MAJOR, G_MAJOR, A_MINOR, A_MINOR, D_MINOR, E_MAJOR];
const CHORUS: [Chord; 8] = [F_MAJOR, G_MAJOR, A_MINOR, C_MAJOR, F_MAJOR, G_MAJOR, E_MAJOR, E_MAJOR];
/// Over the chorus, as each bar's steps and notes.
const TUNE: [&[(usize, i32)]; 8] = [
    &[(0, 81), (3, 79), (6, 77), (10, 76), (12, 77)],
    &[(0, 79), (3, 74), (6, 71), (10, 74), (14, 79)],
    &[(0, 76), (6, 72), (8, 74), (10, 76), (14, 81)],
    &[(0, 79), (6, 76), (12, 79)],
    &[(0, 81), (3, 79), (6, 77), (10, 81), (12, 84)],
    &[(0, 83), (3, 79), (6, 74), (10, 79), (14, 83)],
    &[(0, 88), (6, 86), (10, 84), (12, 83)],
    &[(0, 80), (6, 76), (12, 71), (14, 74)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Menu,
    Fight,
}

impl Track {
    pub const ALL: [Self; 2] = [Self::Menu, Self::Fight];

    pub(crate) fn recipe(self) -> Recipe {
        let (beats_a_minute, peak) = if self == Self::Menu { (96.0, 0.24) } else { (144.0, 0.36) };
        let mut score = Score { voices: Vec::new(), step_seconds: 15.0 / beats_a_minute, bar: 0 };
        match self {
            Self::Menu => VERSE.into_iter().for_each(|chord| score.calm_bar(chord)),
            Self::Fight => {
                VERSE.into_iter().for_each(|chord| score.driving_bar(chord, &[]));
                for (chord, tune) in CHORUS.into_iter().zip(TUNE) {
                    score.driving_bar(chord, tune);
                }
            }
        }
        let seconds = score.seconds_at(0);
        Recipe::new(peak, score.voices).looping_after(seconds)
    }
}

struct Score {
    voices: Vec<Voice>,
    step_seconds: f32,
    bar: usize,
}

impl Score {
    fn calm_bar(&mut self, chord: Chord) {
        self.pad(chord, 1100.0, 0.16);
        self.play("0.....0...0.....", |_| sine(note(chord[0] - 24), 1.1).driven(1.5).gain(0.4));
        self.echo("0.2.3.4.5.4.3.2.", |degree| {
            sine(tone(chord, degree + 3), 0.5).driven(0.8).gain(0.14)
        });
        self.play("..1...1...1...11", |_| hat().gain(0.3));
        self.bar += 1;
    }

    fn driving_bar(&mut self, chord: Chord, tune: &[(usize, i32)]) {
        let turns = self.bar % 8 == 7;
        self.play("0...0...0...0...", |_| {
            sine(190.0, 0.24).bending_to(48.0, 0.05).driven(1.0).gain(0.8)
        });
        let snares = if turns { "....3...1.122333" } else { "....3.......3..." };
        self.play(snares, |accent| noise(0.19).band_pass(1900.0).gain(0.28 * accent as f32));
        self.play(snares, |accent| {
            sine(240.0, 0.1).bending_to(180.0, 0.04).gain(0.1 * accent as f32)
        });
        self.play("1.311.311.311131", |accent| hat().gain(0.3 * accent as f32));
        self.play(".001.001.001.010", |octave| {
            let bass = saw(note(chord[0] - 24 + 12 * octave as i32), 0.22);
            bass.low_pass(1500.0).sweeping_to(260.0, 0.12).ringing(1.8).driven(1.5).gain(0.3)
        });
        let arpeggio = if self.bar % 8 < 4 { "3..2..3..4..3.2." } else { "0235023502350243" };
        self.echo(arpeggio, |degree| {
            let pluck = square(tone(chord, degree + 3), 0.16);
            pluck.low_pass(3800.0).sweeping_to(800.0, 0.14).gain(0.085)
        });
        if self.bar.is_multiple_of(8) {
            self.play("0", |_| noise(1.6).high_pass(5200.0).gain(0.2));
        }
        if !tune.is_empty() {
            self.pad(chord, 2000.0, 0.07);
        }
        for &(step, number) in tune {
            for (detune, late_steps, gain) in [(0.997, 0, 0.14), (1.003, 0, 0.14), (1.0, 3, 0.06)] {
                let lead = saw(note(number) * detune, 0.9).swelling(0.012).low_pass(3400.0);
                self.voices.push(lead.gain(gain).after(self.seconds_at(step + late_steps)));
            }
        }
        self.bar += 1;
    }

    fn pad(&mut self, chord: Chord, cutoff_hz: f32, gain: f32) {
        let bar_seconds = 16.0 * self.step_seconds;
        for (number, detune) in chord.into_iter().zip([1.0, 1.003, 0.997]) {
            let held = saw(note(number) * detune, 1.6 * bar_seconds).swelling(0.25 * bar_seconds);
            self.play("0", |_| held.low_pass(cutoff_hz).gain(gain));
        }
    }

    /// Plays a voice for each digit of `pattern`.
    fn play(&mut self, pattern: &str, voice: impl Fn(usize) -> Voice) {
        for (step, mark) in pattern.chars().enumerate() {
            let at = self.seconds_at(step);
            self.voices.extend(mark.to_digit(10).map(|digit| voice(digit as usize).after(at)));
        }
    }

    fn echo(&mut self, pattern: &str, voice: impl Fn(usize) -> Voice) {
        let delay = 3.0 * self.step_seconds;
        self.play(pattern, &voice);
        self.play(pattern, |digit| voice(digit).gain(0.35).after(delay));
    }

    fn seconds_at(&self, step: usize) -> f32 {
        (16 * self.bar + step) as f32 * self.step_seconds
    }
}

/// The chord's notes, going on up through the octaves.
fn tone(chord: Chord, degree: usize) -> f32 {
    note(chord[degree % 3] + 12 * (degree / 3) as i32)
}

fn hat() -> Voice {
    noise(0.05).high_pass(7600.0).gain(0.22)
}
