//! Everything that is neither a hit nor music.

use crate::{
    Blow, Layer, Recipe,
    voice::{Voice, noise, note, rush, saw, sine, square},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    MenuMove,
    MenuChoose,
    MenuBack,
    RoundCall,
    FightCall,
    Victory,
    TimeUp,
    Whoosh,
    Jump,
    Land,
    Dash,
    Block,
    GuardBreak,
    /// One step of a charge. It is played faster, and so higher, as the charge fills.
    Charge,
    FullCharge,
    Overclock,
    Fizzle,
    Crash,
    Finisher,
    Knockout,
    /// An enemy begins an attack.
    Tell,
    /// A stone is batted back.
    Bat,
    /// A throw catches someone.
    Grab,
    Escape,
    Parry,
    /// It is heard over the hit itself.
    CounterHit,
    Cancel,
    Reversal,
    Burst,
    Vanish,
    /// A trap is set.
    Rune,
    /// A second jump, or a float.
    Gust,
    /// For playing by ear: the tick that says where the opponent is.
    Beacon,
    /// For playing by ear: an attack that must be blocked standing, either way, or crouching.
    HighAttack,
    MidAttack,
    LowAttack,
    /// For playing by ear.
    FullMana,
    /// An opponent is waiting at this player's table.
    YourTurn,
}

use Effect::*;

impl Effect {
    pub const ALL: [Self; 38] = [
        MenuMove, MenuChoose, MenuBack, RoundCall, FightCall, Victory, TimeUp, Whoosh, Jump, Land,
        Dash, Block, GuardBreak, Charge, FullCharge, Overclock, Fizzle, Crash, Finisher, Knockout,
        Tell, Bat, Grab, Escape, Parry, CounterHit, Cancel, Reversal, Burst, Vanish, Rune, Gust,
        Beacon, HighAttack, MidAttack, LowAttack, FullMana, YourTurn,
    ];

    pub(crate) fn recipe(self) -> Recipe {
        let (peak, voices) = match self {
            MenuMove => (0.12, run(&[88], 0.0, 0.05)),
            MenuChoose => (0.22, run(&[81, 88], 0.05, 0.16)),
            MenuBack => (0.18, run(&[81, 76], 0.05, 0.14)),
            RoundCall => (0.4, [drum(0.0), drum(0.16), bell(note(69), 0.9)].concat()),
            FightCall => (0.5, [drum(0.0), brass(&[45, 57, 64, 69, 76], 0.0, 0.8)].concat()),
            Victory => {
                let rise = [brass(&[53, 65, 69], 0.5, 0.3), brass(&[55, 67, 71], 0.68, 0.3)];
                (0.36, [rise.concat(), brass(&[57, 69, 73], 0.86, 1.4)].concat())
            }
            TimeUp => (0.35, [brass(&[50, 56], 0.0, 0.3), brass(&[45, 51], 0.24, 0.9)].concat()),
            Beacon => (0.16, run(&[79], 0.0, 0.045)),
            HighAttack => (0.34, run(&[88, 95, 100], 0.025, 0.07)),
            MidAttack => (0.28, run(&[76, 76], 0.035, 0.06)),
            LowAttack => (0.38, run(&[64, 57, 52], 0.025, 0.08)),
            FullMana => (0.3, [bell(note(84), 0.7), run(&[84, 88, 91, 96], 0.06, 0.25)].concat()),
            YourTurn => (0.45, [bell(note(76), 0.9), run(&[76, 83, 88], 0.14, 0.4)].concat()),
            Tell => (0.2, run(&[93, 94], 0.045, 0.12)),
            Bat => (0.45, with(bell(1180.0, 0.3), noise(0.05).band_pass(1900.0).gain(2.5))),
            Grab => (0.36, grab()),
            Escape => (0.45, [bell(880.0, 0.22), run(&[76, 83], 0.04, 0.14), drum(0.0)].concat()),
            Parry => {
                let bells = [bell(1560.0, 0.7), bell(2340.0, 0.4)].concat();
                (0.5, with(bells, noise(0.05).high_pass(4200.0).gain(2.0)))
            }
            CounterHit => (0.26, [bell(note(96), 0.35), run(&[84, 91], 0.03, 0.1)].concat()),
            Cancel => (0.14, run(&[88, 95], 0.02, 0.06)),
            Reversal => {
                let riser = saw(180.0, 0.3).bending_to(900.0, 0.25).low_pass(3000.0).gain(0.5);
                (0.42, with(drum(0.0), riser))
            }
            Burst => (0.55, burst()),
            Vanish => (0.24, vec![rush(0.3, [5200.0, 380.0], 0.22).swelling(0.03).ringing(2.5)]),
            Rune => (0.26, [bell(note(62), 0.7), run(&[74, 77, 81], 0.07, 0.3)].concat()),
            Gust => (0.16, vec![rush(0.24, [700.0, 2400.0], 0.2).swelling(0.04)]),
            Whoosh => (0.2, Layer::Whoosh.voices(Blow::Kick, 1)),
            Jump => {
                let spring = sine(170.0, 0.13).bending_to(430.0, 0.12);
                (0.15, vec![spring, noise(0.08).band_pass(900.0)])
            }
            Land => {
                (0.2, vec![sine(130.0, 0.09).bending_to(60.0, 0.05), noise(0.06).low_pass(700.0)])
            }
            Dash => (0.2, vec![rush(0.2, [2600.0, 500.0], 0.2).swelling(0.02)]),
            Block => (0.42, with(bell(620.0, 0.2), noise(0.04).band_pass(3400.0).gain(2.0))),
            GuardBreak => {
                let shards =
                    bells(&[(2900.0, 0.0), (2300.0, 0.05), (3700.0, 0.09), (1700.0, 0.16)], 0.3);
                (0.55, [with(shards, noise(0.5).high_pass(2600.0).gain(2.0)), drum(0.0)].concat())
            }
            Charge => {
                let hum = saw(220.0, 0.14).swelling(0.02).bending_to(250.0, 0.2);
                (0.13, vec![hum.low_pass(1100.0).ringing(3.0)])
            }
            FullCharge => (0.3, [bell(note(93), 0.5), run(&[81, 88], 0.03, 0.25)].concat()),
            Overclock => (0.4, [run(&[69, 76, 81, 88, 93], 0.025, 0.12), drum(0.0)].concat()),
            Fizzle => (0.14, vec![rush(0.28, [3600.0, 700.0], 0.25).ringing(2.0)]),
            Crash => (0.42, with(drum(0.0), noise(0.3).low_pass(1500.0).sweeping_to(200.0, 0.25))),
            Finisher => {
                let riser = |hz| {
                    saw(hz, 0.14).swelling(0.5).bending_to(hz * 4.0, 1.1).low_pass(2600.0).gain(0.4)
                };
                let swell =
                    [riser(110.0), riser(166.0), rush(0.1, [400.0, 7000.0], 0.9).swelling(0.52)];
                (0.5, [drum(0.0), bell(note(81), 0.6), swell.into()].concat())
            }
            Knockout => (0.3, bells(&[0.22, 0.4, 0.58].map(|at| (1040.0, at)), 1.0)),
        };
        Recipe::new(peak, voices)
    }
}

fn with(mut voices: Vec<Voice>, last: Voice) -> Vec<Voice> {
    voices.push(last);
    voices
}

/// Cloth snatched, and a weight taken up.
fn grab() -> Vec<Voice> {
    vec![
        noise(0.07).band_pass(1300.0).gain(2.2),
        noise(0.09).band_pass(700.0).gain(2.0).after(0.05),
        sine(90.0, 0.3).swelling(0.1).bending_to(170.0, 0.35).driven(1.6).after(0.06),
    ]
}

/// A breath drawn in, and then the blast.
fn burst() -> Vec<Voice> {
    let intake = rush(0.03, [500.0, 5000.0], 0.16).swelling(0.15);
    let blast = [
        sine(140.0, 0.6).bending_to(36.0, 0.2).driven(2.5),
        noise(0.5).low_pass(5200.0).sweeping_to(240.0, 0.45).gain(1.6),
    ];
    [intake].into_iter().chain(blast.map(|voice| voice.after(0.16))).collect()
}

/// Notes one after another.
fn run(notes: &[i32], spacing_seconds: f32, ring_seconds: f32) -> Vec<Voice> {
    let pluck = |(place, &number): (usize, &i32)| {
        let at = spacing_seconds * place as f32;
        square(note(number), ring_seconds).low_pass(3600.0).gain(0.5).after(at)
    };
    notes.iter().enumerate().map(pluck).collect()
}

/// Metal's overtones are not whole multiples of its note.
fn bell(hz: f32, ring_seconds: f32) -> Vec<Voice> {
    let partial = |ratio: f32| sine(hz * ratio, ring_seconds / ratio.sqrt()).gain(0.5 / ratio);
    [1.0, 1.51, 2.76, 4.07, 5.4].map(partial).into()
}

/// Each stroke is a pitch, and the second at which it comes.
fn bells(strokes: &[(f32, f32)], ring_seconds: f32) -> Vec<Voice> {
    let strike = |&(hz, at)| bell(hz, ring_seconds).into_iter().map(move |voice| voice.after(at));
    strokes.iter().flat_map(strike).collect()
}

fn drum(at_seconds: f32) -> Vec<Voice> {
    let voices =
        [sine(170.0, 0.32).bending_to(52.0, 0.09).driven(2.0), noise(0.06).low_pass(1800.0)];
    voices.map(|voice| voice.after(at_seconds)).into()
}

fn brass(notes: &[i32], at_seconds: f32, ring_seconds: f32) -> Vec<Voice> {
    let horn = |hz| {
        let reed = saw(hz, ring_seconds).swelling(0.012).low_pass(5200.0);
        reed.sweeping_to(900.0, ring_seconds).gain(0.25).after(at_seconds)
    };
    let pair = |&number: &i32| [0.997, 1.004].map(|detune| horn(note(number) * detune));
    notes.iter().flat_map(pair).collect()
}
