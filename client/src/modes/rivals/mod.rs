//! RIVALS: someone to fight when no friend is online. Its tabs are the twelve rivals, ghosts, and the player's habit.

mod gallery;
mod ghosts;
mod roll;
mod shelf;

use super::coach::HabitPanel;
use crate::parts::prelude::*;
use gallery::Gallery;
use ghosts::GhostsTab;

pub use ghosts::receive_ghost;

pub fn plugin(app: &mut App) {
    let start: fn(&mut World) = |world| open(world, RivalsScreen::on(Tab::Rivals));
    MenuChoice { label: || tr!("menu-rivals"), purpose, start, options: None, needs_server: false }
        .add_to(app);
    store::add::<shelf::Shelf>(app);
    app.add_screen::<RivalsScreen, _>(show);
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Rivals,
    Ghosts,
    Habit,
}

struct RivalsScreen {
    tab: Tab,
    /// With none chosen, the fairest is.
    rival: Option<usize>,
    ghosts: GhostsTab,
    habit: Option<Box<HabitPanel>>,
}

impl RivalsScreen {
    fn on(tab: Tab) -> Self {
        Self { tab, rival: None, ghosts: default(), habit: None }
    }
}

impl Screen for RivalsScreen {
    const NAME: Option<&str> = Some("rivals");

    fn way_back() -> Option<&'static str> {
        Some(tr!("menu-rivals"))
    }
}

/// What the tabs draw on.
#[derive(SystemParam)]
struct Context<'w, 's> {
    commands: Commands<'w, 's>,
    layout: Res<'w, Layout>,
    roster: Res<'w, Roster>,
    library: Res<'w, Library>,
    address: Res<'w, Address>,
    career: Res<'w, Stored<Career>>,
    shelf: ResMut<'w, Stored<shelf::Shelf>>,
    settings: ResMut<'w, Settings>,
    gallery: Local<'s, Gallery>,
}

fn purpose(world: &World) -> String {
    tr!("menu-rivals-purpose", rating = world.resource::<Stored<Career>>().rating.points)
}

fn show(mut ui: Ui, mut context: Context, mut screen: Top<RivalsScreen>) {
    let size = context.layout.pick([vec2(940.0, 520.0), vec2(800.0, 356.0), vec2(420.0, 720.0)]);
    let mut rows = Rows::new(ui.dialog(size), ui.gap());
    ui.name_screen(tr!("menu-rivals"));
    let [back, tabs] = split(rows.row(), context.layout.pick([0.16, 0.16, 0.24]));
    show_back(&mut context.commands, &mut ui, back);
    let names = [
        (Tab::Rivals, tr!("menu-rivals")),
        (Tab::Ghosts, tr!("ghosts")),
        (Tab::Habit, tr!("costly-tab")),
    ];
    if screen.tab != Tab::Habit {
        ui.focus.default_to("fight");
    }
    ui.tabs(&mut Rows::new(tabs, 5.0), &mut screen.tab, &names, names.len());
    // A match may have been played since the habit was studied.
    if context.career.is_changed() {
        screen.habit = None;
    }
    let RivalsScreen { tab, rival, ghosts, habit } = &mut *screen;
    match tab {
        Tab::Rivals => roll::show(&mut ui, &mut context, rows.rest(), rival),
        Tab::Ghosts => ghosts.show(&mut ui, &mut context, rows.rest()),
        Tab::Habit => {
            let study = || Box::new(HabitPanel::of(context.career.own_matches(&context.library)));
            habit.get_or_insert_with(study).show(
                &mut context.commands,
                &mut ui,
                &context.layout,
                rows.rest(),
            );
        }
    }
}

/// The room for the gallery, and for what is said of the one who is chosen.
fn halves(ui: &Ui, layout: &Layout, area: Rect) -> [Rect; 2] {
    Rows::new(area, ui.gap()).halves(
        layout.form,
        (area.height() - 270.0).min(area.height() * 0.56),
        0.57,
    )
}
