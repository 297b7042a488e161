//! What the lesson or a trial asks for, and how far it has got.

use std::sync::Arc;

use bevy::prelude::*;
use clash_shared::{
    input::Input,
    ruleset::{Ruleset, Step},
    training::{Verdict, lesson},
};

use crate::{
    input::Labels,
    modes::training::{self, Course, progress_key},
    paint::{Align, Picture, Rgba, Shape, columns},
    settings::Settings,
    theme::{self, caps, prose},
    ui::{Command, Rows, Tool, Ui},
};

pub fn show_buttons(
    commands: &mut Commands,
    ui: &mut Ui,
    rules: &Arc<Ruleset>,
    course: &Course,
    next: &mut impl FnMut() -> Rect,
) {
    let mut begin = |course: Option<Course>| {
        commands.queue(move |world: &mut World| training::begin_course(world, course))
    };
    if let Course::Trial(attempt) = course {
        let trials = &rules[attempt.trial.fighter].trials;
        if ui.pointer_button("DEMO", next()) || ui.focus.take(Command::Tool(Tool::Record)) {
            begin(Some(Course::trial(rules, &attempt.trial, true)));
        }
        if let Some(later) = trials.iter().skip_while(|trial| trial.id != attempt.trial.id).nth(1)
            && ui.pointer_button("NEXT", next())
        {
            begin(Some(Course::trial(rules, later, false)));
        }
    }
    if ui.pointer_button("LEAVE", next()) {
        begin(None);
    }
}

pub fn draw(
    picture: &mut Picture,
    area: Rect,
    rules: &Arc<Ruleset>,
    course: &Course,
    settings: &Settings,
    labels: &Labels,
) {
    let inside = area.inflate(-area.height() * 0.12);
    let mut rows = Rows::new(inside, 2.0);
    let heading = rows.top(inside.height() * 0.32);
    let (title, (news, color)) = match course {
        Course::Lesson(done) => {
            let exercise = course.exercise(rules);
            let task = exercise
                .map_or("That is all of it. The trials are next, under TOOLS.", |exercise| {
                    exercise.task
                });
            picture.caption(task, rows.rest(), prose(inside.height() * 0.36, theme::TEXT));
            let buttons = exercise.map(|exercise| {
                exercise
                    .buttons
                    .iter()
                    .map(|&button| labels.spell(button))
                    .collect::<Vec<_>>()
                    .join(", ")
            });
            let count = lesson(rules).count();
            let title = format!("LESSON  {} OF {}", (done + 1).min(count), count);
            (
                title,
                buttons.map_or(("COMPLETE".into(), theme::GREEN), |buttons| (buttons, theme::CYAN)),
            )
        }
        Course::Trial(attempt) => {
            let trial = &attempt.trial;
            for (number, (cell, &step)) in
                columns(rows.rest(), trial.steps.len(), 4.0).zip(&trial.steps).enumerate()
            {
                draw_step(picture, labels, cell, rules, step, number < attempt.judge.steps_done);
            }
            let (news, color) = match attempt.last_verdict {
                _ if attempt.demonstration.is_some() => ("DEMONSTRATION", theme::CYAN),
                _ if attempt.is_spoilt => ("STEPPED BACK: RESET FOR IT TO COUNT", theme::AMBER),
                Verdict::Completed => ("COMPLETE", theme::GREEN),
                Verdict::Dropped => ("DROPPED: TOO SLOW", theme::AMBER),
                Verdict::WrongMove => ("NOT THAT MOVE", theme::AMBER),
                _ if settings.has_completed(&progress_key(rules, trial)) => {
                    ("DONE BEFORE", theme::MUTED)
                }
                _ if trial.is_true_combo => ("LEAVE NO GAP", theme::MUTED),
                _ => ("EACH WITHIN A SECOND", theme::MUTED),
            };
            (trial.name.to_uppercase(), (news.into(), color))
        }
    };
    let style = |color| caps(heading.height(), color).within(heading.width() * 0.58);
    picture.text(
        &title,
        vec2(heading.min.x, heading.center().y),
        style(theme::GOLD).aligned(Align::Left),
    );
    picture.text(
        &news,
        vec2(heading.max.x, heading.center().y),
        style(color).aligned(Align::Right),
    );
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
        Step::Charged(_) => format!("hold {buttons}"),
        Step::Overclocked(_) => format!("{} on the hit, {buttons}", labels.spell(Input::DASH)),
    };
    let (size, width) = (cell.height() * 0.42, cell.width() - 6.0);
    picture.text(
        &attack.name,
        cell.center() - Vec2::Y * size * 0.55,
        caps(size, ink).within(width),
    );
    picture.text(&how, cell.center() + Vec2::Y * size * 0.55, prose(size * 0.9, ink).within(width));
}
