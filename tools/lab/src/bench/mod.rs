//! `clash-lab bench`: what the simulation costs on this machine.

mod learning;

use std::{hint::black_box, io::Write, path::PathBuf, sync::Arc, time::Instant};

use clash_players::read_network;
use clash_shared::{
    cpu::{self, Cpu, Level},
    fight::{Fight, Run, Setup},
    input::Input,
    room::ROLLBACK_TICKS,
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::rules::{self, RulesFlag};
use learning::LearningCosts;

const COPIES: usize = 20_000;
const FRAME_NS: f64 = 1e9 / 60.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// Each figure is the least of this many timings: whatever else the machine does only adds
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=1000))]
    timings: u32,
    /// Also measure playing this network, and training it further
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Print a JSON object instead of a table
    #[arg(long)]
    json: bool,
}

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
struct Costs {
    duel_tick_ns: f64,
    duel_times_real_time: f64,
    rooftop_tick_ns: f64,
    state_bytes: usize,
    snapshot_ns: f64,
    bare_copy_ns: f64,
    snapshot_over_bare_copy: f64,
    checksum_ns: f64,
    rollback_ticks: usize,
    /// The slowest rollback in a run on a full roof, with a save and a checksum at each tick.
    rollback_ns: f64,
    rollback_percent_of_frame: f64,
    /// The slowest frame, of two ticks, of the Hard CPU's thinking in any duel.
    cpu_frame_ns: f64,
    cpu_percent_of_frame: f64,
    #[serde(flatten)]
    learning: Option<LearningCosts>,
}

type Recording = (Fight, Vec<[Input; 2]>);

fn record(setup: Setup) -> Recording {
    (Fight::new(&setup), cpu::record_fight(&setup, Level::Hard).iter().collect())
}

/// Nanoseconds for each of the `count` things that `work` does.
fn time(timings: u32, count: usize, mut work: impl FnMut()) -> f64 {
    let timing = |_| {
        let began = Instant::now();
        work();
        began.elapsed()
    };
    (0..timings).map(timing).min().unwrap_or_default().as_secs_f64() * 1e9 / count as f64
}

fn tick_ns(timings: u32, rules: &Ruleset, recordings: &[Recording]) -> f64 {
    time(timings, recordings.iter().map(|(_, script)| script.len()).sum(), || {
        for (first, script) in recordings {
            let (mut fight, script) = (*first, &script[..]);
            for &inputs in script {
                fight.step(rules, inputs);
            }
            black_box(&fight);
        }
    })
}

/// Saves `value` round a ring as deep as a rollback.
fn save_ns<T: Copy>(timings: u32, value: &T) -> f64 {
    let mut ring = [*value; ROLLBACK_TICKS];
    time(timings, COPIES, || {
        for number in 0..COPIES {
            *black_box(&mut ring[number % ROLLBACK_TICKS]) = *black_box(value);
        }
    })
}

fn worst_rollback_ns(timings: u32, rules: &Ruleset, (mut fight, script): Recording) -> f64 {
    let mut saved = vec![fight; ROLLBACK_TICKS];
    let cost_of = |window: &[[Input; 2]]| {
        let loaded = fight;
        time(timings, 1, || {
            fight = *black_box(&loaded);
            for (&inputs, save) in window.iter().zip(&mut saved) {
                fight.step(rules, inputs);
                *black_box(save) = fight;
                black_box(fight.checksum());
            }
        })
    };
    script.chunks_exact(ROLLBACK_TICKS).map(cost_of).fold(0.0, f64::max)
}

/// Each frame of the CPU's thinking is timed again and again, from a copy.
fn worst_cpu_frame_ns(timings: u32, rules: &Ruleset, (first, script): &Recording) -> f64 {
    let (mut fight, mut cpu) = (*first, Cpu::new(1, Level::Hard, u64::from(first.seed()) * 2 + 1));
    let cost_of = |frame: &[[Input; 2]; 2]| {
        let (saved_cpu, first_tick) = (cpu.clone(), fight);
        fight.step(rules, frame[0]);
        let timing = |_| {
            cpu = saved_cpu.clone();
            time(1, 1, || _ = black_box([cpu.input(rules, &first_tick), cpu.input(rules, &fight)]))
        };
        let cost = (0..timings).map(timing).fold(f64::INFINITY, f64::min);
        fight.step(rules, frame[1]);
        cost
    };
    script.as_chunks().0.iter().map(cost_of).fold(0.0, f64::max)
}

fn measure(timings: u32, rules: &Arc<Ruleset>) -> Costs {
    let heroes = || rules.heroes().iter().map(|hero| hero.index);
    let pairings = heroes().flat_map(|first| heroes().map(move |second| [first, second]));
    let duel = |(fighters, seed)| record(Setup::versus(rules, fighters, seed));
    let duels: Vec<_> = pairings.zip(1..).map(duel).collect();
    let partners = [2, 1].map(|number| rules::hero_number(rules, number));
    let roof = record(Setup::rooftop(rules, partners, 0, Run::FULL_ROOF));
    let (duel_tick_ns, fight) = (tick_ns(timings, rules, &duels), roof.0);
    let (snapshot_ns, bare_copy_ns) =
        (save_ns(timings, &fight), save_ns(timings, &[0_u8; size_of::<Fight>()]));
    let rooftop_tick_ns = tick_ns(timings, rules, std::slice::from_ref(&roof));
    let rollback_ns = worst_rollback_ns(timings, rules, roof);
    let cpu_frame_ns =
        duels.iter().map(|duel| worst_cpu_frame_ns(timings, rules, duel)).fold(0.0, f64::max);
    Costs {
        learning: None,
        cpu_frame_ns,
        cpu_percent_of_frame: 100.0 * cpu_frame_ns / FRAME_NS,
        duel_tick_ns,
        duel_times_real_time: 1e9 / f64::from(TICKS_PER_SECOND) / duel_tick_ns,
        rooftop_tick_ns,
        state_bytes: size_of::<Fight>(),
        snapshot_ns,
        bare_copy_ns,
        snapshot_over_bare_copy: snapshot_ns / bare_copy_ns,
        checksum_ns: time(timings, COPIES, || {
            (0..COPIES).for_each(|_| _ = black_box(black_box(&fight).checksum()))
        }),
        rollback_ticks: ROLLBACK_TICKS,
        rollback_ns,
        rollback_percent_of_frame: 100.0 * rollback_ns / FRAME_NS,
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (rules, files) = (args.rules.or_newest()?, args.rules.files()?);
    let network = args.network.as_deref().map(read_network).transpose()?;
    let learning = network.map(|network| learning::measure(args.timings, &rules, &files, &network));
    let costs = Costs { learning: learning.transpose()?, ..measure(args.timings, &rules) };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&costs)?)?);
    }
    let Costs { duel_times_real_time, snapshot_over_bare_copy, state_bytes, .. } = costs;
    let speed = format!("   {duel_times_real_time:.0} times real time");
    let copy =
        format!("   {snapshot_over_bare_copy:.2} times a bare copy of its {state_bytes} bytes");
    let share = |percent: f64| format!("   {percent:.2}% of a 60 Hz frame");
    let rollback =
        format!("{}, for {ROLLBACK_TICKS} ticks", share(costs.rollback_percent_of_frame));
    for (label, ns, remark) in [
        ("A duel's tick", costs.duel_tick_ns, speed),
        ("A full roof's", costs.rooftop_tick_ns, String::new()),
        ("A snapshot", costs.snapshot_ns, copy),
        ("A checksum", costs.checksum_ns, String::new()),
        ("The CPU's worst", costs.cpu_frame_ns, share(costs.cpu_percent_of_frame)),
        ("The worst rollback", costs.rollback_ns, rollback),
    ] {
        writeln!(out, "{label:<18}{ns:>7.0} ns{remark}")?;
    }
    costs.learning.map_or(Ok(()), |learning| learning.print(out))
}
