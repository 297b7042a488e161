//! The settings, from the menu or over a paused fight.

mod rebinding;

use bevy::{prelude::*, window::PrimaryWindow};
use clash_shared::room::Name;

use super::{Screen, close, on_top, online};
use crate::{
    Frame,
    paint::Look,
    platform,
    settings::{InputDelay, MIN_TOUCH_OPACITY, Preference, Profile, Settings, Store, TouchButtons},
    ui::{Sheet, Tone, Ui},
};

pub const LOOKS: [(Look, &str); 2] = [(Look::Neon, "NEON"), (Look::Ink, "INK")];

pub fn plugin(app: &mut App) {
    app.add_plugins(rebinding::plugin).add_systems(
        Update,
        show_screen.run_if(on_top(Screen::Settings)).in_set(Frame::DrawScreen),
    );
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    General,
    Effects,
    Controls,
    Touch,
    Online,
}

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    store: Res<Store>,
    mut tab: Local<Tab>,
) {
    let (ui, mut chosen) = (&mut ui, settings.clone());
    let tabs = [
        (Tab::General, "GENERAL"),
        (Tab::Effects, "EFFECTS"),
        (Tab::Controls, "CONTROLS"),
        (Tab::Touch, "TOUCH"),
        (Tab::Online, "ONLINE"),
    ];
    let mut sheet = ui.sheet("SETTINGS", &mut *tab, &tabs);
    match *tab {
        Tab::General => {
            show_general(ui, &mut sheet, &mut chosen);
            if let Some(before) = platform::is_full_screen(&window) {
                let mut wanted = before;
                ui.switch("Full screen", sheet.cell(), &mut wanted);
                if wanted != before {
                    platform::set_full_screen(&mut window, wanted);
                }
            }
        }
        Tab::Effects => show_effects(ui, &mut sheet, &mut chosen),
        Tab::Controls => {
            if let Some(profile) = show_controls(ui, &mut sheet, &mut chosen) {
                commands.queue(move |world: &mut World| rebinding::open(world, profile));
            }
        }
        Tab::Touch => show_touch(ui, &mut sheet, &mut chosen),
        Tab::Online => show_online(ui, &mut sheet, &mut chosen),
    }
    settings.set_if_neq(chosen);
    if sheet.finish(ui, store.trouble.as_deref()) {
        commands.queue(close);
    }
}

/// Returns a profile that is to be rebound.
fn show_controls(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) -> Option<Profile> {
    let devices = [("KEYBOARD…", Profile::Keys), ("GAMEPAD…", Profile::Pad(0))];
    let asked = devices.map(|(label, profile)| {
        ui.button(label, label, sheet.cell(), Tone::Plain).then_some(profile)
    });
    ui.switch("Rumble", sheet.cell(), &mut settings.rumble);
    ui.switch("Hold away to block", sheet.cell(), &mut settings.hold_away_to_block);
    sheet.remark = Some("A gamepad is found when one of its buttons is pressed.".into());
    asked.into_iter().flatten().next()
}

fn show_online(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.text_field("Your name", sheet.cell(), &mut settings.online_name, Name::MAX_CHARS);
    let mut ticks = settings.input_delay.ticks();
    online::choose_delay(ui, sheet.cell(), &mut ticks);
    settings.input_delay = ticks.map_or(InputDelay::ByPing, InputDelay::Ticks);
    sheet.remark = Some("The delay is for rooms that you open. Both players have the same.".into());
}

fn show_general(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.choice("Look", sheet.cell(), &mut settings.look, &LOOKS);
    ui.choice("Rooftop look", sheet.cell(), &mut settings.rooftop_look, &LOOKS);
    let preferences =
        [(Preference::System, "AS THE SYSTEM"), (Preference::On, "ON"), (Preference::Off, "OFF")];
    ui.choice("Reduce flashes", sheet.cell(), &mut settings.reduce_flashes, &preferences);
    ui.dial("Music", sheet.cell(), &mut settings.music_volume);
    ui.dial("Sound effects", sheet.cell(), &mut settings.effects_volume);
    let resolutions = [(true, "LOWER IF SLOW"), (false, "ALWAYS FULL")];
    ui.choice("Resolution", sheet.cell(), &mut settings.adaptive_resolution, &resolutions);
}

fn show_touch(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    let styles = [
        (TouchButtons::Automatic, "AUTOMATIC"),
        (TouchButtons::Corner, "IN THE CORNER"),
        (TouchButtons::TwoThumbs, "TWO THUMBS"),
        (TouchButtons::Hidden, "HIDDEN"),
    ];
    ui.choice("Touch buttons", sheet.cell(), &mut settings.touch_buttons, &styles);
    ui.number_choice(
        "Size",
        sheet.cell(),
        &mut settings.touch_size,
        &[90, 100, 110, 120, 135, 150],
        |percent| format!("{percent}%"),
    );
    let mut opacity = settings.touch_opacity.max(MIN_TOUCH_OPACITY);
    ui.dial("Opacity", sheet.cell(), &mut opacity);
    settings.touch_opacity = opacity.max(MIN_TOUCH_OPACITY);
}

fn show_effects(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.switch("All effects", sheet.cell(), &mut settings.effects);
    let (in_force, dials) = (settings.dials_in_force(), &mut settings.dials);
    for (name, dial, in_force) in [
        ("Shake", &mut dials.shake, in_force.shake),
        ("Zoom", &mut dials.zoom, in_force.zoom),
        ("Flash", &mut dials.flash, in_force.flash),
        ("Negative", &mut dials.negative, in_force.negative),
        ("Misalignment", &mut dials.misalignment, in_force.misalignment),
        ("Particles", &mut dials.particles, in_force.particles),
        ("Lettering", &mut dials.lettering, in_force.lettering),
    ] {
        if in_force < *dial {
            sheet.remark =
                Some("Faded dials are held down, by All effects or Reduce flashes.".into());
        }
        ui.faded(if in_force < *dial { 0.45 } else { 1.0 }, |ui| ui.dial(name, sheet.cell(), dial));
    }
}
