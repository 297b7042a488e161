//! `clash-lab frames`: each move's data, and its advantage as found by playing it.

use std::io::Write;

use clash_shared::{
    fight::{Body, EventKind, Fight, MAX_MANA, Setup},
    input::Input,
    roster::{FINISHER_HP, Fighter, Guard, MoveId},
    units::px,
};
use serde::Serialize;

/// Within reach of every move.
const GAP_PX: i32 = 60;
/// Longer than any move and its aftermath.
const WATCHED_TICKS: u32 = 600;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON array instead of a table
    #[arg(long)]
    json: bool,
    /// Print the page that docs/frame-data.md holds
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// Times are in ticks and distances in pixels.
#[derive(Serialize)]
struct Row {
    fighter: Fighter,
    #[serde(rename = "move")]
    name: &'static str,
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

/// How many ticks sooner than the defender the attacker can move, and can attack.
#[derive(Clone, Copy)]
struct Advantage {
    to_move: i32,
    to_attack: i32,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let moves_of = |fighter| MoveId::all().map(move |id| row(fighter, id));
    let rows: Vec<_> = Fighter::ALL.into_iter().flat_map(moves_of).collect();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?;
    } else if args.markdown {
        write_markdown(&rows, out)?;
    } else {
        write_table(&rows, out)?;
    }
    Ok(())
}

fn row(fighter: Fighter, id: MoveId) -> Row {
    let attack = fighter.get_move(id);
    let active = attack.active_ticks();
    let guard =
        if id.guard() == Guard::Crouching { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
    let (hit, blocked) = (measure(fighter, id, Input::NONE), measure(fighter, id, guard));
    Row {
        fighter,
        name: attack.name,
        input: id.buttons().to_string(),
        damage: attack.damage,
        full_damage: attack.charge.map(|charge| charge.full_damage),
        range: attack.range_px(),
        startup: active.start,
        active: active.end - active.start,
        recovery: attack.length_ticks - active.end,
        cooldown: attack.cooldown_ticks,
        stun: attack.stun_ticks,
        on_hit: hit.map(|advantage| advantage.to_move),
        on_block: blocked.map(|advantage| advantage.to_move),
        attack_on_hit: hit.map(|advantage| advantage.to_attack),
        attack_on_block: blocked.map(|advantage| advantage.to_attack),
    }
}

/// Plays the move into a defender who holds `defence`. At every tick after contact it asks a copy
/// of the fight whether each body would now obey, so that no rule is restated here.
fn measure(fighter: Fighter, id: MoveId, defence: Input) -> Option<Advantage> {
    let mut setup = Setup::versus([fighter; 2], 1).with_gap(px(GAP_PX));
    if id == MoveId::Finisher {
        (setup.start_mana[0], setup.start_hp[1]) = (MAX_MANA, FINISHER_HP);
    }
    let mut fight = Fight::new(&setup);
    fight.step([id.buttons(), defence]);
    let touched = |fight: &Fight| {
        fight.latest_events().any(|event| matches!(event.kind(), EventKind::Hit | EventKind::Block))
    };
    while !touched(&fight) {
        fight.step([Input::NONE, defence]);
        if fight.tick() > WATCHED_TICKS {
            return None;
        }
    }

    let first_tick = |side: usize, button: Input, obeyed: fn(&Body, u32) -> bool| {
        let mut waiting = fight;
        (0..WATCHED_TICKS as i32).find(|_| {
            let (mut trial, mut inputs) = (waiting, [Input::NONE; 2]);
            waiting.step(inputs);
            inputs[side] = button;
            trial.step(inputs);
            obeyed(&trial.bodies()[side], trial.tick() - 1)
        })
    };
    let lead =
        |button, obeyed| Some(first_tick(1, button, obeyed)? - first_tick(0, button, obeyed)?);
    Some(Advantage {
        to_move: lead(Input::LEFT, |body, _| body.has_control() && body.velocity.x < 0)?,
        to_attack: lead(Input::PUNCH, |body, tick| body.active_move.began_tick == tick)?,
    })
}

const HEADINGS: [&str; 13] = [
    "move", "input", "damage", "range", "startup", "active", "recovery", "cooldown", "stun", "hit",
    "block", "hit*", "block*",
];
const LEGEND: &str = "\
Times are ticks of 1/120 s, and ranges are pixels from centre to centre. `hit` and `block` are how
many ticks sooner than the defender the attacker can move, and with `*`, can attack. They are measured
by playing the move from 60 px, uncharged, with air moves begun on leaving the floor.";

impl Row {
    fn cells(&self) -> Vec<String> {
        let damage = self
            .full_damage
            .map_or(self.damage.to_string(), |full| format!("{}-{full}", self.damage));
        let data = [self.range, self.startup, self.active, self.recovery, self.cooldown, self.stun];
        let leads = [self.on_hit, self.on_block, self.attack_on_hit, self.attack_on_block];
        let leads = leads.map(|lead| lead.map_or("-".into(), |ticks| format!("{ticks:+}")));
        [self.name.into(), self.input.clone(), damage]
            .into_iter()
            .chain(data.map(|number| number.to_string()))
            .chain(leads)
            .collect()
    }
}

fn by_fighter(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|first, second| first.fighter == second.fighter)
}

fn write_table(rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
    for rows in by_fighter(rows) {
        writeln!(out, "{}", rows[0].fighter)?;
        for cells in
            [HEADINGS.map(String::from).into()].into_iter().chain(rows.iter().map(Row::cells))
        {
            write!(out, "  {:<18}{:<15}", cells[0], cells[1])?;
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
        writeln!(out, "\n## {}\n\n| {} |\n|---|---|{rule}", rows[0].fighter, HEADINGS.join(" | "))?;
        for row in rows {
            writeln!(out, "| {} |", row.cells().join(" | "))?;
        }
    }
    Ok(())
}
