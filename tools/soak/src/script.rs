//! What a seed stands for: a match's terms, its network, and every button that is pressed in it.

use std::time::Duration;

use clash_shared::{
    fight::{Fight, MAX_MANA, Outcome, Run, Setup},
    input::Input,
    input_log::InputLog,
    rng::Rng,
    room::{MatchOptions, MatchTerms},
    ruleset::Ruleset,
    units::px,
};
use clash_wire::NetConditions;

pub struct Script {
    pub terms: MatchTerms,
    /// As the terms have it, or with a head start that no terms can give.
    pub setup: Setup,
    /// Of the network, each way.
    pub conditions: NetConditions,
    /// For each side, 2 at 60 frames a second and 4 at 30.
    pub ticks_per_frame: [u32; 2],
    /// How long each side takes to be ready, as behind a versus card.
    pub held_ticks: [u32; 2],
    /// They are decided beforehand, so that a seed gives the same fight however its packets fall.
    pub inputs: InputLog,
    /// After each tick of the fight as it goes with no network.
    pub checksums: Vec<u64>,
    pub outcome: Outcome,
}

impl Script {
    pub fn of(seed: u32) -> Self {
        let mut rng = Rng::new(seed.into());
        let terms = terms(seed, &mut rng);
        let setup = setup(terms, &mut rng);
        let lag = Duration::from_millis(rng.pick(&[5, 20, 40, 60, 100, 150]));
        let conditions = NetConditions {
            lag,
            jitter: lag * rng.below(50) / 100,
            loss_percent: rng.pick(&[1.0, 2.0, 5.0, 10.0, 25.0]),
        };
        let ticks_per_frame = [(); 2].map(|()| rng.pick(&[2, 3, 4, 4]));
        let held_ticks = [(); 2].map(|()| rng.pick(&[0, 0, 30, 180]));

        let (mut fight, mut inputs, mut checksums) =
            (Fight::new(&setup), InputLog::default(), Vec::new());
        let mut holds = [(Input::NONE, u32::from(terms.delay_ticks)); 2];
        let outcome = loop {
            for (side, hold) in holds.iter_mut().enumerate() {
                if hold.1 == 0 {
                    *hold = next_hold(&setup.rules, &fight, side, &mut rng);
                }
                hold.1 -= 1;
            }
            let held = holds.map(|(input, _)| input);
            inputs.push(held, 1);
            fight.step(&setup.rules, held);
            checksums.push(fight.checksum());
            if let Some(outcome) = fight.result() {
                break outcome;
            }
        };
        Self { terms, setup, conditions, ticks_per_frame, held_ticks, inputs, checksums, outcome }
    }
}

/// Seeds take the pairings in turn. Most matches start with little health, so that more of them end.
fn terms(seed: u32, rng: &mut Rng) -> MatchTerms {
    let rules = if rng.chance(10) { Ruleset::classic() } else { Ruleset::newest() };
    let (heroes, turn) = (rules.heroes(), seed as usize);
    let fighters = [turn, turn / heroes.len()].map(|turn| heroes[turn % heroes.len()].id);
    let options = MatchOptions {
        rounds_to_win: if rng.chance(5) { 2 } else { 1 },
        round_seconds: rng.pick(&[10, 99, 99]),
        hp: rng.pick(&[30, 30, 50, 100]),
        rooftop: rng.chance(4),
        waves: 1,
        ..MatchOptions::proposed(rules)
    };
    let delay_ticks = rng.pick(&[0, 1, 3, 3, 5, 8]);
    MatchTerms { number: seed, seed, rules_id: rules.id, fighters, options, delay_ticks }
}

/// A head start is full mana, and on the roof a later wave. A short match would seldom reach either.
fn setup(terms: MatchTerms, rng: &mut Rng) -> Setup {
    let mut setup = terms.setup(&[]).expect("the rules are built in");
    if rng.chance(if terms.options.rooftop { 80 } else { 30 }) {
        let first_wave = 1 + rng.below(8) as u16;
        setup.start_mana = [MAX_MANA; 2];
        setup.run = setup.run.map(|run| Run { first_wave, last_wave: Some(first_wave), ..run });
    }
    setup
}

/// Some buttons, and how many ticks they are held for. This closes in and tries any move or any buttons
/// at all, which costs far less than the CPU does and is harder to predict.
fn next_hold(rules: &Ruleset, fight: &Fight, side: usize, rng: &mut Rng) -> (Input, u32) {
    let own = &fight.bodies()[side];
    let offset = fight.nearest_opponent(side).map_or(0, |other| other.position.x - own.position.x);
    let moves = &own.fighter(rules).moves;
    let input = match rng.below(10) {
        0 => Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16),
        _ if offset.abs() > px(110) && rng.chance(95) => Input::toward(offset),
        1 => Input::BLOCK,
        2 | 3 => Input::toward(offset),
        _ => moves[rng.below(moves.len() as u32) as usize].buttons(own.facing()),
    };
    (input, 1 + rng.below(20))
}
