//! A fighter in one set of its colours.

use bevy::prelude::*;
use clash_shared::{fight::Fight, roster::Fighter};

use super::{
    cast::{self, Missile},
    outfit::{Mount, Outfit},
    skeleton::Skeleton,
};
use crate::paint::{Look, Picture, Rgba, Shape};

#[derive(Clone, Copy)]
pub struct Costume {
    pub fighter: Fighter,
    pub main: Rgba,
    pub accent: Rgba,
    /// The colour of its visor, its smears and its sparks.
    pub glow: Rgba,
    /// Player 2's scarf, in Ink.
    pub(super) striped: bool,
}

impl Costume {
    /// `alternate` is for player 2 in a mirror match.
    pub fn of(fighter: Fighter, alternate: bool) -> Self {
        let [main, accent, glow] = cast::of(fighter).colors[usize::from(alternate)].map(Rgba::hex);
        // In Ink a hero is the only white body, and so is found at once in a pile-up.
        let main = if fighter.enemy().is_some() { main.printed_as(Rgba::tone(0.7)) } else { main };
        Self { fighter, main, accent, glow: glow.printed_as(Rgba::RED), striped: alternate }
    }

    pub fn in_fight(fight: &Fight, place: usize) -> Self {
        let fighter = fight.bodies()[place].fighter();
        let alternate = place == 1 && fight.bodies()[0].fighter() == fighter;
        Self { striped: place == 1, ..Self::of(fighter, alternate) }
    }

    /// The end of the weapon.
    pub(super) fn weapon_tip(self, skeleton: &Skeleton) -> Vec2 {
        Mount::weapon(skeleton).at(cast::of(self.fighter).weapon_px + skeleton.slide, 0.0)
    }

    pub(super) fn dress<'a>(
        self,
        skeleton: &'a Skeleton,
        cloth: &'a [Vec2],
        look: Look,
    ) -> Outfit<'a> {
        let mut outfit = Outfit::new(self, skeleton, cloth, look);
        (cast::of(self.fighter).dress)(&mut outfit);
        outfit
    }

    pub(super) fn draw_lights(self, picture: &mut Picture, skeleton: &Skeleton) {
        let visor = Mount::head(skeleton).line((2.0, 1.0), (11.0, 1.0), 9.0);
        picture.draw(visor.soft(12.0).fill(self.glow.light(0.45)));
        let (hand, tip) = (Mount::weapon(skeleton).origin, self.weapon_tip(skeleton));
        picture.draw(match cast::of(self.fighter).missile {
            Missile::Stone => return,
            Missile::Orb => Shape::glow(tip - skeleton.aim * 6.0, 24.0).fill(self.glow.light(0.8)),
            Missile::Knives => {
                Shape::line(hand.lerp(tip, 0.3), tip, 7.0).soft(12.0).fill(self.glow.light(0.3))
            }
        });
    }
}
