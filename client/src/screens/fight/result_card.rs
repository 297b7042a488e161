//! The end of a duel: who won, the set's score, a few statistics, and REMATCH. The camera shows the
//! winner beside it.

use clash_shared::match_stats::SideStats;

use super::versus_card::player_name;
use crate::{
    hud::{banner, touch::reset_area},
    parts::prelude::*,
};

/// Statistics are dropped, from the last, if their lines would be shorter than this.
const LEAST_LINE_HEIGHT: f32 = 17.0;

pub fn plugin(app: &mut App) {
    let is_due = |bout: Res<Bout>| has_results(&bout) && bout.setup.run.is_none();
    app.add_systems(
        Update,
        ask_mode.pipe(show_card).run_if(is_playing.and_then(is_due)).in_set(Frame::DrawScreen),
    );
}

fn ask_mode(world: &World) -> Results {
    let mut results = world.resource::<Bout>().mode.results(world);
    results.others.extend(clip::offer(world));
    results.others.push(Offer::new(tr!("menu"), opening(PauseScreen)));
    results
}

fn show_card(
    In(results): In<Results>,
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    labels: Labels,
    bout: Res<Bout>,
) {
    let Some((headline, ended)) = banner(&bout, &labels).zip(bout.ended.as_ref()) else { return };
    let (area, gap) = (layout.result_areas()[1], layout.pick([10.0, 5.0, 6.0]));
    panel(&mut ui.picture, area, 18.0, 1.0);
    ui.picture.texts.begin_dialog();
    ui.name_screen(&headline.title);
    ui.announce(format!("{} {}", headline.title, headline.line));
    let mut rows = Rows::new(area.inflate(-layout.pick([20.0, 10.0, 12.0])), gap);
    let title = rows.top(layout.pick([58.0, 40.0, 42.0]));
    let style = display(title.height() * 1.1).fading_down_to(theme::GOLD);
    ui.picture.text(&headline.title, title.center(), style.within(title.width() - 10.0));
    let (line, size) = (rows.top(layout.pick([20.0, 16.0, 16.0])), layout.pick([16.0, 13.0, 13.0]));
    match &results.verdict {
        Some((words, color)) => ui.picture.caption(words, line, caps(size + 3.0, *color)),
        None => ui.picture.caption(&headline.line, line, prose(size, theme::MUTED)),
    }

    let last_row = rows.bottom(ROW_HEIGHT);
    if let Some(next) = results.next {
        let tone = if results.is_waiting { Tone::Selected } else { Tone::Primary };
        let row = rows.bottom(layout.pick([64.0, 52.0, 56.0]));
        let reset = bout.mode.restart().map(|_| reset_area(&layout, area));
        ui.focus.default_to("next");
        if ui.button("next", &next.label, row, tone)
            | reset.is_some_and(|reset| ui.pointer_button(tr!("reset"), reset))
            | ui.focus.take(Command::Reset)
        {
            commands.queue(next.act);
        }
    }
    if !results.help.is_empty() {
        for (place, offer) in
            columns(rows.bottom(ROW_HEIGHT), results.help.len(), 8.0).zip(results.help)
        {
            show_offer(&mut commands, &mut ui, place, offer, Tone::Plain);
        }
    }
    for (place, offer) in columns(last_row, results.others.len(), gap).zip(results.others) {
        show_offer(&mut commands, &mut ui, place, offer, Tone::Quiet);
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(opening(PauseScreen));
    }
    if let Some((words, color)) = results.news {
        let row = rows.bottom(16.0);
        if !words.is_empty() {
            ui.picture.text(&words, row.center(), caps(15.0, color).within(row.width()));
            ui.announce(words);
        }
    }

    // The set's score gives one's own wins first, so the table has one's own side on the left.
    let sides = if bout.is_watched() { [0, 1] } else { [bout.own_side(), 1 - bout.own_side()] };
    let columns =
        sides.map(|side| (player_name(&bout, side), theme::SIDES[side], ended.stats[side]));
    draw_table(&mut ui.picture, rows.rest(), &results.score, &columns);
}

fn draw_table(
    picture: &mut Picture,
    area: Rect,
    score: &str,
    sides: &[(String, Rgba, SideStats); 2],
) {
    let of_both = |read: fn(&SideStats) -> u32| sides.each_ref().map(|(_, _, stats)| read(stats));
    let lines = [
        (tr!("result-damage"), of_both(|stats| stats.damage)),
        (tr!("result-hits"), of_both(|stats| stats.hits)),
        (tr!("result-best-combo"), of_both(|stats| stats.best_combo)),
        (tr!("result-throws"), of_both(|stats| stats.throws)),
    ];
    let lines =
        &lines[..((area.height() / LEAST_LINE_HEIGHT - 1.3) as usize).clamp(1, lines.len())];
    let (mut rows, height) = (Rows::new(area, 0.0), area.height() / (lines.len() as f32 + 1.3));
    let heading = rows.top(height * 1.3);
    let style = caps(height * 0.95, theme::GOLD).within(area.width() * 0.3);
    picture.text(score, heading.center(), style);
    let edges = [(area.min.x + 4.0, Align::Left, 1.0), (area.max.x - 4.0, Align::Right, -1.0)];
    for ((name, color, _), (x, align, _)) in sides.iter().zip(edges) {
        let style = caps(height * 0.75, *color).aligned(align).within(area.width() * 0.32);
        picture.text(name, vec2(x, heading.center().y), style);
    }
    for &(label, values) in lines {
        let y = rows.top(height).center().y;
        let style = caps(height * 0.55, theme::MUTED).within(area.width() * 0.27);
        picture.text(label, vec2(area.center().x, y), style);
        for ((value, (_, color, _)), (x, align, inward)) in values.into_iter().zip(sides).zip(edges)
        {
            let style = digits(height * 0.66, theme::TEXT).aligned(align);
            picture.text(&value.to_string(), vec2(x, y), style);
            let (root, longest) =
                (vec2(x + inward * height * 1.6, y), area.width() * 0.32 - height * 1.6);
            let bar = |share: f32| {
                Shape::line(root, root + Vec2::X * inward * longest * share, height * 0.24)
            };
            picture.draw(bar(1.0).fill(theme::RAISED.printed_as(Rgba::tone(0.15))));
            if value > 0 {
                picture.draw(bar(value as f32 / values[0].max(values[1]) as f32).fill(*color));
            }
        }
    }
}
