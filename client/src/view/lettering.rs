//! A hit's word and its damage, in the cartoon face.

use super::prelude::*;
use crate::paint::{Face, TextStyle};

/// Where the arena is drawn smaller than this, lettering stops shrinking with it.
const SMALLEST_SCALE: f32 = 0.62;
const LARGEST_SCALE: f32 = 1.35;
/// A word appears larger than it stays, so it needs this many times its size.
const POP_MARGIN: f32 = 1.25;
/// A word's lower edge is this far above the floor or more, in arena pixels, and so clear of heads.
const LOWEST_PX: f32 = 152.0;
/// A word keeps this share of the room's width from either side, if it has the space.
const SIDE_MARGIN: f32 = 0.04;

/// In screen space, and inside `room`. `share` is how much of its size a hit's effects keep. Gives the
/// area that the word takes, while there is one.
pub fn draw(
    picture: &mut Picture,
    hit: &StagedEvent,
    arena_to_screen: Affine2,
    share: f32,
    room: Rect,
) -> Option<Rect> {
    let (lettering, (word, age_ticks)) = (hit.staging.lettering, hit.word()?);
    let through = lettering.progress(age_ticks)?;
    let scale = arena_to_screen.x_axis.length() * share;
    let (side, tier) = (hit.event.direction() as f32, hit.event.tier() as usize);
    let damage_share = [0.0, 0.85, 0.5, 0.4, 0.3][tier];
    let half_per_size = vec2(0.23 * word.len() as f32 + 0.24 + damage_share, 0.6);
    let fitting_size = room.width() / (2.0 * POP_MARGIN * half_per_size.x);
    let size = (lettering.amount * scale.clamp(SMALLEST_SCALE, LARGEST_SCALE)).min(fitting_size);
    let (small, half) = (size * damage_share, size * half_per_size);
    let low = if tier > 2 { theme::PINK } else { theme::AMBER };

    let contact = arena_point(hit.event.point);
    // A close camera would lift it as far as the callouts, so the lift shrinks with the effects.
    let lift = (LOWEST_PX - contact.y).max(58.0) * share;
    let foot = arena_to_screen.transform_point2(contact + Vec2::Y * lift);
    let above = foot - Vec2::Y * (16.0 * ease::out(through) * scale + size * 0.45);
    let margin = POP_MARGIN * half + Vec2::X * SIDE_MARGIN * room.width();
    let margin = margin.min(room.half_size());
    let at = above.min(room.max - margin).max(room.min + margin);
    let pop = 1.0 + 0.3 * (1.0 - ease::out(age_ticks / 12.0));
    let leaving = 1.0 - progress(through, 0.86, 1.0).powi(2);
    let placed = Affine2::from_scale_angle_translation(vec2(pop, pop * leaving), -0.15 * side, at);
    picture.within(placed, |picture| {
        let style = |size, color: Rgba| TextStyle::new(Face::Cartoon, size, color).tracked(0.05);
        let shadow = low.mix(theme::NIGHT, 0.55).printed_as(Rgba::INK);
        let damage_at = vec2(side * (half.x - small * 0.5), size * 0.3);
        // A burst does no damage, and shows no number.
        let damage =
            if hit.event.damage > 0 { hit.event.damage.to_string() } else { String::new() };
        for (text, at, size, low) in [
            (word, Vec2::ZERO, size, low),
            (&damage, damage_at, small, theme::GOLD.printed_as(Rgba::PAPER)),
        ] {
            let offset = size * vec2(0.04, 0.06);
            picture.ornament(text, at + offset, style(size, shadow).outlined(0.08, shadow));
            let face = style(size, Rgba::WHITE).fading_down_to(low);
            picture.text(text, at, face.outlined(0.07, theme::NIGHT.printed_as(Rgba::INK)));
        }
    });
    Some(Rect::from_center_half_size(at, half))
}
