//! What each fighter wears and carries, as shapes hung on a skeleton.

use bevy::prelude::*;
use clash_shared::roster::Fighter;

use super::skeleton::Skeleton;
use crate::paint::{Picture, Rgba, Shape};

const HEAD_RADIUS: f32 = 13.0;
const DARK: Rgba = Rgba::hex(0x10152e);
const STEEL: Rgba = Rgba::hex(0xe6efff);
const DULL_STEEL: Rgba = Rgba::hex(0x8fa3cf);
const STAFF_LENGTH: f32 = 104.0;

#[derive(Clone, Copy)]
pub struct Costume {
    pub fighter: Fighter,
    pub main: Rgba,
    pub accent: Rgba,
    /// The colour of its visor, its smears and its sparks.
    pub glow: Rgba,
}

/// A place on the body with its own forward and up, for drawing on.
#[derive(Clone, Copy)]
struct Mount {
    origin: Vec2,
    ahead: Vec2,
    up: Vec2,
}

impl Mount {
    fn at(self, ahead: f32, up: f32) -> Vec2 {
        self.origin + self.ahead * ahead + self.up * up
    }

    fn quad(self, corners: [(f32, f32); 4]) -> Shape {
        Shape::quad(corners.map(|(ahead, up)| self.at(ahead, up)))
    }

    fn line(self, start: (f32, f32), end: (f32, f32), width: f32) -> Shape {
        Shape::line(self.at(start.0, start.1), self.at(end.0, end.1), width)
    }

    fn upright(skeleton: &Skeleton, origin: Vec2, up: Vec2) -> Self {
        let up = up.normalize_or(Vec2::Y);
        Self { origin, ahead: skeleton.ahead_of(up), up }
    }

    fn head(skeleton: &Skeleton) -> Self {
        Self::upright(skeleton, skeleton.head(), skeleton.head() - skeleton.neck())
    }

    fn waist(skeleton: &Skeleton) -> Self {
        Self::upright(skeleton, skeleton.hip(), skeleton.neck() - skeleton.hip())
    }

    fn weapon(skeleton: &Skeleton) -> Self {
        Self {
            origin: skeleton.arm(Skeleton::NEAR)[2],
            ahead: skeleton.aim,
            up: skeleton.aim.perp(),
        }
    }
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
        Self { fighter, main, accent, glow }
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

    /// Its solid parts, from back to front.
    pub(super) fn dress(self, skeleton: &Skeleton, cloth: &[Vec2]) -> Vec<Shape> {
        let mut parts = Vec::with_capacity(48);
        match self.fighter {
            Fighter::Knight => self.dress_knight(&mut parts, skeleton, cloth),
            Fighter::Ninja => self.dress_ninja(&mut parts, skeleton, cloth),
            Fighter::Mage => self.dress_mage(&mut parts, skeleton, cloth),
        }
        parts
    }

    pub(super) fn draw_lights(self, picture: &mut Picture, skeleton: &Skeleton) {
        picture.draw(
            Mount::head(skeleton)
                .line((2.0, 1.0), (11.0, 1.0), 9.0)
                .soft(12.0)
                .fill(self.glow.light(0.45)),
        );
        let (hand, tip) = (Mount::weapon(skeleton).origin, self.weapon_tip(skeleton));
        picture.draw(match self.fighter {
            Fighter::Mage => Shape::glow(tip - skeleton.aim * 6.0, 24.0).fill(self.glow.light(0.8)),
            _ => Shape::line(hand.lerp(tip, 0.3), tip, 7.0).soft(12.0).fill(self.glow.light(0.3)),
        });
    }

    fn shade(self, amount: f32) -> Rgba {
        self.main.mix(DARK, amount)
    }

    fn dress_knight(self, parts: &mut Vec<Shape>, skeleton: &Skeleton, cloth: &[Vec2]) {
        let (head, waist, sword) =
            (Mount::head(skeleton), Mount::waist(skeleton), Mount::weapon(skeleton));
        parts.push(
            Shape::quad([waist.at(-2.0, 35.0), cloth[2], cloth[6], waist.at(-12.0, -14.0)])
                .grown(2.0)
                .fill(self.shade(0.58)),
        );
        self.arm(parts, skeleton, Skeleton::FAR, 6.0);
        self.legs(parts, skeleton, 8.0, self.accent);
        self.torso(parts, skeleton, [10.5, 14.0]);
        parts.push(waist.line((3.0, 25.0), (9.0, 22.0), 4.0).fill(self.accent));

        parts.push(
            Shape::limb(head.at(-1.0, 15.0), head.at(-21.0, 9.0), 5.5, 2.0)
                .fill_x(self.glow, self.main),
        );
        self.head(parts, head);
        parts.push(head.line((9.0, -1.0), (9.0, -8.0), 3.0).fill(self.glow));

        let shield = Mount { origin: skeleton.arm(Skeleton::FAR)[2], ..waist };
        let face = shield.quad([(-7.0, 14.0), (9.0, 14.0), (8.0, -6.0), (0.0, -18.0)]);
        let inner = shield.quad([(-7.0, 14.0), (-7.0, -6.0), (0.0, -18.0), (1.0, 14.0)]);
        parts.extend([face.grown(4.5).fill(self.accent), inner.grown(4.5).fill(self.accent)]);
        parts.extend([face.grown(1.8).fill(self.main), inner.grown(1.8).fill(self.shade(0.3))]);
        parts
            .push(shield.quad([(1.0, 10.0), (6.0, 2.0), (1.0, -8.0), (-4.0, 2.0)]).fill(self.glow));

        self.arm(parts, skeleton, Skeleton::NEAR, 6.0);
        parts.push(
            Shape::circle(skeleton.arm(Skeleton::NEAR)[0], 9.0).fill_y(DULL_STEEL, self.accent),
        );
        parts.push(sword.line((-7.0, 0.0), (38.0, 0.0), 3.0).fill(DULL_STEEL));
        parts.push(
            sword
                .quad([(6.0, -3.4), (38.0, -3.0), (47.0, 0.0), (6.0, 0.0)])
                .fill(DULL_STEEL.mix(STEEL, 0.5)),
        );
        parts.push(sword.quad([(6.0, 3.4), (38.0, 3.0), (47.0, 0.0), (6.0, -0.5)]).fill(STEEL));
        parts.push(sword.line((6.0, -8.0), (6.0, 8.0), 3.6).fill(self.glow));
        parts.push(Shape::circle(sword.origin, 5.6).fill(self.accent));
    }

    fn dress_ninja(self, parts: &mut Vec<Shape>, skeleton: &Skeleton, cloth: &[Vec2]) {
        let (head, waist) = (Mount::head(skeleton), Mount::waist(skeleton));
        self.ribbon(parts, cloth, [4.6, 2.4], self.accent);
        self.arm(parts, skeleton, Skeleton::FAR, 4.8);
        let [_, far_elbow, far_hand] = skeleton.arm(Skeleton::FAR);
        parts.extend(kunai(far_hand, (far_hand - far_elbow).normalize_or(Vec2::X), DULL_STEEL));
        self.legs(parts, skeleton, 7.0, self.shade(0.45));
        self.torso(parts, skeleton, [8.0, 11.0]);
        parts.push(waist.line((-7.0, 30.0), (6.0, 8.0), 3.5).fill(self.shade(0.5)));

        for lift in [7.0, -2.0] {
            let tail = head.at(-24.0, lift) + (cloth[3] - cloth[2]) * 0.5;
            parts.push(Shape::limb(head.at(-11.0, 3.0), tail, 2.4, 1.0).fill(self.main));
        }
        self.head(parts, head);
        parts.push(head.line((-8.0, -12.0), (8.0, -12.5), 8.5).fill(self.accent));
        self.arm(parts, skeleton, Skeleton::NEAR, 4.8);
        parts.extend(kunai(Mount::weapon(skeleton).origin, skeleton.aim, STEEL));
    }

    fn dress_mage(self, parts: &mut Vec<Shape>, skeleton: &Skeleton, cloth: &[Vec2]) {
        let (head, waist) = (Mount::head(skeleton), Mount::waist(skeleton));
        self.arm(parts, skeleton, Skeleton::FAR, 5.6);
        self.legs(parts, skeleton, 5.6, self.accent);
        // The robe hangs from the waist to both shins, and so follows a step or a kick.
        let [front, back] = [Skeleton::NEAR, Skeleton::FAR].map(|side| skeleton.leg(side));
        let [front_hem, back_hem] = [front, back].map(|[_, knee, foot]| knee.lerp(foot, 0.4));
        let trailing_hem = back_hem + (cloth[3] - cloth[2]) * 0.9;
        parts.push(
            Shape::triangle([waist.at(-3.0, 8.0), back[1], trailing_hem])
                .grown(6.0)
                .fill(self.shade(0.25)),
        );
        parts.push(
            Shape::quad([waist.at(0.0, 8.0), front[1], front_hem, trailing_hem])
                .grown(6.0)
                .fill_y(self.shade(0.25), self.main),
        );
        parts.push(
            Shape::line(front_hem - waist.up * 4.0, trailing_hem - waist.up * 4.0, 4.0)
                .fill(self.accent),
        );
        self.torso(parts, skeleton, [8.5, 10.5]);

        let peak = head.at(-22.0, 22.0) + (cloth[2] - cloth[1]) * 0.5;
        parts.push(
            Shape::quad([head.at(13.0, 9.0), head.at(-2.0, 16.0), peak, head.at(-13.0, -6.0)])
                .grown(1.5)
                .fill(self.main),
        );
        parts.push(
            Shape::circle(head.origin, HEAD_RADIUS + 2.5).fill_y(self.shade(0.15), self.main),
        );
        parts.push(Shape::circle(head.at(4.5, -1.0), 10.5).fill(DARK));
        parts.push(head.line((3.0, 1.0), (12.0, 1.0), 4.2).fill(self.accent));
        parts.push(head.line((-10.0, -15.0), (8.0, -15.0), 5.0).fill(self.accent));

        self.arm(parts, skeleton, Skeleton::NEAR, 5.6);
        let staff = Mount { origin: self.weapon_tip(skeleton), ..Mount::weapon(skeleton) };
        parts.push(
            staff
                .line((-STAFF_LENGTH, 0.0), (-14.0, 0.0), 4.0)
                .fill_x(self.accent.mix(DARK, 0.45), self.accent),
        );
        parts.push(Shape::arc(staff.at(-6.0, 0.0), 9.5, -staff.ahead, 4.6, 4.2).fill(self.accent));
        parts.push(Shape::circle(staff.at(-6.0, 0.0), 5.2).fill(self.glow.mix(Rgba::WHITE, 0.35)));
        parts.push(Shape::circle(Mount::weapon(skeleton).origin, 4.8).fill(self.accent));
    }

    fn head(self, parts: &mut Vec<Shape>, head: Mount) {
        parts.push(Shape::circle(head.origin, HEAD_RADIUS + 0.6).fill(self.main));
        parts.push(
            Shape::circle(head.at(0.8, -0.6), HEAD_RADIUS - 1.2).fill_y(DARK, self.shade(0.8)),
        );
        parts.push(
            head.line((-1.0, 1.5), (11.5, 1.0), 5.0)
                .fill_x(self.glow, self.glow.mix(Rgba::WHITE, 0.6)),
        );
    }

    fn torso(
        self,
        parts: &mut Vec<Shape>,
        skeleton: &Skeleton,
        [waist_radius, chest_radius]: [f32; 2],
    ) {
        let waist = Mount::waist(skeleton);
        let chest = skeleton.neck() - waist.up * (chest_radius - 3.0);
        parts.push(
            Shape::limb(waist.at(0.0, 3.0), chest, waist_radius, chest_radius)
                .fill_x(self.shade(0.22), self.main),
        );
        parts.push(
            waist.line((1.0 - waist_radius, 5.0), (waist_radius - 1.0, 5.0), 4.6).fill(self.accent),
        );
    }

    fn arm(self, parts: &mut Vec<Shape>, skeleton: &Skeleton, side: usize, radius: f32) {
        let [shoulder, elbow, hand] = skeleton.arm(side);
        let color =
            if side == Skeleton::FAR { self.shade(0.35) } else { self.main.mix(Rgba::WHITE, 0.2) };
        if side == Skeleton::NEAR {
            parts.push(Shape::line(shoulder, elbow, 2.0 * radius + 2.4).fill(self.shade(0.6)));
            parts.push(Shape::line(elbow, hand, 2.0 * radius + 1.2).fill(self.shade(0.6)));
        }
        parts.push(Shape::limb(shoulder, elbow, radius, radius * 0.88).fill(color));
        parts.push(Shape::limb(elbow, hand, radius * 0.88, radius * 0.92).fill(color));
    }

    fn legs(self, parts: &mut Vec<Shape>, skeleton: &Skeleton, radius: f32, boot: Rgba) {
        for (side, shade) in [(Skeleton::FAR, 0.38), (Skeleton::NEAR, 0.08)] {
            let [hip, knee, foot] = skeleton.leg(side);
            parts.push(Shape::limb(hip, knee, radius, radius * 0.82).fill(self.shade(shade)));
            parts.push(
                Shape::limb(knee, foot, radius * 0.82, radius * 0.62)
                    .fill_x(self.shade(shade), self.shade(shade + 0.15)),
            );
            // A planted foot lies flat; a raised one stays square to its shin.
            let raised = ((foot.y - 5.0) / 12.0).clamp(0.0, 1.0);
            let toes = Mount::upright(
                skeleton,
                foot,
                Vec2::Y.lerp((knee - foot).normalize_or_zero(), raised),
            );
            parts.push(
                Shape::limb(toes.at(-1.0, 0.5), toes.at(8.0, -0.5), 4.8, 3.5)
                    .fill(boot.mix(DARK, shade)),
            );
        }
    }

    fn ribbon(
        self,
        parts: &mut Vec<Shape>,
        points: &[Vec2],
        [first_radius, last_radius]: [f32; 2],
        color: Rgba,
    ) {
        let along = |index: usize| index as f32 / points.len() as f32;
        for (index, link) in points.windows(2).enumerate() {
            let [start, end] = [along(index), along(index + 1)];
            let limb = Shape::limb(
                link[0],
                link[1],
                first_radius.lerp(last_radius, start),
                first_radius.lerp(last_radius, end),
            );
            parts.push(limb.fill(color.mix(self.main, 0.3 * start)));
        }
    }
}

/// A throwing knife held or flying at `grip`.
pub(super) fn kunai(grip: Vec2, aim: Vec2, color: Rgba) -> [Shape; 2] {
    let knife = Mount { origin: grip, ahead: aim, up: aim.perp() };
    [
        knife.line((-7.0, 0.0), (6.0, 0.0), 2.6).fill(DULL_STEEL),
        knife.quad([(4.0, 0.0), (10.0, 4.0), (23.0, 0.0), (10.0, -4.0)]).fill(color),
    ]
}
