//! Adding, exporting and removing player-made fighters.

use bevy::prelude::*;
use clash_shared::ruleset::{Fighter, Pack, Ruleset};

use super::{Screen, Screens, close, on_top, question::Question};
use crate::{
    Frame,
    layout::Layout,
    library::packs::{self, OwnPacks, Packs},
    modes::Mode,
    net::Room,
    paint::columns,
    parts::cards::Cards,
    platform::{self, DroppedPack, PageAction},
    settings::Settings,
    store::Stored,
    text::{self, tr},
    theme::{self, prose},
    ui::{self, ROW_HEIGHT, Tone, Ui},
};

pub fn plugin(app: &mut App) {
    let take_dropped = |world: &mut World| {
        platform::packs::take_dropped().into_iter().for_each(|dropped| receive(world, dropped))
    };
    app.add_systems(Update, take_dropped.in_set(Frame::Begin))
        .add_systems(Update, show_packs.run_if(on_top(Screen::Packs)).in_set(Frame::DrawScreen));
}

/// A refusal stays in view in Training and on this screen. Anywhere else in play, it passes as a toast.
fn receive(world: &mut World, dropped: DroppedPack) {
    let is_edit = dropped.is_edit;
    ui::dismiss_toast(world);
    if let Some(pack) = packs::add(world, dropped) {
        let name = pack.name();
        let news = match world.get_resource::<Room>() {
            Some(room) if !room.options().packs => tr!("packs-not-allowed", name = name),
            _ if is_edit => tr!("packs-reloaded", name = name),
            _ => tr!("packs-added", name = name),
        };
        ui::toast(world, news);
    }
    let Some(trouble) = world.resource::<Packs>().trouble.clone() else { return };
    match world.get_resource::<Mode>() {
        Some(Mode::Training(_)) => {}
        Some(_) => ui::toast(world, trouble),
        None => world.resource_mut::<Screens>().replace(&[Screen::Packs]),
    }
}

fn show_packs(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    mut packs: ResMut<Packs>,
    own: Res<Stored<OwnPacks>>,
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
) {
    let size = layout.pick([vec2(860.0, 360.0), vec2(700.0, 300.0), vec2(420.0, 520.0)]);
    let mut rows = ui.titled_dialog(tr!("packs-title"), size);
    let (buttons, note) = (rows.bottom(ROW_HEIGHT), rows.bottom(layout.pick([62.0, 50.0, 96.0])));
    let roster = settings.roster.clone();
    let chosen = roster.hero(&settings.fighter).unwrap_or(&roster.heroes()[0]);
    if let Some(picked) = cards.pick(&mut ui, rows.rest(), roster.heroes(), chosen.id, None) {
        settings.fighter = picked;
    }
    let (words, color) = packs
        .trouble
        .as_deref()
        .map_or((tr!("packs-hint"), theme::MUTED), |trouble| (trouble, theme::AMBER));
    ui.picture.caption(words, note, prose(layout.pick([17.0, 14.0, 15.0]), color));
    ui.announce(words);

    let is_own = own.has(chosen.id);
    let mut places =
        columns(buttons, 2 + usize::from(platform::CAN_PICK_FILES) + usize::from(is_own), 6.0);
    let mut next = || places.next().unwrap_or_default();
    ui.focus.default_to("back");
    if ui.back_button(tr!("back"), next()) {
        packs.trouble = None;
        commands.queue(close);
    }
    if ui.button("export", tr!("packs-export"), next(), Tone::Plain) {
        let news = export(&roster, chosen);
        ui.toast(news);
    }
    if platform::CAN_PICK_FILES {
        ui.action_button("open", tr!("packs-add"), next(), Tone::Plain, PageAction::PickPack);
    }
    if is_own && ui.button("remove", tr!("packs-remove"), next(), Tone::Plain) {
        let (id, title, consequence, answer) = (
            chosen.id,
            tr!("packs-remove-title", name = chosen.name.to_uppercase()),
            tr!("packs-remove-consequence"),
            tr!("packs-remove"),
        );
        let act = Box::new(move |world: &mut World| packs::remove(world, id));
        commands.queue(move |world: &mut World| {
            ui::dismiss_toast(world);
            Question { title, consequence, answer, act }.ask(world)
        });
    }
}

/// Saves a fighter as a single file, and says where.
fn export(roster: &Ruleset, fighter: &Fighter) -> String {
    let pack = roster.pack(fighter.id).cloned().map_or_else(|| Pack::of_built_in(fighter.id), Ok);
    let stem = fighter.name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    let name = format!("{stem}.{}", Pack::EXTENSION);
    pack.map_or_else(
        |error| text::bad_pack(&error),
        |pack| crate::modes::replays::deck::save(&name, pack.to_single_file().as_bytes()),
    )
}
