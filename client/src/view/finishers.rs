//! Stages a finisher: the world dims and closes in, and then light fills the move's hitbox.

use clash_shared::ruleset::Move;

use super::{Figure, camera::zoom_about, prelude::*, spells};
use crate::settings::Dials;

const ZOOM: f32 = 0.22;
/// How long the light outlasts the hitbox, in ticks.
const AFTERGLOW_TICKS: f32 = 26.0;

fn finisher_of<'a>(body: &ShownBody<'a>) -> Option<&'a Move> {
    body.attack.filter(|attack| attack.finisher.is_some())
}

#[derive(Default)]
pub struct Spotlight {
    strength: f32,
    focus: Vec2,
}

impl Spotlight {
    pub fn follow(&mut self, scene: &Scene) {
        let staged = |body: &ShownBody| {
            finisher_of(body).is_some_and(|attack| body.state_ticks < attack.active_ticks.end)
        };
        let performer = scene.bodies().find(staged);
        if let Some(body) = performer {
            self.focus = arena_point(body.position);
        }
        let elapsed = if scene.cut_to.is_some() { f32::INFINITY } else { scene.elapsed };
        self.strength = ease::chase(self.strength, f32::from(performer.is_some()), elapsed, 0.1);
    }

    /// `middle` is the point of the floor that the camera is looking at.
    pub fn camera(&self, middle: Vec2, dials: &Dials) -> Affine2 {
        zoom_about(self.focus - middle, 1.0 + ZOOM * self.strength * Dials::share(dials.zoom))
    }

    /// A dimmed page would be a flash, so in Ink the scenery fades into the paper instead.
    pub fn dim(&self, picture: &mut Picture, dials: &Dials) {
        picture.veil(theme::NIGHT.alpha(0.72 * self.strength * Dials::share(dials.flash)));
    }
}

pub fn draw_spell(
    picture: &mut Picture,
    body: &ShownBody,
    figure: &Figure,
    costume: Costume,
    seconds: f32,
    dials: &Dials,
) {
    // A quake lies on the floor behind the bodies, so `signs` draws it. A whip is no spell.
    let Some((attack, spell, hitbox)) =
        body.effect().filter(|&(_, effect, _)| !matches!(effect, Effect::Quake | Effect::Lash))
    else {
        return;
    };
    let (ticks, active) = (body.ticks, &attack.active_ticks);
    let feet = arena_point(body.position);
    if body.state_ticks < active.start {
        let tip = feet + costume.weapon_tip(figure.skeleton());
        return draw_gathering(picture, tip, costume.glow, seconds);
    }

    let area = Rect::from_corners(
        arena_point(Point { x: 0, y: hitbox.bottom }),
        arena_point(Point { x: hitbox.right, y: hitbox.top }),
    );
    let left = 1.0 - progress(ticks, active.end as f32, active.end as f32 + AFTERGLOW_TICKS);
    picture.scaled(feet, vec2(body.facing() as f32, 1.0), |picture| {
        // With no flash wanted it is drawn in outline, which shows its reach as well.
        let lit = left * Dials::share(dials.flash);
        // A haze round each of many thin parts would shade the same pixels many times, so they share one.
        let shares_haze =
            matches!(spell, Effect::Cuts | Effect::Spikes | Effect::Rings | Effect::Volley);
        if shares_haze {
            let haze = Shape::rounded(area.inflate(-20.0), area.height()).soft(70.0);
            picture.draw(haze.fill(costume.main.light(0.2 * lit)));
        }
        let blaze = |shape: Shape| {
            if !shares_haze {
                picture.draw(shape.grown(14.0).soft(44.0).fill(costume.main.light(0.55 * lit)));
            }
            picture.draw(
                shape.grown(2.0).stroke(2.0).fill(costume.glow.printed_as(Rgba::INK).alpha(left)),
            );
            picture.draw(shape.grown(0.5).fill(Rgba::WHITE.printed_as(Rgba::RED).alpha(lit)));
        };
        let age_ticks = ticks - active.start as f32;
        spells::shapes(spell, area, age_ticks, left, seconds).into_iter().for_each(blaze);
    });
}

/// Rays that close in on the weapon while the world holds still.
fn draw_gathering(picture: &mut Picture, at: Vec2, color: Rgba, seconds: f32) {
    picture.draw(Shape::glow(at, 70.0).fill(color.light(0.9)));
    picture.draw(Shape::circle(at, 7.0).soft(6.0).fill(Rgba::WHITE.printed_as(Rgba::RED)));
    let mut dice = fastrand::Rng::with_seed(5);
    for _ in 0..22 {
        let (direction, closed) =
            (Vec2::from_angle(dice.f32() * TAU), (seconds * 2.2 + dice.f32()).fract());
        let near = at + direction * (14.0 + 170.0 * (1.0 - closed));
        picture.draw(
            Shape::limb(near, near + direction * 60.0 * (1.2 - closed), 1.8, 0.3)
                .fill_x(color.light(closed).printed_as(Rgba::INK), Rgba::CLEAR),
        );
    }
}
