//! The settings, from the menu or over a paused fight.

mod backup;
mod rebinding;
mod restore;
mod touch_editor;

use bevy_window::{PrimaryWindow, Window};
use clash_shared::room::Name;

use crate::{
    parts::prelude::*,
    settings::{
        CameraChoice, InputDelay, LanguageChoice, MIN_TOUCH_OPACITY, Preference, Profile,
        TouchButtons,
    },
    store::Store,
};
use backup::{BackupTab, Shown};
pub use restore::{is_meant_as_backup, offer_backup};
use touch_editor::TouchEditor;

pub fn plugin(app: &mut App) {
    app.add_plugins((rebinding::plugin, restore::plugin, touch_editor::plugin))
        .add_screen::<SettingsScreen, _>(show_screen)
        .init_resource::<Shown>()
        .add_systems(Update, leave_tab.in_set(Frame::Observe));
}

fn leave_tab(mut shown: ResMut<Shown>, screens: Res<Screens>) {
    if !screens.is_on::<SettingsScreen>() {
        *shown = default();
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    General,
    Sound,
    Effects,
    Controls,
    Touch,
    Online,
    Backup,
}

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    store: Res<Store>,
    mut backup: BackupTab,
    mut tab: Local<Tab>,
) {
    let (ui, mut chosen) = (&mut ui, settings.clone());
    let tabs = [
        (Tab::General, tr!("settings-general")),
        (Tab::Sound, tr!("settings-sound")),
        (Tab::Effects, tr!("settings-effects")),
        (Tab::Controls, tr!("settings-controls")),
        (Tab::Touch, tr!("settings-touch")),
        (Tab::Online, tr!("menu-online")),
        (Tab::Backup, tr!("settings-backup")),
    ];
    let mut sheet = ui.sheet(tr!("menu-settings"), &mut *tab, &tabs);
    if backup.reminder.is_due() {
        ui.mark(tr!("settings-backup"));
    }
    if *tab != Tab::Backup {
        *backup.shown = default();
    }
    match *tab {
        Tab::General => {
            show_general(ui, &mut sheet, &mut chosen);
            if let Some(before) = platform::is_full_screen(&window) {
                let mut wanted = before;
                ui.switch(tr!("settings-full-screen"), sheet.cell(), &mut wanted);
                if wanted != before {
                    platform::set_full_screen(&mut window, wanted);
                }
            }
        }
        Tab::Sound => show_sound(ui, &mut sheet, &mut chosen),
        Tab::Effects => show_effects(ui, &mut sheet, &mut chosen),
        Tab::Controls => {
            if let Some(profile) = show_controls(ui, &mut sheet, &mut chosen) {
                commands.queue(move |world: &mut World| rebinding::open(world, profile));
            }
        }
        Tab::Touch => show_touch(&mut commands, ui, &mut sheet, &mut chosen),
        Tab::Online => show_online(ui, &mut sheet, &mut chosen),
        Tab::Backup => backup.show(&mut commands, ui, &mut sheet),
    }
    settings.set_if_neq(chosen);
    if sheet.finish(ui, backup.shown.news.as_deref().or(store.trouble.as_deref())) {
        commands.queue(close);
    }
}

/// Returns a profile that is to be rebound.
fn show_controls(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) -> Option<Profile> {
    let devices =
        [(tr!("settings-keyboard"), Profile::Keys), (tr!("settings-gamepad"), Profile::Pad(0))];
    let asked = devices.map(|(label, profile)| {
        ui.button(label, label, sheet.cell(), Tone::Plain).then_some(profile)
    });
    ui.switch(tr!("settings-rumble"), sheet.cell(), &mut settings.rumble);
    ui.switch(tr!("settings-hold-away"), sheet.cell(), &mut settings.hold_away_to_block);
    sheet.remark = Some(tr!("settings-pad-remark").into());
    asked.into_iter().flatten().next()
}

fn show_online(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    let name = &mut settings.online_name;
    ui.text_field(tr!("settings-your-name"), sheet.cell(), name, Name::MAX_CHARS);
    let mut ticks = settings.input_delay.ticks();
    choose_delay(ui, sheet.cell(), &mut ticks);
    settings.input_delay = ticks.map_or(InputDelay::ByPing, InputDelay::Ticks);
    ui.switch(tr!("night-show-emotes"), sheet.cell(), &mut settings.show_emotes);
    sheet.remark = Some(tr!("settings-delay-remark").into());
}

fn show_general(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    choose_language(ui, sheet, &mut settings.language);
    ui.choice(tr!("settings-look"), sheet.cell(), &mut settings.look, &looks());
    ui.choice(tr!("settings-rooftop-look"), sheet.cell(), &mut settings.rooftop_look, &looks());
    let cameras = [
        (CameraChoice::Automatic, tr!("automatic")),
        (CameraChoice::Follow, tr!("settings-camera-follows")),
        (CameraChoice::Fixed, tr!("settings-camera-fixed")),
    ];
    ui.choice(tr!("settings-camera"), sheet.cell(), &mut settings.camera, &cameras);
    let preferences = [
        (Preference::System, tr!("settings-as-system")),
        (Preference::On, tr!("on")),
        (Preference::Off, tr!("off")),
    ];
    let Settings { reduce_flashes, adaptive_resolution, .. } = settings;
    ui.choice(tr!("settings-reduce-flashes"), sheet.cell(), reduce_flashes, &preferences);
    let resolutions = [(true, tr!("settings-lower-if-slow")), (false, tr!("settings-always-full"))];
    ui.choice(tr!("settings-resolution"), sheet.cell(), adaptive_resolution, &resolutions);
}

fn choose_language(ui: &mut Ui, sheet: &mut Sheet, choice: &mut LanguageChoice) {
    let named =
        text::Language::ALL.map(|language| (LanguageChoice::Chosen(language), language.own_name()));
    let choices = [&[(LanguageChoice::Automatic, tr!("automatic"))], &named[..]].concat();
    let in_force = text::language_of_link().map_or(*choice, LanguageChoice::Chosen);
    let mut picked = in_force;
    // Its name changes with its value, so it needs an id that does not.
    ui.choice_with_id("language", tr!("settings-language"), sheet.cell(), &mut picked, &choices);
    if picked != in_force {
        *choice = picked;
        text::choose(picked.chosen());
    }
    sheet.remark = platform::language::has_failed().then(|| tr!("settings-language-failed").into());
}

fn show_sound(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.dial(tr!("settings-music"), sheet.cell(), &mut settings.music_volume);
    ui.dial(tr!("settings-sound-effects"), sheet.cell(), &mut settings.effects_volume);
    ui.switch(tr!("settings-by-ear"), sheet.cell(), &mut settings.play_by_ear);
    let room = sheet.cell().inflate(-1.0);
    ui.picture.caption(tr!("settings-by-ear-remark"), room, prose(13.0, theme::MUTED));
    if platform::has_silent_mode() {
        ui.switch(tr!("settings-silent-mode"), sheet.cell(), &mut settings.ignore_silent_mode);
        sheet.remark = Some(tr!("settings-silent-mode-remark").into());
    }
}

fn show_touch(commands: &mut Commands, ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    let styles = [
        (TouchButtons::Automatic, tr!("automatic")),
        (TouchButtons::Stick, tr!("settings-stick")),
        (TouchButtons::Corner, tr!("settings-corner")),
        (TouchButtons::TwoThumbs, tr!("settings-two-thumbs")),
        (TouchButtons::Hidden, tr!("settings-hidden")),
    ];
    ui.choice(tr!("settings-touch-buttons"), sheet.cell(), &mut settings.touch_buttons, &styles);
    ui.number_choice(
        tr!("settings-size"),
        sheet.cell(),
        &mut settings.touch_size,
        &[90, 100, 110, 120, 135, 150],
        |percent| format!("{percent}%"),
    );
    let mut opacity = settings.touch_opacity.max(MIN_TOUCH_OPACITY);
    ui.dial(tr!("settings-opacity"), sheet.cell(), &mut opacity);
    settings.touch_opacity = opacity.max(MIN_TOUCH_OPACITY);
    ui.switch(tr!("settings-touch-always"), sheet.cell(), &mut settings.touch_always);
    ui.switch(tr!("settings-vibrate"), sheet.cell(), &mut settings.touch_vibration);
    if settings.touch_style() == TouchButtons::Stick {
        if ui.button("move", tr!("settings-move-buttons"), sheet.cell(), Tone::Plain) {
            commands.queue(opening(TouchEditor));
        }
        sheet.remark = Some(tr!("settings-touch-remark").into());
    }
}

fn show_effects(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.switch(tr!("settings-all-effects"), sheet.cell(), &mut settings.effects);
    let (in_force, dials) = (settings.dials_in_force(), &mut settings.dials);
    for (name, dial, in_force) in [
        (tr!("settings-shake"), &mut dials.shake, in_force.shake),
        (tr!("settings-zoom"), &mut dials.zoom, in_force.zoom),
        (tr!("settings-flash"), &mut dials.flash, in_force.flash),
        (tr!("settings-negative"), &mut dials.negative, in_force.negative),
        (tr!("settings-misalignment"), &mut dials.misalignment, in_force.misalignment),
        (tr!("settings-particles"), &mut dials.particles, in_force.particles),
        (tr!("settings-lettering"), &mut dials.lettering, in_force.lettering),
    ] {
        if in_force < *dial {
            sheet.remark = Some(tr!("settings-held-down").into());
        }
        ui.faded(if in_force < *dial { 0.45 } else { 1.0 }, |ui| ui.dial(name, sheet.cell(), dial));
    }
}
