//! REVIEW: how a duel went for one side, and advice for the three moments that swung it most.

use clash_shared::review::{MOMENTS_PER_SIDE, Moment, Review, SideReview};

use super::{Choice, Progress, ReviewScreen, drill, graph, words};
use crate::parts::prelude::*;

const MOMENT_IDS: [&str; MOMENTS_PER_SIDE] = ["moment 1", "moment 2", "moment 3"];

pub(super) fn show_review(
    mut commands: Commands,
    mut ui: Ui,
    labels: Labels,
    layout: Res<Layout>,
    mut screen: Top<ReviewScreen>,
) {
    let ReviewScreen { replay, progress, choice } = &mut *screen;
    let review = match progress {
        Progress::Waiting => return show_progress(&mut commands, &mut ui, 0),
        Progress::Working(reviewer) => {
            return show_progress(&mut commands, &mut ui, reviewer.percent_done());
        }
        Progress::Done(review) => &*review,
    };
    let size = layout.pick([vec2(940.0, 450.0), vec2(800.0, 326.0), vec2(420.0, 690.0)]);
    let rows = ui.titled_dialog(tr!("review"), size);
    let gap = layout.pick([10.0, 6.0, 6.0]);
    let [figures, advice] = if layout.form == Form::Upright {
        let mut rows = Rows::new(rows.rest(), gap);
        [rows.top((rows.rest().height() * 0.5).min(rows.rest().height() - 300.0)), rows.rest()]
    } else {
        split(rows.rest(), 0.5)
    };

    let mut rows = Rows::new(figures, gap);
    for (side, area) in columns(rows.row(), 2, gap).enumerate() {
        let (id, tone) =
            (["first side", "second side"][side], Tone::selected_if(side == choice.side));
        let name = words::player(replay, side, choice.own_side == Some(side));
        if ui.button(id, &name, area, tone) && side != choice.side {
            (choice.side, choice.moment) = (side, 0);
        }
        let underline =
            Shape::line(vec2(area.min.x + 14.0, area.max.y - 6.0), area.max - vec2(14.0, 6.0), 2.0);
        ui.picture.draw(underline.fill(theme::SIDES[side]));
    }
    let (counts, small) = (&review.sides[choice.side], layout.pick([16.0, 13.0, 13.0]));
    let habits = words::habits(&counts.habits);
    let color = if counts.habits.is_empty() { theme::MUTED } else { theme::AMBER };
    ui.picture.caption(&habits, rows.bottom(small * 2.4), prose(small, color));
    draw_counts(&mut ui.picture, rows.bottom(small * 5.6), counts);
    graph::draw(&mut ui.picture, rows.rest(), review, choice.side, choice.moment);

    let mut rows = Rows::new(advice, gap);
    show_back(&mut commands, &mut ui, rows.bottom(ROW_HEIGHT));
    if let Some(moment) = pick_moment(&mut ui, &mut rows, review, choice) {
        let [show_me, try_it] =
            split(rows.bottom(layout.pick([52.0, ROW_HEIGHT, ROW_HEIGHT])), 0.5);
        draw_advice(&mut ui, rows.rest(), replay, moment, &labels, small);
        ui.focus.default_to("try");
        if ui.button("show", tr!("review-show-me"), show_me, Tone::Plain) {
            commands.queue(drill::begin(replay, moment, true));
        }
        if ui.button("try", tr!("review-try-it"), try_it, Tone::Primary) {
            commands.queue(drill::begin(replay, moment, false));
        }
    } else {
        well(&mut ui.picture, rows.rest());
        let style = prose(small + 3.0, theme::GREEN);
        ui.picture.caption(tr!("review-no-advice"), rows.rest().inflate(-14.0), style);
        ui.focus.default_to("back");
    }
}

fn show_progress(commands: &mut Commands, ui: &mut Ui, percent: u32) {
    let mut rows = ui.titled_dialog(tr!("review"), vec2(420.0, 70.0 + ROW_HEIGHT));
    // Its id is not "back", or the focus would stay on the review's own BACK when that appears.
    if ui.button("stop", tr!("back"), rows.bottom(ROW_HEIGHT), Tone::Plain)
        || ui.focus.take(ui::Command::Back)
    {
        commands.queue(close);
    }
    let words = tr!("review-working", percent = percent);
    work::draw_progress(&mut ui.picture, &mut rows, &words, percent);
}

fn draw_counts(picture: &mut Picture, area: Rect, counts: &SideReview) {
    let out_of = |count: u32, all: u32| format!("{count}/{all}");
    let lines = [
        (tr!("review-openings"), counts.openings.to_string()),
        (tr!("review-damage-each"), counts.damage_per_opening().to_string()),
        (
            tr!("review-punishes"),
            out_of(counts.punishes_taken, counts.punishes_taken + counts.punishes_missed),
        ),
        (tr!("review-throws-escaped"), out_of(counts.throws_escaped, counts.throws_faced)),
    ];
    let (mut rows, height) = (Rows::new(area, 0.0), area.height() / lines.len() as f32);
    for (name, figure) in lines {
        let (row, size) = (rows.top(height), height * 0.72);
        let style = caps(size, theme::MUTED).aligned(Align::Left).within(row.width() * 0.78);
        picture.text(name, vec2(row.min.x + 4.0, row.center().y), style);
        let style = digits(size, theme::TEXT).aligned(Align::Right);
        picture.text(&figure, vec2(row.max.x - 4.0, row.center().y), style);
    }
}

/// Takes the top of `rows` for a button to each of the side's moments, and gives the one that is chosen.
fn pick_moment<'a>(
    ui: &mut Ui,
    rows: &mut Rows,
    review: &'a Review,
    choice: &mut Choice,
) -> Option<&'a Moment> {
    let moments: Vec<_> = review.moments_of(choice.side).collect();
    let row = (!moments.is_empty()).then(|| rows.row())?;
    for (number, (area, moment)) in
        columns(row, moments.len(), rows.gap()).zip(&moments).enumerate()
    {
        let label = format!("{}.  {}", number + 1, minutes(moment.happened_tick));
        if ui.button(MOMENT_IDS[number], &label, area, Tone::selected_if(number == choice.moment)) {
            choice.moment = number;
        }
    }
    moments.get(choice.moment).copied()
}

fn draw_advice(
    ui: &mut Ui,
    area: Rect,
    replay: &Replay,
    moment: &Moment,
    labels: &Labels,
    small: f32,
) {
    well(&mut ui.picture, area);
    let (rules, mut rows) = (&replay.setup.rules, Rows::new(area.inflate(-small * 0.6), 2.0));
    let (verdict, cause) = (words::verdict(moment), words::cause(moment.cause));
    let color = if moment.advice.is_guess { theme::CYAN } else { theme::AMBER };
    let (heading, [from, to]) = (rows.top(small * 1.4), moment.chances);
    ui.picture.text_left(cause, heading, 0.0..0.68, caps(small * 1.3, theme::PINK));
    let swing = tr!("review-swing", from = from, to = to);
    ui.picture.text_right(&swing, heading, 0.7..1.0, caps(small * 1.15, theme::MUTED));
    let advice =
        format!("{} {}", words::what_happened(rules, moment), words::advice(rules, moment));
    let buttons = words::buttons(rules, &moment.advice.response, labels);
    ui.picture.caption(&buttons, rows.bottom(small * 1.4), prose(small, theme::GOLD));
    ui.picture.caption(&verdict, rows.bottom(small * 2.5), prose(small, color));
    ui.picture.caption(&advice, rows.rest(), prose(small * 1.2, theme::TEXT));
    ui.announce(format!("{cause}. {advice} {verdict}"));
}
