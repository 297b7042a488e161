//! What a tournament and its rounds are called.

use clash_shared::room::{Format, Pairing, Roster, Section, Side, Tournament};

use crate::{net::shown_name, text::tr};

pub fn format_name(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => tr!("night-round-robin"),
        Format::SingleElimination => tr!("night-single-elimination"),
        Format::DoubleElimination => tr!("night-double-elimination"),
    }
}

/// The name of a pairing's round, or with `None` that of the tournament's format.
pub fn pairing_title(tournament: &Tournament, pairing: Option<usize>) -> String {
    let pairings = tournament.pairings();
    let Some(&Pairing { section, round, .. }) = pairing.and_then(|index| pairings.get(index))
    else {
        return format_name(tournament.format).into();
    };
    let of_section = pairings.iter().filter(|other| other.section == section);
    let rounds_left = of_section.map(|other| other.round).max().unwrap_or(round) - round;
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

pub fn side_name(tournament: &Tournament, side: Side) -> String {
    match side {
        Side::Seed(seed) => {
            let entrant = &tournament.entrants[seed];
            shown_name(entrant.id, &entrant.name, entrant.is_bot)
        }
        Side::Bye => tr!("night-bye").into(),
        Side::Undecided => "…".into(),
    }
}

/// Names the next set to be played, other than `shown`.
pub fn up_next(roster: &Roster, tournament: &Tournament, shown: Option<usize>) -> Option<String> {
    let next = roster.up_next(tournament).into_iter().find(|&index| Some(index) != shown)?;
    let [first, second] = tournament.states()[next].sides.map(|side| side_name(tournament, side));
    Some(tr!("lobby-queue", names = tr!("replays-against", first = first, second = second)))
}
