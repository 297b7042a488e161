//! The settings, from the menu or over a paused fight.

use bevy::prelude::*;

use super::{Screen, go_to};
use crate::{
    Frame,
    paint::Look,
    settings::{Preference, Settings, Store, TouchButtons},
    ui::{Sheet, Ui},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tab>().add_systems(
        Update,
        show_screen.run_if(in_state(Screen::Settings)).in_set(Frame::DrawScreen),
    );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    General,
    Effects,
}

#[derive(bevy::ecs::system::SystemParam)]
pub struct SettingsDialog<'w> {
    pub settings: ResMut<'w, Settings>,
    store: Res<'w, Store>,
    tab: ResMut<'w, Tab>,
}

fn show_screen(mut commands: Commands, mut ui: Ui, mut dialog: SettingsDialog) {
    if dialog.show(&mut ui) {
        commands.queue(go_to(Screen::Menu));
    }
}

impl SettingsDialog<'_> {
    /// Says whether the player is done.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let tabs = [(Tab::General, "GENERAL"), (Tab::Effects, "EFFECTS")];
        let mut sheet = ui.sheet("SETTINGS", &mut *self.tab, &tabs);
        let mut chosen = self.settings.clone();
        match *self.tab {
            Tab::General => show_general(ui, &mut sheet, &mut chosen),
            Tab::Effects => show_effects(ui, &mut sheet, &mut chosen),
        }
        self.settings.set_if_neq(chosen);
        sheet.finish(ui, self.store.trouble.as_deref())
    }
}

fn show_general(ui: &mut Ui, sheet: &mut Sheet, settings: &mut Settings) {
    ui.choice(
        "Look",
        sheet.cell(),
        &mut settings.look,
        &[(Look::Neon, "NEON"), (Look::Ink, "INK")],
    );
    let preferences =
        [(Preference::System, "AS THE SYSTEM"), (Preference::On, "ON"), (Preference::Off, "OFF")];
    ui.choice("Reduce flashes", sheet.cell(), &mut settings.reduce_flashes, &preferences);
    ui.dial("Music", sheet.cell(), &mut settings.music_volume);
    ui.dial("Sound effects", sheet.cell(), &mut settings.effects_volume);
    let styles = [
        (TouchButtons::Automatic, "AUTOMATIC"),
        (TouchButtons::Corner, "IN THE CORNER"),
        (TouchButtons::TwoThumbs, "TWO THUMBS"),
        (TouchButtons::Hidden, "HIDDEN"),
    ];
    ui.choice("Touch buttons", sheet.cell(), &mut settings.touch_buttons, &styles);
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
                Some("Faded dials are held at zero, by All effects or Reduce flashes.".into());
        }
        ui.faded(if in_force < *dial { 0.45 } else { 1.0 }, |ui| ui.dial(name, sheet.cell(), dial));
    }
}
