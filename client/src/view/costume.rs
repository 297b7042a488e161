//! What each fighter wears and carries.

use bevy::prelude::*;
use clash_shared::{fight::Fight, roster::Fighter};

use super::{
    outfit::{DARK, DULL_STEEL, HEAD_RADIUS, Mount, Outfit, STEEL},
    skeleton::Skeleton,
};
use crate::paint::{Look, Picture, Rgba, Shape};

const STAFF_LENGTH: f32 = 104.0;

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
        let [main, accent, glow] = match (fighter, alternate) {
            (Fighter::Knight, false) => [0x3d84ff, 0xcfe2ff, 0x6fe3ff],
            (Fighter::Knight, true) => [0xf08a2c, 0xffe9c7, 0xffc46b],
            (Fighter::Ninja, false) => [0x9259f5, 0xffd93d, 0xffe066],
            (Fighter::Ninja, true) => [0x1fbf8f, 0xf4f7ff, 0x9dffe0],
            (Fighter::Mage, false) => [0xff6259, 0xffe9b0, 0xffb05c],
            (Fighter::Mage, true) => [0x2fb4d6, 0xe8f6ff, 0x8fd8ff],
        }
        .map(Rgba::hex);
        Self { fighter, main, accent, glow: glow.printed_as(Rgba::RED), striped: alternate }
    }

    pub fn in_fight(fight: &Fight, place: usize) -> Self {
        let fighter = fight.bodies()[place].fighter();
        let alternate = place == 1 && fight.bodies()[0].fighter() == fighter;
        Self { striped: place == 1, ..Self::of(fighter, alternate) }
    }

    /// The end of the weapon.
    pub(super) fn weapon_tip(self, skeleton: &Skeleton) -> Vec2 {
        let length = match self.fighter {
            Fighter::Knight => 46.0,
            Fighter::Ninja => 22.0,
            Fighter::Mage => 48.0,
        };
        Mount::weapon(skeleton).at(length + skeleton.slide, 0.0)
    }

    pub(super) fn dress<'a>(
        self,
        skeleton: &'a Skeleton,
        cloth: &'a [Vec2],
        look: Look,
    ) -> Outfit<'a> {
        let mut outfit = Outfit::new(self, skeleton, cloth);
        let scarfed = look == Look::Ink || self.fighter == Fighter::Ninja;
        match self.fighter {
            Fighter::Knight => dress_knight(&mut outfit, scarfed),
            Fighter::Ninja => dress_ninja(&mut outfit),
            Fighter::Mage => dress_mage(&mut outfit, scarfed),
        }
        outfit
    }

    pub(super) fn draw_lights(self, picture: &mut Picture, skeleton: &Skeleton) {
        let visor = Mount::head(skeleton).line((2.0, 1.0), (11.0, 1.0), 9.0);
        picture.draw(visor.soft(12.0).fill(self.glow.light(0.45)));
        let (hand, tip) = (Mount::weapon(skeleton).origin, self.weapon_tip(skeleton));
        picture.draw(match self.fighter {
            Fighter::Mage => Shape::glow(tip - skeleton.aim * 6.0, 24.0).fill(self.glow.light(0.8)),
            _ => Shape::line(hand.lerp(tip, 0.3), tip, 7.0).soft(12.0).fill(self.glow.light(0.3)),
        });
    }
}

fn dress_knight(outfit: &mut Outfit, scarfed: bool) {
    let Outfit { costume: Costume { main, accent, glow, .. }, skeleton, cloth, .. } = *outfit;
    let (head, waist, sword) =
        (Mount::head(skeleton), Mount::waist(skeleton), Mount::weapon(skeleton));
    if scarfed {
        outfit.scarf_tail(accent);
    } else {
        let hem = cloth[6].lerp(waist.at(-34.0, -4.0), 0.45);
        let cape = Shape::quad([waist.at(-2.0, 35.0), cloth[2], hem, waist.at(-12.0, -14.0)]);
        outfit.layer([cape.grown(2.0).fill(outfit.shade(0.58))]);
    }
    outfit.arm(Skeleton::FAR, 6.0);
    outfit.legs(8.0, accent);
    outfit.torso([10.5, 14.0]);
    outfit.layer([waist.line((3.0, 25.0), (9.0, 22.0), 4.0).fill(accent)]);

    let plume = Shape::limb(head.at(-1.0, 15.0), head.at(-21.0, 9.0), 5.5, 2.0);
    outfit.layer([plume.fill_x(glow.printed_as(DARK), main)]);
    outfit.head();
    outfit.layer([head.line((9.0, -1.0), (9.0, -8.0), 3.0).fill(glow.printed_as(Rgba::INK))]);
    if scarfed {
        outfit.scarf_collar(accent);
    }

    let shield = Mount { origin: skeleton.arm(Skeleton::FAR)[2], ..waist };
    let face = shield.quad([(-7.0, 14.0), (9.0, 14.0), (8.0, -6.0), (0.0, -18.0)]);
    let inner = shield.quad([(-7.0, 14.0), (-7.0, -6.0), (0.0, -18.0), (1.0, 14.0)]);
    outfit.layer([face, inner].map(|half| half.grown(4.5).fill(accent)));
    outfit.layer([face.grown(1.8).fill(main), inner.grown(1.8).fill(outfit.shade(0.3))]);
    let boss = shield.quad([(1.0, 10.0), (6.0, 2.0), (1.0, -8.0), (-4.0, 2.0)]);
    outfit.layer([boss.fill(glow.printed_as(Rgba::PAPER))]);

    outfit.arm(Skeleton::NEAR, 6.0);
    let pauldron = Shape::circle(skeleton.arm(Skeleton::NEAR)[0], 9.0);
    outfit.layer([pauldron.fill_y(DULL_STEEL.printed_as(DARK), accent)]);
    outfit.layer([
        sword.line((-7.0, 0.0), (38.0, 0.0), 3.0).fill(DULL_STEEL),
        sword
            .quad([(6.0, -3.4), (38.0, -3.0), (47.0, 0.0), (6.0, 0.0)])
            .fill(DULL_STEEL.mix(STEEL, 0.5)),
        sword.quad([(6.0, 3.4), (38.0, 3.0), (47.0, 0.0), (6.0, -0.5)]).fill(STEEL),
        sword.line((11.0, 0.0), (38.0, 0.0), 1.0).fill(Rgba::PAPER),
        sword.line((6.0, -8.0), (6.0, 8.0), 3.6).fill(glow.printed_as(Rgba::INK)),
    ]);
    outfit.layer([Shape::circle(sword.origin, 5.6).fill(accent)]);
}

fn dress_ninja(outfit: &mut Outfit) {
    let Outfit { costume: Costume { main, accent, .. }, skeleton, cloth, .. } = *outfit;
    let (head, waist) = (Mount::head(skeleton), Mount::waist(skeleton));
    outfit.scarf_tail(accent);
    outfit.arm(Skeleton::FAR, 4.8);
    let [_, far_elbow, far_hand] = skeleton.arm(Skeleton::FAR);
    outfit.layer(kunai(far_hand, (far_hand - far_elbow).normalize_or(Vec2::X), DULL_STEEL));
    outfit.legs(7.0, outfit.shade(0.45));
    outfit.torso([8.0, 11.0]);
    outfit.layer([waist.line((-7.0, 30.0), (6.0, 8.0), 3.5).fill(outfit.shade(0.5))]);

    outfit.layer([7.0, -2.0].map(|lift| {
        let tail = head.at(-24.0, lift) + (cloth[3] - cloth[2]) * 0.5;
        Shape::limb(head.at(-11.0, 3.0), tail, 2.4, 1.0).fill(main)
    }));
    outfit.head();
    outfit.scarf_collar(accent);
    outfit.arm(Skeleton::NEAR, 4.8);
    outfit.layer(kunai(Mount::weapon(skeleton).origin, skeleton.aim, STEEL));
}

fn dress_mage(outfit: &mut Outfit, scarfed: bool) {
    let Outfit { costume: costume @ Costume { main, accent, glow, .. }, skeleton, cloth, .. } =
        *outfit;
    let (head, waist) = (Mount::head(skeleton), Mount::waist(skeleton));
    if scarfed {
        outfit.scarf_tail(accent);
    }
    outfit.arm(Skeleton::FAR, 5.6);
    outfit.legs(5.6, accent);
    // The robe hangs from the waist to both shins, and so follows a step or a kick.
    let [front, back] = [Skeleton::NEAR, Skeleton::FAR].map(|side| skeleton.leg(side));
    let [front_hem, back_hem] = [front, back].map(|[_, knee, foot]| knee.lerp(foot, 0.4));
    let trailing_hem = back_hem + (cloth[3] - cloth[2]) * 0.9;
    outfit.layer([
        Shape::triangle([waist.at(-3.0, 8.0), back[1], trailing_hem])
            .grown(6.0)
            .fill(outfit.shade(0.25)),
        Shape::quad([waist.at(0.0, 8.0), front[1], front_hem, trailing_hem])
            .grown(6.0)
            .fill_y(outfit.shade(0.25), main),
    ]);
    outfit
        .layer([Shape::line(front_hem - waist.up * 4.0, trailing_hem - waist.up * 4.0, 4.0)
            .fill(accent)]);
    outfit.torso([8.5, 10.5]);

    let peak = head.at(-22.0, 22.0) + (cloth[2] - cloth[1]) * 0.5;
    outfit.layer([
        Shape::quad([head.at(13.0, 9.0), head.at(-2.0, 16.0), peak, head.at(-13.0, -6.0)])
            .grown(1.5)
            .fill(main),
        Shape::circle(head.origin, HEAD_RADIUS + 2.5).fill_y(outfit.shade(0.15), main),
    ]);
    outfit.layer([
        Shape::circle(head.at(4.5, -1.0), 10.5).fill(DARK.printed_as(Rgba::PAPER)),
        head.line((3.0, 1.0), (12.0, 1.0), 4.2).fill(accent.printed_as(Rgba::INK)),
    ]);
    if scarfed {
        outfit.scarf_collar(accent);
    } else {
        outfit.layer([head.line((-10.0, -15.0), (8.0, -15.0), 5.0).fill(accent)]);
    }

    outfit.arm(Skeleton::NEAR, 5.6);
    let staff = Mount { origin: costume.weapon_tip(skeleton), ..Mount::weapon(skeleton) };
    let [butt, wood] = [accent.mix(DARK, 0.45), accent].map(|color| color.printed_as(Rgba::INK));
    outfit.layer([
        staff.line((-STAFF_LENGTH, 0.0), (-14.0, 0.0), 4.0).fill_x(butt, wood),
        Shape::arc(staff.at(-6.0, 0.0), 9.5, -staff.ahead, 4.6, 4.2).fill(wood),
        Shape::circle(staff.at(-6.0, 0.0), 5.2).fill(glow.mix(Rgba::WHITE, 0.35).printed_as(glow)),
    ]);
    outfit.layer([Shape::circle(Mount::weapon(skeleton).origin, 4.8).fill(accent)]);
}

/// A throwing knife held or flying at `grip`.
pub(super) fn kunai(grip: Vec2, aim: Vec2, color: Rgba) -> [Shape; 2] {
    let knife = Mount::aimed(grip, aim);
    [
        knife.line((-7.0, 0.0), (6.0, 0.0), 2.6).fill(DULL_STEEL),
        knife.quad([(4.0, 0.0), (10.0, 4.0), (23.0, 0.0), (10.0, -4.0)]).fill(color),
    ]
}
