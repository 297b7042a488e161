//! A fighter: a body, a list of moves, and how it looks and is played.

use std::{fmt, sync::Arc};

use bytemuck::{Pod, Zeroable};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Command, CpuStyle, DamageCurve, Id, Move, Ruleset, Step, Trial,
    load::{Encoded, LazyAppearance},
    within::Within,
};

pub const MAX_COUNTERS: usize = 4;

/// Where a fighter is in its ruleset. It is what a fight holds; an [`Id`] is what gets stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct FighterIndex(pub(super) u8);

#[derive(Clone)]
pub struct Fighter {
    pub index: FighterIndex,
    /// The name of its folder.
    pub id: Id,
    pub name: String,
    pub plays_as: String,
    pub author: Option<String>,
    /// Whom the CPU plays against it, unless told otherwise.
    pub rival: FighterIndex,
    pub max_hp: i32,
    pub walk_px_per_s: i32,
    pub jump_px_per_s: i32,
    pub gravity_px_per_s2: i32,
    /// 100 for an ordinary body, and lower for one that flies less far.
    pub weight_percent: i32,
    pub size_percent: i32,
    /// The highest tier of hit that it always takes without flinching.
    pub armour_tier: i32,
    pub counters: Vec<Counter>,
    /// There is at least one.
    pub moves: Vec<Move>,
    /// `None` for those whom people play.
    pub enemy: Option<Enemy>,
    pub cpu: CpuStyle,
    /// Easiest first.
    pub trials: Vec<Trial>,
    pub appearance: Arc<LazyAppearance>,
    /// Every command with the slot of its move, in the order that they are tried.
    pub(super) commands: Vec<(Command, u8)>,
    /// Where its file asks to be listed.
    pub(super) order: i32,
    /// Its `fighter.toml`, as that goes into the ruleset's hash.
    pub(super) encoded: Arc<Encoded>,
}

/// A small number that moves can need and change: a stance, jumps left, ammunition.
#[derive(Clone, Debug)]
pub struct Counter {
    pub start: u8,
    pub most: u8,
    /// What puts it back to its start.
    pub resets_on: Vec<Reset>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reset {
    Landing,
    BeingHit,
}

/// What an enemy has beyond what every fighter has.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    pub tactic: Tactic,
    #[serde(with = "Within::<1, 1000>")]
    pub from_wave: i32,
    /// How often it appears, relative to the other enemies.
    #[serde(with = "Within::<1, 100>")]
    pub frequency: i32,
    /// It starts its attack from between these two distances.
    #[serde(default, with = "Within::<0, 1000>")]
    pub nearest_strike_px: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub farthest_strike_px: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    /// Waits in the ring, and closes in on its turn.
    Brawl,
    /// Waits farther out, and retreats after its attack.
    Dart,
    /// Like `Brawl`, but never leaps behind the hero. Only a few are on the roof at once.
    Bully,
    /// Keeps its distance, and attacks without waiting for the others' turns. Only a few are on the
    /// roof at once.
    Harass,
}

impl Fighter {
    pub fn is_enemy(&self) -> bool {
        self.enemy.is_some()
    }

    /// Gives it another place in a ruleset, which every reference to one of its moves must follow.
    pub(super) fn renumber(&mut self, index: FighterIndex) {
        self.index = index;
        let mut references =
            Vec::from_iter(self.cpu.favourites.iter_mut().chain(&mut self.cpu.always));
        for attack in &mut self.moves {
            references.push(&mut attack.index);
            references.extend(attack.parries.0.iter_mut().map(|(_, answer)| answer));
            references.extend(attack.cancels.0.iter_mut().map(|(_, cancel)| &mut cancel.into));
        }
        for trial in &mut self.trials {
            trial.fighter = index;
            let steps = trial.steps.iter_mut();
            references.extend(
                steps.map(|(Step::Land(it) | Step::Charged(it) | Step::Overclocked(it))| it),
            );
        }
        references.into_iter().for_each(|reference| reference.fighter = index);
    }

    /// The moves that a press could perform, best first. The fight takes the first that the body can use.
    pub fn moves_for(&self, pressed: Command) -> impl Iterator<Item = &Move> {
        let accepted = self.commands.iter().filter(move |(command, _)| command.accepts(pressed));
        accepted.map(|&(_, slot)| &self.moves[usize::from(slot)])
    }

    /// The move that a press performs when it follows no other move, and no counter or finisher is in play.
    pub fn usual_move(&self, pressed: Command) -> Option<&Move> {
        self.moves_for(pressed).find(|attack| {
            !attack.is_follow_up && attack.finisher.is_none() && attack.needs == [0; MAX_COUNTERS]
        })
    }

    /// The move that lists exactly this command.
    pub fn move_with(&self, command: Command) -> Option<&Move> {
        self.moves.iter().find(|attack| !attack.is_follow_up && attack.commands.contains(&command))
    }

    /// The curve for its combos. They count in full for at least as much as its special does alone.
    pub fn damage_curve(&self, rules: &Ruleset) -> Option<DamageCurve> {
        let curve = rules.tuning.damage_curve?;
        let special = self.usual_move(Command::SPECIAL).map_or(0, |attack| attack.on_hit.damage);
        Some(DamageCurve { in_full: curve.in_full.max(special), ..curve })
    }

    pub fn finishers(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|attack| attack.finisher.is_some())
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

impl fmt::Debug for Fighter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.id)
    }
}
