//! A fighter in one set of its colours.

use clash_shared::{
    fight::Fight,
    ruleset::{
        Fighter, Ruleset,
        look::{Palette, WeaponLight},
    },
};

use super::{
    outfit::{Mount, Outfit},
    prelude::*,
};

#[derive(Clone, Copy)]
pub struct Costume<'a> {
    pub fighter: &'a Fighter,
    pub main: Rgba,
    pub accent: Rgba,
    /// The colour of its visor, its smears and its sparks.
    pub glow: Rgba,
    /// Player 2's scarf, in Ink.
    pub(super) striped: bool,
    /// In Ink, a rim of bare paper sets a hero off from the scenery.
    pub(super) has_halo: bool,
}

impl<'a> Costume<'a> {
    /// `alternate` is for player 2 in a mirror match.
    pub fn of(fighter: &'a Fighter, alternate: bool) -> Self {
        let Palette { main, accent, glow } =
            if alternate { fighter.appearance.mirror_colors } else { fighter.appearance.colors };
        let [main, accent, glow] = [main, accent, glow].map(|rgb| Rgba::hex(rgb.0));
        // In Ink a hero is the only white body, and so is found at once in a pile-up.
        let main = if fighter.is_enemy() { main.printed_as(Rgba::tone(0.7)) } else { main };
        Self {
            fighter,
            has_halo: true,
            main,
            accent,
            glow: glow.printed_as(Rgba::RED),
            striped: alternate,
        }
    }

    pub fn without_halo(self) -> Self {
        Self { has_halo: false, ..self }
    }

    /// The same fighter in other colours, if it is given any. Ink prints them as it does its own.
    pub fn wearing(self, palette: Option<Palette>) -> Self {
        let Some(Palette { main, accent, glow }) = palette else { return self };
        let [main, accent, glow] = [main, accent, glow].map(|rgb| Rgba::hex(rgb.0));
        Self { main, accent, glow: glow.printed_as(Rgba::RED), ..self }
    }

    pub fn in_fight(rules: &'a Ruleset, fight: &Fight, body_index: usize) -> Self {
        let fighter = fight.bodies()[body_index].fighter(rules);
        let alternate = body_index == 1 && fight.bodies()[0].fighter_index() == fighter.index;
        Self { striped: body_index == 1, ..Self::of(fighter, alternate) }
    }

    /// The end of the weapon.
    pub(super) fn weapon_tip(self, skeleton: &Skeleton) -> Vec2 {
        skeleton.weapon_tip(self.fighter)
    }

    pub(super) fn dress(self, skeleton: &'a Skeleton, cloth: &'a [Vec2], look: Look) -> Outfit<'a> {
        let mut outfit = Outfit::new(self, skeleton, cloth, look);
        self.fighter.appearance.parts.iter().for_each(|part| outfit.wear(part));
        outfit
    }

    pub(super) fn draw_lights(self, picture: &mut Picture, skeleton: &Skeleton) {
        let visor = Mount::head(skeleton).line((2.0, 1.0), (11.0, 1.0), 9.0);
        picture.draw(visor.soft(12.0).fill(self.glow.light(0.45)));
        let (hand, tip) = (Mount::weapon(skeleton).origin, self.weapon_tip(skeleton));
        picture.draw(match self.fighter.appearance.weapon_light {
            None => return,
            Some(WeaponLight::Tip) => {
                Shape::glow(tip - skeleton.aim * 6.0, 24.0).fill(self.glow.light(0.8))
            }
            Some(WeaponLight::Edge) => {
                Shape::line(hand.lerp(tip, 0.3), tip, 7.0).soft(12.0).fill(self.glow.light(0.3))
            }
        });
    }
}
