//! `clash-lab ratings`: the levels and the rivals all play each other, which gives their ratings and their styles.

use std::{collections::BTreeMap, io::Write, sync::Arc};

use clash_players::Entrant;
use clash_shared::{
    cpu::{Level, Persona, Rival},
    network::{ActionKind, Follower},
    ruleset::{FighterIndex, Ruleset},
};
use serde::Serialize;

use crate::duel::{self, Series};

/// Rounds of Zermelo's method, which is far more than it needs to settle.
const REFINEMENTS: usize = 5000;

#[derive(clap::Args)]
pub struct Args {
    /// Matches between each two
    #[arg(long, value_name = "N", default_value_t = 216, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// Another seed plays other matches
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
struct Row {
    player: String,
    /// A level plays every fighter in turn.
    fighter: Option<String>,
    /// Beginner's is the one that the game shows, and the others are measured from it.
    rating: i32,
    shown_rating: Option<i32>,
    /// Of its changes of buttons.
    action_percents: BTreeMap<ActionKind, f64>,
}

type Actions = BTreeMap<ActionKind, u32>;

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = Ruleset::newest();
    let levels = Level::ALL.map(|level| (level.to_string().to_lowercase(), Persona::from(level)));
    let rivals = Rival::all().iter().map(|rival| (rival.id.to_string(), rival.into()));
    let (names, personas): (Vec<_>, Vec<_>) = levels.into_iter().chain(rivals).unzip();
    let count = personas.len();
    let (mut points, mut actions) = (vec![vec![0.0; count]; count], vec![Actions::new(); count]);
    let progress = duel::progress_bar((count * (count - 1) / 2) as u64 * u64::from(args.matches));
    for pair in (0..count).flat_map(|first| (0..first).map(move |second| [first, second])) {
        for (winner, made) in play(rules, pair.map(|at| &personas[at]), args)? {
            for (entrant, made) in made.into_iter().enumerate() {
                let won = winner.map_or(0.5, |winner| f64::from(winner == entrant));
                points[pair[entrant]][pair[1 - entrant]] += won;
                made.into_iter()
                    .for_each(|kind| *actions[pair[entrant]].entry(kind).or_default() += 1);
            }
        }
        progress.inc(args.matches.into());
    }
    drop(progress);
    let describe = |(at, lead): (usize, f64)| {
        let total = f64::from(actions[at].values().sum::<u32>());
        let percent = |(&kind, &times)| (kind, (1000.0 * f64::from(times) / total).round() / 10.0);
        Row {
            player: names[at].clone(),
            fighter: fighter_of(rules, &personas[at]).map(|index| rules[index].id.to_string()),
            rating: Level::Beginner.rating() + lead.round() as i32,
            shown_rating: personas[at].rating(),
            action_percents: actions[at].iter().map(percent).collect(),
        }
    };
    let mut rows: Vec<_> = leads(&points).into_iter().enumerate().map(describe).collect();
    rows.sort_by_key(|row| row.rating);
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&rows)?)?);
    }
    writeln!(out, "{:<10}{:<9}rating  what it does most", "player", "fighter")?;
    for Row { player, fighter, rating, action_percents, .. } in rows {
        let mut most = Vec::from_iter(action_percents);
        most.sort_by(|first, second| second.1.total_cmp(&first.1));
        let most = most.iter().take(6).map(|(kind, percent)| format!("{kind:?} {percent:.0}%"));
        let fighter = fighter.as_deref().unwrap_or("each");
        writeln!(out, "{player:<10}{fighter:<9}{rating:>6}  {}", Vec::from_iter(most).join(", "))?;
    }
    Ok(())
}

fn fighter_of(rules: &Ruleset, persona: &Persona) -> Option<FighterIndex> {
    Some(rules.fighter(&persona.fighter()?)?.index)
}

/// Each match's winner, and both players' changes of buttons.
type Played = (Option<usize>, [Vec<ActionKind>; 2]);

fn play(rules: &Arc<Ruleset>, personas: [&Persona; 2], args: &Args) -> anyhow::Result<Vec<Played>> {
    let own =
        |pairing: [_; 2]| [0, 1].map(|at| fighter_of(rules, personas[at]).unwrap_or(pairing[at]));
    let pairings: Vec<_> = duel::all_pairings(rules).into_iter().map(own).collect();
    let entrants = personas.map(|persona| Entrant::Cpu(persona.clone()));
    let series =
        Series { rules, entrants: entrants.each_ref(), pairings: &pairings, seed: args.seed };
    series.map(args.matches, |number| {
        let played = series.play(number, |_| {})?;
        let actions = |entrant: usize| {
            Follower::changes(&played.setup, &played.inputs, entrant ^ (number as usize % 2))
        };
        Ok((played.winner, [0, 1].map(actions)))
    })
}

/// How many Elo points each is ahead of the first, given what each scored against each. It is the Bradley-Terry fit.
fn leads(points: &[Vec<f64>]) -> Vec<f64> {
    // A sliver of a draw with everyone keeps one who never wins from being infinitely far behind.
    let scored =
        |own: usize, other: usize| if own == other { 0.0 } else { points[own][other] + 0.02 };
    let (everyone, mut strengths) = (0..points.len(), vec![1.0; points.len()]);
    for own in everyone.clone().cycle().take(REFINEMENTS * points.len()) {
        let weight =
            |other| (scored(own, other) + scored(other, own)) / (strengths[own] + strengths[other]);
        let won: f64 = everyone.clone().map(|other| scored(own, other)).sum();
        strengths[own] = won / everyone.clone().map(weight).sum::<f64>();
    }
    strengths.iter().map(|strength| 400.0 * (strength / strengths[0]).log10()).collect()
}
