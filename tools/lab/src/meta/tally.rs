//! Counts what happens in matches, and gives any figure that is worked out from the counts its error.

use std::{collections::HashMap, ops::Index};

use clash_shared::{
    fight::{Event, EventKind, Fight},
    ruleset::{FighterIndex, MoveIndex, Ruleset},
};
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::duel::Played;

/// Matches are dealt into this many groups, and a figure's error comes from how it moves without each.
const GROUPS: u32 = 20;

pub type Pairing = [FighterIndex; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    Rounds(Pairing),
    /// Two for a win of the first fighter, and one for a draw.
    HalfWins(Pairing),
    Ticks(Pairing),
    Timeouts(Pairing),
    RoundsEndedByFinisher,
    /// One that hits nothing, such as a stance, lands whenever it is made.
    Landed(MoveIndex),
    Made(MoveIndex),
    /// Chip damage included.
    Damage(MoveIndex),
    /// The hits that began a combo or stood alone, by the move that did it.
    Openings(MoveIndex),
    WinnersOpenings,
    Runs,
    Waves,
    Hits,
    LethalHits,
}

/// Its counts are whole numbers, so their sums are the same in any order.
#[derive(Clone, Default)]
pub struct Tally(HashMap<Count, f64>);

impl Tally {
    pub fn count(&mut self, count: Count, amount: impl Into<f64>) {
        *self.0.entry(count).or_default() += amount.into();
    }

    pub fn sum(&self, counts: impl IntoIterator<Item = Count>) -> f64 {
        counts.into_iter().fold(0.0, |sum, count| sum + self[count])
    }

    fn add(&mut self, other: &Self, sign: f64) {
        other.0.iter().for_each(|(&count, amount)| self.count(count, sign * amount));
    }
}

impl Index<Count> for Tally {
    type Output = f64;

    fn index(&self, count: Count) -> &f64 {
        self.0.get(&count).unwrap_or(&0.0)
    }
}

/// In JSON it is two fields: `name`, and `name_error`.
#[derive(Clone, Copy)]
pub struct Estimate {
    name: &'static str,
    pub value: f64,
    /// Two standard errors, so the true figure is within this about 19 times in 20. One match gives none.
    pub error: Option<f64>,
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry(self.name, &self.value)?;
        fields.serialize_entry(&format!("{}_error", self.name), &self.error)?;
        fields.end()
    }
}

#[derive(Default)]
pub struct Groups(Vec<Tally>);

impl Groups {
    pub fn add(&mut self, number: u32, tally: Tally) {
        let group = (number % GROUPS) as usize;
        self.0.resize_with(self.0.len().max(group + 1), Tally::default);
        self.0[group].add(&tally, 1.0);
    }

    pub fn jackknife(&self) -> Jackknife {
        let mut whole = Tally::default();
        self.0.iter().for_each(|group| whole.add(group, 1.0));
        let without = |group| {
            let mut rest = whole.clone();
            rest.add(group, -1.0);
            rest
        };
        Jackknife { parts: self.0.iter().map(without).collect(), whole }
    }
}

/// The hits of one match go together, so no formula for independent trials would do for most figures. Leaving
/// out whole matches works for any of them.
pub struct Jackknife {
    whole: Tally,
    /// The whole without each group in turn.
    parts: Vec<Tally>,
}

impl Jackknife {
    pub fn estimate(&self, name: &'static str, figure: impl Fn(&Tally) -> f64) -> Estimate {
        let (figures, count): (Vec<_>, _) =
            (self.parts.iter().map(&figure).collect(), self.parts.len() as f64);
        let mean = figures.iter().sum::<f64>() / count;
        let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
        let error = (count > 1.0).then(|| 2.0 * (squares * (count - 1.0) / count).sqrt());
        Estimate { name, value: figure(&self.whole), error }
    }
}

/// It is 0 where there is nothing to be a share of.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// Counts one match, tick by tick.
pub struct Watcher<'r> {
    rules: &'r Ruleset,
    tally: Tally,
    /// Each with whether it was an opening.
    pub hits: Vec<(Event, bool)>,
}

impl<'r> Watcher<'r> {
    pub fn new(rules: &'r Ruleset) -> Self {
        Self { rules, tally: Tally::default(), hits: Vec::new() }
    }

    pub fn watch(&mut self, fight: &Fight) {
        for event in fight.latest_events() {
            let (index, tally) = (event.move_index, &mut self.tally);
            match event.kind() {
                EventKind::Attack => {
                    tally.count(Count::Made(index), 1);
                    tally.count(Count::Landed(index), self.rules[index].range_px == 0);
                }
                EventKind::Block => tally.count(Count::Damage(index), event.damage),
                EventKind::Hit => {
                    let is_first = fight.bodies()[event.target()].combo_taken.hits <= 1;
                    tally.count(Count::Landed(index), 1);
                    tally.count(Count::Damage(index), event.damage);
                    tally.count(Count::Openings(index), is_first && event.damage > 0);
                    self.hits.push((*event, is_first));
                }
                _ => {}
            }
        }
    }

    pub fn into_tally(self, pairing: Pairing, played: &Played) -> Tally {
        let Self { rules, mut tally, hits } = self;
        let is_finisher = |(hit, _): &(Event, bool)| rules[hit.move_index].finisher.is_some();
        let winner = played.end.result().and_then(|result| result.winner());
        let is_winners = |(hit, is_first): &&(Event, bool)| {
            *is_first && hit.damage > 0 && Some(hit.by()) == winner
        };
        tally.count(Count::Rounds(pairing), 1);
        tally.count(
            Count::HalfWins(pairing),
            played.winner.map_or(1, |winner| 2 - 2 * winner as u32),
        );
        tally.count(Count::Ticks(pairing), played.end.tick());
        tally.count(Count::Timeouts(pairing), played.is_timed_out());
        tally.count(
            Count::RoundsEndedByFinisher,
            !played.is_timed_out() && hits.last().is_some_and(is_finisher),
        );
        tally.count(Count::WinnersOpenings, hits.iter().filter(is_winners).count() as u32);
        tally
    }
}
