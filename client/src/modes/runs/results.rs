//! A run's results, beside the table of the best.

use super::{BestRuns, best_runs::BestRun};
use crate::{hud::rank_color, parts::prelude::*, settings::Action};

const RUNS_SHOWN: usize = 5;

/// The table shows the runs after the first five.
#[derive(Default)]
pub struct RunsPage(usize);

#[derive(SystemParam)]
pub struct FinishedRun<'w> {
    bout: Res<'w, Bout>,
    best: Res<'w, BestRuns>,
}

pub fn ask_mode(world: &World) -> Results {
    let mut results = world.resource::<Bout>().mode.results(world);
    results.others.extend(clip::offer(world));
    results.others.push(Offer::new(tr!("menu"), quit_to_menu));
    results
}

pub fn show(
    In(results): In<Results>,
    mut commands: Commands,
    mut ui: Ui,
    labels: Labels,
    layout: Res<Layout>,
    run: FinishedRun,
    mut page: Local<RunsPage>,
) {
    let FinishedRun { bout, best } = run;
    let (ui, rules, fight) = (&mut ui, bout.rules(), &bout.fight);
    let Some(roof) = fight.roof() else { return };
    let has_partner = fight.players() > 1;
    let is_best = best.top(rules.id.version, has_partner).next().is_some_and(|run| {
        Some(run) == best.latest.as_ref() && run.score == roof.score && run.score > 0
    });
    let title = if is_best {
        tr!("roof-new-best")
    } else if fight.enemies_left(rules) == 0 {
        tr!("roof-clear")
    } else {
        tr!("roof-run-over")
    };
    let size = layout.pick([vec2(740.0, 270.0), vec2(700.0, 270.0), vec2(420.0, 490.0)]);
    let mut rows = ui.titled_dialog(title, size);
    let key = labels.of_action(Action::Reset).filter(|_| results.next.is_some());
    let hint = key.map(|key| (tr!("roof-go-again-hint", key = key), theme::MUTED));
    let news = results.news.clone().filter(|(words, _)| !words.is_empty());
    let news = news.or(best.trouble.clone().map(|trouble| (trouble, theme::AMBER))).or(hint);
    show_offers(&mut commands, ui, &mut rows, results, layout.form);
    let (words, color) = news.unwrap_or((String::new(), theme::MUTED));
    ui.picture.caption(&words, rows.bottom(layout.pick([20.0, 20.0, 28.0])), prose(15.0, color));
    let standing = tr!("roof-summary", score = roof.score, wave = roof.wave().0);
    ui.announce(format!("{standing} {words}"));

    let [summary, table] = rows.halves(layout.form, 170.0, 0.52);
    show_best_runs(ui, table, rules, &best, has_partner, &mut page);
    draw_summary(ui, summary, &bout);
}

/// The first has the focus.
fn show_offers(
    commands: &mut Commands,
    ui: &mut Ui,
    rows: &mut Rows,
    mut results: Results,
    form: Form,
) {
    if let Some(next) = results.next.take_if(|_| ui.focus.take(Command::Reset)) {
        commands.queue(next.act);
    }
    let mut offers = Vec::from_iter(results.next.into_iter().chain(results.others));
    let (first, across) = (offers[0].id, if form == Form::Upright { 2 } else { offers.len() });
    ui.focus.default_to(first);
    while !offers.is_empty() {
        let row = offers.split_off((offers.len() - 1) / across * across);
        for (area, offer) in columns(rows.bottom(ROW_HEIGHT), row.len(), 8.0).zip(row) {
            let tone = if offer.id == first { Tone::Primary } else { Tone::Plain };
            show_offer(commands, ui, area, offer, tone);
        }
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(opening(PauseScreen));
    }
}

fn draw_summary(ui: &mut Ui, summary: Rect, bout: &Bout) {
    let (rules, fight) = (bout.rules(), &bout.fight);
    let Some(roof) = fight.roof() else { return };
    let [seal, figures] = split(summary, 0.38);
    let (radius, rank) = (seal.size().min_element() * 0.42, roof.overall_rank(rules));
    let (middle, color) = (seal.center(), rank_color(rank));
    for (radius, width) in [(radius, 4.0), (radius - 8.0, 1.2)] {
        ui.picture
            .draw(Shape::circle(middle, radius).stroke(width).fill(color.printed_as(Rgba::RED)));
    }
    ui.picture.text(&rank.to_string(), middle, display(radius * 1.4).fading_down_to(color));
    let under = middle + Vec2::Y * (radius + 13.0);
    ui.picture.text(tr!("roof-style"), under, caps(14.0, theme::MUTED));
    let lines = [
        (tr!("roof-score"), roof.score.to_string()),
        (tr!("roof-wave-reached"), roof.wave().0.to_string()),
        (tr!("roof-knockouts"), roof.knockouts.to_string()),
        (tr!("result-best-combo"), roof.best_combo.to_string()),
        (tr!("roof-time"), minutes(fight.round().phase_began_tick)),
    ];
    let (mut rows, height) = (Rows::new(figures, 0.0), figures.height() / lines.len() as f32);
    for (place, (name, figure)) in lines.iter().enumerate() {
        let row = rows.top(height);
        let style = if place == 0 { digits(25.0, theme::GOLD) } else { digits(18.0, theme::TEXT) };
        ui.picture.text_left(name, row, 0.0..0.55, caps(15.0, theme::MUTED));
        ui.picture.text_right(figure, row.translate(Vec2::NEG_X * 8.0), 0.6..1.0, style);
    }
}

/// With more runs than fit, the whole table is a button that turns its page.
pub fn show_best_runs(
    ui: &mut Ui,
    area: Rect,
    rules: &Ruleset,
    best: &BestRuns,
    has_partner: bool,
    page: &mut RunsPage,
) {
    let pages = best.pages(rules, has_partner, RUNS_SHOWN);
    let has_pages = pages.len() > 1;
    if has_pages {
        page.0 += usize::from(ui.blank_button("runs", tr!("roof-turn-page"), area, Tone::Quiet));
    }
    page.0 %= pages.len();
    let (picture, (version, first)) = (&mut *ui.picture, pages[page.0]);
    well(picture, area);
    let inside = area.inflate(-10.0);
    let (mut rows, height) = (Rows::new(inside, 0.0), inside.height() / (RUNS_SHOWN + 1) as f32);
    let title = if has_partner { tr!("roof-best-runs-two") } else { tr!("roof-best-runs") };
    let title = if rules == &**Ruleset::classic() {
        format!("{title}, {}", text::of_rules(&rules.name).to_uppercase())
    } else if version != rules.id.version {
        format!("{title}, {}", tr!("roof-earlier-rules"))
    } else {
        title.into()
    };
    let heading = rows.top(height);
    let room = heading.width() - if has_pages { 110.0 } else { 0.0 };
    picture.text(&title, heading.center(), caps(15.0, theme::MUTED).within(room));
    if has_pages {
        let style = caps(13.0, theme::CYAN).aligned(Align::Right);
        let label = if page.0 + 1 == pages.len() { tr!("roof-top-five") } else { tr!("roof-more") };
        let place = picture.text(label, vec2(heading.max.x - 5.0, heading.center().y), style);
        picture.draw(Shape::rounded(place.inflate(4.0), 4.0).stroke(1.2).fill(theme::CYAN));
    }
    if best.top(version, has_partner).next().is_none() {
        picture.caption(tr!("roof-none-yet"), rows.rest(), prose(16.0, theme::MUTED));
    }
    for (place, run @ BestRun { score, wave, rank, fighters, .. }) in
        best.top(version, has_partner).enumerate().skip(first).take(RUNS_SHOWN)
    {
        let (row, is_latest) = (rows.top(height), Some(run) == best.latest.as_ref());
        let color = if is_latest { theme::GOLD } else { theme::TEXT };
        if is_latest {
            picture.draw(Shape::rounded(row.inflate(1.0), 4.0).grown(1.0).stroke(1.2).fill(color));
        }
        let names: Vec<_> = fighters.iter().copied().map(text::fighter_with_id).collect();
        let who = format!("{}.  {}", place + 1, names.join(" + "));
        picture.text_left(&who, row, 0.02..0.42, prose(15.0, color));
        let wave = tr!("roof-wave", wave = wave);
        picture.text_left(&wave, row, 0.45..0.66, prose(14.0, theme::MUTED));
        let at = vec2(row.min.x + row.width() * 0.7, row.center().y);
        picture.text(&rank.to_string(), at, caps(16.0, rank_color(*rank)));
        picture.text_right(&score.to_string(), row, 0.74..0.98, digits(14.0, color));
    }
}
