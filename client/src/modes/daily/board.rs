//! A daily run: its fighter and twist, the scores to beat, and the link that proves one.

use std::cmp::Ordering;

use clash_shared::daily::{Claim, Day};

use super::{bests::DailyBests, start, today, top::open_top_runs, twist_words};
use crate::{modes::replays, parts::prelude::*};

pub struct Board {
    pub day: Day,
    /// From a friend's link. It has been checked.
    pub challenge: Option<Claim>,
    /// The player's best, with its link.
    pub own: Option<(Claim, String)>,
    /// The score of the run that has just ended.
    pub latest: Option<u32>,
}

impl Screen for Board {
    const NAME: Option<&str> = Some("daily");

    fn way_back() -> Option<&'static str> {
        Some(tr!("pause-back-to-daily"))
    }
}

impl Board {
    /// The run that WATCH REPLAY shows.
    fn watched(&self) -> Option<&Replay> {
        self.challenge
            .as_ref()
            .or(self.own.as_ref().map(|(claim, _)| claim))
            .map(|claim| &claim.replay)
    }
}

pub fn show_board(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    board: Top<Board>,
    bests: Res<DailyBests>,
    server: Res<Server>,
    mut figure: Local<Figure>,
) {
    let (day, size) =
        (board.day, layout.pick([vec2(760.0, 380.0), vec2(720.0, 300.0), vec2(420.0, 540.0)]));
    let mut rows = ui.titled_dialog(&tr!("daily-title", number = day.0), size);
    show_buttons(&mut commands, &mut ui, &mut rows, &board, server.is_there);
    let (news, color) = news(&board, &bests);
    ui.picture.caption(&news, rows.bottom(layout.pick([24.0, 20.0, 36.0])), prose(16.0, color));
    let height = rows.rest().height() * 0.55;
    let [terms, scores] = rows.halves(layout.form, height, 0.56);

    let ([stand, about], [twist, meaning]) = (split(terms, 0.42), twist_words(day.twist()));
    let rules =
        board.challenge.as_ref().map_or(Ruleset::newest(), |claim| &claim.replay.setup.rules);
    let hero = &rules[day.setup(rules).fighters[0]];
    figure.pose_for_portrait(hero, 1.0, None, ui.elapsed());
    draw_portrait(&mut ui.picture, &figure, Costume::of(hero, false), stand.inflate(-4.0));
    let size = about.size().min(vec2(400.0, 140.0));
    let mut lines = Rows::new(Rect::from_center_size(about.center(), size), 4.0);
    let name = text::fighter_in_capitals(hero);
    ui.picture.text(&name, lines.top(22.0).center(), caps(19.0, theme::MUTED));
    let style = display(36.0).fading_down_to(theme::GOLD).within(about.width() - 8.0);
    ui.picture.text(twist, lines.top(38.0).center(), style);
    ui.picture.caption(meaning, lines.rest(), prose(16.0, theme::TEXT));
    ui.announce(format!("{twist}. {meaning} {news}"));

    let streak = bests.streak(today()) as u32;
    let figures = [
        board
            .challenge
            .as_ref()
            .map(|claim| (tr!("daily-to-beat"), Some(claim.score), theme::PINK)),
        Some((tr!("daily-this-run"), board.latest, theme::TEXT)),
        Some((tr!("daily-your-best"), bests.score(day), theme::GOLD)),
        Some((tr!("daily-streak"), Some(streak), theme::CYAN)),
    ];
    draw_scores(&mut ui.picture, scores, &Vec::from_iter(figures.into_iter().flatten()));
}

fn news(board: &Board, bests: &DailyBests) -> (String, Rgba) {
    let against_friend =
        board.challenge.as_ref().map(|claim| bests.score(board.day).cmp(&Some(claim.score)));
    let minutes = Day::seconds_until_next(platform::seconds_since_1970()).div_ceil(60);
    match against_friend {
        _ if let Some(trouble) = &bests.trouble => (trouble.clone(), theme::AMBER),
        Some(Ordering::Greater) => (tr!("daily-beaten").into(), theme::GREEN),
        Some(_) if let Some((claim, latest)) = board.challenge.as_ref().zip(board.latest) => {
            (tr!("daily-short", points = (claim.score + 1).saturating_sub(latest)), theme::AMBER)
        }
        Some(_) => (tr!("daily-challenge").into(), theme::TEXT),
        None if board.day != today() => (tr!("daily-other-day").into(), theme::MUTED),
        None => (tr!("daily-next", hours = minutes / 60, minutes = minutes % 60), theme::MUTED),
    }
}

fn draw_scores(picture: &mut Picture, area: Rect, figures: &[(&str, Option<u32>, Rgba)]) {
    well(picture, area);
    let inside = area.inflate(-12.0);
    let (mut rows, height) = (Rows::new(inside, 0.0), inside.height() / figures.len() as f32);
    for &(name, figure, color) in figures {
        let (row, figure) =
            (rows.top(height), figure.map_or("–".into(), |figure| figure.to_string()));
        picture.text_left(name, row, 0.0..0.52, caps(17.0, theme::MUTED));
        picture.text_right(&figure, row, 0.55..1.0, digits((height * 0.8).min(32.0), color));
    }
}

fn show_buttons(
    commands: &mut Commands,
    ui: &mut Ui,
    rows: &mut Rows,
    board: &Board,
    has_server: bool,
) {
    let watched = board.watched();
    let count = 1 + usize::from(watched.is_some()) + usize::from(board.own.is_some());
    let places: Vec<_> = columns(rows.bottom(ROW_HEIGHT), count, 8.0).collect();
    let label = match (board.latest, &board.challenge) {
        (Some(_), _) => tr!("roof-go-again"),
        (None, Some(_)) => tr!("daily-beat-it"),
        (None, None) => tr!("daily-start"),
    };
    ui.focus.default_to("start");
    let (day, row) = (board.day, rows.bottom(ROW_HEIGHT + 6.0));
    let [main, top] = if has_server { split(row, 0.66) } else { [row; 2] };
    if ui.button("start", label, main, Tone::Primary) {
        commands.queue(move |world: &mut World| start(world, day));
    }
    if has_server && ui.button("top", tr!("daily-top"), top, Tone::Plain) {
        commands.queue(move |world: &mut World| open_top_runs(world, day));
    }
    show_back(commands, ui, places[0]);
    if let Some(replay) = watched
        && ui.button("watch", tr!("result-watch"), places[1], Tone::Plain)
    {
        let replay = replay.clone();
        commands.queue(move |world: &mut World| replays::watch(world, Ok(replay)));
    }
    if let Some((_, link)) = &board.own {
        let news = [tr!("daily-copied"), tr!("link-not-copied")];
        if ui.copy_button("copy", places[2], Tone::Plain, link.clone(), news) {
            commands.queue(offer_short_link(link.clone()));
        }
    }
}
