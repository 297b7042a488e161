//! Where the arena is seen from: fixed or following, close up for the FINISH replay, on the winner at the
//! end, and jolted by hits.

use super::{
    follow::{CALM_SHARE, Follow, INK_SHARE, bounds_of, scale_for_share},
    prelude::*,
};
use crate::director::{Director, Finish};

/// How much of the arena a close-up shows, in its pixels, for each form of screen.
const CLOSE_UPS: [Vec2; 3] = [vec2(470.0, 340.0), vec2(470.0, 340.0), vec2(310.0, 340.0)];
/// Farther apart than this, a close-up lets the winner go and follows the loser.
const CLOSE_UP_SLACK: f32 = 90.0;

/// Every shake has as many swings, so a large one is slow. Large and fast, black lines would flicker.
const SHAKE_RADIANS: f32 = 13.0;

/// How much of the arena is shown round a winner, whose weapon is raised.
const VICTORY_VIEW: Vec2 = vec2(210.0, 205.0);

/// A hit's effects are drawn no larger than if the screen's height showed this many arena pixels.
const EFFECTS_VIEW_HEIGHT: f32 = 560.0;

/// How far the fixed camera leans toward a corner, and between which distances from the middle it does so.
const LEAN_PX: f32 = 110.0;
const LEAN_BETWEEN: [f32; 2] = [250.0, 400.0];

/// What the camera is asked for in a frame.
pub struct Direction<'a> {
    /// How far down the screen overlays reach.
    pub ceiling: f32,
    pub follows: bool,
    pub reduces_flashes: bool,
    pub is_ink: bool,
    pub close_up: Option<&'a Finish>,
    /// The winner, and the part of the screen that the result card leaves for them. A draw shows both.
    pub victory: Option<(Option<usize>, Rect)>,
}

#[derive(Default)]
pub struct Camera {
    follow: Option<Follow>,
    /// How far the fixed camera has moved toward a corner, in arena pixels.
    lean: f32,
    /// Whether a hit's effects are drawn at half their size, to keep under the flash limit.
    halves_effects: bool,
    /// The middle of the close-up, during one.
    close_on: Option<Vec2>,
    /// How far it has moved from the fight to its winner.
    victory_share: f32,
    /// From the arena to the screen, before any jolt.
    pub framing: Affine2,
    /// What a jolt must not push off the screen, in arena pixels.
    protected: Rect,
}

/// Grows the arena by `zoom`, and draws `focus` toward the middle, so that a corner stays in view.
pub fn zoom_about(focus: Vec2, zoom: f32) -> Affine2 {
    let focus = focus * vec2(1.5, 0.6);
    Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, focus * (1.0 - zoom))
}

impl Camera {
    pub fn aim(&mut self, scene: &Scene, layout: &Layout, direction: &Direction) {
        let before = self.follow.filter(|_| scene.cut_to.is_none());
        let has_pack = scene.bodies().any(|body| body.fighter.id.is_pack());
        let max_share = match direction {
            _ if has_pack => CALM_SHARE,
            Direction { reduces_flashes: true, .. } => CALM_SHARE,
            Direction { is_ink: true, .. } => INK_SHARE,
            _ => 1.0,
        };
        let under_overlays =
            Layout { hud_bottom: layout.hud_bottom.max(direction.ceiling), ..*layout };
        self.follow =
            direction.follows.then(|| Follow::next(before, scene, &under_overlays, max_share));
        // The camera pans after a body that is knocked out, which sweeps the effects across the screen.
        let pans_after_loser = direction.close_up.is_some()
            || direction.follows && scene.fight.round().outcome().is_some();
        self.halves_effects = direction.reduces_flashes || direction.is_ink && pans_after_loser;
        let heroes = (0..scene.fight.players()).map(|side| bounds_of(&scene.body(side)));
        self.protected = heroes.fold(Rect::EMPTY, |all, hero| all.union(hero));
        self.lean_into_corner(scene);
        let middle = scene.view() + Vec2::X * self.lean;
        let fixed = layout.arena_to_screen() * Affine2::from_translation(-middle);
        self.framing = self.follow.map_or(fixed, |follow| follow.arena_to_screen(layout));

        match direction.close_up {
            Some(finish) => self.close_in(finish, scene, layout, max_share),
            None => self.close_on = None,
        }
        match direction.victory {
            Some((winner, area)) => self.move_to_winner(winner, area, scene),
            None => self.victory_share = 0.0,
        }
    }

    /// With both fighters near one wall, even the fixed camera looks a little past it, so that what
    /// happens there is not at the edge of the screen.
    fn lean_into_corner(&mut self, scene: &Scene) {
        let middle = if scene.fight.roof().is_some() { 0.0 } else { self.protected.center().x };
        let depth = ease::smooth(progress(middle.abs(), LEAN_BETWEEN[0], LEAN_BETWEEN[1]));
        let elapsed = if scene.cut_to.is_some() { f32::INFINITY } else { scene.elapsed };
        self.lean = ease::chase(self.lean, LEAN_PX * depth * middle.signum(), elapsed, 0.5);
    }

    /// A close-up pans after a flying body, and so keeps the same distance as a following camera.
    fn close_in(&mut self, finish: &Finish, scene: &Scene, layout: &Layout, max_share: f32) {
        let [winner, loser] = [finish.blow.by(), finish.blow.target()].map(|at| scene.body(at));
        self.protected = bounds_of(&loser);
        let [winner, loser] = [winner, loser].map(|body| arena_point(body.position));
        let between = loser + ((winner - loser) / 2.0).clamp_length_max(CLOSE_UP_SLACK);
        let wanted = between.with_y(between.y * 0.8 + 92.0);
        let before = self.close_on.filter(|_| scene.cut_to.is_none()).unwrap_or(wanted);
        let middle = before.lerp(wanted, ease::chase(0.0, 1.0, scene.elapsed, 0.07));
        let closest = scale_for_share(max_share, scene, layout);
        let scale = (layout.size / layout.pick(CLOSE_UPS)).min_element().min(closest);
        (self.close_on, self.framing) = (Some(middle), showing(middle, layout.size / 2.0, scale));
    }

    fn move_to_winner(&mut self, winner: Option<usize>, area: Rect, scene: &Scene) {
        let elapsed = if scene.cut_to.is_some() { f32::INFINITY } else { scene.elapsed };
        self.victory_share = ease::chase(self.victory_share, 1.0, elapsed, 0.14);
        let [first, second] =
            [0, 1].map(|side| arena_point(scene.body(winner.unwrap_or(side)).position));
        let view = VICTORY_VIEW + Vec2::X * (first.x - second.x).abs();
        let (feet, scale) = (first.midpoint(second), (area.size() / view).min_element());
        let on_winner = showing(feet.with_y(VICTORY_VIEW.y * 0.4), area.center(), scale);
        self.framing = showing(
            Vec2::ZERO,
            self.framing.translation.lerp(on_winner.translation, self.victory_share),
            self.framing.x_axis.x.lerp(scale, self.victory_share),
        );
        self.protected = Rect::EMPTY;
    }

    /// The [`Self::framing`], jolted by the latest hits and by `finisher`, which is a zoom about the
    /// middle of the view.
    pub fn transform(&self, layout: &Layout, director: &Director, finisher: Affine2) -> Affine2 {
        let middle = self.middle(layout);
        let zoom = director.strongest(|staging| staging.zoom).map(|(hit, amount)| {
            // A camera that is close already has less need to close in.
            let closer = if self.close_on.is_some() || self.follow.is_some() {
                0.4 * amount * self.effects_share(layout).powi(2)
            } else {
                amount
            };
            zoom_about(arena_point(hit.event.point) - middle, 1.0 + closer)
        });
        // Close up, a shake would swing shapes large enough to count as flashes.
        let shake = director
            .strongest(|staging| staging.shake)
            .filter(|_| self.close_on.is_none() && self.effects_share(layout) > 0.8)
            .map(|(hit, amount)| {
                let phase = SHAKE_RADIANS * hit.age_ticks / hit.staging.shake.ticks;
                let along = phase.cos() * hit.event.direction() as f32;
                vec2(along, -(0.75 * phase).sin() * 0.6)
                    * amount
                    * layout.scale.min(self.framing.x_axis.x)
            });
        let about_middle = Affine2::from_translation(middle)
            * zoom.unwrap_or_default()
            * finisher
            * Affine2::from_translation(-middle);
        let zoomed = self.framing * about_middle;
        Affine2::from_translation(shake.unwrap_or_default() + self.push_back_in(zoomed, layout))
            * zoomed
    }

    /// The share of their size and strength that a hit's effects keep. If they grew with a following
    /// camera, each would cover enough of the screen to count as a flash.
    pub fn effects_share(&self, layout: &Layout) -> f32 {
        let is_following = self.follow.is_some() && self.close_on.is_none();
        let most = if self.halves_effects { 0.5 } else { 1.0 };
        if is_following {
            (layout.size.y / EFFECTS_VIEW_HEIGHT / self.framing.x_axis.x).min(most)
        } else {
            most
        }
    }

    /// The point of the floor that is in the middle of the screen.
    pub fn middle(&self, layout: &Layout) -> Vec2 {
        self.framing.inverse().transform_point2(layout.size / 2.0).with_y(0.0)
    }

    /// How far to slide the picture so that a fighter in a corner is whole. If both cannot be, it stays.
    fn push_back_in(&self, to_screen: Affine2, layout: &Layout) -> Vec2 {
        if self.protected.is_empty() {
            return Vec2::ZERO;
        }
        let [left, right] = [self.protected.min, self.protected.max]
            .map(|corner| to_screen.transform_point2(corner).x);
        Vec2::X
            * ((-left).max(0.0).min((layout.size.x - right).max(0.0))
                - (right - layout.size.x).max(0.0).min(left.max(0.0)))
    }
}

/// Puts a point of the arena at a point of the screen.
fn showing(in_arena: Vec2, on_screen: Vec2, scale: f32) -> Affine2 {
    let scale = vec2(scale, -scale);
    Affine2::from_scale_angle_translation(scale, 0.0, on_screen - in_arena * scale)
}

#[cfg(test)]
mod tests {
    use clash_shared::input::Input;

    use super::*;
    use crate::play::training_fight;

    #[test]
    fn a_finishers_zoom_keeps_a_fighter_in_the_corner_whole() {
        let (rules, mut fight) = training_fight(["knight", "mage"], 100);
        (0..900).for_each(|_| fight.step(rules, [Input::RIGHT; 2]));
        let scene = Scene::of(rules, &fight);
        for (size, follows) in
            [(vec2(1280.0, 720.0), false), (vec2(390.0, 844.0), false), (vec2(390.0, 844.0), true)]
        {
            let (layout, mut camera) = (Layout::fitting(size, 1.0, true), Camera::default());
            camera.aim(
                &scene,
                &layout,
                &Direction {
                    ceiling: 0.0,
                    follows,
                    reduces_flashes: false,
                    is_ink: false,
                    close_up: None,
                    victory: None,
                },
            );
            let to_screen =
                camera.transform(&layout, &Director::default(), zoom_about(Vec2::ZERO, 1.22));
            for corner in
                scene.bodies().flat_map(|body| [bounds_of(&body).min, bounds_of(&body).max])
            {
                assert!(
                    (-0.1..size.x + 0.1).contains(&to_screen.transform_point2(corner).x),
                    "{size} {follows}"
                );
            }
        }
    }
}
