//! Cuts a bracket into pages, so that every pairing is large enough to read and press on any screen.

use clash_shared::room::{PairingState, Section, Side};

use super::GAP;
use crate::parts::prelude::*;

const LEAST_WIDTH: f32 = 136.0;
const MOST_WIDTH: f32 = 200.0;
/// Between two rounds, for the lines that join them.
pub const COLUMN_GAP: f32 = 24.0;
pub const HEADING_HEIGHT: f32 = 18.0;
const PITCH: f32 = ROW_HEIGHT + GAP;

#[derive(Default)]
pub struct Page {
    /// Each with the index of a pairing of its round.
    pub headings: Vec<(usize, Rect)>,
    pub pairings: Vec<(usize, Rect)>,
}

impl Page {
    /// Two pairings are in the same stretch of the bracket if this is the same for both.
    pub fn top_of_band(&self, pairing: Rect) -> f32 {
        self.headings
            .iter()
            .map(|(_, heading)| heading.min.y)
            .filter(|&y| y < pairing.min.y)
            .fold(0.0, f32::max)
    }
}

pub fn pages(states: &[PairingState], area: Rect) -> Vec<Page> {
    let column_count = (((area.width() + COLUMN_GAP) / (LEAST_WIDTH + COLUMN_GAP)) as usize).max(1);
    let row_count = (((area.height() - HEADING_HEIGHT + GAP) / PITCH) as usize).max(1);
    let sides = [false, true].map(|is_losers| rounds(states, is_losers));
    let widest = sides.iter().map(Vec::len).max().unwrap_or(1).clamp(1, column_count) as f32;
    let stride = ((area.width() + COLUMN_GAP) / widest).min(MOST_WIDTH + COLUMN_GAP);
    let left = area.center().x - (widest * stride - COLUMN_GAP) / 2.0;

    let (mut pages, mut top) = (Vec::<Page>::new(), f32::INFINITY);
    for rounds in sides.iter().flat_map(|rounds| rounds.chunks(column_count)) {
        // A tall stretch of rounds is cut into halves, and those into halves, which keeps its branches whole.
        let tallest = rounds.iter().map(Vec::len).max().unwrap_or(1);
        let bands = tallest.div_ceil(row_count).next_power_of_two();
        let band_height = tallest.div_ceil(bands) as f32 * PITCH;
        for band in 0..bands {
            if top + HEADING_HEIGHT + band_height - GAP > area.max.y || bands > 1 {
                pages.push(Page::default());
                top = area.min.y;
            }
            let page = pages.last_mut().expect("the first band begins a page");
            for (column, round) in rounds.iter().enumerate() {
                let x = left + column as f32 * stride;
                let in_band = |&(place, _): &(usize, _)| place * bands / round.len() == band;
                let shown: Vec<_> = round
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(in_band)
                    .map(|(_, index)| index)
                    .collect();
                page.headings.extend(
                    shown
                        .first()
                        .map(|&index| (index, rect(x, top, stride - COLUMN_GAP, HEADING_HEIGHT))),
                );
                for (place, &index) in shown.iter().enumerate() {
                    let y = top
                        + HEADING_HEIGHT
                        + band_height * (place as f32 + 0.5) / shown.len() as f32
                        - PITCH / 2.0;
                    page.pairings.push((index, rect(x, y, stride - COLUMN_GAP, ROW_HEIGHT)));
                }
            }
            top += HEADING_HEIGHT + band_height + GAP;
        }
    }
    pages
}

/// The indices of each round's pairings, on one side of the bracket. A round that nobody will play is left out.
fn rounds(states: &[PairingState], is_losers: bool) -> Vec<Vec<usize>> {
    let round_of = |&index: &usize| (states[index].pairing.section, states[index].pairing.round);
    let indices: Vec<_> = (0..states.len())
        .filter(|index| (round_of(index).0 == Section::Losers) == is_losers)
        .collect();
    let is_played = |index: &usize| match round_of(index) {
        (Section::GrandFinal, 1) => states[*index].seeds().is_some(),
        _ => !states[*index].sides.contains(&Side::Bye),
    };
    let rounds = indices.chunk_by(|first, second| round_of(first) == round_of(second));
    rounds.filter(|round| round.iter().any(is_played)).map(<[usize]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use clash_shared::room::{Entrant, Format, Tournament};

    use super::*;

    #[test]
    fn every_pairing_that_can_be_played_is_on_one_page_inside_it_and_clear_of_the_others() {
        let entrant = Entrant { id: default(), name: default() };
        let formats = [Format::RoundRobin, Format::SingleElimination, Format::DoubleElimination];
        let tournaments =
            formats.into_iter().flat_map(|format| (2..=32).map(move |count| (format, count)));
        for tournament in tournaments
            .filter_map(|(format, count)| Tournament::new(format, vec![entrant.clone(); count]))
        {
            let states = tournament.states();
            for area in [
                rect(5.0, 5.0, 324.0, 410.0),
                rect(5.0, 5.0, 808.0, 228.0),
                rect(5.0, 5.0, 900.0, 404.0),
            ] {
                let pages = pages(&states, area);
                let shown: Vec<_> =
                    pages.iter().flat_map(|page| &page.pairings).map(|&(index, _)| index).collect();
                for index in (0..states.len()).filter(|&index| states[index].is_playable()) {
                    assert_eq!(shown.iter().filter(|&&other| other == index).count(), 1);
                }
                for boxes in pages.iter().map(|page| [&page.pairings[..], &page.headings].concat())
                {
                    for (place, &(_, own)) in boxes.iter().enumerate() {
                        assert!(area.inflate(0.1).union(own) == area.inflate(0.1), "{own:?}");
                        assert!(
                            boxes[..place]
                                .iter()
                                .all(|(_, other)| other.inflate(-0.1).intersect(own).is_empty())
                        );
                    }
                }
            }
        }
    }
}
