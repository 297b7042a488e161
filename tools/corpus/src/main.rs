//! Records a corpus that meets every goal, and prints it.

use clash_corpus::{
    Case, Start,
    coverage::{self, Goal, Mode},
    players::{self, Drill},
};
use clash_shared::{
    input::Input,
    rng::Rng,
    roster::{Fighter, MoveId},
};

const TICKS_TRIED: usize = 1000;
/// Of this many fights that meet a goal, the one that meets the most others in a tick is kept.
const CHOICES: usize = 12;
const MOST_SEEDS: u64 = 200_000;
/// Long enough after a hit to see where its victim goes.
const AFTERMATH_TICKS: u32 = 60;

fn main() -> anyhow::Result<()> {
    let mut unmet = coverage::goals();
    while let Some((&goal, &(fighter, id))) = unmet.first_key_value() {
        let candidates = (0..MOST_SEEDS).filter_map(|seed| {
            let (start, mut inputs) = attempt(goal, fighter, id, seed);
            let mut met = coverage::goals_met(start.fight().ok()?, inputs.iter().copied());
            let ticks = *met.get(&goal)? + AFTERMATH_TICKS;
            inputs.truncate(ticks as usize);
            met.retain(|goal, tick| *tick <= ticks && unmet.contains_key(goal));
            Some((start, inputs, met))
        });
        let best = candidates
            .take(CHOICES)
            .max_by_key(|(_, inputs, met)| 10_000 * met.len() / inputs.len());
        let Some((start, inputs, met)) = best else { anyhow::bail!("no seed meets {goal}") };
        unmet.retain(|goal, _| !met.contains_key(goal));
        println!("{}", serde_json::to_string(&Case::record(goal.to_string(), start, &inputs)?)?);
    }
    Ok(())
}

fn attempt(goal: Goal, fighter: Fighter, id: MoveId, seed: u64) -> (Start, Vec<[Input; 2]>) {
    let mut rng = Rng::new(seed);
    let other = rng.pick(&Fighter::ALL);
    let fighters = match (fighter.enemy(), goal.mode) {
        (None, _) => [fighter, other],
        (Some(_), Mode::Rooftop) => [other; 2],
        (Some(_), _) => [other, fighter],
    };
    let start = players::random_start(goal.mode, fighters, &mut rng);
    let mut fight = start.fight().expect("the fighters are the roster's");
    let favourite = |side| (side == 0 && fighter.enemy().is_none()).then_some(id);
    let mut drills: Vec<_> = (0..fight.players())
        .map(|side| Drill::new(side, favourite(side), rng.next_u64()))
        .collect();
    let inputs = (0..TICKS_TRIED).map(|_| {
        let inputs = [0, 1]
            .map(|side| drills.get_mut(side).map(|drill| drill.input(&fight)).unwrap_or_default());
        fight.step(inputs);
        inputs
    });
    let inputs = inputs.collect();
    (start, inputs)
}
