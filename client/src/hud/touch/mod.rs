//! The on-screen controls. They stay below the floor, so that they never cover a fighter.

mod faces;
mod grid;
mod icons;
mod thumbs;

use clash_shared::input::Input;

use super::scoreboard;
use crate::{
    input::{DASH_REACH, Devices, LocalInputs, Stick, TouchTargets},
    settings::{Dials, MIN_TOUCH_OPACITY, TouchButtons},
    ui::prelude::*,
};
pub use faces::{draw_round_button, draw_stick};
pub use icons::{color_of, draw_icon};
pub use thumbs::{STICK, Thumbs};

const FADE_SECONDS: f32 = 0.12;
/// Fainter than this, the controls are gone, and take no presses.
const GONE: f32 = 0.05;
/// On a desktop, where nobody has touched the screen.
const SPARE_OPACITY: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pad {
    Hold(Input),
    Reset,
    Menu,
    /// Keeps the rows in line.
    Gap,
}

#[derive(SystemParam)]
pub struct TouchControls<'w, 's> {
    targets: ResMut<'w, TouchTargets>,
    layout: Res<'w, Layout>,
    settings: Res<'w, Settings>,
    local_inputs: Res<'w, LocalInputs>,
    devices: Res<'w, Devices>,
    labels: Labels<'w>,
    /// From 0 to 1, as they fade out once a key or a pad is used.
    presence: Local<'s, Option<f32>>,
}

/// Where RESET is once a fight has ended: its usual place, unless the result card covers that.
pub fn reset_area(layout: &Layout, card: Rect) -> Rect {
    let in_grid = grid::arrange(layout, TouchButtons::Hidden)[0].1;
    match layout.form {
        _ if layout.has_stick => scoreboard::corner_buttons(layout)[0],
        Form::Wide if in_grid.intersect(card).is_empty() => in_grid,
        Form::Wide => in_grid.translate(Vec2::X * (card.min.x - grid::GAP - in_grid.max.x)),
        _ => scoreboard::corner_buttons(layout)[0],
    }
}

impl TouchControls<'_, '_> {
    /// Draws the `offered` buttons, and returns what was asked by one that is not for fighting.
    pub fn show(&mut self, ui: &mut Ui, offered: Input, can_reset: bool) -> Option<Command> {
        let wanted = f32::from(self.labels.shows_touch_controls());
        let presence =
            ease::chase(self.presence.unwrap_or(wanted), wanted, ui.elapsed(), FADE_SECONDS)
                .max(wanted * 2.0 * GONE);
        *self.presence = Some(presence);
        let offered = if presence < GONE { Input::NONE } else { offered };
        let is_spare = self.layout.form == Form::Wide && !self.labels.is_on_touch();
        let strength = Dials::share(self.settings.touch_opacity.max(MIN_TOUCH_OPACITY));
        let opacity = presence * if is_spare { strength.min(SPARE_OPACITY) } else { strength };

        let pads = if self.layout.has_stick {
            self.show_thumbs(ui, offered, opacity);
            let [reset, menu] = scoreboard::corner_buttons(&self.layout);
            vec![(Pad::Reset, reset), (Pad::Menu, menu)]
        } else {
            grid::arrange(
                &self.layout,
                if offered.is_empty() { TouchButtons::Hidden } else { self.settings.touch_style() },
            )
        };
        let mut asked = None;
        for (pad, area) in pads {
            match pad {
                Pad::Hold(button) if offered.contains(button) => {
                    let is_held = self.local_inputs[0].held().contains(button);
                    ui.picture.faded(if is_held { presence } else { opacity }, |picture| {
                        faces::draw_square_button(picture, button, area, is_held);
                    });
                    self.offer(ui, button, area, grid::GAP / 2.0);
                }
                Pad::Reset if can_reset && ui.pointer_button(tr!("reset"), area) => {
                    asked = Some(Command::Reset)
                }
                Pad::Menu if ui.pointer_button(tr!("menu"), area) => asked = Some(Command::Pause),
                _ => {}
            }
        }
        asked
    }

    fn show_thumbs(&mut self, ui: &mut Ui, offered: Input, opacity: f32) {
        if offered.is_empty() {
            return;
        }
        let (thumbs, held) =
            (Thumbs::of(&self.layout, &self.settings), self.local_inputs[0].held());
        for (button, disc) in thumbs.buttons().filter(|&(button, _)| offered.contains(button)) {
            ui.picture.faded(opacity, |picture| {
                draw_round_button(picture, button, disc, held.contains(button))
            });
            self.offer(ui, button, disc.area(), 6.0);
        }
        let (rest, step) = (thumbs.discs[STICK].middle, DASH_REACH * 0.7 * thumbs.scale);
        let places = [
            (Input::LEFT, Vec2::NEG_X),
            (Input::RIGHT, Vec2::X),
            (Input::JUMP, Vec2::NEG_Y),
            (Input::CROUCH, Vec2::Y),
            (Input::DASH, Vec2::ZERO),
        ];
        let directions = places.map(|(button, way)| {
            (Rect::from_center_size(rest + way * step, Vec2::splat(step)), button)
        });
        for (area, button) in directions.into_iter().filter(|&(_, button)| offered.contains(button))
        {
            ui.describe_held_button(&text::button_in_capitals(button), area);
        }
        self.targets.stick = Some(Stick {
            zone: thumbs.stick_zone(&self.layout),
            scale: thumbs.scale,
            directions: directions.into(),
        });
        let press = self.targets.stick_press(&self.devices.pointers);
        ui.picture.faded(opacity, |picture| {
            draw_stick(picture, rest, press, thumbs.scale, held, offered)
        });
    }

    /// The margin round a button also counts as the button, so that a sliding thumb never drops it.
    fn offer(&mut self, ui: &mut Ui, button: Input, area: Rect, margin: f32) {
        ui.describe_held_button(&text::button_in_capitals(button), area);
        self.targets.buttons.push((area.inflate(margin), button));
    }
}
