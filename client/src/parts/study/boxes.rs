//! Hitboxes are filled, hurtboxes outlined, and pushboxes have only their corners.

use clash_shared::units::{self, Point};

use crate::{director::Scene, parts::prelude::*, view::arena_point};

const CORNER_PX: f32 = 8.0;

/// In the arena's space.
pub fn draw(picture: &mut Picture, scene: &Scene) {
    let rules = &scene.rules;
    let area = |units::Rect { left, right, bottom, top }| {
        Rect::from_corners(
            arena_point(Point { x: left, y: bottom }),
            arena_point(Point { x: right, y: top }),
        )
    };
    for body in scene.bodies() {
        for hurtbox in
            body.hurtboxes(rules).filter(|_| body.is_touchable(rules)).map(area).map(Shape::rect)
        {
            picture.draw(hurtbox.fill(theme::GREEN.alpha(0.12).unprinted()));
            picture.draw(hurtbox.stroke(1.5).fill(theme::GREEN));
        }
        if let Some(pushbox) = body.pushbox(rules).map(area).map(|pushbox| pushbox.inflate(-3.0)) {
            for toward in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                let corner = pushbox.center() + pushbox.half_size() * toward;
                for arm in [toward.with_x(0.0), toward.with_y(0.0)] {
                    picture
                        .draw(Shape::line(corner, corner - arm * CORNER_PX, 2.2).fill(theme::GOLD));
                }
            }
        }
    }
    for body in scene.bodies() {
        for hitbox in body
            .hitboxes(rules)
            .chain(body.projectiles().filter_map(|projectile| projectile.hitbox(rules)))
            .map(area)
            .map(Shape::rect)
        {
            picture.draw(
                hitbox
                    .fill(theme::PINK.alpha(0.45).printed_as(Rgba::RED.alpha(0.45).overprinted())),
            );
            picture.draw(hitbox.stroke(2.0).fill(theme::PINK));
        }
    }
}
