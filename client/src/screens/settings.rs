//! The settings screen.

use bevy::prelude::*;

use super::{Screen, go_to};
use crate::{
    Frame,
    settings::{Preference, Settings, Store, TouchButtons},
    theme::{self, prose},
    ui::{ROW_HEIGHT, Ui},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_settings.run_if(in_state(Screen::Settings)).in_set(Frame::DrawScreen),
    );
}

fn show_settings(
    mut commands: Commands,
    mut ui: Ui,
    store: Res<Store>,
    mut settings: ResMut<Settings>,
) {
    let mut rows = ui.list_dialog("SETTINGS", 470.0, 3 + usize::from(store.trouble.is_some()));
    let mut chosen = settings.clone();
    ui.focus.default_to("Touch buttons");
    ui.choice(
        "Touch buttons",
        rows.top(ROW_HEIGHT),
        &mut chosen.touch_buttons,
        &[
            (TouchButtons::Automatic, "AUTOMATIC"),
            (TouchButtons::Corner, "IN THE CORNER"),
            (TouchButtons::TwoThumbs, "TWO THUMBS"),
            (TouchButtons::Hidden, "HIDDEN"),
        ],
    );
    ui.choice(
        "Reduce flashes",
        rows.top(ROW_HEIGHT),
        &mut chosen.reduce_flashes,
        &[(Preference::System, "AS THE SYSTEM"), (Preference::On, "ON"), (Preference::Off, "OFF")],
    );
    settings.set_if_neq(chosen);

    if ui.back_button("BACK", rows.bottom(ROW_HEIGHT)) {
        commands.queue(go_to(Screen::Menu));
    }
    if let Some(trouble) = &store.trouble {
        let area = rows.rest();
        ui.picture.text(trouble, area.center(), prose(14.0, theme::AMBER).within(area.width()));
    }
}
