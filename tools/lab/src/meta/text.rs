//! `meta` as tables.

use std::{
    fmt,
    io::{self, Write},
};

use super::{
    report::{FighterReport, MoveReport, PairingReport, Report},
    roof::RoofReport,
    tally::Estimate,
};

/// As in `12.5 ± 0.4`. With a width, the signs of a column line up.
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let error = self.error.map_or("?".into(), |error| format!("{error:.1}"));
        let room = if formatter.width().is_some() { 4 } else { 0 };
        formatter.pad(&format!("{:.1} ± {error:<room$}", self.value))
    }
}

pub fn print(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let row = |out: &mut dyn Write, label: &str, cells: &[&dyn fmt::Display]| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>15}")).collect();
        writeln!(out, "{label:<40}{}", cells.trim_end())
    };
    for fighter in &report.fighters {
        row(
            out,
            &format!("The {}'s moves", fighter.fighter),
            &[&"damage %", &"landed %", &"uses a round"],
        )?;
        for MoveReport { name, command, damage_percent, landed_percent, uses_per_round, .. } in
            &fighter.moves
        {
            let command = command.map_or(String::new(), |command| command.to_string());
            row(
                out,
                &format!("  {name:<20}{command}"),
                &[damage_percent, landed_percent, uses_per_round],
            )?;
        }
        writeln!(out)?;
    }
    row(out, "Pairings", &[&"first wins %", &"seconds", &"time-outs %", &"styles differ"])?;
    for pairing in &report.pairings {
        let PairingReport { fighters: [first, second], win_percent, mean_seconds, .. } = pairing;
        let cells: [&dyn fmt::Display; 4] =
            [win_percent, mean_seconds, &pairing.timeout_percent, &pairing.style_difference];
        row(out, &format!("  {first} against {second}"), &cells)?;
    }
    writeln!(out)?;
    row(out, "Fighters", &[&"wins %", &"air damage %", &"throws open %", &"signatures"])?;
    for fighter in &report.fighters {
        let FighterReport { win_percent, air_damage_percent, throw_opening_percent, .. } = fighter;
        let cells: [&dyn fmt::Display; 4] =
            [win_percent, air_damage_percent, throw_opening_percent, &fighter.signatures_per_round];
        row(out, &format!("  {}", fighter.fighter), &cells)?;
    }
    writeln!(out, "\nAll rounds")?;
    for (label, figure) in [
        ("seconds", &report.mean_seconds),
        ("time-outs, %", &report.timeout_percent),
        ("ended by a finisher, %", &report.finisher_percent),
        ("openings that are throws, %", &report.throw_opening_percent),
        ("the winner's openings", &report.openings_to_win),
        ("seconds between one side's attacks", &report.seconds_per_attack),
    ] {
        row(out, &format!("  {label}"), &[figure])?;
    }
    if let Some(RoofReport { runs, lethal_percent, varied_waves, best_string, string_waves }) =
        &report.rooftop
    {
        writeln!(out, "\nRooftop, with --runs {runs}")?;
        row(out, "  lethal hits in Hard's runs, %", &[lethal_percent])?;
        row(out, "  Hard's last wave", &[varied_waves])?;
        if let Some((string, waves)) = best_string.as_ref().zip(string_waves.as_ref()) {
            row(out, &format!("  that of {string}"), &[waves])?;
        }
    }
    writeln!(out)?;
    for oddity in &report.oddities {
        writeln!(out, "{}\n  See {}", oddity.description, oddity.replay.display())?;
    }
    writeln!(out, "With --matches {} a pairing. Each ± is two standard errors.", report.matches)
}
