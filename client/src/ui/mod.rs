//! The menu toolkit. A screen draws its controls every frame, and each says whether it was used.
//! Mouse, touch and keyboard all arrive as the same few [`Command`]s.

mod choices;
mod commands;
mod focus;
mod outline;
mod pan;
pub mod prelude;
mod press_guard;
mod qr;
mod rows;
mod sheet;
mod skin;
mod text_field;
mod toast;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use commands::{Command, Tool};
pub use focus::Focus;
pub use pan::Pan;
pub use qr::Qr;
pub use rows::{Rows, split};
pub use sheet::Sheet;
pub use skin::{Tone, panel, tile, well};
pub use toast::{dismiss_toast, toast};
pub use widgets::ROW_HEIGHT;

use crate::{
    Frame,
    input::{Devices, Gesture, TouchTargets},
    paint::Picture,
    platform,
    text::tr,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<toast::Toast>()
        .init_resource::<outline::Outline>()
        .add_systems(Update, (toast::draw_toast, outline::publish).chain().in_set(Frame::DrawToast))
        .add_systems(Update, (spend_press, remove_unused_text_field).in_set(Frame::End))
        .add_systems(Update, begin_controls.in_set(Frame::Observe));
}

/// What a screen is drawn with.
#[derive(SystemParam)]
pub struct Ui<'w> {
    pub picture: ResMut<'w, Picture>,
    pub focus: ResMut<'w, Focus>,
    outline: ResMut<'w, outline::Outline>,
    toast: ResMut<'w, toast::Toast>,
    devices: Res<'w, Devices>,
    time: Res<'w, Time<Real>>,
}

impl Ui<'_> {
    /// A clock for idle animation.
    pub fn seconds(&self) -> f32 {
        self.time.elapsed_secs_wrapped()
    }

    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.picture.opacity;
        self.picture.opacity *= opacity;
        draw(self);
        self.picture.opacity = outer;
    }

    /// Tools' keys are named only to somebody who is using a keyboard.
    pub fn is_on_keys(&self) -> bool {
        self.devices.is_on_keys()
    }

    /// The length of this frame, in seconds.
    pub fn elapsed(&self) -> f32 {
        self.time.delta_secs()
    }
}

fn begin_controls(mut gestures: MessageReader<Gesture>, mut ui: Ui, targets: Res<TouchTargets>) {
    let now = ui.time.elapsed();
    for &gesture in gestures.read() {
        match gesture {
            Gesture::PadFound => ui.toast(tr!("pad-found")),
            Gesture::PadLost => ui.toast(tr!("pad-lost")),
            _ => ui.focus.hear(gesture, &targets, now),
        }
    }
    ui.focus.begin_frame();
}

/// The key or button that chose RESUME is also a jump or an attack, and may still be down.
fn spend_press(mut focus: ResMut<Focus>, mut devices: ResMut<Devices>) {
    if let Some(control) = focus.take_spent() {
        devices.ignore_until_pressed_again(control);
    }
}

/// The page's text field is removed in the first frame that does not draw it, or it would take a
/// tap meant for the next screen.
fn remove_unused_text_field(focus: Res<Focus>, mut had_text_field: Local<bool>) {
    if std::mem::replace(&mut *had_text_field, focus.has_text_field()) && !*had_text_field {
        platform::remove_text_field();
    }
}
