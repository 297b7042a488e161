//! What is written over a fight. It reads the fight and never changes it.

mod announcer;
mod combo;
mod connection;
mod headlines;
mod help;
mod meters;
mod roof;
mod scoreboard;
pub mod touch;
mod vitals;

use crate::{
    director::{OnScreen, has_results},
    layout::Covered,
    net::OnlineMatch,
    ui::prelude::*,
};
pub use combo::combo_room;
pub use connection::path_label;
pub use headlines::{FIGHT_BANNER_SECONDS, Headline, banner, roof_points};
pub use help::draw_controls;
pub use roof::rank_color;

pub fn plugin(app: &mut App) {
    let draw = (
        vitals::draw_vitals,
        scoreboard::draw_scoreboard,
        roof::draw_roof,
        combo::draw_combos,
        connection::draw_connection.run_if(resource_exists::<OnlineMatch>),
        help::draw_help,
        announcer::draw_announcements,
    );
    app.add_systems(Update, draw.chain().run_if(is_shown).in_set(Frame::DrawHud))
        .add_systems(Update, cover.run_if(is_shown).in_set(Frame::DrawScreen));
}

fn cover(mut covered: ResMut<Covered>) {
    covered.has_hud = true;
}

/// On a phone a menu takes the whole screen.
fn is_shown(layout: Res<Layout>, shown: OnScreen) -> bool {
    shown.get().is_some_and(|(bout, scene)| {
        let has_menu = bout.is_behind_menu || has_results(bout);
        !scene.is_replayed && bout.versus_card.is_none() && (!has_menu || layout.form == Form::Wide)
    })
}

/// The place for a line of help over a fight, just under the panels.
pub fn tip_area(layout: &Layout, height: f32) -> Rect {
    let (top, width) =
        (layout.hud_bottom + 4.0, (layout.size.x - 12.0).min(layout.pick([720.0, 560.0, 480.0])));
    rect((layout.size.x - width) / 2.0, top, width, height)
}
