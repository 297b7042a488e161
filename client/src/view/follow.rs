//! The camera that follows the fighters. It pans and zooms, and keeps the floor where it is, so that
//! the touch controls below the floor never cover anyone.

use clash_shared::units::PIXEL;

use super::prelude::*;

/// How much of the screen's height a standing fighter takes at the closest.
const CLOSEST_SHARE: [f32; 3] = [0.36, 0.36, 0.19];
/// The same with Reduce flashes, during a juggle, and with a player-made fighter. Larger bodies that
/// tumble about change enough of the screen to count as flashes.
pub const CALM_SHARE: f32 = 0.155;
/// The same in Ink, whose black on white makes a flash of any large body's quick move.
pub const INK_SHARE: f32 = 0.24;
/// The room that is left beside and above whatever is framed, in arena pixels.
const MARGIN: Vec2 = vec2(44.0, 14.0);
/// How far a body reaches from its middle line, with its weapon.
const HALF_WIDTH: f32 = 42.0;
/// The camera backs off quickly, to stay ahead of a jump or a dash. It closes in slowly, so that one
/// jump after another does not make it pump.
const ZOOM_OUT_SECONDS: f32 = 0.1;
const ZOOM_IN_SECONDS: f32 = 0.55;
const PAN_SECONDS: f32 = 0.16;

#[derive(Clone, Copy, Debug)]
pub struct Follow {
    /// The point of the floor that is in the middle of the screen.
    middle_x: f32,
    /// Points to an arena pixel.
    scale: f32,
}

impl Follow {
    /// With no earlier frame to go on from, it starts where it wants to be.
    pub fn next(before: Option<Self>, scene: &Scene, layout: &Layout, max_share: f32) -> Self {
        let subjects = subjects(scene);
        let is_juggle = (0..scene.fight.players())
            .map(|side| scene.body(side))
            .any(|body| body.is_ragdoll() || body.is_stunned() && body.is_airborne());
        let share = if is_juggle { CALM_SHARE } else { layout.pick(CLOSEST_SHARE).min(max_share) };
        let closest = scale_for_share(share, scene, layout);
        let roomy = Rect { min: subjects.min - MARGIN, max: subjects.max + MARGIN };
        let wanted =
            Self { middle_x: subjects.center().x, scale: scale_to_fit(roomy, layout).min(closest) };
        let before = before.unwrap_or(wanted);

        let seconds = if wanted.scale < before.scale { ZOOM_OUT_SECONDS } else { ZOOM_IN_SECONDS };
        let scale = ease::chase(before.scale, wanted.scale, scene.elapsed, seconds);
        let middle_x = ease::chase(before.middle_x, wanted.middle_x, scene.elapsed, PAN_SECONDS);
        // Smoothness gives way when something would leave the screen.
        let scale = scale.min(scale_to_fit(subjects, layout));
        let reach = layout.size.x / 2.0 / scale;
        Self { middle_x: middle_x.max(subjects.max.x - reach).min(subjects.min.x + reach), scale }
    }

    pub fn arena_to_screen(self, layout: &Layout) -> Affine2 {
        let origin = vec2(layout.size.x / 2.0 - self.middle_x * self.scale, layout.floor_y);
        Affine2::from_scale_angle_translation(vec2(self.scale, -self.scale), 0.0, origin)
    }
}

/// The scale at which a standing fighter takes this share of the screen's height.
pub fn scale_for_share(share: f32, scene: &Scene, layout: &Layout) -> f32 {
    share * layout.size.y / scene.rules.tuning.body.standing_height_px as f32
}

/// The top of a jump may pass behind the HUD, which is translucent.
fn scale_to_fit(area: Rect, layout: &Layout) -> f32 {
    let sky = layout.floor_y - layout.hud_bottom * layout.pick([0.6, 0.3, 1.0]);
    (layout.size.x / area.width()).min(sky / area.max.y)
}

/// All that must be on screen: every hero, projectile and trap, and each enemy that is near enough to attack.
fn subjects(scene: &Scene) -> Rect {
    let (view_x, reach) = (scene.view().x, clash_shared::fight::ARENA_WIDTH_PX as f32 / 2.0);
    let mut subjects = Rect::EMPTY;
    for body in scene.bodies().filter(|body| body.is_present()) {
        let mut area = bounds_of(&body);
        if !body.fighter.is_enemy() {
            subjects = subjects.union(area);
        } else if body.hp > 0 {
            // Enemies drop in from far above, and come from beyond the view.
            area.min = vec2(area.min.x.clamp(view_x - reach, view_x + reach), 0.0);
            area.max = vec2(area.max.x.clamp(view_x - reach, view_x + reach), 0.0);
            subjects = subjects.union(area);
        }
        for hitbox in body.projectiles().filter_map(|projectile| projectile.hitbox(body.rules)) {
            let [left, bottom, right, top] = [hitbox.left, hitbox.bottom, hitbox.right, hitbox.top]
                .map(|edge| edge as f32 / PIXEL as f32);
            subjects = subjects.union(Rect::new(left, bottom, right, top));
        }
    }
    subjects
}

/// The box that a body is drawn in, in arena pixels.
pub fn bounds_of(body: &ShownBody) -> Rect {
    if body.is_ragdoll() {
        // A joint's x is measured from the body, and its y from the floor.
        let joints = body
            .ragdoll
            .points
            .into_iter()
            .map(|joint| arena_point(joint) + Vec2::X * arena_point(body.position).x);
        return joints
            .fold(Rect::EMPTY, |area, joint| area.union_point(joint))
            .inflate(HALF_WIDTH / 2.0);
    }
    let (feet, size) = (arena_point(body.position), body.fighter.size_percent as f32 / 100.0);
    let height = body.rules.tuning.body.standing_height_px as f32;
    Rect::from_corners(feet - Vec2::X * HALF_WIDTH * size, feet + vec2(HALF_WIDTH, height) * size)
}

#[cfg(test)]
mod tests {
    use clash_shared::{
        cpu::{Cpu, Level},
        fight::{Fight, Setup},
        ruleset::Ruleset,
    };

    use super::*;

    #[test]
    fn whole_matches_are_framed_smoothly_with_every_projectile_and_trap() {
        let rules = Ruleset::newest();
        let (mut shots_seen, mut jerks, mut frames) = (0, 0, 0);
        for (seed, size) in (0..6).zip([vec2(360.0, 640.0), vec2(844.0, 390.0)].into_iter().cycle())
        {
            let layout = Layout::fitting(size, 1.0, true);
            let fighters = [2, seed as usize % 3].map(|hero| rules.heroes()[hero].index);
            let mut fight = Fight::new(&Setup::versus(rules, fighters, seed));
            // A CPU is too large for a test's stack to hold several.
            let mut cpus = [0, 1].map(|side| Box::new(Cpu::new(side, Level::Normal, seed.into())));
            let mut follow: Option<Follow> = None;
            while fight.round().phase_ticks < 240 || fight.result().is_none() {
                fight.step(rules, cpus.each_mut().map(|cpu| cpu.input(rules, &fight)));
                let mut scene = Scene::of(rules, &fight);
                scene.elapsed = 1.0 / 120.0;
                let next = Follow::next(follow, &scene, &layout, 1.0);
                let on_screen = |point| {
                    Rect::from_corners(Vec2::ZERO, size)
                        .inflate(0.1)
                        .contains(next.arena_to_screen(&layout).transform_point2(point))
                };
                for body in scene.bodies() {
                    assert!(on_screen(bounds_of(&body).max) && on_screen(bounds_of(&body).min));
                    assert!(on_screen(arena_point(body.position)));
                    assert!(body.projectiles().all(|shot| on_screen(arena_point(shot.position))));
                    shots_seen += body.projectiles().count();
                }
                jerks += usize::from(
                    follow.is_some_and(|before| (next.scale / before.scale - 1.0).abs() > 0.06),
                );
                (follow, frames) = (Some(next), frames + 1);
            }
        }
        assert!(
            shots_seen > 1000 && jerks * 1000 < frames,
            "{shots_seen} shots, {jerks} jerks in {frames}"
        );
    }
}
