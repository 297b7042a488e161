//! Draws a tournament: its pairings, the lines between them, and for a round robin its table.

use clash_shared::room::{Format, PairingState, Reason, Side, Source, Tournament};

use super::{
    PairingScreen, TabView,
    bracket_pages::{COLUMN_GAP, Page, pages},
    list::{Tile, cells, control_id},
};
use crate::{modes::online::titles::pairing_title, parts::prelude::*};

pub(super) fn show(view: &mut TabView, tournament: &Tournament) {
    let (states, own_seed) = (tournament.states(), tournament.seed_of(view.room.place().id));
    let (pages, cells) = (pages(&states, view.area), cells(view.area, vec2(250.0, ROW_HEIGHT)));
    let ranking =
        if tournament.format == Format::RoundRobin { tournament.ranking() } else { Vec::new() };

    // It opens at the player's own next set, or else at what is being played, or else at the end.
    let is_open =
        |state: &PairingState| state.result.is_none() && !state.sides.contains(&Side::Bye);
    let own_next = states.iter().position(|state| {
        is_open(state) && own_seed.is_some_and(|seed| state.sides.contains(&Side::Seed(seed)))
    });
    let last =
        states.iter().rposition(|state| state.result.is_some()).filter(|_| ranking.is_empty());
    let focus = own_next.or(states.iter().position(PairingState::is_playable)).or(last);
    let first_shown =
        pages.iter().position(|page| page.pairings.iter().any(|&(index, _)| Some(index) == focus));
    let shown = view.turn_pages(
        pages.len() + ranking.len().div_ceil(cells.len()),
        first_shown.unwrap_or(pages.len()),
    );

    if let Some(page) = pages.get(shown) {
        return show_page(view, tournament, &states, page);
    }
    for ((place, &seed), &area) in
        ranking.iter().enumerate().skip((shown - pages.len()) * cells.len()).zip(&cells)
    {
        let ([wins, losses], entrant) = (tournament.sets_of(seed), &tournament.entrants[seed]);
        let title = &format!("{}   {}", place + 1, name_or_tag(entrant.id, &entrant.name));
        let color = if Some(seed) == own_seed { theme::GOLD } else { theme::TEXT };
        well(&mut view.ui.picture, area);
        Tile { title, color, details: "", mark: (&format!("{wins} – {losses}"), theme::CYAN) }
            .draw(&mut view.ui.picture, area);
    }
}

fn show_page(view: &mut TabView, tournament: &Tournament, states: &[PairingState], page: &Page) {
    for &(index, area) in &page.headings {
        let style = caps(12.0, theme::MUTED).within(area.width() + COLUMN_GAP / 2.0);
        let at = area.center() - Vec2::Y * 2.0;
        view.ui.picture.text(&pairing_title(tournament, Some(index)), at, style);
    }
    for &(index, area) in &page.pairings {
        draw_lines_into(&mut view.ui.picture, &states[index], area, page);
    }
    for (place, &(index, area)) in page.pairings.iter().enumerate() {
        let state = &states[index];
        let names = state.sides.map(|side| side_name(tournament, side));
        let is_at_table =
            view.room.night.roster.tables.iter().any(|table| table.pairing == Some(index));
        if state.seeds().is_none() {
            well(&mut view.ui.picture, area);
        } else {
            let label = tr!("replays-against", first = &names[0], second = &names[1]);
            if view.ui.blank_button(control_id(place), &label, area, Tone::Plain) {
                view.commands.queue(opening(PairingScreen(index)));
            }
        }
        if is_at_table {
            let outline = tile(&view.ui.picture, area).stroke(2.0).fill(theme::PINK);
            view.ui.picture.draw(outline);
        }
        let scores = scores(view.room, index, state);
        let own = tournament.seed_of(view.room.place().id).map(Side::Seed);
        for side in 0..2 {
            let has_lost = state.result.is_some_and(|result| result.winner != side);
            let color = match state.sides[side] {
                Side::Bye | Side::Undecided => theme::MUTED.alpha(0.6),
                _ if has_lost => theme::MUTED.alpha(0.75),
                seed if Some(seed) == own => theme::GOLD,
                _ => theme::TEXT,
            };
            let y = area.center().y + (side as f32 - 0.5) * 19.0;
            let style = caps(15.0, color).aligned(Align::Left).within(area.width() - 34.0);
            view.ui.picture.text(&names[side], vec2(area.min.x + 9.0, y), style);
            let style = digits(14.0, if has_lost { theme::MUTED } else { theme::GREEN })
                .aligned(Align::Right);
            view.ui.picture.text(&scores[side], vec2(area.max.x - 8.0, y), style);
        }
    }
}

pub fn side_name(tournament: &Tournament, side: Side) -> String {
    match side {
        Side::Seed(seed) => {
            name_or_tag(tournament.entrants[seed].id, &tournament.entrants[seed].name)
        }
        Side::Bye => tr!("night-bye").into(),
        Side::Undecided => "…".into(),
    }
}

/// A set that was not played has only a mark beside its winner.
fn scores(room: &Room, index: usize, state: &PairingState) -> [String; 2] {
    let table = room.night.roster.tables.iter().find(|table| table.pairing == Some(index));
    match (state.result, table) {
        (Some(result), _) if result.reason != Reason::Played => {
            [0, 1].map(|side| if side == result.winner { "+" } else { "-" }.into())
        }
        (Some(result), _) => result.wins.map(|wins| wins.to_string()),
        (None, Some(table)) => table.wins.map(|wins| wins.to_string()),
        (None, None) => default(),
    }
}

/// From each pairing whose winner goes on to this one, if that is in the column before.
fn draw_lines_into(picture: &mut Picture, state: &PairingState, area: Rect, page: &Page) {
    let end = vec2(area.min.x, area.center().y);
    for source in state.pairing.sources {
        let is_source = |&&(index, from): &&(usize, Rect)| {
            source == Source::WinnerOf(index) && (from.max.x + COLUMN_GAP - end.x).abs() < 1.0
        };
        let from = page.pairings.iter().find(is_source).map(|&(_, from)| from);
        let is_same_side = |from: &Rect| page.top_of_band(*from) == page.top_of_band(area);
        if let Some(start) = from.filter(is_same_side).map(|from| vec2(from.max.x, from.center().y))
        {
            let middle = start.x.midpoint(end.x);
            for ends in [start, start.with_x(middle), end.with_x(middle), end]
                .windows(2)
                .filter(|ends| ends[0] != ends[1])
            {
                picture.draw(Shape::line(ends[0], ends[1], 1.5).fill(theme::BORDER));
            }
        }
    }
}
