//! A whip: it trails behind the wind-up, unrolls to the far end of the hitbox, and falls slack.

use super::{Figure, animate::release_tick, prelude::*};

const LINKS: u8 = 16;
/// How long it takes to be gathered in, after its last active tick.
const GATHER_TICKS: f32 = 20.0;
/// How far it trails behind the handle while it is drawn back.
const TRAIL_PX: f32 = 46.0;

pub fn draw(picture: &mut Picture, body: &ShownBody, figure: &Figure, costume: Costume) {
    let Some((attack, Effect::Lash, hitbox)) = body.effect() else { return };
    let (feet, ticks) = (arena_point(body.position), body.ticks);
    let [hits, ends] = [attack.active_ticks.start, attack.active_ticks.end].map(|tick| tick as f32);
    let handle =
        feet + costume.weapon_tip(figure.skeleton()) * body.fighter.size_percent as f32 / 100.0;
    let target =
        feet + arena_point(Point {
            x: hitbox.right * body.facing(),
            y: hitbox.bottom.midpoint(hitbox.top),
        }) + Vec2::X * 8.0 * body.facing() as f32;

    let unrolled = progress(ticks, release_tick(attack), hits);
    let gathered = ease::smooth(progress(ticks, ends, ends + GATHER_TICKS));
    let trailing =
        handle + (figure.skeleton().aim - Vec2::Y * 0.6) * TRAIL_PX * progress(ticks, 0.0, 8.0);
    let end = trailing.lerp(target, unrolled * unrolled).lerp(handle, gathered);
    // It arches on its way out, is taut as it hits, and sags on its way back.
    let bow = 46.0 * (unrolled * PI).sin() - 30.0 * (gathered * PI).sin();
    let point = |link: u8| {
        let along = f32::from(link) / f32::from(LINKS);
        let ripple = (along * 1.5 * TAU - ticks * 0.5).sin() * 4.0 * (1.0 - gathered);
        handle.lerp(end, along) + Vec2::Y * (bow + ripple) * (along * PI).sin()
    };
    let radius = |link: u8| 2.6 - 1.6 * f32::from(link) / f32::from(LINKS);
    for link in 0..if gathered < 1.0 { LINKS } else { 0 } {
        let cord = Shape::limb(point(link), point(link + 1), radius(link), radius(link + 1));
        picture.draw(cord.fill(costume.glow.printed_as(Rgba::INK)));
    }
    let crack = f32::from(ticks >= hits) * (1.0 - progress(ticks, hits, ends + 4.0));
    for arm in [vec2(15.0, 3.0), vec2(3.0, 15.0)] {
        let corners =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| end + corner * arm * crack);
        picture.draw(Shape::quad(corners).fill(Rgba::WHITE.printed_as(Rgba::RED).alpha(crack)));
    }
}
