//! The server's twenty best runs of a day. Each can be watched, and the player may post their own.

use clash_shared::{
    daily::Day,
    requests::{Answer, BOARD_PLACES, PostedRun, Request},
    room::{Name, PlayerId},
};

use super::bests::DailyBests;
use crate::{modes::replays, net::PlayerKey, parts::prelude::*};

pub struct TopRuns {
    day: Day,
    /// The player's secret on this board.
    key: String,
    /// `None` until the server has sent them.
    runs: Option<Vec<PostedRun>>,
    asked: Option<Asked>,
    trouble: Option<&'static str>,
    page: usize,
}

impl Screen for TopRuns {}

pub fn open_top_runs(world: &mut World, day: Day) {
    let (key, asked) = (
        PlayerKey::of(world).for_board(day.0),
        Asked::new(world.resource(), Request::Board { day: day.0 }),
    );
    open(world, TopRuns { day, key, runs: None, asked: Some(asked), trouble: None, page: 0 });
}

pub fn show(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    address: Res<Address>,
    bests: Res<DailyBests>,
    mut settings: ResMut<Settings>,
    mut screen: Top<TopRuns>,
) {
    let TopRuns { day, key, runs, asked, trouble, page } = &mut *screen;
    match Asked::take_answer(asked) {
        Some(Answer::Board(posted)) => (*runs, *trouble) = (Some(posted), None),
        Some(Answer::Link(link)) if let Some(replay) = Replay::from_link(&link) => {
            commands.queue(|world: &mut World| replays::watch(world, replay));
        }
        Some(other) => *trouble = Some(text::decline(&other)),
        None => {}
    }
    let size = layout.pick([vec2(1000.0, 490.0), vec2(800.0, 330.0), vec2(420.0, 720.0)]);
    let mut rows = ui.titled_dialog(&tr!("daily-top-title", number = day.0), size);
    let [small, posting] = if layout.form == Form::Upright {
        [rows.bottom(ROW_HEIGHT), rows.bottom(ROW_HEIGHT)]
    } else {
        split(rows.bottom(ROW_HEIGHT), 0.4)
    };
    let ([back, turn], own_id, posted) =
        (split(small, 0.5), PlayerId::of_secret(key), runs.as_deref().unwrap_or_default());
    let on_board = posted.iter().find(|run| run.player == own_id).map(|run| run.score);
    // The server takes only today's and yesterday's runs.
    let is_open = runs.is_some() && day.0 + 1 >= super::today().0;
    let best = bests.score(*day).filter(|&best| Some(best) > on_board && best > 0 && is_open);
    let mut request = None;
    if let Some(score) = best {
        let [name, post] = split(posting, 0.5);
        ui.text_field(tr!("settings-your-name"), name, &mut settings.online_name, Name::MAX_CHARS);
        if ui.button("post", &tr!("daily-post", score = score), post, Tone::Primary) {
            let (key, name) = (key.clone(), settings.online_name.clone().into());
            request =
                bests.claim(*day).map(|claim| Request::Post { key, name, link: claim.to_link("") });
        }
    }
    let (remark, color) = match (*trouble, best) {
        _ if asked.is_some() => (tr!("lobby-reaching"), theme::MUTED),
        (Some(trouble), _) => (trouble, theme::AMBER),
        (None, Some(_)) => (tr!("daily-post-remark"), theme::MUTED),
        (None, None) => (tr!("daily-top-remark"), theme::MUTED),
    };
    ui.picture.caption(remark, rows.bottom(layout.pick([20.0, 16.0, 36.0])), prose(15.0, color));
    ui.announce(remark);

    if runs.as_ref().is_some_and(Vec::is_empty) {
        ui.picture.caption(tr!("daily-top-empty"), rows.rest(), prose(18.0, theme::MUTED));
    }
    let places =
        cells(rows.rest(), vec2(if layout.form == Form::Wide { 300.0 } else { 250.0 }, ROW_HEIGHT));
    let pages = posted.len().min(BOARD_PLACES).div_ceil(places.len()).max(1);
    *page %= pages;
    for ((place, run), &area) in posted.iter().enumerate().skip(*page * places.len()).zip(&places) {
        let tile = Tile {
            title: &format!("{}   {}", place + 1, name_or_tag(run.player, &run.name)),
            color: if run.player == own_id { theme::GOLD } else { theme::TEXT },
            details: &run.score.to_string(),
            mark: (tr!("night-watch"), theme::PINK),
        };
        if ui.blank_button(control_id(place), &tile.label(), area, Tone::Plain) {
            request = Some(Request::Run { day: day.0, player: run.player });
        }
        tile.draw(&mut ui.picture, area);
    }
    let label = tr!("page-of", page = *page + 1, pages = pages);
    *page += usize::from(pages > 1 && ui.button("page", &label, turn, Tone::Quiet));
    if runs.is_none()
        && asked.is_none()
        && ui.button("page", tr!("viewer-retry"), turn, Tone::Plain)
    {
        request = Some(Request::Board { day: day.0 });
    }
    if let Some(request) = request.filter(|_| asked.is_none()) {
        *asked = Some(Asked::new(&address, request));
    }
    ui.focus.default_to("back");
    show_back(&mut commands, &mut ui, back);
}
