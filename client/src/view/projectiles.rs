//! Shots in flight, and traps.

use clash_shared::{
    fight::Projectile,
    ruleset::{Flight, look},
    units::PIXEL,
};

use super::{
    outfit::{DULL_STEEL, Mount, Outfit},
    prelude::*,
};

pub fn draw(picture: &mut Picture, thrower: &ShownBody, costume: Costume, seconds: f32) {
    thrower
        .projectiles()
        .for_each(|projectile| draw_one(picture, thrower, projectile, costume, seconds));
}

fn draw_one(
    picture: &mut Picture,
    thrower: &ShownBody,
    projectile: &Projectile,
    costume: Costume,
    seconds: f32,
) {
    let Some(shot) = projectile.shot(thrower.rules) else { return };
    let animation = thrower.rules.animation(projectile.origin);
    let Some(drawn_as) = animation.projectile else { return };
    let (at, ahead, radius) = (
        arena_point(projectile.position),
        vec2((shot.speed_px_per_s * projectile.direction()) as f32, shot.rise_px_per_s as f32)
            .normalize(),
        shot.radius_px as f32,
    );
    let tail = (at.x - arena_point(thrower.position).x).abs().min(84.0) * 0.8;
    let fading = 0.45
        + (projectile.distance_left / PIXEL + i32::from(projectile.waits_ticks) / 2) as f32 / 30.0;

    // A boomerang turns at the end of its flight, where any other shot is gone.
    let fading = if shot.flight == Flight::Boomerang { fading.max(0.85) } else { fading };
    picture.faded(fading, |picture| match drawn_as {
        _ if !animation.projectile_parts.is_empty() => {
            let trail = Shape::limb(at, at - ahead * tail, radius * 0.5, 0.5);
            if !shot.is_trap() {
                picture.draw(trail.fill_x(costume.glow.light(0.6), Rgba::CLEAR));
            }
            let middle = Mount { origin: at, ahead, up: ahead.perp() * ahead.x.signum() };
            Outfit::of_projectile(costume, &animation.projectile_parts, middle, picture.look)
                .draw(picture, |color| color);
        }
        look::Projectile::Stone => draw_stone(picture, projectile, radius),
        look::Projectile::Rune => draw_rune(picture, at, radius, costume, seconds),
        look::Projectile::Boomerang => draw_boomerang(picture, at, radius, costume, seconds),
        look::Projectile::Orb => {
            picture.draw(Shape::glow(at, radius * 4.5).fill(costume.main.light(0.7)));
            for lick in [-1.0_f32, 0.0, 1.0] {
                let end = at - ahead * tail * (1.0 - 0.3 * lick.abs())
                    + Vec2::Y * (lick * 11.0 + (seconds * 31.0 + lick * 2.0).sin() * 5.0);
                picture.draw(
                    Shape::limb(at + Vec2::Y * lick * 5.0, end, radius * 0.72, 1.0)
                        .fill_x(costume.glow, costume.main.light(0.3)),
                );
            }
            picture.draw_lined(Shape::circle(at, radius).fill(costume.glow), 2.5);
            picture
                .draw(Shape::circle(at + ahead * 3.0, radius * 0.68).soft(6.0).fill(Rgba::WHITE));
        }
        look::Projectile::Knives => {
            for lane in [-1.0_f32, 0.0, 1.0] {
                let aim = (ahead + Vec2::Y * lane * 0.14).normalize();
                let grip = at + Vec2::Y * lane * (radius - 4.0) - ahead * (5.0 + 7.0 * lane.abs());
                picture.draw(
                    Shape::limb(grip, grip - aim * tail, 3.5, 0.5)
                        .fill_x(costume.glow.light(0.9).printed_as(Rgba::RED), Rgba::CLEAR),
                );
                draw_knife(picture, Mount { origin: grip, ahead: aim, up: aim.perp() });
            }
        }
    });
}

/// Two arms that spin inside the blur of their own path.
fn draw_boomerang(picture: &mut Picture, at: Vec2, radius: f32, costume: Costume, seconds: f32) {
    let heading = Vec2::from_angle(seconds * 22.0);
    picture.draw(Shape::glow(at, radius * 2.6).fill(costume.main.light(0.4)));
    picture.draw(
        Shape::arc(at, radius + 3.0, -heading, 4.2, 1.6)
            .fill(costume.glow.alpha(0.6).printed_as(Rgba::RED)),
    );
    for side in [-1.0, 1.0] {
        let tip = at + (heading.perp() * side - heading * 0.45) * radius;
        picture.draw(
            Shape::limb(at + heading * radius * 0.5, tip, 4.2, 2.6)
                .fill(costume.glow.printed_as(Rgba::INK)),
        );
    }
}

fn draw_knife(picture: &mut Picture, grip: Mount) {
    let blade = grip.quad([(4.0, 0.0), (10.0, 4.0), (23.0, 0.0), (10.0, -4.0)]);
    picture.draw(grip.line((-7.0, 0.0), (6.0, 0.0), 2.6).fill(DULL_STEEL));
    picture.draw(blade.fill(Rgba::WHITE.printed_as(Rgba::INK)));
}

/// It wears a ring for as long as it can be batted back, and a long trail once it has been.
fn draw_stone(picture: &mut Picture, stone: &Projectile, radius: f32) {
    let (at, ahead) = (arena_point(stone.position), Vec2::X * stone.direction() as f32);
    if stone.returned_by().is_some() {
        picture.draw(
            Shape::limb(at, at - ahead * 130.0, radius, 0.5).fill_x(theme::GOLD, Rgba::CLEAR),
        );
    } else {
        picture.draw(
            Shape::circle(at, radius + 8.0).fill(theme::PINK.light(0.25).printed_as(Rgba::PAPER)),
        );
        picture.draw(Shape::circle(at, radius + 8.0).stroke(2.2).fill(theme::PINK));
    }
    let corners = [(0.0, 1.0), (1.4, 0.8), (3.0, 1.05), (4.7, 0.75)];
    let corners =
        corners.map(|(angle, reach)| at + Vec2::from_angle(angle - at.x / 26.0) * radius * reach);
    picture.draw(Shape::quad(corners).grown(1.5).fill(theme::TEXT));
}

/// A turning circle on the floor, with flames as high as it reaches.
fn draw_rune(picture: &mut Picture, at: Vec2, radius: f32, costume: Costume, seconds: f32) {
    let (centre, radii) = (at - Vec2::Y * (radius + 2.0), vec2(radius * 1.6, radius * 0.42));
    let line = costume.glow.printed_as(Rgba::INK);
    picture.draw(Shape::glow(at, radius * 3.0).fill(costume.main.light(0.5)));
    picture
        .draw(Shape::ellipse(centre, radii).fill(costume.main.alpha(0.35).printed_as(Rgba::RED)));
    picture.draw(Shape::ellipse(centre, radii).stroke(2.4).fill(line));
    let point = |number: u8| {
        centre + Vec2::from_angle((f32::from(number) / 5.0 + seconds * 0.25) * TAU) * radii
    };
    for number in 0..5 {
        let height = radius * (1.5 + 0.45 * (seconds * 9.0 + f32::from(number) * 2.4).sin());
        picture.draw(Shape::line(point(number), point(number + 2), 1.3).fill(line));
        let flame = Shape::limb(point(number), point(number) + Vec2::Y * height, 3.2, 0.2);
        picture.draw(flame.fill(costume.glow.printed_as(Rgba::RED)));
    }
}
