//! Finds the leanings that best explain a player's choices.
//!
//! It adds them one at a time. Each narrows an earlier one's occasion by one more cue, and is the one on whose
//! occasion the player most often did other than the ghost so far would have. Its biases come from iterative scaling:
//! each moves by the logarithm of how often the player chose that kind, over how often the ghost would have.

use std::{cmp::Reverse, collections::BTreeMap};

use bytemuck::Contiguous;

use super::{FULL_TRUST, link::MAX_LEANING_BYTES, trusted};
use crate::{
    cpu::{BIAS_UNIT, CUE_VALUES, CUES, Cue, Cues, Leaning, Span},
    network::{Action, ActionKind, KINDS, ONE, OUTPUTS, logarithm, softmax},
};

/// What one choice counts as.
const CHOICE: i64 = 1 << 12;
/// Added to both sides of a ratio, so that a few choices cannot give an extreme bias.
const PRIOR: i64 = CHOICE / 8;
/// A kind must add this much to the log-likelihood to be worth a bias, and a leaning must add this much in all.
const LEAST_KIND_GAIN: i64 = CHOICE * 3 / 2;
const LEAST_GAIN: i64 = CHOICE * 4;
const MOST_SPANS: usize = 4;
const MOST_BIASES: usize = 5;
const TRUSTS: [u8; 5] = [0, 4, 8, 12, FULL_TRUST];
/// How often a new leaning's biases are scaled, and at the end everyone's.
const SCALINGS: usize = 4;

/// One decision of the player's.
pub struct Sample {
    pub cues: Cues,
    pub outputs: [i16; OUTPUTS],
    /// What changing nothing would have come to.
    pub kept: ActionKind,
    pub chosen: ActionKind,
}

/// What the ghost so far makes of a sample.
struct Prediction {
    logits: [i32; KINDS],
    /// They add up to a [`CHOICE`].
    shares: [u16; KINDS],
}

/// For each kind, how often the player chose it, and how often the ghost would have.
#[derive(Clone, Copy)]
struct Counts([[i64; 2]; KINDS]);

/// The best way to narrow one leaning's occasion.
struct Proposal {
    gain: i64,
    leaning: Leaning,
    /// No leaning has been added since it was worked out.
    is_fresh: bool,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Trying the trust with this place in [`TRUSTS`]. The best so far has this log-likelihood.
    Trust(usize, i64),
    Growing,
    /// This many scalings have been made.
    Polishing(usize),
}

pub struct Fit {
    pub trust: u8,
    samples: Vec<Sample>,
    predictions: Vec<Prediction>,
    leanings: Vec<Leaning>,
    /// One for each leaning.
    proposals: Vec<Proposal>,
    stage: Stage,
}

impl Fit {
    pub fn new(samples: Vec<Sample>) -> Self {
        let (predictions, leanings, proposals) = Default::default();
        Self {
            trust: 0,
            samples,
            predictions,
            leanings,
            proposals,
            stage: Stage::Trust(0, i64::MIN),
        }
    }

    pub fn percent_done(&self) -> usize {
        match self.stage {
            Stage::Trust(..) => 0,
            Stage::Growing => 95 * size(&self.leanings) / MAX_LEANING_BYTES,
            Stage::Polishing(_) => 95,
        }
    }

    /// Gives the leanings if this step finished them.
    pub fn step(&mut self) -> Option<Vec<Leaning>> {
        let stage = self.stage;
        self.stage = match stage {
            Stage::Trust(place, best) if place < TRUSTS.len() => {
                let likelihood = self.begin_with(TRUSTS[place]);
                self.trust = if likelihood > best { TRUSTS[place] } else { self.trust };
                Stage::Trust(place + 1, best.max(likelihood))
            }
            Stage::Trust(..) => {
                self.begin_with(self.trust);
                Stage::Growing
            }
            Stage::Growing if self.grow() => Stage::Growing,
            Stage::Growing => Stage::Polishing(0),
            Stage::Polishing(done) if done < SCALINGS * self.leanings.len() => {
                self.scale(done % self.leanings.len());
                Stage::Polishing(done + 1)
            }
            Stage::Polishing(_) => return Some(std::mem::take(&mut self.leanings)),
        };
        None
    }

    /// Starts again from the network, with one leaning that always applies. Gives the log-likelihood of that.
    fn begin_with(&mut self, trust: u8) -> i64 {
        let predict = |sample: &Sample| {
            let mut odds = [0; KINDS];
            for (action, share) in
                Action::all().into_iter().zip(softmax(trusted(&sample.outputs, trust)))
            {
                let kind = if action == Action::KEEP { sample.kept } else { action.kind() };
                odds[kind as usize] += u64::from(share);
            }
            Prediction::of(odds.map(logarithm))
        };
        self.predictions = self.samples.iter().map(predict).collect();
        (self.leanings, self.proposals) = Default::default();
        self.add(Leaning {
            when: Vec::new(),
            biases: ActionKind::all().map(|kind| (kind, 0)).collect(),
        });
        let pairs = self.samples.iter().zip(&self.predictions);
        pairs
            .map(|(sample, made)| i64::from(logarithm(made.shares[sample.chosen as usize].into())))
            .sum()
    }

    fn add(&mut self, leaning: Leaning) {
        self.proposals.iter_mut().for_each(|proposal| proposal.is_fresh = false);
        self.proposals.push(Proposal { gain: i64::MAX, leaning: leaning.clone(), is_fresh: false });
        self.leanings.push(leaning);
        (0..SCALINGS).for_each(|_| self.scale(self.leanings.len() - 1));
    }

    /// Adds a leaning, or brings one proposal up to date, and says whether there is more to do. A gain seldom grows as
    /// other leanings are added, so only the proposal that looks best need be worked out again.
    fn grow(&mut self) -> bool {
        let best =
            (0..self.proposals.len()).max_by_key(|&place| self.proposals[place].gain).unwrap_or(0);
        let Proposal { gain, leaning, is_fresh } = &self.proposals[best];
        if !is_fresh {
            self.proposals[best] = self.propose(&self.leanings[best].when);
            return true;
        }
        let fits = size(&self.leanings) + size(std::slice::from_ref(leaning)) <= MAX_LEANING_BYTES;
        let is_worthwhile = *gain >= LEAST_GAIN && fits;
        if is_worthwhile {
            self.add(leaning.clone());
        }
        is_worthwhile
    }

    fn propose(&self, when: &[Span]) -> Proposal {
        let mut by_value = vec![[Counts::NONE; CUE_VALUES]; CUES];
        for (sample, prediction) in self.samples.iter().zip(&self.predictions) {
            if when.len() < MOST_SPANS && when.iter().all(|span| span.holds(&sample.cues)) {
                for (counts, value) in by_value.iter_mut().zip(sample.cues.0) {
                    counts[usize::from(value)].count(sample, prediction);
                }
            }
        }
        let mut best = Proposal {
            gain: 0,
            leaning: Leaning { when: Vec::new(), biases: BTreeMap::new() },
            is_fresh: true,
        };
        for (cue, by_value) in (0..).map_while(Cue::from_integer).zip(&by_value) {
            let met: Vec<_> =
                (0..CUE_VALUES).filter(|&value| !by_value[value].is_empty()).collect();
            for first in 0..met.len() {
                let mut counts = Counts::NONE;
                for last in first..met.len() {
                    counts.add(&by_value[met[last]]);
                    let kinds = counts.most_telling();
                    let gain = kinds.iter().map(|&(_, gain)| gain).sum();
                    if gain > best.gain {
                        // A span that reaches the last value that was met goes on past it.
                        let least = if first == 0 { 0 } else { met[first] as u8 };
                        let most = if last + 1 == met.len() { u8::MAX } else { met[last] as u8 };
                        let when =
                            when.iter().copied().chain([Span { cue, least, most }]).collect();
                        let biases = kinds.into_iter().map(|(kind, _)| (kind, 0)).collect();
                        (best.gain, best.leaning) = (gain, Leaning { when, biases });
                    }
                }
            }
        }
        best
    }

    /// One step of iterative scaling for one leaning.
    fn scale(&mut self, place: usize) {
        let (leaning, mut counts) = (&mut self.leanings[place], Counts::NONE);
        let pairs = self.samples.iter().zip(&mut self.predictions);
        let mut concerned: Vec<_> =
            pairs.filter(|(sample, _)| leaning.applies(&sample.cues)).collect();
        concerned.iter().for_each(|(sample, prediction)| counts.count(sample, prediction));
        let mut moves = [0; KINDS];
        for (&kind, bias) in &mut leaning.biases {
            let [chosen, expected] = counts.0[kind as usize];
            // A kind that was never chosen at all has no prior to hold it up.
            let prior = if leaning.when.is_empty() && chosen == 0 { 1 } else { PRIOR };
            let step = (log_ratio(chosen + prior, expected + prior) / BIAS_UNIT).clamp(-127, 127);
            let before = std::mem::replace(bias, bias.saturating_add(step as i8));
            moves[kind as usize] = (i32::from(*bias) - i32::from(before)) * BIAS_UNIT;
        }
        for (_, prediction) in &mut concerned {
            **prediction =
                Prediction::of(std::array::from_fn(|kind| prediction.logits[kind] + moves[kind]));
        }
    }
}

impl Prediction {
    fn of(logits: [i32; KINDS]) -> Self {
        let odds = softmax(logits);
        let total: u32 = odds.iter().sum();
        Self {
            logits,
            shares: odds.map(|odds| ((odds * CHOICE as u32 + total / 2) / total) as u16),
        }
    }
}

impl Counts {
    const NONE: Self = Self([[0; 2]; KINDS]);

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&[chosen, _]| chosen == 0)
    }

    fn count(&mut self, sample: &Sample, prediction: &Prediction) {
        self.0[sample.chosen as usize][0] += CHOICE;
        for ([_, expected], share) in self.0.iter_mut().zip(prediction.shares) {
            *expected += i64::from(share);
        }
    }

    fn add(&mut self, other: &Self) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own += other;
        }
    }

    /// The kinds that a bias would do most for, each with what it would add to the log-likelihood.
    fn most_telling(&self) -> Vec<(ActionKind, i64)> {
        let gain = |(kind, &[chosen, expected]): (ActionKind, &[i64; 2])| {
            let (chosen, expected) = (chosen + PRIOR, expected + PRIOR);
            // This bounds the gain from above, and spares most of the logarithms.
            let is_promising = (chosen - expected).pow(2) >= LEAST_KIND_GAIN * expected;
            let gain = || {
                chosen * i64::from(log_ratio(chosen, expected)) / i64::from(ONE)
                    - (chosen - expected)
            };
            is_promising.then(|| (kind, gain())).filter(|&(_, gain)| gain >= LEAST_KIND_GAIN)
        };
        let mut kinds: Vec<_> = ActionKind::all().zip(&self.0).filter_map(gain).collect();
        kinds.sort_by_key(|&(_, gain)| Reverse(gain));
        kinds.truncate(MOST_BIASES);
        kinds
    }
}

fn log_ratio(above: i64, below: i64) -> i32 {
    const FINE: u32 = 20;
    logarithm(((above << FINE) / below) as u64) - logarithm(1 << FINE)
}

/// In a link, before it is made into letters.
fn size(leanings: &[Leaning]) -> usize {
    postcard::to_extend(leanings, Vec::new()).map_or(0, |bytes| bytes.len())
}
