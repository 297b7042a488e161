//! Adding, exporting and removing player-made fighters.

use clash_shared::ruleset::Pack;

use crate::{
    library::packs::{self, OwnPacks, Packs},
    parts::prelude::*,
    platform::DroppedPack,
};

pub fn plugin(app: &mut App) {
    let take_dropped = |world: &mut World| {
        platform::packs::take_dropped().into_iter().for_each(|dropped| receive(world, dropped))
    };
    app.add_systems(Update, take_dropped.in_set(Frame::Begin))
        .add_screen::<PacksScreen, _>(show_packs);
}

/// A refusal stays in view on this screen. In play it passes as a toast, unless the mode shows it.
fn receive(world: &mut World, dropped: DroppedPack) {
    let is_edit = dropped.is_edit;
    ui::dismiss_toast(world);
    if let Some(pack) = packs::add(world, dropped) {
        let name = pack.name();
        let news = match world.get_resource::<Room>() {
            Some(room) if room.options().is_some_and(|options| !options.packs) => {
                tr!("packs-not-allowed", name = name)
            }
            _ if is_edit => tr!("packs-reloaded", name = name),
            _ => tr!("packs-added", name = name),
        };
        ui::toast(world, news);
    }
    let Some(trouble) = world.resource::<Packs>().trouble.clone() else { return };
    if !is_engaged(world) {
        quit_to_menu(world);
        open(world, PacksScreen);
    } else if !world.get_resource::<Bout>().is_some_and(|bout| bout.mode.shows_pack_errors()) {
        ui::toast(world, trouble);
    }
}

#[derive(SystemParam)]
struct Fighters<'w> {
    roster: Res<'w, Roster>,
    own: Res<'w, Stored<OwnPacks>>,
    packs: ResMut<'w, Packs>,
}

fn show_packs(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    Fighters { roster, own, mut packs }: Fighters,
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
    address: Res<Address>,
) {
    let size = layout.pick([vec2(860.0, 360.0), vec2(700.0, 300.0), vec2(420.0, 570.0)]);
    let mut rows = ui.titled_dialog(tr!("packs-title"), size);
    let buttons = Vec::from_iter((0..layout.pick([1, 1, 2])).map(|_| rows.bottom(ROW_HEIGHT)));
    let note = rows.bottom(layout.pick([62.0, 50.0, 96.0]));
    let chosen = roster.hero(&settings.fighter).unwrap_or(&roster.heroes()[0]);
    if let Some(picked) = cards.pick(&mut ui, rows.rest(), roster.heroes(), chosen.id, None) {
        settings.fighter = picked;
    }
    let credit = chosen
        .author
        .as_deref()
        .map(|author| tr!("packs-author", name = &*chosen.name, author = author));
    let usual = (credit.as_deref().unwrap_or(tr!("packs-hint")), theme::MUTED);
    let (words, color) = packs.trouble.as_deref().map_or(usual, |trouble| (trouble, theme::AMBER));
    ui.picture.caption(words, note, prose(layout.pick([17.0, 14.0, 15.0]), color));
    ui.announce(words);

    let is_own = own.has(chosen.id);
    let pack = roster.pack(chosen.id);
    let extras = [platform::CAN_PICK_FILES, pack.is_some(), is_own].map(usize::from);
    let across = (2 + extras.iter().sum::<usize>()).div_ceil(buttons.len());
    let mut places = buttons.into_iter().flat_map(|row| columns(row, across, 6.0));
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
    if let Some(link) = pack.map(|pack| pack.to_link(address.page()))
        && ui.copy_button(
            "copy",
            next(),
            Tone::Plain,
            link.clone(),
            [tr!("packs-copied"), tr!("link-not-copied")],
        )
    {
        commands.queue(offer_short_link(link));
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
        let act = move |world: &mut World| packs::remove(world, id);
        commands.queue(move |world: &mut World| {
            ui::dismiss_toast(world);
            open(world, Question::new(title, consequence, answer, act))
        });
    }
}

/// Saves a fighter as a single file, and says where.
fn export(roster: &Ruleset, fighter: &Fighter) -> String {
    let pack = roster.pack(fighter.id).cloned().map_or_else(|| Pack::of_built_in(fighter.id), Ok);
    pack.map_or_else(|error| text::bad_pack(&error), |pack| save_pack(&pack))
}
