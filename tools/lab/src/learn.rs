//! `clash-lab learn`: trains a network, shows how it is going, and keeps its file up to date.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clash_learn::{Opponent, Progress, Trainer};
use clash_players::{Entrant, read_network};
use clash_shared::{cpu::Persona, network::Network};

use crate::rules::RulesFlag;

/// It saves, and prints a line, about this many times in a training,
const REPORTS: u32 = 12;
/// but at intervals between these.
const REPORT_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];

#[derive(clap::Args)]
#[command(after_help = clash_players::HELP)]
pub struct Args {
    /// The network's file. If it holds one already, training goes on from that
    out: PathBuf,
    #[command(flatten)]
    rules: RulesFlag,
    /// How long to train for. Ctrl-C stops it sooner, and loses nothing
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Another seed gives another training
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Start from this network
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Train only to beat this player, which shows how far it can be exploited
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (began, interrupted) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let flag = interrupted.clone();
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;

    let (rules, files) = (args.rules.or_newest()?, args.rules.files()?);
    let start = starting_network(args)?;
    let against =
        args.against.as_deref().map(|text| Entrant::named("--against", text)).transpose()?;
    let opponent = against.clone().map(|entrant| match entrant {
        Entrant::Cpu(Persona::Network(network)) => Opponent::Network(network),
        other => Opponent::Other(Arc::new(move |side, seed| Box::new(other.player(side, seed)))),
    });
    // Going on with the same seed must not replay the same fights.
    let trained = start.as_ref().map_or(0, |network| network.trained_decisions);
    let seed = u64::from(args.seed) ^ trained.rotate_left(32);
    let mut trainer = Trainer::new(&rules, &files, start.as_ref(), opponent, seed);
    let mut saved = trainer.network();
    save(&saved, &args.out)?;

    let mut log = Log { out, has_one_opponent: against.is_some(), began, last_line: began };
    log.begin(args, trained);
    let length = Duration::from_secs(args.seconds.into());
    let interval = (length / REPORTS).clamp(REPORT_INTERVALS[0], REPORT_INTERVALS[1]);
    let should_stop = || interrupted.load(Ordering::Relaxed) || began.elapsed() >= length;
    loop {
        trainer.step(&should_stop);
        against.as_ref().map_or(Ok(()), Entrant::check)?;
        let is_over = should_stop();
        if is_over || log.last_line.elapsed() >= interval {
            let is_own = read_network(&args.out).map_or(true, |kept| kept == saved);
            ensure!(
                is_own,
                "another training has written to {}, so this one stops",
                args.out.display()
            );
            saved = trainer.network();
            save(&saved, &args.out)?;
            log.report(&saved, trainer.take_progress());
        }
        if is_over {
            let out = args.out.display();
            log.say(format_args!("Saved {out}. Training into it again goes on from here."));
            return Ok(());
        }
    }
}

/// Nothing that `out` holds is lost: a network there is trained on, and anything else is refused.
fn starting_network(args: &Args) -> anyhow::Result<Option<Network>> {
    let is_taken = args.out.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
    let kept = is_taken.then(|| read_network(&args.out)).transpose();
    let kept = kept.context("the file to write holds something else, and is left as it is")?;
    let from = args.from.as_deref().map(read_network).transpose()?;
    ensure!(
        kept.as_ref().zip(from.as_ref()).is_none_or(|(kept, from)| kept == from),
        "{} holds a network already; leave --from out to go on training it, or name a new file",
        args.out.display()
    );
    Ok(kept.or(from))
}

/// The file is replaced in one step, so it is whole whenever the program is stopped. A link to it stays a link.
fn save(network: &Network, path: &Path) -> anyhow::Result<()> {
    let write = || {
        let mut file =
            atomic_write_file::AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))?;
        file.write_all(&network.to_bytes())?;
        file.commit()
    };
    write().with_context(|| path.display().to_string())
}

struct Log<W> {
    out: W,
    has_one_opponent: bool,
    began: Instant,
    last_line: Instant,
}

impl<W: Write> Log<W> {
    /// Training goes on even if nobody is reading.
    fn say(&mut self, line: std::fmt::Arguments) {
        let _ = writeln!(self.out, "{line}").and_then(|()| self.out.flush());
    }

    fn begin(&mut self, args: &Args, trained: u64) {
        let start = match trained {
            0 => "from nothing".into(),
            _ => format!("on from {:.1} million decisions", trained as f64 / 1e6),
        };
        let (seconds, cores) = (args.seconds, rayon::current_num_threads());
        self.say(format_args!("Training {start}, for {seconds} s on {cores} of the cores."));
        let wins = if self.has_one_opponent {
            "     wins"
        } else {
            "  beats scripts  networks  exploiters"
        };
        self.say(format_args!("seconds  million decisions  a second{wins}"));
    }

    fn report(&mut self, network: &Network, Progress { learner, exploiters }: Progress) {
        let rate = (learner.decisions + exploiters.decisions) as f64
            / self.last_line.elapsed().as_secs_f64();
        self.last_line = Instant::now();
        let percent = |[wins, matches]: [u32; 2]| match matches {
            0 => "-".into(),
            _ => format!("{:.0}%", 100.0 * f64::from(wins) / f64::from(matches)),
        };
        let (others, networks) = (learner.against_others, learner.against_networks);
        let wins = if self.has_one_opponent {
            format!("{:>9}", percent(others.max(networks)))
        } else {
            let [losses, matches] = exploiters.against_networks;
            let exploiters = percent([matches - losses, matches]);
            format!("{:>15}{:>10}{exploiters:>12}", percent(others), percent(networks))
        };
        let (seconds, millions) =
            (self.began.elapsed().as_secs(), network.trained_decisions as f64 / 1e6);
        self.say(format_args!("{seconds:>7}{millions:>19.1}{rate:>10.0}{wins}"));
    }
}
