//! A question, with the safe answer in focus.

use crate::parts::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_screen::<Question, _>(show_question);
}

fn show_question(mut commands: Commands, mut ui: Ui, mut question: Top<Question>) {
    let mut rows = ui.titled_dialog(&question.title, vec2(420.0, ROW_HEIGHT + 58.0));
    let [stay, go] = split(rows.bottom(ROW_HEIGHT), 0.5);
    ui.picture.caption(question.consequence, rows.rest(), prose(17.0, theme::TEXT));
    ui.announce(question.consequence);

    let is_over_fight = question.screens.has_menu_over_fight();
    ui.focus.default_to("stay");
    let label = if is_over_fight { tr!("question-keep-playing") } else { tr!("back") };
    if ui.button("stay", label, stay, Tone::Primary) {
        commands.queue(if is_over_fight { resume } else { close });
    }
    if ui.focus.take(Command::Back) {
        commands.queue(close);
    }
    if ui.button("go", question.answer, go, Tone::Plain) {
        commands.queue(close);
        if let Some(act) = question.act.take() {
            commands.queue(act);
        }
    }
}
