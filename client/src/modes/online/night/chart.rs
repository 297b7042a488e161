//! Where everything goes in a tournament's chart: a tree for an elimination, and a table for a round robin.

use clash_shared::room::{Format, PairingState, Section, Side, Source, Tournament};

use crate::parts::prelude::*;

const SET_WIDTHS: [f32; 2] = [138.0, 220.0];
const TALLEST_SET: f32 = 60.0;
/// Between two rounds, for the lines that join them.
const COLUMN_GAP: f32 = 22.0;
const ROW_GAP: f32 = 3.0;
const HEADING_HEIGHT: f32 = 18.0;
const NAME_WIDTH: f32 = 200.0;
/// A row of a round robin has one line of text, so for a mouse it can be this much lower than a set.
const LEAST_ROW_SHARE: f32 = 0.75;

/// Its places are measured from its own corner.
#[derive(Default)]
pub struct Chart {
    pub size: Vec2,
    pub parts: Vec<(Part, Rect)>,
    /// From the right of one set to the left of the one that its winner goes on to.
    pub joins: Vec<[Vec2; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// With a pairing of that round.
    Round(usize),
    Set(usize),
    /// The rest are a round robin's. This heads the column of whoever is in this place.
    Place(usize),
    Entrant {
        place: usize,
        seed: usize,
    },
    /// A pairing, as one of its sides sees it.
    Meeting {
        pairing: usize,
        side: usize,
    },
}

impl Part {
    pub fn pairing(self) -> Option<usize> {
        if let Self::Set(pairing) | Self::Meeting { pairing, .. } = self {
            Some(pairing)
        } else {
            None
        }
    }
}

impl Chart {
    /// It fills `room` if it can do that with no set lower than `least_height`, and is otherwise larger.
    pub fn of(tournament: &Tournament, room: Vec2, least_height: f32) -> Self {
        let (mut chart, states) = (Self::default(), tournament.states());
        if tournament.format == Format::RoundRobin {
            let share = if least_height < ROW_HEIGHT { LEAST_ROW_SHARE } else { 1.0 };
            chart.add_table(&states, &tournament.ranking(), room, least_height * share);
        } else {
            chart.add_tree(&states, room, least_height);
        }
        chart.size = chart.parts.iter().fold(Vec2::ONE, |size, (_, area)| size.max(area.max));
        chart
    }

    fn add_tree(&mut self, states: &[PairingState], room: Vec2, least_height: f32) {
        let bands = [false, true].map(|is_losers| rounds(states, is_losers));
        let bands = Vec::from_iter(bands.iter().filter(|rounds| !rounds.is_empty()));
        let rows_of = |rounds: &[Vec<usize>]| rounds.iter().map(Vec::len).max().unwrap_or(1) as f32;
        let rows: f32 = bands.iter().map(|rounds| rows_of(rounds)).sum();
        let columns = bands.iter().map(|rounds| rounds.len()).max().unwrap_or(1) as f32;
        let pitch = ((room.y - HEADING_HEIGHT * bands.len() as f32) / rows)
            .clamp(least_height + ROW_GAP, TALLEST_SET * 1.5);
        let width =
            ((room.x + COLUMN_GAP) / columns - COLUMN_GAP).clamp(SET_WIDTHS[0], SET_WIDTHS[1]);
        let (size, mut top) = (vec2(width, (pitch - ROW_GAP).min(TALLEST_SET)), 0.0);
        for rounds in bands {
            let (height, first) = (rows_of(rounds) * pitch, self.parts.len());
            for (column, round) in rounds.iter().enumerate() {
                let x = column as f32 * (width + COLUMN_GAP);
                self.parts.push((Part::Round(round[0]), rect(x, top, width, HEADING_HEIGHT)));
                for (place, &index) in
                    round.iter().enumerate().filter(|&(_, &index)| is_shown(states, index))
                {
                    let y =
                        top + HEADING_HEIGHT + height * (place as f32 + 0.5) / round.len() as f32;
                    let area = Rect::from_center_size(vec2(x + width / 2.0, y), size);
                    let leads_here = |(part, _): &&(Part, Rect)| {
                        part.pairing().is_some_and(|from| {
                            states[index].pairing.sources.contains(&Source::WinnerOf(from))
                        })
                    };
                    let ends =
                        |(_, from): &(_, Rect)| [from.center().with_x(from.max.x), vec2(x, y)];
                    self.joins.extend(self.parts[first..].iter().filter(leads_here).map(ends));
                    self.parts.push((Part::Set(index), area));
                }
            }
            top += HEADING_HEIGHT + height;
        }
    }

    fn add_table(
        &mut self,
        states: &[PairingState],
        ranking: &[usize],
        room: Vec2,
        least_height: f32,
    ) {
        let free = (room - vec2(NAME_WIDTH, HEADING_HEIGHT)) / ranking.len() as f32;
        let pitch = free.clamp(vec2(ROW_HEIGHT, least_height) + ROW_GAP, vec2(90.0, TALLEST_SET));
        let cell = |row: usize, column: usize| {
            let corner = vec2(NAME_WIDTH, HEADING_HEIGHT) + pitch * vec2(column as f32, row as f32);
            Rect::from_corners(corner, corner + pitch - ROW_GAP)
        };
        for (place, &seed) in ranking.iter().enumerate() {
            let own = cell(place, place);
            self.parts
                .push((Part::Place(place), rect(own.min.x, 0.0, own.width(), HEADING_HEIGHT)));
            self.parts.push((
                Part::Entrant { place, seed },
                rect(0.0, own.min.y, NAME_WIDTH - 2.0 * ROW_GAP, own.height()),
            ));
        }
        for (pairing, state) in states.iter().enumerate() {
            let place = |side: usize| {
                ranking.iter().position(|&seed| state.sides[side] == Side::Seed(seed)).unwrap_or(0)
            };
            self.parts.extend(
                [0, 1].map(|side| {
                    (Part::Meeting { pairing, side }, cell(place(side), place(1 - side)))
                }),
            );
        }
    }
}

/// A bye is no set, and the decider is shown only if it comes to that.
fn is_shown(states: &[PairingState], index: usize) -> bool {
    match (states[index].pairing.section, states[index].pairing.round) {
        (Section::GrandFinal, 1) => states[index].seeds().is_some(),
        _ => !states[index].sides.contains(&Side::Bye),
    }
}

/// The indices of each round's pairings, on one side of the bracket. A round that nobody will play is left out.
fn rounds(states: &[PairingState], is_losers: bool) -> Vec<Vec<usize>> {
    let round_of = |&index: &usize| (states[index].pairing.section, states[index].pairing.round);
    let indices = Vec::from_iter(
        (0..states.len()).filter(|index| (round_of(index).0 == Section::Losers) == is_losers),
    );
    let rounds = indices.chunk_by(|first, second| round_of(first) == round_of(second));
    rounds
        .filter(|round| round.iter().any(|&index| is_shown(states, index)))
        .map(<[usize]>::to_vec)
        .collect()
}

#[cfg(test)]
mod tests {
    use clash_shared::room::Entrant;

    use super::*;

    #[test]
    fn every_set_that_can_be_played_is_in_the_chart_and_clear_of_the_others() {
        let formats = [Format::RoundRobin, Format::SingleElimination, Format::DoubleElimination];
        let sizes =
            formats.into_iter().flat_map(|format| (2..=32).map(move |count| (format, count)));
        for tournament in sizes
            .filter_map(|(format, count)| Tournament::new(format, vec![Entrant::default(); count]))
        {
            for room in [vec2(324.0, 410.0), vec2(808.0, 180.0), vec2(1200.0, 520.0)] {
                let Chart { parts, .. } = Chart::of(&tournament, room, ROW_HEIGHT);
                for (index, _) in
                    tournament.states().iter().enumerate().filter(|(_, it)| it.is_playable())
                {
                    assert!(parts.iter().any(|(part, _)| part.pairing() == Some(index)));
                }
                for (place, (_, own)) in parts.iter().enumerate() {
                    assert!(
                        parts[..place]
                            .iter()
                            .all(|(_, other)| other.inflate(-0.1).intersect(*own).is_empty())
                    );
                }
            }
        }
    }
}
