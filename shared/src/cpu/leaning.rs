//! A leaning makes some kinds of action likelier, or less likely, on some occasion. Levels, rivals and ghosts are
//! all made of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::cues::{Activity, Cue, Cues, EVEN};
use crate::network::{ActionKind, KINDS, ONE};

/// What a bias of 1 adds to a logit. A bias of 7 doubles the odds.
pub const BIAS_UNIT: i32 = ONE / 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaning {
    /// All of these must hold.
    pub when: Vec<Span>,
    pub biases: BTreeMap<ActionKind, i8>,
}

/// A cue's values from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub cue: Cue,
    pub least: u8,
    pub most: u8,
}

impl Span {
    pub fn holds(self, cues: &Cues) -> bool {
        (self.least..=self.most).contains(&cues.0[self.cue as usize])
    }
}

impl Leaning {
    pub fn applies(&self, cues: &Cues) -> bool {
        self.when.iter().all(|span| span.holds(cues))
    }

    /// What those of `leanings` that apply add to each kind's logit.
    pub fn sum(leanings: &[Self], cues: &Cues) -> [i32; KINDS] {
        let mut sums = [0; KINDS];
        for leaning in leanings.iter().filter(|leaning| leaning.applies(cues)) {
            for (&kind, &bias) in &leaning.biases {
                sums[kind as usize] += i32::from(bias) * BIAS_UNIT;
            }
        }
        sums
    }

    /// Reads a list of them as `assets/cpu/` has it.
    pub(super) fn read_written<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Self>, D::Error> {
        #[derive(Deserialize)]
        struct Written {
            #[serde(default)]
            when: Vec<Occasion>,
            #[serde(flatten)]
            biases: BTreeMap<ActionKind, i8>,
        }
        let leaning = |Written { when, biases }| Self {
            when: when.into_iter().map(Occasion::span).collect(),
            biases,
        };
        Ok(Vec::deserialize(from)?.into_iter().map(leaning).collect())
    }
}

/// A network is so sure of some things that no bias could move it. This keeps its order of preference, and brings its
/// long shots nearer. `logit` is counted from the likeliest action's.
pub fn softened(logit: i32) -> i32 {
    const KNEE: i32 = -7 * ONE / 2;
    if logit >= KNEE { logit } else { KNEE + (logit - KNEE) / 4 }
}

/// The spans that have names.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Occasion {
    Close,
    Near,
    Mid,
    Far,
    Ready,
    OnTheFloor,
    InTheAir,
    KickReaches,
    KickFallsShort,
    SpecialReaches,
    HasBlocked,
    HasHit,
    HasAttacked,
    Reeling,
    GettingUp,
    TheyCharge,
    TheyJump,
    TheyAreDown,
}

impl Occasion {
    fn span(self) -> Span {
        use Activity::*;
        let activities = |cue, least: Activity, most: Activity| (cue, least as u8, most as u8);
        let (cue, least, most) = match self {
            Self::Close => (Cue::Distance, 0, 3),
            Self::Near => (Cue::Distance, 0, 6),
            Self::Mid => (Cue::Distance, 7, 12),
            Self::Far => (Cue::Distance, 13, u8::MAX),
            Self::Ready => (Cue::OwnWait, 0, 0),
            Self::OnTheFloor => (Cue::OwnHeight, 0, 0),
            Self::InTheAir => (Cue::OwnHeight, 1, u8::MAX),
            Self::KickReaches => (Cue::KickReach, EVEN, u8::MAX),
            Self::KickFallsShort => (Cue::KickReach, EVEN - 7, EVEN - 1),
            Self::SpecialReaches => (Cue::SpecialReach, EVEN, u8::MAX),
            Self::HasBlocked => activities(Cue::OwnActivity, HasBlocked, HasBlocked),
            Self::HasHit => activities(Cue::OwnActivity, HasHit, HasHit),
            Self::HasAttacked => activities(Cue::OwnActivity, Swinging, HasHit),
            Self::Reeling => activities(Cue::OwnActivity, Reeling, Reeling),
            Self::GettingUp => activities(Cue::OwnActivity, GettingUp, GettingUp),
            Self::TheyCharge => activities(Cue::TheirActivity, Charging, Charging),
            Self::TheyJump => activities(Cue::TheirActivity, AttackingFromTheAir, Jumping),
            Self::TheyAreDown => activities(Cue::TheirActivity, Down, GettingUp),
        };
        Span { cue, least, most }
    }
}
