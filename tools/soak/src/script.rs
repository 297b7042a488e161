//! What a seed stands for: a match's terms, its network, and every button that is pressed in it.

use std::time::Duration;

use clash_shared::{
    fight::{Fight, MANA_BAR, MAX_MANA, Run, Setup},
    input::Input,
    input_log::InputLog,
    rng::Rng,
    ruleset::Ruleset,
    units::px,
};
use clash_wire::NetConditions;

pub struct Script {
    pub setup: Setup,
    /// Of the network, each way.
    pub conditions: NetConditions,
    pub delay_ticks: u8,
    /// For each side, 2 at 60 frames a second and 4 at 30.
    pub ticks_per_frame: [u32; 2],
    /// They are decided beforehand, so that a seed gives the same fight however its packets fall.
    pub inputs: InputLog,
    /// After each tick of the fight as it goes with no network.
    pub checksums: Vec<u64>,
}

impl Script {
    pub fn of(seed: u32) -> Self {
        let mut rng = Rng::new(seed.into());
        let (setup, delay_ticks) = (setup(seed, &mut rng), rng.pick(&[0, 1, 3, 3, 5, 8]));
        let lag = Duration::from_millis(rng.pick(&[5, 20, 40, 60, 100, 150]));
        let conditions = NetConditions {
            lag,
            jitter: lag * rng.below(50) / 100,
            loss_percent: rng.pick(&[1.0, 2.0, 5.0, 10.0, 25.0]),
        };
        let ticks_per_frame = [(); 2].map(|()| rng.pick(&[2, 3, 4, 4]));

        let (mut fight, mut inputs, mut checksums) =
            (Fight::new(&setup), InputLog::default(), Vec::new());
        let mut holds = [(Input::NONE, u32::from(delay_ticks)); 2];
        while fight.result().is_none() && !inputs.is_full() {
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
        }
        Self { setup, conditions, delay_ticks, ticks_per_frame, inputs, checksums }
    }
}

/// Seeds take the pairings in turn. Most matches start with little health, so that more of them end.
fn setup(seed: u32, rng: &mut Rng) -> Setup {
    let rules = if rng.chance(10) { Ruleset::classic() } else { Ruleset::newest() };
    let (heroes, turn) = (rules.heroes(), seed as usize);
    let fighters = [turn, turn / heroes.len()].map(|turn| heroes[turn % heroes.len()].index);
    let usual = if rng.chance(4) {
        let first_wave = 1 + rng.below(8) as u16;
        let run = Run { first_wave, last_wave: Some(first_wave), ..Run::TOGETHER };
        Setup::rooftop(rules, fighters, seed, run)
    } else {
        Setup {
            rounds_to_win: if rng.chance(5) { 2 } else { 1 },
            round_seconds: Some(rng.pick(&[10, 99, 99])),
            ..Setup::versus(rules, fighters, seed)
        }
    };
    Setup {
        start_hp: [rng.pick(&[30, 30, 50, 100]); 2],
        start_mana: [rng.pick(&[MANA_BAR, MAX_MANA]); 2],
        ..usual
    }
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
