//! What a fighter's actions draw beside the figure: smears and arcs.

use clash_shared::fight::State;

use super::{animate, prelude::*};

const SMEAR_STEPS: usize = 10;
/// How long a smear outlasts the hit, in ticks.
const SMEAR_FADE_TICKS: f32 = 9.0;

/// The path that the weapon or foot took to get here, found by posing the move at earlier ticks.
pub fn draw_smear(picture: &mut Picture, body: &ShownBody, costume: Costume) {
    let Some(attack) = body.attack.filter(|attack| attack.on_hit.damage > 0) else { return };
    if matches!(body.effect(), Some((_, Effect::Lash, _))) {
        return;
    }
    let part = body.rules.animation(attack.index).strikes_with;
    let (now, active) = (body.ticks, &attack.active_ticks);
    let (swing_began, hits) = (animate::release_tick(attack), active.start as f32);
    let strength = 1.0 - progress(now, hits + 2.0, active.end as f32 + SMEAR_FADE_TICKS);
    if now <= swing_began || strength == 0.0 {
        return;
    }
    // A swing accelerates, so steps that are even in space crowd toward its end in time.
    let part_at = |step: usize| {
        let ticks = swing_began.lerp(now.min(hits), (step as f32 / SMEAR_STEPS as f32).sqrt());
        let skeleton = animate::striking(body, ticks).skeleton(body.fighter, body.facing() as f32);
        let [root, tip] = skeleton.striking_part(part, costume.fighter);
        [tip.lerp(root, 0.85 * step as f32 / SMEAR_STEPS as f32), tip]
    };
    let mut last = part_at(0);
    for step in 1..=SMEAR_STEPS {
        let (next, brightness) = (part_at(step), strength * step as f32 / SMEAR_STEPS as f32);
        picture.draw(
            Shape::quad([last[0], last[1], next[1], next[0]]).fill(
                costume
                    .glow
                    .light(0.55 * brightness)
                    .printed_as(Rgba::RED.alpha(brightness).overprinted()),
            ),
        );
        picture.draw(
            Shape::line(last[1], next[1], 1.0 + 2.6 * brightness)
                .fill(Rgba::WHITE.printed_as(Rgba::INK).alpha(brightness)),
        );
        last = next;
    }
}

/// The blue arc of a block, and the small one round an air attack.
pub fn draw_arcs(picture: &mut Picture, body: &ShownBody, costume: Costume) {
    let (ahead, ticks) = (Vec2::X * body.facing() as f32, body.ticks);
    let mut neon = |arc: Shape, color: Rgba, strength: f32| {
        picture.draw(arc.grown(4.0).soft(16.0).fill(color.light(0.7 * strength)));
        picture.draw(arc.grown(2.0).fill(Rgba::PAPER.alpha(strength)));
        picture.draw(arc.fill(color.mix(Rgba::WHITE, 0.45).printed_as(color).alpha(strength)));
    };
    if body.state() == State::Blocking {
        let raised = ease::out((ticks + 3.0) / 9.0);
        let (height, radius) = if body.is_crouching() { (38.0, 50.0) } else { (60.0, 74.0) };
        // It reddens as the guard wears.
        let worn = progress(body.guard.damage_left(body.rules) as f32, 20.0, 0.0);
        neon(
            Shape::arc(
                ahead * (46.0 - radius) + Vec2::Y * height,
                radius,
                ahead,
                1.9 * raised,
                6.0,
            ),
            theme::BLUE.mix(theme::CYAN, 0.3).mix(theme::PINK, worn),
            1.0,
        );
    }
    if let Some(attack) =
        body.attack.filter(|attack| attack.is_aerial() && attack.on_hit.damage > 0)
    {
        let through = progress(ticks, 0.0, attack.length_ticks as f32);
        let sweep = Vec2::from_angle(1.6 - 3.6 * through) * vec2(ahead.x, 1.0);
        neon(
            Shape::arc(Vec2::Y * 58.0, 62.0, sweep, 1.7, 3.0),
            costume.glow,
            (through * std::f32::consts::PI).sin(),
        );
    }
}
