//! The matches that are worth watching: a time-out, the longest loop and the largest combo.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clash_shared::{
    fight::{Event, Setup},
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::duel::Played;

/// A loop is up to this many moves,
const LONGEST_LOOP: usize = 4;
/// that land in the same order at least this often, with no hit in reply.
const LEAST_LAPS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Timeout,
    Loop,
    Combo,
}

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
pub struct Saved {
    kind: Kind,
    /// A combo's damage, a loop's laps, or the health that a time-out left the two with.
    size: u32,
    /// When it begins.
    tick: u32,
    pub description: String,
    pub replay: PathBuf,
}

/// Where a match comes in the whole, which settles ties however the cores shared the matches out.
type Order = (u32, u32);

pub struct Oddities {
    folder: PathBuf,
    largest: BTreeMap<Kind, (Order, Saved, Setup, InputLog)>,
}

impl Oddities {
    /// The folder is made at once, so that a bad path is found before the matches are played.
    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("the folder {} cannot be made", folder.display()))?;
        Ok(Self { folder: folder.into(), largest: BTreeMap::new() })
    }

    /// Each of `hits` comes with whether it began a combo.
    pub fn consider(&mut self, order: Order, played: &Played, hits: &[(Event, bool)]) {
        let rules = &*played.setup.rules;
        let [first, second] = played.setup.fighters.map(|fighter| &rules[fighter]);
        if played.is_timed_out() {
            let hp = [0, 1].map(|side| played.end.bodies()[side].hp);
            self.offer(order, played, (Kind::Timeout, (hp[0] + hp[1]) as u32, 0), || {
                format!("{first} and {second} time out, with {} and {} health", hp[0], hp[1])
            });
        }
        let combos = hits.chunk_by(|(last, _), (hit, is_first)| !is_first && hit.by() == last.by());
        for combo in combos {
            let damage = combo.iter().map(|(hit, _)| u32::from(hit.damage)).sum();
            self.offer(order, played, (Kind::Combo, damage, combo[0].0.tick), || {
                format!("A combo of {damage} damage{}", describe(rules, combo))
            });
        }
        for run in hits.chunk_by(|(last, _), (hit, _)| hit.by() == last.by()) {
            let starts = (0..run.len()).map(|start| &run[start..]);
            for (lap, laps) in
                starts.flat_map(loops_at_start).filter(|&(_, laps)| laps >= LEAST_LAPS)
            {
                self.offer(order, played, (Kind::Loop, laps as u32, lap[0].0.tick), || {
                    format!("A loop of {laps} unanswered laps{}", describe(rules, lap))
                });
            }
        }
    }

    fn offer(
        &mut self,
        order: Order,
        played: &Played,
        (kind, size, tick): (Kind, u32, u32),
        describe: impl FnOnce() -> String,
    ) {
        let best = self.largest.get(&kind).map(|(order, saved, ..)| (saved.size, Reverse(*order)));
        if best < Some((size, Reverse(order))) {
            let name = match kind {
                Kind::Timeout => "timeout.clash",
                Kind::Loop => "loop.clash",
                Kind::Combo => "combo.clash",
            };
            let saved =
                Saved { kind, size, tick, description: describe(), replay: self.folder.join(name) };
            self.largest.insert(kind, (order, saved, played.setup.clone(), played.inputs.clone()));
        }
    }

    pub fn save(self) -> anyhow::Result<Vec<Saved>> {
        let save = |(_, saved, setup, inputs): (_, Saved, _, _)| {
            let replay = Replay::new(setup, ReplayMetadata::default(), inputs);
            crate::replay::save(&replay, &saved.replay).map(|()| saved)
        };
        self.largest.into_values().map(save).collect()
    }
}

/// For each length of lap, the first lap and how many times in a row `hits` begins with its moves.
fn loops_at_start(hits: &[(Event, bool)]) -> impl Iterator<Item = (&[(Event, bool)], usize)> {
    let moves =
        |lap: &[(Event, bool)]| lap.iter().map(|(hit, _)| hit.move_index).collect::<Vec<_>>();
    (1..=LONGEST_LOOP.min(hits.len())).map(move |length| {
        let first = &hits[..length];
        (first, hits.chunks(length).take_while(|lap| moves(lap) == moves(first)).count())
    })
}

/// The end of a sentence: when these hits begin, whose they are, and their moves.
fn describe(rules: &Ruleset, hits: &[(Event, bool)]) -> String {
    let (first, names): (_, Vec<_>) =
        (hits[0].0, hits.iter().map(|(hit, _)| hit.move_name(rules)).collect());
    let (seconds, fighter) = (first.tick / TICKS_PER_SECOND as u32, &rules[first.fighter()]);
    format!(", from {}:{:02}, by the {fighter}: {}", seconds / 60, seconds % 60, names.join(", "))
}
