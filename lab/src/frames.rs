//! `clash-lab frames`: each move's data, and its advantage as found by playing it.

use std::io::Write;

use clash_shared::{
    fight::{Body, EventKind, Fight, Setup},
    input::Input,
    roster::{Fighter, MoveId},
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
}

/// Times are in ticks and distances in pixels.
#[derive(Serialize)]
struct Row {
    fighter: Fighter,
    #[serde(rename = "move")]
    name: &'static str,
    input: String,
    damage: i32,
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
    } else {
        write_table(&rows, out)?;
    }
    Ok(())
}

fn row(fighter: Fighter, id: MoveId) -> Row {
    let attack = fighter.get_move(id);
    let active = attack.active_ticks();
    let (hit, blocked) = (measure(fighter, id, Input::NONE), measure(fighter, id, Input::BLOCK));
    let buttons: Vec<_> = id.buttons().iter_names().map(|(name, _)| name.to_lowercase()).collect();
    Row {
        fighter,
        name: attack.name,
        input: buttons.join("+"),
        damage: attack.damage,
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
    let mut fight = Fight::new(&Setup::versus([fighter; 2], 1).with_gap(px(GAP_PX)));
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

    let first_tick = |place: usize, button: Input, obeyed: fn(&Body, u32) -> bool| {
        let mut waiting = fight;
        (0..WATCHED_TICKS as i32).find(|_| {
            let (mut trial, mut inputs) = (waiting, [Input::NONE; 2]);
            waiting.step(inputs);
            inputs[place] = button;
            trial.step(inputs);
            obeyed(&trial.bodies()[place], trial.tick() - 1)
        })
    };
    let lead =
        |button, obeyed| Some(first_tick(1, button, obeyed)? - first_tick(0, button, obeyed)?);
    Some(Advantage {
        to_move: lead(Input::LEFT, |body, _| body.has_control() && body.velocity.x < 0)?,
        to_attack: lead(Input::PUNCH, |body, tick| body.move_began_tick == tick)?,
    })
}

fn write_table(rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
    const NUMBERS: [&str; 11] = [
        "damage", "range", "startup", "active", "recovery", "cooldown", "stun", "hit", "block",
        "hit*", "block*",
    ];
    let mut line = |fighter: &str, name: &str, input: &str, numbers: [String; 11]| {
        write!(out, "{fighter:<8}{name:<19}{input:<15}")?;
        for (number, heading) in numbers.iter().zip(NUMBERS) {
            write!(out, " {number:>width$}", width = heading.len().max(4))?;
        }
        writeln!(out)
    };
    line("fighter", "move", "input", NUMBERS.map(String::from))?;
    for row in rows {
        let data =
            [row.damage, row.range, row.startup, row.active, row.recovery, row.cooldown, row.stun];
        let leads = [row.on_hit, row.on_block, row.attack_on_hit, row.attack_on_block];
        let leads = leads.map(|lead| lead.map_or("-".into(), |ticks| format!("{ticks:+}")));
        let mut cells = data.map(|number| number.to_string()).into_iter().chain(leads);
        let numbers = std::array::from_fn(|_| cells.next().unwrap_or_default());
        line(row.fighter.data().name, row.name, &row.input, numbers)?;
    }
    writeln!(
        out,
        "\nTimes are ticks of 1/120 s. hit and block: how much sooner the attacker can move than the\n\
         defender, from {GAP_PX} px, with air moves begun on leaving the floor. With *: can attack."
    )
}
