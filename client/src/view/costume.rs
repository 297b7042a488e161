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

/// Two colours look the same in a fight if their red, green and blue each differ by less than this.
const ALIKE: u8 = 32;

#[derive(Clone, Copy)]
pub struct Costume<'a> {
    pub fighter: &'a Fighter,
    pub main: Rgba,
    pub accent: Rgba,
    /// The colour of its visor, its smears and its sparks.
    pub glow: Rgba,
    /// Player 2's scarf, in Ink.
    pub(super) striped: bool,
    /// A glow, or in Ink a rim of bare paper, sets a hero off from the scenery. A close-up has none, to spare the GPU.
    pub(super) has_halo: bool,
}

impl<'a> Costume<'a> {
    /// `alternate` is for player 2, when both fighters' colours are alike.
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

    /// Player 2's, which has its other colours if its own could be taken for player 1's.
    pub fn against(fighter: &'a Fighter, first: &Fighter) -> Self {
        let [own, other] = [fighter, first].map(|it| it.appearance.colors.main.0.to_be_bytes());
        let is_alike = own.into_iter().zip(other).all(|(own, other)| own.abs_diff(other) < ALIKE);
        Self::of(fighter, is_alike)
    }

    pub fn in_fight(rules: &'a Ruleset, fight: &Fight, body_index: usize) -> Self {
        let [fighter, first] = [body_index, 0].map(|index| fight.bodies()[index].fighter(rules));
        match body_index {
            1 if !fighter.is_enemy() => Self { striped: true, ..Self::against(fighter, first) },
            _ => Self { striped: body_index == 1, ..Self::of(fighter, false) },
        }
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

#[cfg(test)]
mod tests {
    use clash_shared::ruleset::Pack;

    use super::*;

    #[test]
    fn only_a_fighter_and_its_copy_change_colours_against_each_other() {
        let knight = Ruleset::newest().heroes()[0].id;
        let copy = Pack::of_built_in(knight).unwrap();
        let rules = Ruleset::newest().with_packs([copy.clone()]);
        let original =
            |fighter: &Fighter| if fighter.id == copy.id() { knight } else { fighter.id };
        for first in rules.heroes() {
            for second in rules.heroes() {
                let is_changed =
                    Costume::against(second, first).main != Costume::of(second, false).main;
                assert_eq!(is_changed, original(first) == original(second), "{first}, {second}");
            }
        }
    }
}
