//! What a fighter does once the boss is beaten, and what the run has earned.

use super::{colours_name, progress::Arcade, start_over};
use crate::parts::prelude::*;

/// The lines appear one after another.
const SECONDS_PER_LINE: f32 = 1.2;

pub fn show(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    roster: Res<Roster>,
    arcade: Res<Arcade>,
    screens: Res<Screens>,
    mut figure: Local<Figure>,
) {
    let Some((run, hero)) = arcade.run.and_then(|run| Some((run, roster.hero(&run.fighter).ok()?)))
    else {
        return commands.queue(start_over);
    };
    let seconds = screens.seconds_shown;
    // A key that is still being tapped from the fight does not close it unread.
    if seconds < SECONDS_PER_LINE * (hero.appearance.ending.len() + 1) as f32 {
        ui.focus.take(Command::Activate);
    }
    let size = layout.pick([vec2(820.0, 380.0), vec2(740.0, 290.0), vec2(420.0, 540.0)]);
    let mut rows = ui.titled_dialog(tr!("arcade-cleared"), size);
    let done = rows.bottom(layout.pick([54.0, 44.0, 50.0]));
    let height = rows.rest().height() * 0.42;
    let [stand, story] = rows.halves(layout.form, height, 0.36);
    let costume = Costume::of(hero, false).wearing(arcade.wardrobe(hero.id).worn.palette());
    ui.picture
        .draw(Shape::glow(stand.center(), stand.height() * 0.55).fill(theme::GOLD.light(0.3)));
    figure.pose_for_portrait(hero, 1.0, Some(seconds), ui.elapsed());
    draw_portrait(&mut ui.picture, &figure, costume, stand.inflate(-8.0));

    let mut rows = Rows::new(story, 4.0);
    let earned =
        tr!("arcade-earned", colours = colours_name(run.colours()), continues = run.continues);
    ui.picture.caption(&earned, rows.bottom(34.0), caps(16.0, theme::CYAN));
    let score = rows.bottom(layout.pick([48.0, 36.0, 40.0]));
    let style = digits(score.height() * 0.85, theme::GOLD);
    ui.picture.text(&run.score.to_string(), score.center(), style);
    let mut lines: Vec<_> =
        hero.appearance.ending.iter().map(|line| text::of_rules(line)).collect();
    if lines.is_empty() {
        lines.push(tr!("arcade-plain-ending", fighter = text::fighter(hero)).into());
    }
    let height = (rows.rest().height() / lines.len() as f32).min(layout.pick([76.0, 56.0, 60.0]));
    let all_lines = vec2(story.width(), height * lines.len() as f32);
    let mut rows = Rows::new(Rect::from_center_size(rows.rest().center(), all_lines), 0.0);
    for (line, number) in lines.iter().zip(0_u8..) {
        let due = f32::from(number) * SECONDS_PER_LINE;
        let style = prose(layout.pick([24.0, 19.0, 19.0]), theme::TEXT);
        ui.picture.faded(progress(seconds, due - 0.5, due), |picture| {
            picture.caption(line, rows.top(height), style)
        });
    }
    ui.announce(format!("{} {earned}", lines.join(" ")));

    ui.focus.default_to("done");
    if ui.button("done", tr!("done"), done, Tone::Primary) || ui.focus.take(Command::Back) {
        commands.queue(start_over);
    }
}
