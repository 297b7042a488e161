//! Fight night: a room's people, tables, bracket, standings, replays and rules, each on a tab.

mod bracket;
mod bracket_pages;
mod emotes;
mod key_link;
mod list;
mod pairing;
mod people;
mod person;
mod record;
mod rules;
mod tables;
mod tournament;

use clash_shared::room::{Format, HostCommand, PlayerId, Undo};

use crate::parts::prelude::*;
pub use emotes::Emotes;
pub use key_link::offer_key;
pub use tables::watch;

const GAP: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        emotes::plugin,
        key_link::plugin,
        pairing::plugin,
        person::plugin,
        record::plugin,
    ))
    .add_screen::<NightScreen, _>(show_night);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    People,
    Tables,
    Bracket,
    Standings,
    Replays,
    Rules,
}

#[derive(Default)]
pub struct NightScreen {
    tab: Tab,
    /// `None` until the player turns a page, which leaves the tab to choose one.
    page: Option<usize>,
    /// Of the tournament that the host is about to start.
    format: Format,
}

impl Screen for NightScreen {
    const NAME: Option<&str> = Some("night");

    fn way_back() -> Option<&'static str> {
        Some(tr!("night-title"))
    }
}

/// One of the room's people.
struct PersonScreen(PlayerId);

impl Screen for PersonScreen {}

/// One of the bracket's pairings.
struct PairingScreen(usize);

impl Screen for PairingScreen {}

/// What a tab draws with.
struct TabView<'a, 'w, 'c, 's> {
    commands: &'a mut Commands<'c, 's>,
    ui: &'a mut Ui<'w>,
    room: &'a mut Room,
    screen: &'a mut NightScreen,
    area: Rect,
    /// The places for buttons beside BACK, from the right.
    footer: Vec<Rect>,
}

impl TabView<'_, '_, '_, '_> {
    fn footer_button(&mut self, id: &'static str, label: &str) -> bool {
        self.footer.pop().is_some_and(|area| self.ui.button(id, label, area, Tone::Quiet))
    }

    /// Offers the owner the way back from the latest thing that they destroyed.
    fn offer_undo(&mut self) {
        let [title, consequence] = match self.room.night.record.undo {
            None => return,
            Some(Undo::Record) => {
                [tr!("night-undo-record-title"), tr!("night-undo-record-consequence")]
            }
            Some(Undo::Tournament) => {
                [tr!("night-undo-bracket-title"), tr!("night-undo-bracket-consequence")]
            }
        };
        if self.footer_button("undo", tr!("night-undo")) {
            self.commands
                .queue(ask_then(HostCommand::Undo, [title, consequence, tr!("night-undo")]));
        }
    }

    /// Shows the button that turns the page, if there is more than one, and returns the page to show.
    fn turn_pages(&mut self, count: usize, first_shown: usize) -> usize {
        let page = self.screen.page.unwrap_or(first_shown).min(count.max(1) - 1);
        if count > 1 && self.footer_button("page", &tr!("page-of", page = page + 1, pages = count))
        {
            self.screen.page = Some((page + 1) % count);
        }
        page
    }
}

pub fn open(world: &mut World) {
    let has_tournament = world.resource::<Room>().night.champion.is_some();
    let tab = if has_tournament { Tab::Bracket } else { Tab::People };
    nav::open(world, NightScreen { tab, ..default() });
}

/// Sends a host's command once they have confirmed it. The words are the title, the consequence and the answer.
fn ask_then(
    command: HostCommand,
    [title, consequence, answer]: [&'static str; 3],
) -> impl FnOnce(&mut World) + Send {
    opening(Question::new(title, consequence, answer, move |world| {
        world.resource_mut::<Room>().command(command)
    }))
}

fn show_night(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    mut room: ResMut<Room>,
    mut screen: Top<NightScreen>,
    mut settings: ResMut<Settings>,
) {
    let size = layout.pick([vec2(900.0, 570.0), vec2(820.0, 400.0), vec2(430.0, 760.0)]);
    let mut rows = if layout.size.y >= 700.0 {
        Rows::new(ui.titled_dialog(tr!("night-title"), size - Vec2::Y * 30.0).rest(), GAP)
    } else {
        Rows::new(ui.dialog(size), GAP)
    };
    ui.name_screen(tr!("night-title"));
    show_tabs(&mut ui, &mut rows, &mut screen, layout.form);
    let mut footer: Vec<_> = columns(rows.bottom(ROW_HEIGHT), 4, GAP).collect();
    let back = footer.remove(0);

    let (tab, area) = (screen.tab, rows.rest());
    let view = &mut TabView {
        commands: &mut commands,
        ui: &mut ui,
        room: &mut room,
        screen: &mut screen,
        area,
        footer,
    };
    match tab {
        Tab::People => people::show(view),
        Tab::Tables => tables::show(view),
        Tab::Bracket => tournament::show(view),
        Tab::Standings => record::show_standings(view),
        Tab::Replays => record::show_replays(view),
        Tab::Rules => rules::show(view, &mut settings),
    }
    if matches!(tab, Tab::Bracket | Tab::Standings | Tab::Rules) {
        view.offer_undo();
    }

    let seconds_left = room.seconds_to_be_ready();
    let is_leaving = match seconds_left {
        Some(seconds) => {
            ui.button("back", &tr!("night-your-turn", seconds = seconds), back, Tone::Primary)
                || ui.focus.take(crate::ui::Command::Back)
        }
        None => ui.back_button(tr!("back"), back),
    };
    if is_leaving {
        commands.queue(close);
    }
}

fn show_tabs(ui: &mut Ui, rows: &mut Rows, screen: &mut NightScreen, form: Form) {
    let tabs = [
        (Tab::People, tr!("night-people")),
        (Tab::Tables, tr!("night-tables")),
        (Tab::Bracket, tr!("night-tournament")),
        (Tab::Standings, tr!("night-standings")),
        (Tab::Replays, tr!("menu-replays")),
        (Tab::Rules, tr!("night-rules")),
    ];
    if ui.tabs(rows, &mut screen.tab, &tabs, if form == Form::Upright { 3 } else { tabs.len() }) {
        screen.page = None;
    }
}
