//! What a corpus must show: every move landing, being blocked, trading and missing, in every mode.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use clash_shared::{
    fight::{Event, EventKind, Fight},
    input::Input,
    ruleset::{FighterIndex, Move, MoveIndex, MoveKind, Ruleset, Threat},
};

use crate::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Rooftop,
    Training,
    Duel,
}

impl Mode {
    /// The modes in which a fighter appears, from the slowest to simulate to the fastest. Enemies are
    /// never in a duel, and a boss is only in duels.
    pub fn all_for(rules: &Ruleset, fighter: FighterIndex) -> &'static [Self] {
        if rules[fighter].is_enemy() {
            &[Self::Rooftop, Self::Training]
        } else if rules.bosses().iter().any(|boss| boss.index == fighter) {
            &[Self::Duel]
        } else {
            &[Self::Rooftop, Self::Training, Self::Duel]
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It lands on the same tick that its owner is hit.
    Trades,
    /// A guard or a parry stops it.
    IsBlocked,
    Lands,
    /// It runs its course without touching anyone.
    Misses,
}

impl Outcome {
    fn is_possible_for(self, attack: &Move) -> bool {
        let is_open_to_strikes = |tick| {
            attack.invulnerable.at(tick).all(|threat| threat != Threat::Strikes)
                && attack.parries.at(tick).next().is_none()
        };
        match (self, attack.kind) {
            (Self::Misses, _) | (Self::Lands, MoveKind::Throw) => true,
            (_, MoveKind::Throw | MoveKind::Utility) => false,
            (Self::Trades, _) => attack.active_ticks.clone().any(is_open_to_strikes),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal {
    pub mode: Mode,
    pub outcome: Outcome,
    pub attack: MoveIndex,
}

impl Goal {
    /// As in `Duel: knight kick Trades`, which is how a `.equivalent` file names it.
    pub fn describe(self, rules: &Ruleset) -> String {
        let (fighter, attack) = (&rules[self.attack.fighter], &rules[self.attack]);
        format!("{:?}: {} {} {:?}", self.mode, fighter.id, attack.id, self.outcome)
    }
}

/// The goals that no case in `corpus` meets. For an empty corpus, that is every goal.
pub fn unmet_goals(rules: &Arc<Ruleset>, corpus: &[Case]) -> anyhow::Result<BTreeSet<Goal>> {
    let mut goals = BTreeSet::new();
    for attack in rules.fighters().iter().flat_map(|fighter| &fighter.moves) {
        for &mode in Mode::all_for(rules, attack.index.fighter) {
            let outcomes = [Outcome::Trades, Outcome::IsBlocked, Outcome::Lands, Outcome::Misses];
            let possible = outcomes.into_iter().filter(|outcome| outcome.is_possible_for(attack));
            goals.extend(possible.map(|outcome| Goal { mode, outcome, attack: attack.index }));
        }
    }
    for case in corpus {
        let met = goals_met(rules, case.start.fight(rules)?, case.inputs());
        goals.retain(|goal| !met.contains_key(goal));
    }
    Ok(goals)
}

/// Plays a fight, and gives the goals that it meets, each with the first tick on which it does.
pub fn goals_met(
    rules: &Ruleset,
    mut fight: Fight,
    inputs: impl Iterator<Item = [Input; 2]>,
) -> BTreeMap<Goal, u32> {
    let mode = match fight.settings() {
        settings if settings.is_rooftop() => Mode::Rooftop,
        settings if settings.is_training() => Mode::Training,
        _ => Mode::Duel,
    };
    let (mut met, mut connected) = (BTreeMap::new(), HashSet::new());
    for inputs in inputs {
        fight.step(rules, inputs);
        let mut note = |attack, outcome| {
            met.entry(Goal { mode, outcome, attack }).or_insert(fight.tick());
        };
        for event in fight.latest_events().filter(|event| !event.is_returned_shot()) {
            if let Some(outcome) = outcome_of(event, &fight) {
                connected.insert((event.by(), event.cause_tick()));
                note(event.move_index, outcome);
            }
        }
        for (index, body) in fight.bodies().iter().enumerate() {
            if let Some(attack) = body.current_move(rules).filter(|attack| attack.shot().is_none())
                && body.state_ticks == attack.active_ticks.end
                && !connected.contains(&(index, body.active_move.began_tick))
            {
                note(attack.index, Outcome::Misses);
            }
        }
    }
    met
}

fn outcome_of(event: &Event, fight: &Fight) -> Option<Outcome> {
    let hits_its_owner =
        |other: &Event| other.kind() == EventKind::Hit && other.target() == event.by();
    match event.kind() {
        EventKind::Hit if fight.latest_events().any(hits_its_owner) => Some(Outcome::Trades),
        EventKind::Hit => Some(Outcome::Lands),
        EventKind::Block => Some(Outcome::IsBlocked),
        EventKind::Fade => Some(Outcome::Misses),
        _ => None,
    }
}
