//! What a corpus must show: every move landing, being blocked, trading and missing, in every mode.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
};

use clash_shared::{
    fight::{Event, EventKind, Fight},
    input::Input,
    roster::{Fighter, MoveId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Rooftop,
    Training,
    Duel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It lands on the same tick that its owner is hit.
    Trades,
    IsBlocked,
    Lands,
    /// It runs its course without touching anyone.
    Misses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal {
    pub mode: Mode,
    pub outcome: Outcome,
    pub move_name: &'static str,
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}: {} {:?}", self.mode, self.move_name, self.outcome)
    }
}

/// Enemies are met on the roof and as Training's dummy, and never in a duel.
pub fn goals() -> BTreeMap<Goal, (Fighter, MoveId)> {
    let heroes = Fighter::ALL.into_iter().flat_map(|hero| MoveId::all().map(move |id| (hero, id)));
    let mut goals = BTreeMap::new();
    for (fighter, id) in heroes.chain(Fighter::ENEMIES.map(|enemy| (enemy, MoveId::Punch))) {
        for mode in [Mode::Rooftop, Mode::Training, Mode::Duel] {
            for outcome in [Outcome::Trades, Outcome::IsBlocked, Outcome::Lands, Outcome::Misses] {
                if mode != Mode::Duel || fighter.enemy().is_none() {
                    let move_name = fighter.get_move(id).name;
                    goals.insert(Goal { mode, outcome, move_name }, (fighter, id));
                }
            }
        }
    }
    goals
}

/// Plays a fight, and gives the goals that it meets, each with the first tick on which it does.
pub fn goals_met(
    mut fight: Fight,
    inputs: impl Iterator<Item = [Input; 2]>,
) -> BTreeMap<Goal, u32> {
    let mode = match fight.settings() {
        rules if rules.is_rooftop() => Mode::Rooftop,
        rules if rules.is_training() => Mode::Training,
        _ => Mode::Duel,
    };
    let (mut met, mut connected) = (BTreeMap::new(), HashSet::new());
    for inputs in inputs {
        fight.step(inputs);
        let mut note = |move_name, outcome| {
            met.entry(Goal { mode, outcome, move_name }).or_insert(fight.tick());
        };
        for event in fight.latest_events() {
            if let Some(outcome) = outcome_of(event, &fight) {
                connected.insert((event.by(), event.cause_tick()));
                note(event.attack().name, outcome);
            }
        }
        for (index, body) in fight.bodies().iter().enumerate() {
            if let Some(attack) = body.current_move().filter(|attack| attack.shot.is_none())
                && body.state_ticks == attack.active_ticks().end
                && !connected.contains(&(index, body.active_move.began_tick))
            {
                note(attack.name, Outcome::Misses);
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
