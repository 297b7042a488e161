//! A room's standings and a tournament's results, as CSV. `docs/fight-night.md` gives the columns.

use super::{Name, PlayerId, Reason, Section, Standing, Tournament, labelled, narrow};

/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn standings(standings: &[Standing]) -> String {
    let row =
        |(place, Standing { id, name, is_bot, rating, wins, losses, .. }): (u32, &Standing)| {
            format!("{place},{},{rating},{wins},{losses}", cell(*id, name, *is_bot))
        };
    table("place,name,rating,wins,losses", (1..).zip(standings).map(row))
}

/// A row for each set, with where its two players finished.
pub fn results(tournament: &Tournament) -> String {
    let placings = tournament.placings();
    let rows = tournament.states().into_iter().filter_map(|state| {
        let (result, round) = (state.result?, state.pairing.round + 1);
        let [winner, loser] = [result.winner, 1 - result.winner].map(|side| {
            let (seed, wins) = (result.seeds[side], result.wins[side]);
            let place = placings.iter().find(|placing| placing.1 == seed);
            let place = place.map(|placing| placing.0.to_string()).unwrap_or_default();
            let entrant = &tournament.entrants[seed];
            format!("{},{wins},{place}", cell(entrant.id, &entrant.name, entrant.is_bot))
        });
        let section = match state.pairing.section {
            Section::Main => "main",
            Section::Losers => "losers",
            Section::GrandFinal => "grand final",
        };
        let how = match result.reason {
            Reason::Played => "played",
            Reason::NoShow => "walkover",
            Reason::Corrected => "given",
        };
        Some(format!("{section},{round},{winner},{loser},{how}"))
    });
    table("section,round,winner,winner_wins,winner_place,loser,loser_wins,loser_place,how", rows)
}

fn table(heading: &str, rows: impl Iterator<Item = String>) -> String {
    rows.fold(format!("{BYTE_ORDER_MARK}{heading}\r\n"), |table, row| table + &row + "\r\n")
}

/// A spreadsheet runs a cell that starts like a formula, so an apostrophe goes first. One that is set to split at
/// semicolons begins a cell after each of those, quoted or not.
fn cell(id: PlayerId, name: &Name, is_bot: bool) -> String {
    let name = if name.is_empty() { format!("Guest {}", id.tag()) } else { name.to_string() };
    let (mut text, mut may_start_cell) = (String::new(), true);
    for letter in labelled(&name, is_bot).chars() {
        text.extend((may_start_cell && "=+-@".contains(narrow(letter))).then_some('\''));
        text.push(letter);
        may_start_cell = ",;".contains(letter) || may_start_cell && !letter.is_alphanumeric();
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::{Entrant, Format};

    #[test]
    fn a_name_is_never_a_formula() {
        for (name, written) in [
            ("Zoë-Ann", r#""Zoë-Ann""#),
            ("=1+1", r#""'=1+1""#),
            ("\t@SUM(A1)", r#""'@SUM(A1)""#),
            ("＋1", r#""'＋1""#),
            ("a;-2", r#""a;'-2""#),
            (r#"a", =B1"#, r#""a"", '=B1""#),
            ("", r#""Guest 000""#),
        ] {
            assert_eq!(cell(PlayerId::default(), &name.to_owned().into(), false), written);
        }
    }

    #[test]
    fn results_have_a_row_for_each_set() {
        let entrant = |name: &str| Entrant { name: name.to_owned().into(), ..Entrant::default() };
        let mut tournament =
            Tournament::new(Format::SingleElimination, ["Ann", "=Bo"].map(entrant).into()).unwrap();
        tournament.decide(0, Some(1), [1, 2], Reason::Played);
        assert_eq!(
            results(&tournament).lines().nth(1),
            Some(r#"main,1,"'=Bo",2,1,"Ann",1,2,played"#)
        );
    }
}
