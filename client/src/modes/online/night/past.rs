//! The room's past nights: their list, and each one's podium, bracket, final and results.

use clash_shared::room::{ClientMessage, Side, Tournament, export};

use super::{GAP, NightScreen, TabView, bracket, dialog, record};
use crate::{
    modes::online::titles::{format_name, side_name},
    parts::prelude::*,
};

const ASK_AGAIN_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_screen::<PastNightScreen, _>(show_night);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Podium,
    Bracket,
    Final,
}

#[derive(Default)]
pub struct PastNightScreen {
    number: u32,
    tab: Tab,
    /// Until the room is next asked for it.
    wait_seconds: f32,
    state: NightScreen,
}

impl Screen for PastNightScreen {}

pub(super) fn show_list(view: &mut TabView) {
    let record = view.room.night.record.clone();
    for (index, area) in view.list(record.nights.len(), 380.0, tr!("night-no-nights")) {
        let night = &record.nights[index];
        let tile = Tile {
            title: &shown_name(night.champion.id, &night.champion.name, night.champion.is_bot),
            color: theme::GOLD,
            details: &tr!(
                "night-summary",
                format = format_name(night.format),
                count = night.entrants
            ),
            mark: (&platform::date_at(night.ended_at), theme::CYAN),
        };
        if view.ui.blank_button(control_id(index), &tile.label(), area, Tone::Plain) {
            view.room.night.past = None;
            view.commands.queue(opening(PastNightScreen { number: night.number, ..default() }));
        }
        tile.draw(&mut view.ui.picture, area);
    }
}

fn show_night(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    mut room: ResMut<Room>,
    mut screen: Top<PastNightScreen>,
) {
    let PastNightScreen { number, tab, wait_seconds, state } = &mut *screen;
    let mut rows = dialog(&mut ui, &layout);
    let tabs = [
        (Tab::Podium, tr!("night-podium")),
        (Tab::Bracket, tr!("night-bracket")),
        (Tab::Final, tr!("night-final")),
    ];
    ui.tabs(&mut rows, tab, &tabs, tabs.len());
    let mut footer: Vec<_> = columns(rows.bottom(ROW_HEIGHT), 4, GAP).collect();
    show_back(&mut commands, &mut ui, footer.remove(0));
    let answer = room.night.past.clone().filter(|(answered, _)| answered == number);
    let (area, form) = (rows.rest(), layout.form);
    let view = &mut TabView {
        commands: &mut commands,
        ui: &mut ui,
        room: &mut room,
        screen: state,
        area,
        form,
        footer,
    };
    let Some((_, night)) = answer else {
        *wait_seconds -= view.ui.elapsed();
        if *wait_seconds <= 0.0 {
            *wait_seconds = ASK_AGAIN_SECONDS;
            view.room.send(ClientMessage::GetNight { number: *number });
        }
        return view.say_instead(tr!("lobby-reaching"));
    };
    let Some(night) = night else { return view.commands.queue(close) };
    let (tournament, date) = (&night.tournament, platform::date_at(night.ended_at));
    offer_results(view, tournament, night.ended_at);
    if view.footer_button("csv", tr!("night-save-csv")) {
        view.ui.toast(save_file(
            &format!("results-{date}.csv"),
            export::results(tournament).as_bytes(),
        ));
    }
    match tab {
        Tab::Podium => view.screen.podium.draw(view.ui, view.area, view.room, tournament),
        Tab::Bracket => bracket::show(
            view,
            tournament,
            None,
            [(format_name(tournament.format), theme::MUTED), (&date, theme::CYAN)],
        ),
        Tab::Final => record::show_replays(view, &night.replays, tr!("night-no-final")),
    }
}

/// COPY RESULTS.
pub(super) fn offer_results(view: &mut TabView, tournament: &Tournament, ended_at: u64) {
    let Some(area) = view.footer.pop() else { return };
    let copy = PageAction::Copy(results_for_chat(tournament, ended_at));
    if let Some(is_copied) =
        view.ui.action_button("results", tr!("night-copy-results"), area, Tone::Quiet, copy)
    {
        view.ui.toast(if is_copied {
            tr!("night-results-copied")
        } else {
            tr!("lobby-cannot-copy")
        });
    }
}

/// It leaves out the room's link, as a chat may be wider than the club.
fn results_for_chat(tournament: &Tournament, ended_at: u64) -> String {
    let summary = tr!(
        "night-summary",
        format = format_name(tournament.format),
        count = tournament.entrants.len()
    );
    let heading = format!("Clash Circuit · {} · {summary}", platform::date_at(ended_at));
    tournament.placings().into_iter().fold(heading, |text, (place, seed)| {
        // A space with no width keeps a name such as @everyone from calling anyone.
        let name = side_name(tournament, Side::Seed(seed)).replace('@', "@\u{200b}");
        let fighter = tournament.entrants[seed].fighter.filter(|id| !id.is_pack());
        let fighter =
            fighter.map(|id| format!(" ({})", text::fighter_with_id(id))).unwrap_or_default();
        format!("{text}\n#{place} {name}{fighter}")
    })
}
