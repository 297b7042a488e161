//! `clash-lab frames`: each move's data, and its advantage as found by playing it.

use std::{io::Write, sync::Arc};

use clash_shared::ruleset::{Command, Id, Move, Ruleset};
use serde::Serialize;

use crate::rules::RulesFlag;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// Print a JSON array instead of a table
    #[arg(long)]
    json: bool,
    /// Print the page that docs/frame-data.md holds
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// Times are in ticks and distances in pixels.
#[derive(Serialize)]
struct Row<'r> {
    fighter: Id,
    #[serde(skip)]
    fighter_name: &'r str,
    #[serde(rename = "move")]
    name: &'r str,
    input: String,
    damage: i32,
    /// At a full charge, for a move that has one.
    full_damage: Option<i32>,
    range: i32,
    startup: i32,
    active: i32,
    recovery: i32,
    cooldown: i32,
    stun: i32,
    on_hit: Option<i32>,
    on_block: Option<i32>,
    attack_on_hit: Option<i32>,
    attack_on_block: Option<i32>,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.or_newest()?;
    let moves = rules.heroes().iter().flat_map(|hero| &hero.moves);
    let rows: Vec<_> = moves.map(|attack| row(&rules, attack)).collect();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?);
    }
    Ok(if args.markdown { write_markdown(&rows, out) } else { write_table(&rows, out) }?)
}

fn row<'r>(rules: &'r Arc<Ruleset>, attack: &'r Move) -> Row<'r> {
    let (fighter, active) = (&rules[attack.index.fighter], &attack.active_ticks);
    let [hit, blocked] = clash_check::advantage::of(rules, attack);
    Row {
        fighter: fighter.id,
        fighter_name: &fighter.name,
        name: &attack.name,
        input: attack.command().as_ref().map(Command::to_string).unwrap_or_default(),
        damage: attack.on_hit.damage,
        full_damage: attack.charge.map(|charge| charge.full_damage),
        range: attack.range_px,
        startup: active.start,
        active: active.end - active.start,
        recovery: attack.length_ticks - active.end,
        cooldown: attack.cooldown_ticks,
        stun: attack.on_hit.stun_ticks,
        on_hit: hit.map(|advantage| advantage.to_move),
        on_block: blocked.map(|advantage| advantage.to_move),
        attack_on_hit: hit.map(|advantage| advantage.to_attack),
        attack_on_block: blocked.map(|advantage| advantage.to_attack),
    }
}

const HEADINGS: [&str; 13] = [
    "move", "input", "damage", "range", "startup", "active", "recovery", "cooldown", "stun", "hit",
    "block", "hit*", "block*",
];
const LEGEND: &str = "\
Times are ticks of 1/120 s, and ranges are pixels from centre to centre. `hit` and `block` are how
many ticks sooner than the defender the attacker can move, and with `*`, can attack. They are measured
by playing the move from 60 px, uncharged, with air moves begun on leaving the floor, against a defender who
recovers in the air as soon as possible.";

impl Row<'_> {
    fn cells(&self) -> Vec<String> {
        let full = self.full_damage.map(|full| format!("-{full}")).unwrap_or_default();
        let damage = format!("{}{full}", self.damage);
        let data = [self.range, self.startup, self.active, self.recovery, self.cooldown, self.stun];
        let leads = [self.on_hit, self.on_block, self.attack_on_hit, self.attack_on_block];
        let leads = leads.map(|lead| lead.map_or("-".into(), |ticks| format!("{ticks:+}")));
        let words = [self.name.into(), self.input.clone(), damage];
        words.into_iter().chain(data.map(|number| number.to_string())).chain(leads).collect()
    }
}

fn by_fighter<'a>(rows: &'a [Row<'a>]) -> impl Iterator<Item = &'a [Row<'a>]> {
    rows.chunk_by(|first, second| first.fighter == second.fighter)
}

fn write_table(rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
    for rows in by_fighter(rows) {
        writeln!(out, "{}", rows[0].fighter_name)?;
        let headings = HEADINGS.map(String::from).into();
        for cells in [headings].into_iter().chain(rows.iter().map(Row::cells)) {
            write!(out, "  {:<18}{:<20}", cells[0], cells[1])?;
            for (cell, heading) in cells.iter().zip(HEADINGS).skip(2) {
                write!(out, " {cell:>width$}", width = heading.len().max(4))?;
            }
            writeln!(out)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{LEGEND}")
}

fn write_markdown(rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
    writeln!(
        out,
        "# Frame data\n\nMade by `cargo lab frames --markdown > docs/frame-data.md`; a test keeps it current.\n\n{LEGEND}"
    )?;
    for rows in by_fighter(rows) {
        let rule = "--:|".repeat(HEADINGS.len() - 2);
        let (name, headings) = (rows[0].fighter_name, HEADINGS.join(" | "));
        writeln!(out, "\n## {name}\n\n| {headings} |\n|---|---|{rule}")?;
        for row in rows {
            writeln!(out, "| {} |", row.cells().join(" | "))?;
        }
    }
    Ok(())
}
