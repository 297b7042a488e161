//! A figure between frames: it eases from one action into the next, and its cloth trails behind it.

use clash_shared::ruleset::Fighter;

use super::{cloth::Cloth, gaits, prelude::*};

/// In Neon a figure has a tube of light round a thin dark line. One of the two stands out from any backdrop.
const RIM_PX: f32 = 3.6;
const LINE_PX: f32 = 1.2;
const ENEMY_RIM_PX: f32 = 2.0;
/// How far a rim's colour is from its figure's, toward white.
const RIM_WHITENESS: f32 = 0.5;
/// A figure on a menu stands in a lighter wind, so that its cloth stays on its card.
const PORTRAIT_WIND: f32 = 0.3;
const INK_OUTLINE_PX: f32 = 2.8;
/// In Ink, bare paper round the line lifts a figure off the screentone.
const HALO_PX: f32 = 5.5;
const SQUASH_SECONDS: f32 = 0.16;
const ENTRANCE_SECONDS: f32 = 1.2;

/// What a figure is doing, just finely enough to tell when it starts doing something else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Enter,
    Stand,
    Walk,
    Run,
    Jump,
    Crouch,
    Guard,
    GuardLow,
    Dash,
    /// With the tick that the move began on.
    Strike(u32),
    Reel,
    Tumble,
    Rise,
    Celebrate,
}

impl Action {
    /// A blow must be in place by its first active tick, and its victim by the first frame.
    fn ease_in_seconds(self) -> f32 {
        match self {
            Self::Reel | Self::Tumble => 0.0,
            Self::Strike(_) | Self::Guard | Self::GuardLow | Self::Crouch | Self::Dash => 0.05,
            Self::Enter | Self::Stand | Self::Walk | Self::Run | Self::Jump => 0.1,
            Self::Rise => 0.16,
            Self::Celebrate => 0.3,
        }
    }
}

#[derive(Default)]
pub struct Figure {
    /// The action, and the way it faces.
    doing: Option<(Action, f32)>,
    shown: Skeleton,
    eased_from: Skeleton,
    action_seconds: f32,
    seconds: f32,
    /// 1 on landing and -1 on leaving the floor, wearing off to 0.
    squash: f32,
    cloth: Cloth,
    origin: Vec2,
}

impl Figure {
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// After a cut it takes up its pose at once, and does not ease out of the last.
    pub(super) fn set_clock(&mut self, seconds: f32, cut: bool) {
        self.seconds = seconds;
        self.doing.take_if(|_| cut);
    }

    /// Stands on the spot, for a menu. `entrance_seconds` is how long ago it was called on, if it was.
    pub fn pose_for_portrait(
        &mut self,
        fighter: &Fighter,
        facing: f32,
        entrance_seconds: Option<f32>,
        elapsed: f32,
    ) {
        self.seconds += elapsed;
        self.cloth.shelter = 1.0 - PORTRAIT_WIND;
        let (action, pose) = match entrance_seconds.filter(|&seconds| seconds < ENTRANCE_SECONDS) {
            Some(seconds) => (Action::Enter, gaits::entering(fighter, seconds / ENTRANCE_SECONDS)),
            None => (Action::Stand, gaits::idling(fighter, self.seconds)),
        };
        self.advance(action, pose.skeleton(fighter, facing), Vec2::ZERO, elapsed);
    }

    pub(super) fn advance(&mut self, action: Action, target: Skeleton, origin: Vec2, elapsed: f32) {
        let before = self.doing.replace((action, target.facing));
        if before != self.doing {
            self.eased_from = if before.is_some() { self.shown } else { target };
            self.action_seconds = 0.0;
        }
        let (was_up, is_up) = (self.origin.y > 0.0, origin.y > 0.0);
        if before.is_none() {
            self.squash = 0.0;
        } else if was_up != is_up && matches!(action, Action::Stand | Action::Walk | Action::Jump) {
            self.squash = if is_up { -1.0 } else { 1.0 };
        }
        self.squash -= self.squash.clamp(-elapsed / SQUASH_SECONDS, elapsed / SQUASH_SECONDS);
        self.action_seconds += elapsed;

        let eased = ease::out(ease::progress(self.action_seconds, 0.0, action.ease_in_seconds()));
        self.shown = self.eased_from.lerp(&target, if before.is_some() { eased } else { 1.0 });
        self.origin = origin;
        match before {
            Some(_) => {
                self.cloth.trail(origin + self.shown.neck(), target.facing, self.seconds, elapsed)
            }
            None => {
                self.action_seconds = action.ease_in_seconds();
                self.cloth.hang(origin + self.shown.neck(), target.facing);
            }
        }
    }

    /// Draws its outline alone in light, as an afterimage.
    pub fn draw_ghost(&self, picture: &mut Picture, costume: Costume, color: Rgba) {
        let cloth = self.cloth.points_from(self.origin);
        let outfit = costume.dress(&self.shown, &cloth, picture.look);
        picture.within(Affine2::from_scale(Vec2::splat(outfit.scale())), |picture| {
            outfit.parts().for_each(|part| picture.draw(part.fill(color)));
        });
    }

    pub(super) fn skeleton(&self) -> &Skeleton {
        &self.shown
    }

    /// Draws it with its feet at the origin and y up. `whiteness` is the flash of being hit.
    pub fn draw(&self, picture: &mut Picture, costume: Costume, whiteness: f32) {
        let cloth = self.cloth.points_from(self.origin);
        let outfit = costume.dress(&self.shown, &cloth, picture.look);
        let squashed = Affine2::from_scale(
            vec2(1.0 + 0.12 * self.squash, 1.0 - 0.14 * self.squash) * outfit.scale(),
        );
        picture.within(squashed, |picture| {
            let middle = self.shown.hip().midpoint(self.shown.neck());
            let is_hero = !costume.fighter.is_enemy();
            picture.draw(
                Shape::glow(middle, 66.0)
                    .fill(costume.main.light(0.3 * f32::from(is_hero && costume.has_halo))),
            );
            let rim = costume.main.mix(Rgba::WHITE, RIM_WHITENESS);
            let edges: &[_] = match (picture.is_ink(), costume.has_halo) {
                // A crowd would be costly to shade twice, so an enemy has only the lines round its layers.
                (true, _) if !is_hero => &[],
                (true, true) => &[(HALO_PX, Rgba::PAPER), (INK_OUTLINE_PX, Rgba::INK)],
                (true, false) => &[(INK_OUTLINE_PX, Rgba::INK)],
                (false, _) if !is_hero => &[(ENEMY_RIM_PX, rim)],
                (false, _) => &[(RIM_PX, rim), (LINE_PX, theme::NIGHT)],
            };
            for &(width, color) in edges {
                outfit.parts().for_each(|part| picture.draw(part.grown(width).fill(color)));
            }
            // Paper can turn no whiter, so in Ink a hit reddens.
            let struck = Rgba::WHITE.printed_as(Rgba::RED);
            outfit.draw(picture, |color| {
                if color.is_ink_alone() { color } else { color.mix(struck, whiteness) }
            });
            costume.draw_lights(picture, &self.shown);
        });
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::ruleset::{Pack, PackFiles, Ruleset};

    use super::*;
    use crate::paint::Look;

    fn scale_of(pack: Pack, look: Look) -> f32 {
        let (rules, mut figure) = (Ruleset::newest().with_packs([pack.clone()]), Figure::default());
        let fighter = rules.hero(&pack.id()).unwrap();
        (0..120).for_each(|_| figure.pose_for_portrait(fighter, 1.0, None, 1.0 / 60.0));
        let cloth = figure.cloth.points_from(figure.origin);
        Costume::of(fighter, false).dress(&figure.shown, &cloth, look).scale()
    }

    #[test]
    fn an_exported_fighter_keeps_about_its_size_and_one_draped_in_sheets_is_drawn_smaller() {
        for hero in Ruleset::newest().heroes() {
            let pack = Pack::of_built_in(hero.id).unwrap();
            let scales = [Look::Neon, Look::Ink].map(|look| scale_of(pack.clone(), look));
            // Parts that overlap are counted twice, which puts the Golem's many plates just over the limit.
            let least = if hero.id.as_str() == "golem" { 0.94 } else { 1.0 };
            assert!(scales[0] >= least && scales[1] >= 0.84 * least, "{hero}: {scales:?}");
        }
        let sheet = r#"[[parts]]
            shape.quad = [{ on = "head" }, { on = "weapon_tip" }, { on = "near_foot" }, { on = "far_foot" }]
        "#;
        let knight = Pack::of_built_in("knight".parse().unwrap()).unwrap().to_single_file();
        let draped = knight.replacen("[[parts]]", &(sheet.repeat(12) + "[[parts]]"), 1);
        assert!(scale_of(PackFiles::File(draped.into()).check("my").unwrap(), Look::Neon) < 0.8);
    }
}
