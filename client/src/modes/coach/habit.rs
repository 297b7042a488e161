//! The one habit that has cost the player most over their kept matches: how much, whether it is improving, and a drill.

use clash_shared::review::{CostlyHabit, Study};

use super::{WORK_PER_FRAME, drill, words};
use crate::parts::prelude::*;

/// The chart has room for at least this many matches, so that a first one does not fill it.
const LEAST_BARS: usize = 6;
/// A narrower bar goes without its figure.
const FIGURE_WIDTH: f32 = 20.0;

pub struct HabitPanel {
    study: Study,
    /// Once the study is over, what it found.
    outcome: Option<Option<CostlyHabit>>,
}

impl HabitPanel {
    /// `matches` are newest first, each with the player's side.
    pub fn of(matches: Vec<(Replay, usize)>) -> Self {
        Self { study: Study::new(matches), outcome: None }
    }

    pub fn show(&mut self, commands: &mut Commands, ui: &mut Ui, layout: &Layout, area: Rect) {
        let Self { study, outcome } = self;
        if outcome.is_none() {
            *outcome = work::for_a_frame(2 * WORK_PER_FRAME, || study.step());
        }
        let middle =
            Rect::from_center_size(area.center(), vec2(area.width().min(460.0) - 20.0, 80.0));
        let Some(Some(habit)) = outcome else {
            well(&mut ui.picture, area);
            if outcome.is_some() {
                ui.announce(tr!("costly-none"));
                return ui.picture.caption(tr!("costly-none"), middle, prose(18.0, theme::MUTED));
            }
            let (percent, rows) = (study.percent_done(), &mut Rows::new(middle, 8.0));
            return work::draw_progress(
                &mut ui.picture,
                rows,
                &tr!("costly-working", percent = percent),
                percent,
            );
        };
        let (mut rows, size) = (Rows::new(area, ui.gap()), layout.pick([19.0, 15.0, 15.0]));
        ui.picture.caption(tr!("costly-title"), rows.top(size), caps(size, theme::MUTED));
        let (cause, row) = (words::cause(habit.cause), rows.top(size * 2.0));
        ui.picture.text(cause, row.center(), caps(size * 2.0, theme::PINK).within(row.width()));
        let cost = tr!(
            "costly-cost",
            hp = habit.hp_per_round(),
            times = habit.times,
            matches = habit.costs.len()
        );
        let (trend, color) = trend(habit);
        let line = size * layout.pick([1.3, 1.3, 2.6]);
        ui.picture.caption(&cost, rows.top(line), prose(size, theme::TEXT));
        if let Some((place, moment)) = &habit.drill {
            let (replay, [show_me, try_it]) =
                (&study.matches()[*place].0, split(rows.bottom(ROW_HEIGHT), 0.4));
            if ui.button("show", tr!("review-show-me"), show_me, Tone::Plain) {
                commands.queue(drill::begin(replay, moment, true));
            }
            if ui.button("try", tr!("costly-drill"), try_it, Tone::Primary) {
                commands.queue(drill::begin(replay, moment, false));
            }
        }
        ui.picture.caption(&trend, rows.bottom(line), prose(size, color));
        draw_costs(&mut ui.picture, rows.rest(), habit);
        ui.announce(format!("{cause}. {cost} {trend}"));
    }
}

fn trend(habit: &CostlyHabit) -> (String, Rgba) {
    match habit.trend() {
        Some([from, to]) if 5 * to < 4 * from => {
            (tr!("costly-better", from = from, to = to), theme::GREEN)
        }
        Some([from, to]) if 4 * to > 5 * from => {
            (tr!("costly-worse", from = from, to = to), theme::AMBER)
        }
        Some(_) => (tr!("costly-same").into(), theme::MUTED),
        None => (tr!("costly-too-soon").into(), theme::MUTED),
    }
}

/// A bar for each match, oldest first.
fn draw_costs(picture: &mut Picture, area: Rect, habit: &CostlyHabit) {
    well(picture, area);
    let mut rows = Rows::new(area.inflate(-8.0), 3.0);
    let (ends, style) = (rows.bottom(12.0), caps(12.0, theme::MUTED));
    picture.text_left(tr!("costly-earlier"), ends, 0.0..0.45, style);
    picture.text_right(tr!("costly-latest"), ends, 0.55..1.0, style);
    let costs: Vec<_> =
        habit.costs.iter().map(|&(hp, rounds)| hp as f32 / rounds.max(1) as f32).collect();
    let most = costs.iter().copied().fold(1.0, f32::max);
    let unplayed = std::iter::repeat_n(None, LEAST_BARS.saturating_sub(costs.len()));
    let bars = Vec::from_iter(unplayed.chain(costs.into_iter().map(Some)));
    for (column, cost) in columns(rows.rest(), bars.len(), 3.0).zip(bars) {
        let height = ((column.height() - 18.0) * cost.unwrap_or(0.0) / most).max(3.0);
        let bar = Rect { min: column.min.with_y(column.max.y - height), ..column };
        let color = match cost {
            None => theme::BORDER.alpha(0.35),
            Some(0.0) => theme::GREEN,
            Some(_) => theme::PINK,
        };
        picture.draw(Shape::rounded(bar, 3.0).fill_y(color, color.mix(theme::NIGHT, 0.45)));
        if let Some(cost) = cost.filter(|_| column.width() >= FIGURE_WIDTH) {
            let above = vec2(bar.center().x, bar.min.y - 10.0);
            picture.text(&format!("{cost:.0}"), above, caps(13.0, theme::TEXT).within(bar.width()));
        }
    }
}
