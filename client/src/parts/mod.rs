//! What several screens are made of.

pub mod cards;
pub mod clip;
pub mod prelude;
pub mod study;
pub mod terms;
pub mod words;

use crate::{nav::close, play::Offer, ui::prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<cards::Cards>().add_plugins((clip::plugin, study::plugin));
}

/// Shows BACK, which closes the screen.
pub fn show_back(commands: &mut Commands, ui: &mut Ui, area: Rect) {
    if ui.back_button(tr!("back"), area) {
        commands.queue(close);
    }
}

/// Shows an offer as a button, and carries it out if that is pressed.
pub fn show_offer(commands: &mut Commands, ui: &mut Ui, area: Rect, offer: Offer, tone: Tone) {
    if ui.button(offer.id, &offer.label, area, tone) {
        commands.queue(offer.act);
    }
}
