//! `clash-lab situations`: is there a real guess to make? Each situation's options are played against each
//! other, and the table of results is solved as a zero-sum game.

mod exchange;
mod solver;

use std::{io::Write, sync::Arc};

use clash_shared::{
    fight::{EventKind, Fight, Setup, State},
    input::Input,
    ruleset::{Fighter, Id, Ruleset},
    units::px,
};
use serde::Serialize;

use crate::rules::RulesFlag;

const SWEEP: Input = Input::CROUCH.union(Input::KICK);
const GAP_PX: i32 = 50;
/// Longer than any situation takes to set up.
const SET_UP_TICKS: u32 = 400;
/// A real guess has this many options on each side, each taken at least this often.
const TARGET: (usize, f64) = (3, 0.1);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// Print a JSON array, with every payoff, instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Situation {
    PointBlank,
    AfterBlockedJab,
    OverRisingOpponent,
}

/// Scripts are written against it: only ever add to it. Each pair has the attacker first.
#[derive(Serialize)]
struct Row {
    situation: Situation,
    fighters: [Id; 2],
    options: [Vec<&'static str>; 2],
    /// The attacker's gain in health, by the attacker's option and then the defender's.
    payoffs: Vec<Vec<f64>>,
    /// The share of the time that each option is taken.
    mix: [Vec<f64>; 2],
    value: f64,
    /// What either side could still gain by changing its mix.
    gap: f64,
    on_target: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    use Situation::*;
    let rules = args.rules.or_newest()?;
    let situations = [PointBlank, AfterBlockedJab, OverRisingOpponent].into_iter();
    let rows: Vec<_> = situations
        .flat_map(|situation| rules.heroes().iter().map(move |hero| (situation, hero)))
        .map(|(situation, hero)| situation.solve(&rules, hero))
        .collect();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&rows)?)?);
    }
    for Row { situation, fighters, options, mix, value, on_target, .. } in rows {
        let verdict = if on_target { "" } else { "  off target" };
        writeln!(out, "{}: {value:+.1} HP to the {}{verdict}", situation.name(), fighters[0])?;
        for side in [0, 1] {
            let mut taken: Vec<_> = options[side].iter().zip(&mix[side]).collect();
            taken.retain(|&(_, &share)| share >= 0.005);
            taken.sort_by(|first, second| second.1.total_cmp(first.1));
            let describe = |(name, share): (_, &f64)| format!("{name} {:.0}%", 100.0 * share);
            let taken: Vec<_> = taken.into_iter().map(describe).collect();
            writeln!(out, "  {:<8}{}", fighters[side], taken.join("; "))?;
        }
    }
    Ok(())
}

impl Situation {
    fn name(self) -> &'static str {
        match self {
            Self::PointBlank => "Point blank",
            Self::AfterBlockedJab => "After a blocked jab",
            Self::OverRisingOpponent => "Over a rising opponent",
        }
    }

    fn solve(self, rules: &Arc<Ruleset>, hero: &Fighter) -> Row {
        let (fighters, start) = ([hero, &rules[hero.rival]], self.set_up(rules, hero));
        let choices = fighters.map(exchange::choices);
        let payoff = |first, second| {
            exchange::payoff(rules, &start, [first, second], self == Self::OverRisingOpponent)
        };
        let row = |&first| choices[1].iter().map(|&second| payoff(first, second)).collect();
        let payoffs: Vec<Vec<_>> = choices[0].iter().map(row).collect();
        let solver::Solution { mixes, value, gap } = solver::solve(&payoffs);
        let taken = |mix: &Vec<f64>| mix.iter().filter(|&&share| share >= TARGET.1).count();
        Row {
            situation: self,
            fighters: fighters.map(|fighter| fighter.id),
            options: choices.map(|choices| choices.iter().map(|choice| choice.name).collect()),
            on_target: mixes.iter().all(|mix| taken(mix) >= TARGET.0),
            payoffs,
            mix: mixes,
            value,
            gap,
        }
    }

    /// Plays up to the moment of choice, mid-screen, with the mana that a round begins with.
    fn set_up(self, rules: &Arc<Ruleset>, hero: &Fighter) -> Fight {
        let mut fight =
            Fight::new(&Setup::versus(rules, [hero.index, hero.rival], 1).with_gap(px(GAP_PX)));
        while fight.tick() < SET_UP_TICKS {
            let (is_first_tick, [own, other]) =
                (fight.tick() == 0, [0, 1].map(|side| fight.bodies()[side]));
            let is_blocked = fight.latest_events().any(|event| event.kind() == EventKind::Block);
            let inputs = match self {
                Self::PointBlank => break,
                Self::AfterBlockedJab if is_blocked => break,
                Self::AfterBlockedJab if is_first_tick => [Input::PUNCH, Input::BLOCK],
                Self::AfterBlockedJab => [Input::NONE, Input::BLOCK],
                Self::OverRisingOpponent if other.state() == State::Rising => break,
                Self::OverRisingOpponent if is_first_tick => [SWEEP, Input::NONE],
                Self::OverRisingOpponent => {
                    let is_far = other.position.x - own.position.x > px(GAP_PX);
                    // It stops by adding left, because pressing right again would be a dash.
                    [if is_far { Input::RIGHT } else { Input::DIRECTIONS }, Input::NONE]
                }
            };
            fight.step(rules, inputs);
        }
        fight
    }
}
