//! Seeded fights for a corpus to be chosen from.

use std::sync::Arc;

use clash_corpus::{Case, Practice, Start, coverage::Mode};
use clash_shared::{
    cpu::{Cpu, Level},
    fight::{Fight, MAX_HP, MAX_MANA, Run},
    input::Input,
    rng::Rng,
    ruleset::{Fighter, MoveIndex, Ruleset},
    units::px,
};

use crate::drill::Drill;

/// As [`Rng::pick`], for values that cannot be copied.
pub fn pick<'a, T>(choices: &'a [T], rng: &mut Rng) -> &'a T {
    &choices[rng.below(choices.len() as u32) as usize]
}

fn random_start(mode: Mode, fighters: [&Fighter; 2], rng: &mut Rng) -> Start {
    let (left, widest_gap) = (rng.below(860) as i32 - 450, rng.pick(&[200, 200, 700]));
    let mut x = [left, left + 44 + rng.below(widest_gap) as i32].map(px);
    x.rotate_left(rng.below(2) as usize);
    let dummy_stagger = rng.pick(&[0, 0, 0, 40, 120, 999]);
    let practice = Practice { dummy_stagger, refills_mana: rng.chance(60) };
    let first_wave = rng.pick(&[1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 40]);
    let last_wave = rng.chance(10).then_some(first_wave);
    // A change to a move's cost shows only with a whole number of bars, or one unit less.
    let mut mana = || match rng.chance(40) {
        true => MAX_MANA,
        false => rng.pick(&[MAX_MANA - 1, 20_000, 19_999, 10_000, 9999, 0]),
    };
    let is_run = mode == Mode::Rooftop;
    Start {
        fighters: fighters.map(|fighter| fighter.id.to_string()),
        mana: [mana(), mana()],
        seed: rng.next_u64() as u32,
        rounds_to_win: if rng.chance(15) { 2 } else { 1 },
        round_seconds: rng.pick(&[None, Some(99), Some(4)]).filter(|_| mode == Mode::Duel),
        x,
        hp: [(); 2].map(|()| if rng.chance(60) { MAX_HP } else { 1 + rng.below(60) as i32 }),
        training: (mode == Mode::Training).then_some(practice),
        run: is_run.then(|| Run { has_partner: rng.chance(30), first_wave, last_wave }),
    }
}

/// How a fight starts, and both players' inputs for each tick.
pub type Script = (Start, Vec<[Input; 2]>);

/// The cases of the version before `rules`. Some set up situations that no seed comes upon.
pub fn earlier_cases(rules: &Ruleset) -> anyhow::Result<Vec<Case>> {
    clash_corpus::parse(clash_corpus::of_version(rules.id.version.0 - 1).unwrap_or_default())
}

/// A case's fight with one side's buttons put off by each of a range of ticks, from one point or another on.
/// Where a move's timing has changed, one of these often shows what the case showed.
pub fn retimed(case: &Case) -> impl Iterator<Item = Script> {
    const MOST_TICKS: usize = 40;
    /// How long before the case's end the delay begins.
    const FROM_END: [usize; 6] = [usize::MAX, 30, 70, 90, 120, 180];
    let inputs: Vec<_> = case.inputs().collect();
    let ways = (0..=MOST_TICKS).flat_map(|delay| FROM_END.map(|from_end| (delay, from_end)));
    ways.flat_map(|way| [(way, 0), (way, 1)]).map(move |((delay, from_end), late_side)| {
        let from = inputs.len().saturating_sub(from_end);
        let held = |tick: usize, side| {
            let delay = if side == late_side { delay.min(tick.saturating_sub(from)) } else { 0 };
            inputs[(tick - delay).min(inputs.len() - 1)][side]
        };
        let ticks = 0..inputs.len() + MOST_TICKS;
        (case.start.clone(), ticks.map(|tick| [0, 1].map(|side| held(tick, side))).collect())
    })
}

/// Any mode, any fighters, and any kind of player on each side.
pub fn random_fight(rules: &Arc<Ruleset>, seed: u64) -> anyhow::Result<Script> {
    let mut rng = Rng::new(seed);
    let mode = rng.pick(&[Mode::Rooftop, Mode::Training, Mode::Training, Mode::Duel]);
    let opponents = if mode == Mode::Training { rules.fighters() } else { rules.heroes() };
    let fighters = [pick(rules.heroes(), &mut rng), pick(opponents, &mut rng)];
    let start = random_start(mode, fighters, &mut rng);
    let players = [0, 1].map(|side| match rng.below(5) {
        0 => Player::Cpu(Box::new(Cpu::new(side, Level::Easy, rng.next_u64()))),
        1 => Player::Masher(Rng::new(rng.next_u64()), Input::NONE),
        2 if side == 1 => Player::Idle,
        _ => {
            let favourite = rng.chance(60).then(|| pick(&fighters[side].moves, &mut rng).index);
            Player::Drill(Drill::new(side, favourite, rng.next_u64()))
        }
    });
    let inputs = play(rules, &start, players, if mode == Mode::Rooftop { 3000 } else { 1500 })?;
    Ok((start, inputs))
}

/// A short fight in which one side keeps trying `attack`.
pub fn fight_about(
    rules: &Arc<Ruleset>,
    attack: MoveIndex,
    mode: Mode,
    seed: u64,
) -> anyhow::Result<Script> {
    let (mut rng, fighter) = (Rng::new(seed), &rules[attack.fighter]);
    let other = pick(rules.heroes(), &mut rng);
    let fighters = match mode {
        _ if !fighter.is_enemy() => [fighter, other],
        Mode::Rooftop => [other; 2],
        _ => [other, fighter],
    };
    let start = random_start(mode, fighters, &mut rng);
    let drills = [0, 1].map(|side| {
        let favourite = Some(attack).filter(|_| fighter.index == fighters[side].index);
        Player::Drill(Drill::new(side, favourite, rng.next_u64()))
    });
    let is_long = mode == Mode::Rooftop || rules[attack].shot().is_some();
    let inputs = play(rules, &start, drills, if is_long { 1000 } else { 400 })?;
    Ok((start, inputs))
}

fn play(
    rules: &Arc<Ruleset>,
    start: &Start,
    mut players: [Player; 2],
    ticks: usize,
) -> anyhow::Result<Vec<[Input; 2]>> {
    let mut fight = start.fight(rules)?;
    let tick = |_| {
        let is_playing = |side| side < fight.players();
        let inputs = [0, 1].map(|side| {
            if is_playing(side) { players[side].input(rules, &fight) } else { Input::NONE }
        });
        fight.step(rules, inputs);
        inputs
    };
    Ok((0..ticks).map(tick).collect())
}

enum Player {
    Idle,
    /// Holds random buttons, and changes them now and then.
    Masher(Rng, Input),
    Drill(Drill),
    Cpu(Box<Cpu>),
}

impl Player {
    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        match self {
            Self::Idle => Input::NONE,
            Self::Masher(rng, held) => {
                if rng.chance(8) {
                    *held = Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16);
                }
                *held
            }
            Self::Drill(drill) => drill.input(rules, fight),
            Self::Cpu(cpu) => cpu.input(rules, fight),
        }
    }
}
