//! Draws a tournament's chart: whole on a desktop or a stream, and panned on a phone.

use clash_shared::room::{PairingState, Reason, Roster, Side, Tournament};

use super::{
    PairingScreen, TabView,
    chart::{Chart, Part},
};
use crate::{
    modes::online::titles::{pairing_title, side_name},
    parts::prelude::*,
};

/// A set's two names fit in this. A finger needs more.
const LEAST_SET_HEIGHT: f32 = 35.0;
const MOST_MAGNIFIED: f32 = 1.7;

struct Bracket<'a> {
    tournament: &'a Tournament,
    states: Vec<PairingState>,
    /// `None` for a past night, which has no tables.
    roster: Option<&'a Roster>,
    next: Option<usize>,
    own_seed: Option<usize>,
}

/// Shows it under two lines of `heading`. With a `roster` it is the room's present one, and its sets can be pressed.
pub(super) fn show(
    view: &mut TabView,
    tournament: &Tournament,
    roster: Option<&Roster>,
    heading: [(&str, Rgba); 2],
) {
    let bracket = Bracket::new(tournament, roster, tournament.seed_of(view.room.place().id));
    let least_height = if view.form == Form::Wide { LEAST_SET_HEIGHT } else { ROW_HEIGHT };
    let chart_under = |height: f32| {
        let mut rows = Rows::new(view.area, 4.0);
        (rows.top(height), rows.rest(), Chart::of(tournament, rows.rest().size(), least_height))
    };
    let fits =
        |(_, window, chart): &(Rect, Rect, Chart)| chart.size.cmple(window.size() + 0.5).all();
    let whole = Some(chart_under(if view.form == Form::Upright { ROW_HEIGHT } else { 20.0 }));
    let (row, window, chart) = whole.filter(fits).unwrap_or_else(|| chart_under(ROW_HEIGHT));

    let (ui, pan) = (&mut *view.ui, &mut view.screen.pan);
    let row = pan.show_arrows(ui, row, window.size(), chart.size);
    let places = if row.height() < ROW_HEIGHT {
        split(row, 0.5)
    } else {
        [0.0, 0.5].map(|down| {
            rect(row.min.x, row.min.y + row.height() * down, row.width(), row.height() / 2.0)
        })
    };
    for (place, (words, color)) in places.into_iter().zip(heading) {
        ui.picture.caption(words, place, caps(16.0, color));
    }
    let corner = pan.follow(ui, window, chart.size, bracket.focus(&chart));
    let is_whole = |area: Rect| window.inflate(1.0).union(area) == window.inflate(1.0);
    let placed = |&(part, area): &(Part, Rect)| {
        (part, Rect { min: area.min + corner, max: area.max + corner })
    };
    let parts = Vec::from_iter(
        chart.parts.iter().map(placed).filter(|(_, it)| !it.intersect(window).is_empty()),
    );
    ui.picture.clipped(window, |picture| draw_joins(picture, &chart, corner));
    for (part, area) in parts {
        let pressed = part.pairing().filter(|&index| bracket.states[index].seeds().is_some());
        let pressed = pressed.filter(|_| roster.is_some() && is_whole(area));
        if let Some(index) = pressed {
            let [first, second] = bracket.names(index);
            let id =
                control_id(2 * index + usize::from(matches!(part, Part::Meeting { side: 1, .. })));
            if ui.blank_button(
                id,
                &tr!("replays-against", first = first, second = second),
                area,
                Tone::Plain,
            ) {
                view.commands.queue(opening(PairingScreen(index)));
            }
        }
        ui.picture.clipped(window.inflate(1.5), |picture| {
            bracket.draw(picture, part, area, pressed.is_none(), is_whole(area));
        });
    }
}

/// Draws all of it, as large as fits in `area`.
pub fn draw_whole(picture: &mut Picture, area: Rect, tournament: &Tournament, roster: &Roster) {
    let (bracket, chart) = (
        Bracket::new(tournament, Some(roster), None),
        Chart::of(tournament, area.size(), LEAST_SET_HEIGHT),
    );
    let scale = (area.size() / chart.size).min_element().min(MOST_MAGNIFIED);
    picture.scaled(area.center() - chart.size * scale / 2.0, Vec2::splat(scale), |picture| {
        draw_joins(picture, &chart, Vec2::ZERO);
        chart.parts.iter().for_each(|&(part, area)| bracket.draw(picture, part, area, true, true));
    });
}

fn draw_joins(picture: &mut Picture, chart: &Chart, corner: Vec2) {
    for [start, end] in chart.joins.iter().map(|ends| ends.map(|at| at + corner)) {
        let middle = start.x.midpoint(end.x);
        for ends in [start, start.with_x(middle), end.with_x(middle), end].windows(2) {
            picture.draw(
                Shape::rect(Rect::from_corners(ends[0], ends[1]).inflate(0.75)).fill(theme::BORDER),
            );
        }
    }
}

impl<'a> Bracket<'a> {
    fn new(
        tournament: &'a Tournament,
        roster: Option<&'a Roster>,
        own_seed: Option<usize>,
    ) -> Self {
        let next = roster.and_then(|roster| roster.up_next(tournament).first().copied());
        Self { tournament, states: tournament.states(), roster, next, own_seed }
    }

    /// The player's own next set, or else what is being played, or else the end.
    fn focus(&self, chart: &Chart) -> Vec2 {
        let interest = |&&(part, _): &&(Part, Rect)| match part {
            Part::Entrant { seed, .. } => (Some(seed) == self.own_seed, true, 0),
            Part::Set(index) => {
                let state = &self.states[index];
                let is_own =
                    self.own_seed.is_some_and(|seed| state.sides.contains(&Side::Seed(seed)));
                let order = if state.result.is_some() { index as isize } else { -(index as isize) };
                (is_own && state.result.is_none(), state.is_playable(), order)
            }
            _ => (false, false, isize::MIN),
        };
        chart.parts.iter().max_by_key(interest).map_or(Vec2::ZERO, |(_, area)| area.center())
    }

    fn names(&self, index: usize) -> [String; 2] {
        self.states[index].sides.map(|side| side_name(self.tournament, side))
    }

    fn is_live(&self, index: usize) -> bool {
        self.roster.is_some_and(|roster| {
            roster.tables.iter().any(|it| it.pairing == Some(index) && it.is_live)
        })
    }

    /// A set that was not played has only a mark beside its winner.
    fn scores(&self, index: usize) -> Option<[String; 2]> {
        let so_far = Some(self.tournament.score_of(index))
            .filter(|&wins| wins != [0, 0] || self.is_live(index));
        match self.states[index].result {
            Some(result) if result.reason != Reason::Played => {
                Some([0, 1].map(|side| if side == result.winner { "+" } else { "-" }.into()))
            }
            result => {
                Some(result.map(|result| result.wins).or(so_far)?.map(|wins| wins.to_string()))
            }
        }
    }

    /// Text that is not `is_whole` is only an ornament, as part of it is out of view.
    fn draw(
        &self,
        picture: &mut Picture,
        part: Part,
        area: Rect,
        needs_backing: bool,
        is_whole: bool,
    ) {
        let write = |picture: &mut Picture, text: &str, at: Vec2, style: TextStyle| {
            if is_whole {
                _ = picture.text(text, at, style)
            } else {
                picture.ornament(text, at, style)
            }
        };
        if let Some(index) = part.pairing() {
            if needs_backing {
                well(picture, area);
            }
            let rim = self
                .is_live(index)
                .then_some(theme::PINK)
                .or((self.next == Some(index)).then_some(theme::CYAN));
            rim.into_iter()
                .for_each(|color| picture.draw(tile(picture, area).stroke(2.0).fill(color)));
        }
        let has_lost =
            |index: usize, side| self.states[index].result.is_some_and(|it| it.winner != side);
        let name_color = |seed| if Some(seed) == self.own_seed { theme::GOLD } else { theme::TEXT };
        let row = |picture: &mut Picture,
                   y: f32,
                   size: f32,
                   (name, color): (&str, Rgba),
                   (score, score_color): (&str, Rgba)| {
            let score_style = digits(size - 1.0, score_color).aligned(Align::Right);
            let width = area.width() - 22.0 - picture.text_width(score, score_style);
            write(
                picture,
                name,
                vec2(area.min.x + 9.0, y),
                caps(size, color).aligned(Align::Left).within(width),
            );
            write(picture, score, vec2(area.max.x - 8.0, y), score_style);
        };
        let heading = caps(13.0, theme::MUTED).within(area.width());
        match part {
            Part::Round(index) => {
                write(picture, &pairing_title(self.tournament, Some(index)), area.center(), heading)
            }
            Part::Place(place) => write(picture, &(place + 1).to_string(), area.center(), heading),
            Part::Set(index) => {
                let (names, scores) = (self.names(index), self.scores(index).unwrap_or_default());
                for side in 0..2 {
                    let color = match self.states[index].sides[side] {
                        Side::Seed(seed) if !has_lost(index, side) => name_color(seed),
                        _ => theme::MUTED.alpha(0.75),
                    };
                    let score_color =
                        if has_lost(index, side) { theme::MUTED } else { theme::GREEN };
                    let y = area.center().y + (side as f32 - 0.5) * area.height() * 0.45;
                    row(
                        picture,
                        y,
                        area.height() * 0.22 + 7.0,
                        (&names[side], color),
                        (&scores[side], score_color),
                    );
                }
            }
            Part::Entrant { place, seed } => {
                let [wins, losses] = self.tournament.sets_of(seed);
                let name =
                    format!("{}  {}", place + 1, side_name(self.tournament, Side::Seed(seed)));
                well(picture, area);
                row(
                    picture,
                    area.center().y,
                    16.0,
                    (&name, name_color(seed)),
                    (&format!("{wins}–{losses}"), theme::CYAN),
                );
            }
            Part::Meeting { pairing, side } => {
                let Some(scores) = self.scores(pairing) else { return };
                let is_played =
                    self.states[pairing].result.is_none_or(|it| it.reason == Reason::Played);
                let words = if is_played {
                    format!("{}–{}", scores[side], scores[1 - side])
                } else {
                    scores[side].clone()
                };
                let color = if has_lost(pairing, side) { theme::MUTED } else { theme::GREEN };
                write(
                    picture,
                    &words,
                    area.center(),
                    digits(14.0, color).within(area.width() - 6.0),
                );
            }
        }
    }
}
