//! How a window of any shape is shared between the arena, the HUD above it and the controls below.

use bevy::{math::Affine2, prelude::*};
use clash_shared::fight::ARENA_WIDTH_PX;

use crate::{
    Frame,
    paint::Picture,
    settings::{Settings, TouchButtons},
};

/// The arena's width with its walls, and the height that a jump and a juggle need, in arena pixels.
const IN_VIEW: Vec2 = vec2(ARENA_WIDTH_PX as f32 + 24.0, 280.0);

/// How much of the screen the arc of attack buttons takes, below the floor, at its usual size.
const UPRIGHT_ARC_HEIGHT: f32 = 212.0;
const SIDEWAYS_ARC_HEIGHT: f32 = 126.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(Layout::fitting(Vec2::ONE, 1.0, false))
        .init_resource::<Covered>()
        .add_systems(Update, fit_window.in_set(Frame::Input))
        .add_systems(Update, uncover.in_set(Frame::DrawShade));
}

/// What the HUD, and a screen's toolbar, tip or overlays, took of the sky when they were last drawn. Callouts, toasts
/// and the camera keep out of it.
#[derive(Resource, Default)]
pub struct Covered {
    /// The HUD's panels are on screen.
    pub has_hud: bool,
    /// Callouts go below this.
    pub down_to: f32,
    /// A combo's figures then go under the overlays, and are smaller.
    pub has_sides: bool,
    /// A following camera keeps the fighters below `down_to` as well.
    pub heads_stay_below: bool,
}

/// The camera and the HUD have read it by now, and the screens are about to say it again.
fn uncover(mut covered: ResMut<Covered>) {
    *covered = default();
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Wide,
    /// A phone on its side.
    Short,
    Upright,
}

/// In the picture's points.
#[derive(Resource, Clone, Copy)]
pub struct Layout {
    pub form: Form,
    pub size: Vec2,
    pub hud_bottom: f32,
    pub floor_y: f32,
    /// Points to an arena pixel.
    pub scale: f32,
    /// How much larger than usual the touch buttons are. The floor rises to make room for them.
    pub touch_scale: f32,
    /// The touch controls are the stick and the arc, which puts MENU in the HUD.
    pub has_stick: bool,
}

impl Layout {
    pub fn fitting(size: Vec2, touch_scale: f32, has_stick: bool) -> Self {
        let (form, hud_bottom, floor_y) = if size.y > size.x {
            (Form::Upright, 146.0, (size.y * 0.6).min(size.y - 112.0 - 174.0 * touch_scale))
        } else if size.x >= 1000.0 && size.y >= 560.0 {
            (Form::Wide, 122.0, size.y - 54.0 - 104.0 * touch_scale.max(1.0))
        } else {
            (Form::Short, 74.0, (size.y * 0.78).min(size.y - 42.0 - 48.0 * touch_scale.max(1.0)))
        };
        // A narrow screen has no room for both thumbs' controls at the largest sizes.
        let touch_scale = match form {
            Form::Short if has_stick => touch_scale.min(size.x / 420.0),
            Form::Upright if has_stick => touch_scale.min(size.x / 345.0),
            _ => touch_scale,
        };
        let floor_y = match form {
            _ if !has_stick => floor_y,
            Form::Upright => size.y - (size.y * 0.31).max(UPRIGHT_ARC_HEIGHT * touch_scale),
            _ => size.y - SIDEWAYS_ARC_HEIGHT * touch_scale,
        };
        let scale = (vec2(size.x, floor_y - hud_bottom) / IN_VIEW).min_element();
        Self { form, size, hud_bottom, floor_y, scale, touch_scale, has_stick }
    }

    /// Takes arena pixels, measured from the middle of the floor with y up, to points.
    pub fn arena_to_screen(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            vec2(self.scale, -self.scale),
            0.0,
            vec2(self.size.x / 2.0, self.floor_y),
        )
    }

    /// The places for a match's winner and for its result card.
    pub fn result_areas(&self) -> [Rect; 2] {
        let size = self.size;
        if self.form == Form::Upright {
            let top = size.y - 6.0 - (size.y * 0.5).clamp(332.0, 424.0);
            return [
                Rect::new(0.0, 12.0, size.x, top),
                Rect::new(6.0, top, size.x - 6.0, size.y - 6.0),
            ];
        }
        let (top, card_size) = self.pick([
            (self.hud_bottom, vec2(520.0, (size.y - self.hud_bottom - 8.0).clamp(420.0, 470.0))),
            (0.0, vec2(392.0, (size.y - 12.0).clamp(340.0, 380.0))),
            default(),
        ]);
        let middle = vec2(
            (size.x * 0.5 + card_size.x * 0.6).min(size.x - 8.0 - card_size.x / 2.0),
            // A wide window keeps the row under the card for RESET, if it is tall enough.
            top.midpoint(size.y - self.pick([68.0, 0.0, 0.0])).max(top + 4.0 + card_size.y / 2.0),
        );
        let card = Rect::from_center_size(middle, card_size);
        [
            Rect::new(
                (card.min.x - card_size.x * 1.1).max(0.0),
                card.min.y,
                card.min.x,
                card.max.y,
            ),
            card,
        ]
    }

    /// One of three values, for a wide, short or upright window.
    pub fn pick<T>(&self, [wide, short, upright]: [T; 3]) -> T {
        match self.form {
            Form::Wide => wide,
            Form::Short => short,
            Form::Upright => upright,
        }
    }
}

fn fit_window(picture: Res<Picture>, settings: Res<Settings>, mut layout: ResMut<Layout>) {
    *layout = Layout::fitting(
        picture.size,
        f32::from(settings.touch_size) / 100.0,
        settings.touch_style() == TouchButtons::Stick,
    );
}
