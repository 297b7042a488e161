//! Fight night: a room's people, tables, bracket, standings, past nights, replays and rules, each on a tab.

mod bracket;
mod chart;
mod emotes;
mod entries;
mod key_link;
mod list;
mod pairing;
mod past;
mod people;
mod person;
mod podium;
mod record;
mod rules;
mod stream_link;
mod tables;
mod tournament;

use clash_shared::room::{Format, HostCommand, PlayerId, Undo};

use crate::{parts::prelude::*, ui::Pan};
pub use bracket::draw_whole as draw_bracket;
pub use emotes::Emotes;
pub use key_link::offer_key;
pub use podium::Podium;
pub use tables::watch;

const GAP: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        emotes::plugin,
        entries::plugin,
        key_link::plugin,
        past::plugin,
        stream_link::plugin,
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
    Nights,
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
    /// The host has gone on from the last tournament's podium to the next one's entries.
    is_starting_anew: bool,
    /// In place of the podium.
    shows_bracket: bool,
    /// Whose knock is shown, and how much longer its buttons ignore presses.
    knock: Option<(PlayerId, f32)>,
    pan: Pan,
    podium: Podium,
}

impl NightScreen {
    fn wants_entries(&self, room: &Room) -> bool {
        let is_due =
            room.night.champion.is_none_or(|champion| champion.is_some() && self.is_starting_anew);
        self.tab == Tab::Bracket && room.is_host() && is_due
    }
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
    form: Form,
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
    let room = world.resource::<Room>();
    let is_knocked_at = room.is_owner() && !room.night.roster.knocks.is_empty();
    let has_tournament = room.night.champion.is_some() || room.night.roster.entries.is_some();
    let tab = if has_tournament && !is_knocked_at { Tab::Bracket } else { Tab::People };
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

/// On a desktop it is large enough for a bracket of sixteen.
fn dialog(ui: &mut Ui, layout: &Layout) -> Rows {
    let size = layout.pick([vec2(1080.0, 650.0), vec2(820.0, 400.0), vec2(430.0, 780.0)]);
    ui.name_screen(tr!("night-title"));
    Rows::new(ui.dialog(size), GAP)
}

fn show_night(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    mut room: ResMut<Room>,
    mut screen: Top<NightScreen>,
    mut settings: ResMut<Settings>,
) {
    let mut rows = dialog(&mut ui, &layout);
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
        form: layout.form,
        footer,
    };
    match tab {
        Tab::People => people::show(view),
        Tab::Tables => tables::show(view),
        Tab::Bracket => tournament::show(view),
        Tab::Standings => record::show_standings(view),
        Tab::Nights => past::show_list(view),
        Tab::Replays => {
            let record = view.room.night.record.clone();
            record::show_replays(view, &record.replays, tr!("night-no-replays"))
        }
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
        (Tab::Nights, tr!("night-nights")),
        (Tab::Replays, tr!("menu-replays")),
        (Tab::Rules, tr!("night-rules")),
    ];
    if ui.tabs(rows, &mut screen.tab, &tabs, if form == Form::Upright { 4 } else { tabs.len() }) {
        (screen.page, screen.is_starting_anew) = (None, false);
    }
}
