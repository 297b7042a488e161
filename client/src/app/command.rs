//! The desktop's command line.

use std::{
    fs::File,
    io::Cursor,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use clap::{builder::RangedI64ValueParser, value_parser};
use clash_players::Entrant;
use clash_shared::{
    cpu::{Level, Persona},
    fight::MAX_HP,
    ghost::Ghost,
    replay::Replay,
    room::{Format, HouseRules, MAX_PEOPLE, MAX_ROUNDS_TO_WIN, MatchOptions, Pick, RoomCode},
    ruleset::{Id, Pack, RulesVersion, Ruleset, UnknownFighter},
};
use clash_wire::NetConditions;

use super::headless::{self, Goal, Plan};
use crate::{
    net::{self, Address, ClientOptions, Destination, KeyLink, PlayerKey, Room},
    platform,
    play::Source,
    text,
};

const LOCAL_SERVER: &str = "http://localhost:3536/";
const MAX_LAG_MS: u64 = 900;

#[derive(clap::Parser)]
#[command(name = "clash-circuit", version, about)]
struct Args {
    /// An invitation to join, the address of a server to play on, a replay's or a ghost's link or file, a network, a pack, or a backup
    #[arg(default_value = LOCAL_SERVER)]
    link: String,
    /// Where the rooms are, if the link is to a static host
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Have the CPU play online with no window, and print a JSON line for each match
    #[arg(long)]
    headless: bool,
    /// Who plays: beginner, easy, normal, hard or master, a rival's id, a network's or a ghost's file, or bot:COMMAND [default: normal]
    #[arg(long, value_name = "PLAYER", requires = "headless")]
    cpu: Option<String>,
    /// The CPU's fighter [default: a rival's or a ghost's own, or else knight]
    #[arg(long, requires = "headless", value_parser = hero)]
    fighter: Option<Id>,
    /// Have the CPU play this player-made fighter, and allow those in a room that it opens
    #[arg(long, value_name = "PATH", requires = "headless", conflicts_with_all = ["fighter", "rules"])]
    pack: Option<PathBuf>,
    /// How many matches to play, or to watch if the seats are taken [default: 1]
    #[arg(long, value_name = "N", requires = "headless", value_parser = value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// The version of the rules: 1 is Classic [default: the room's, which in a new one is the newest]
    #[arg(long, value_name = "VERSION", requires = "headless", value_parser = built_in_rules)]
    rules: Option<RulesVersion>,
    /// Rounds needed to win a match
    #[arg(long, value_name = "N", requires = "headless", value_parser = value_parser!(u8).range(1..=i64::from(MAX_ROUNDS_TO_WIN)))]
    rounds: Option<u8>,
    /// Each fighter's health at the start of a round
    #[arg(long, value_name = "N", requires = "headless", value_parser = value_parser!(u8).range(1..=i64::from(MAX_HP)))]
    hp: Option<u8>,
    /// Fight side by side on the roof, and not each other
    #[arg(long, requires = "headless")]
    rooftop: bool,
    /// End a run on the roof once this many waves are cleared
    #[arg(long, value_name = "N", requires = "rooftop", value_parser = value_parser!(u16).range(1..))]
    waves: Option<u16>,
    /// What the CPU is called in the room [default: its level or name]
    #[arg(long, requires = "headless")]
    name: Option<String>,
    /// Any secret text, by which a room knows the CPU again [default: a new one]
    #[arg(long, value_name = "SECRET", requires = "headless")]
    key: Option<String>,
    /// Queue for a seat if they are taken, and count only the matches that it plays
    #[arg(long, requires = "headless")]
    queue: bool,
    /// Play a tournament to its end; whichever client is the host starts it
    #[arg(long, value_name = "FORMAT", requires_all = ["headless", "entrants"], conflicts_with_all = ["matches", "queue", "rooftop"])]
    tournament: Option<TournamentFormat>,
    /// How many must be in the room before the tournament starts
    #[arg(long, value_name = "N", requires = "tournament", value_parser = value_parser!(u8).range(2..=MAX_PEOPLE as i64))]
    entrants: Option<u8>,
    /// As the host: how many matches are played at once
    #[arg(long, value_name = "N", requires = "headless", value_parser = within(HouseRules::TABLES))]
    tables: Option<u16>,
    /// As the host: how many matches win a set
    #[arg(long, value_name = "N", requires = "headless", value_parser = within(HouseRules::FIRST_TO))]
    first_to: Option<u16>,
    /// As the host: how long players may take to be ready
    #[arg(long, value_name = "N", requires = "headless", value_parser = within(HouseRules::READY_SECONDS))]
    ready_seconds: Option<u16>,
    /// Save each match in this folder, as a replay
    #[arg(long, value_name = "DIR", requires = "headless")]
    save_replays: Option<PathBuf>,
    /// Delay each game packet that this client sends
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=MAX_LAG_MS))]
    lag: u64,
    /// Vary that delay by up to this much either way
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = |text: &str| up_to(text, MAX_LAG_MS as f32))]
    jitter: f32,
    /// Lose this share of them
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = |text: &str| up_to(text.trim_end_matches('%'), 100.0))]
    loss: f32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TournamentFormat {
    RoundRobin,
    Single,
    Double,
}

impl Args {
    fn plan(&self) -> anyhow::Result<Plan> {
        let format = self.tournament.map(|format| match format {
            TournamentFormat::RoundRobin => Format::RoundRobin,
            TournamentFormat::Single => Format::SingleElimination,
            TournamentFormat::Double => Format::DoubleElimination,
        });
        let (matches, entrants) =
            (self.matches.unwrap_or(1), self.entrants.unwrap_or_default().into());
        let goal = match format {
            Some(format) => {
                let most = format.max_entrants();
                ensure!(entrants <= most, "that kind of tournament takes at most {most} entrants");
                Goal::Tournament { format, entrants }
            }
            None if self.queue => Goal::Queue { matches },
            None => Goal::PlayOrWatch { matches },
        };
        let &Self { rules, rounds, hp, rooftop, waves, tables, first_to, ready_seconds, .. } = self;
        let replay_folder = self.save_replays.clone();
        Ok(Plan {
            goal,
            rules,
            rounds,
            hp,
            rooftop,
            waves,
            tables,
            first_to,
            ready_seconds,
            replay_folder,
        })
    }
}

fn within(range: RangeInclusive<u16>) -> RangedI64ValueParser<u16> {
    value_parser!(u16).range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn hero(id: &str) -> Result<Id, UnknownFighter> {
    Ruleset::newest().hero(id).map(|hero| hero.id)
}

fn built_in_rules(text: &str) -> Result<RulesVersion, String> {
    let version = text.trim().parse().ok().map(RulesVersion);
    let version = version.filter(|&version| Ruleset::built_in(version).is_some());
    version.ok_or(format!("give a version from 1 to {}", Ruleset::newest().id.version))
}

fn up_to(text: &str, most: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or(format!("give a number from 0 to {most}"))
}

pub fn main() -> ExitCode {
    clash_cli::run(|args| {
        let outcome = run(args);
        platform::let_tasks_finish();
        outcome
    })
}

fn run(args: Args) -> anyhow::Result<()> {
    let path = Path::new(&args.link);
    let is_file = !args.headless
        && !args.link.contains("://")
        && (path.is_file() || args.link.ends_with(".clash") || clash_pack_files::is_pack(path));
    if is_file && clash_pack_files::is_pack(path) {
        platform::packs::watch(path);
    } else if is_file {
        platform::open(File::open(path).with_context(|| args.link.clone())?);
    } else if Replay::from_link(&args.link).is_some()
        || KeyLink::from_link(&args.link).is_some()
        || Ghost::from_link(&args.link).is_some()
        || Pack::from_link(&args.link).is_some()
    {
        platform::open(Cursor::new(args.link.clone()));
    }
    let address = Address::parse(if is_file { LOCAL_SERVER } else { &args.link })
        .with_rooms_at(args.server.as_deref());
    ensure!(address.server().is_some(), "{:?} is not an http:// or https:// link", args.link);
    let code = address.room().transpose().context("the link is damaged")?;
    let conditions = NetConditions {
        lag: Duration::from_millis(args.lag),
        jitter: Duration::from_secs_f32(args.jitter / 1000.0),
        loss_percent: args.loss,
    };
    if !args.headless {
        platform::require_display()?;
        super::windowed_app(address)
            .insert_resource(ClientOptions { conditions, ..default() })
            .run();
        return Ok(());
    }

    let plan = args.plan()?;
    let pack = args.pack.as_deref().map(clash_pack_files::read).transpose()?;
    let default = || Ok(Entrant::Cpu(Level::default().into()));
    let entrant =
        args.cpu.as_deref().map_or_else(default, |text| Entrant::named("--cpu <PLAYER>", text))?;
    let persona = if let Entrant::Cpu(persona) = &entrant { Some(persona) } else { None };
    let name = match persona {
        Some(Persona::Level(level)) => format!("{level} CPU"),
        Some(other) => text::persona(other).unwrap_or_default(),
        None => String::new(),
    };
    let own_fighter = persona.and_then(Persona::fighter).filter(|id| hero(id).is_ok());
    let (seated, mut app) = (entrant.clone(), super::engine::new_app());
    app.add_plugins(super::core_plugin)
        .insert_resource(address)
        .insert_resource(ClientOptions {
            conditions,
            bot: Some(Arc::new(move |side, seed| Source::Headless(seated.live(side, seed)))),
            intent: plan.goal.intent(),
        })
        .insert_resource(args.key.map_or_else(PlayerKey::random, PlayerKey::given));
    let code = code.unwrap_or_else(|| RoomCode::from_random(platform::unguessable_bits()));
    let pick = Pick {
        fighter: pack
            .as_ref()
            .map(Pack::id)
            .or(args.fighter)
            .or(own_fighter)
            .unwrap_or(Pick::default().fighter),
        name: args.name.unwrap_or(name).into(),
    };
    net::join(app.world_mut(), Destination::Room(code), pick);
    let rules = args.rules.and_then(Ruleset::built_in).unwrap_or_else(Ruleset::newest);
    let mut room = app.world_mut().resource_mut::<Room>();
    room.choices.opening_options =
        Some(MatchOptions { packs: pack.is_some(), ..MatchOptions::proposed(rules) });
    pack.iter().for_each(|pack| room.set_pack(pack));
    headless::play(&mut app, &plan, &entrant)
}
