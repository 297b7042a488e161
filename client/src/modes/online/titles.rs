//! What a tournament and its rounds are called.

use clash_shared::room::{Format, Pairing, Section, Tournament};

use crate::text::tr;

pub fn format_name(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => tr!("night-round-robin"),
        Format::SingleElimination => tr!("night-single-elimination"),
        Format::DoubleElimination => tr!("night-double-elimination"),
    }
}

/// The name of a pairing's round, or with `None` that of the tournament's format.
pub fn pairing_title(tournament: &Tournament, pairing: Option<usize>) -> String {
    let pairings = tournament.format.pairings(tournament.entrants.len());
    let Some(&Pairing { section, round, .. }) = pairing.and_then(|index| pairings.get(index))
    else {
        return format_name(tournament.format).into();
    };
    let rounds_left =
        pairings.iter().rfind(|other| other.section == section).map_or(0, |last| last.round)
            - round;
    let number = round + 1;
    match (tournament.format, section, rounds_left) {
        (_, Section::GrandFinal, 0) => tr!("night-final-reset").into(),
        (_, Section::GrandFinal, _) => tr!("night-grand-final").into(),
        (_, Section::Losers, 0) => tr!("night-losers-final").into(),
        (_, Section::Losers, _) => tr!("night-losers-round", number = number),
        (Format::DoubleElimination, _, 0) => tr!("night-winners-final").into(),
        (Format::DoubleElimination, ..) => tr!("night-winners-round", number = number),
        (Format::SingleElimination, _, 0) => tr!("night-final").into(),
        (Format::SingleElimination, _, 1) => tr!("night-semi-final").into(),
        _ => tr!("night-round", number = number),
    }
}
