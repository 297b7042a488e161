//! What the lesson or a trial asks for, and how far it has got.

use std::sync::Arc;

use clash_shared::{
    fight::Setup,
    ruleset::Step,
    training::{PLAYER, Verdict, lesson},
};

use super::course::{Course, progress_key};
use crate::parts::prelude::*;

pub fn show_buttons(
    commands: &mut Commands,
    ui: &mut Ui,
    rules: &Arc<Ruleset>,
    course: &Course,
    next: &mut impl FnMut() -> Rect,
) {
    let mut begin = |course: Option<Course>| {
        commands.queue(move |world: &mut World| super::begin_course(world, course))
    };
    if let Course::Trial(attempt) = course {
        let trials = &rules[attempt.trial.fighter].trials;
        if ui.pointer_button(tr!("course-demo"), next())
            || ui.focus.take(Command::Tool(Tool::Record))
        {
            begin(Some(Course::trial(rules, &attempt.trial, true)));
        }
        if let Some(later) = trials.iter().skip_while(|trial| trial.id != attempt.trial.id).nth(1)
            && ui.pointer_button(tr!("course-next"), next())
        {
            begin(Some(Course::trial(rules, later, false)));
        }
    }
    if ui.pointer_button(tr!("course-leave"), next()) {
        begin(None);
    }
}

pub fn draw(
    picture: &mut Picture,
    area: Rect,
    setup: &Setup,
    course: &Course,
    settings: &Settings,
    labels: &Labels,
) {
    let rules = &setup.rules;
    let inside = area.inflate(-area.height() * 0.12);
    let mut rows = Rows::new(inside, 2.0);
    let heading = rows.top(inside.height() * 0.32);
    let (title, (news, color)) = match course {
        Course::Lesson(done) => {
            let exercises: Vec<_> = lesson(rules, &rules[setup.fighters[PLAYER]]).collect();
            let (exercise, count) = (exercises.get(*done), exercises.len());
            let task = exercise
                .map_or(tr!("course-lesson-over").into(), |exercise| text::of_rules(exercise.task));
            picture.caption(&task, rows.rest(), prose(inside.height() * 0.36, theme::TEXT));
            let buttons = exercise.map(|exercise| {
                let names = exercise.buttons.iter().map(|&button| labels.spell(button));
                names.collect::<Vec<_>>().join(", ")
            });

            let title = tr!("course-lesson", number = (done + 1).min(count), count = count);
            let complete = (tr!("course-complete").into(), theme::GREEN);
            (title, buttons.map_or(complete, |buttons| (buttons, theme::CYAN)))
        }
        Course::Trial(attempt) => {
            let trial = &attempt.trial;
            for (number, (cell, &step)) in
                columns(rows.rest(), trial.steps.len(), 4.0).zip(&trial.steps).enumerate()
            {
                draw_step(picture, labels, cell, rules, step, number < attempt.judge.steps_done);
            }
            let (news, color) = match attempt.last_verdict {
                _ if attempt.demonstration.is_some() => (tr!("course-demonstration"), theme::CYAN),
                _ if attempt.is_spoilt => (tr!("course-spoilt"), theme::AMBER),
                Verdict::Completed => (tr!("course-complete"), theme::GREEN),
                Verdict::Dropped => (tr!("course-dropped"), theme::AMBER),
                Verdict::WrongMove => (tr!("course-wrong-move"), theme::AMBER),
                _ if settings.has_completed(&progress_key(rules, trial)) => {
                    (tr!("course-done-before"), theme::MUTED)
                }
                _ if trial.is_true_combo => (tr!("course-no-gap"), theme::MUTED),
                _ => (tr!("course-within-second"), theme::MUTED),
            };
            (text::of_rules(&trial.name).to_uppercase(), (news.into(), color))
        }
    };
    let style = |color| caps(heading.height(), color);
    let title = picture.text_left(&title, heading, 0.0..0.4, style(theme::GOLD));
    let rest = Rect { min: heading.min.with_x(title.max.x + 8.0), ..heading };
    picture.text_right(&news, rest, 0.0..1.0, style(color));
}

fn draw_step(
    picture: &mut Picture,
    labels: &Labels,
    cell: Rect,
    rules: &Ruleset,
    step: Step,
    is_done: bool,
) {
    let (backing, ink) =
        if is_done { (theme::GREEN, theme::NIGHT) } else { (theme::RAISED, theme::TEXT) };
    picture.draw(Shape::rounded(cell, 5.0).fill(backing));
    picture.draw(Shape::rounded(cell, 5.0).stroke(1.2).fill(Rgba::INK));
    let attack = &rules[step.move_index()];
    let buttons = labels.spell(attack.buttons(1));
    let how = match step {
        Step::Land(_) => buttons,
        Step::Charged(_) => tr!("course-hold", buttons = buttons),
        Step::Overclocked(_) => {
            tr!("course-on-the-hit", dash = labels.spell(Input::DASH), buttons = buttons)
        }
    };
    let (size, width) = (cell.height() * 0.42, cell.width() - 6.0);
    let style = caps(size, ink).within(width);
    picture.text(&text::of_rules(&attack.name), cell.center() - Vec2::Y * size * 0.55, style);
    picture.text(&how, cell.center() + Vec2::Y * size * 0.55, prose(size * 0.9, ink).within(width));
}
