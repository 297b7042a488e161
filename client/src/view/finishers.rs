//! Stages a finisher: the world dims and closes in, and then light fills the move's hitbox.

use std::f32::consts::TAU;

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    ruleset::{Move, look::Effect},
    units::Point,
};

use super::{Costume, Figure, arena_point, camera::zoom_about};
use crate::{
    director::{Scene, ShownBody},
    ease::{self, progress},
    paint::{Picture, Rgba, Shape},
    settings::Dials,
    theme,
};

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
            self.focus = arena_point(body.position) - scene.view();
        }
        let elapsed = if scene.cut_to.is_some() { f32::INFINITY } else { scene.elapsed };
        self.strength = ease::chase(self.strength, f32::from(performer.is_some()), elapsed, 0.1);
    }

    pub fn camera(&self, dials: &Dials) -> Affine2 {
        zoom_about(self.focus, 1.0 + ZOOM * self.strength * Dials::share(dials.zoom))
    }

    /// A dimmed page would be a flash, so in Ink the scenery fades into the paper instead.
    pub fn dim(&self, picture: &mut Picture, dials: &Dials) {
        let veil = theme::NIGHT.alpha(0.72 * self.strength * Dials::share(dials.flash));
        picture.draw(Shape::rect(picture.bounds()).fill(veil));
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
    // A quake lies on the floor behind the bodies, so `signs` draws it.
    let Some((attack, spell, hitbox)) =
        body.effect().filter(|&(_, effect, _)| effect != Effect::Quake)
    else {
        return;
    };
    let (ticks, active) = (body.ticks, &attack.active_ticks);
    let feet = arena_point(body.position);
    if body.state_ticks < active.start {
        return draw_gathering(
            picture,
            feet + costume.weapon_tip(figure.skeleton()),
            costume.glow,
            seconds,
        );
    }

    let area = Rect::from_corners(
        arena_point(Point { x: 0, y: hitbox.bottom }),
        arena_point(Point { x: hitbox.right, y: hitbox.top }),
    );
    let left = 1.0 - progress(ticks, active.end as f32, active.end as f32 + AFTERGLOW_TICKS);
    let facing_right =
        Affine2::from_scale_angle_translation(vec2(body.facing() as f32, 1.0), 0.0, feet);
    picture.within(facing_right, |picture| {
        // With no flash wanted it is drawn in outline, which shows its reach as well.
        let lit = left * Dials::share(dials.flash);
        let haze = if spell == Effect::Cuts { 0.14 } else { 0.55 };
        let mut blaze = |shape: Shape| {
            picture.draw(shape.grown(14.0).soft(44.0).fill(costume.main.light(haze * lit)));
            picture.draw(
                shape.grown(2.0).stroke(2.0).fill(costume.glow.printed_as(Rgba::INK).alpha(left)),
            );
            picture.draw(shape.grown(0.5).fill(Rgba::WHITE.printed_as(Rgba::RED).alpha(lit)));
        };
        match spell {
            Effect::Quake => {}
            Effect::Pillar => {
                let age_ticks = ticks - active.start as f32;
                flames(area, ease::out(progress(age_ticks, -1.0, 4.0)), left, seconds)
                    .into_iter()
                    .for_each(blaze);
            }
            Effect::Crescent => {
                let center = vec2(area.max.x - area.height() * 0.9, area.height() * 0.3);
                blaze(Shape::arc(
                    center,
                    area.height() * 0.85,
                    Vec2::from_angle(0.55),
                    2.0,
                    34.0 * left,
                ));
                for shard in 1..=4 {
                    let foot = vec2(area.max.x * (0.3 + 0.17 * shard as f32), 0.0);
                    blaze(Shape::limb(
                        foot,
                        foot + vec2(7.0, 13.0 * shard as f32) * left,
                        4.0 * left,
                        0.0,
                    ));
                }
            }
            Effect::Cuts => {
                let mut dice = fastrand::Rng::with_seed(2);
                for _ in 0..(3.0 + ticks - active.start as f32).min(11.0) as u8 {
                    let middle = vec2(
                        area.max.x - 110.0 * dice.f32(),
                        area.center().y + (dice.f32() - 0.5) * 60.0,
                    );
                    let half = Vec2::from_angle(dice.f32() * TAU) * area.height() * 0.52;
                    let waist = half.perp().normalize() * 2.0 * left;
                    blaze(Shape::quad([
                        middle - half,
                        middle + waist,
                        middle + half,
                        middle - waist,
                    ]));
                }
            }
            Effect::Beam => {
                let radius = area.height() / 2.0 * (0.82 + 0.05 * (seconds * 50.0).sin());
                let (muzzle, end) =
                    (vec2(56.0, area.center().y), vec2(area.max.x - radius, area.center().y));
                blaze(Shape::limb(muzzle, end, 7.0 * left, radius * left));
                for ring in [0.25, 0.6] {
                    blaze(Shape::arc(
                        muzzle.lerp(end, ring) - Vec2::X * 90.0,
                        100.0,
                        Vec2::X,
                        0.8 + ring,
                        6.0 * left,
                    ));
                }
            }
        }
    });
}

/// Three tongues of fire, `grown` of the way up `area`, with `left` of their width.
fn flames(area: Rect, grown: f32, left: f32, seconds: f32) -> [Shape; 3] {
    [(0.3, 0.62), (0.62, 1.0), (0.94, 0.72)].map(|(across, height)| {
        let foot = vec2(area.max.x * across, 8.0);
        let lick = Vec2::X * 5.0 * (seconds * 28.0 + 9.0 * across).sin();
        Shape::limb(foot, foot + Vec2::Y * area.max.y * height * grown + lick, 10.0 * left, 0.0)
    })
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
