//! Rooftop's enemies: dark, plain bodies, each known by one thing in its outline.

use super::*;

const EYE: Rgba = Rgba::hex(0xff3b5c).printed_as(Rgba::PAPER);
const SOLID: Rgba = Rgba::hex(0x1c1830).printed_as(Rgba::INK);

const fn enemy(
    accent: u32,
    weapon_px: f32,
    dress: fn(&mut Outfit),
    stance: Pose,
    strike: fn(MoveId) -> Strike,
) -> Character {
    let poses = Poses {
        stance,
        guard: pose([-8, 45, 14], [16, 92, 20, 80, 100], [16, 4, -24, 4]),
        crouch: pose([-10, 22, 42], [20, 30, 18, 42, 24], [18, 4, -20, 4]),
        low_guard: pose([-12, 21, 36], [22, 52, 24, 38, 80], [18, 4, -22, 4]),
        dash: pose([2, 42, 40], [-26, 60, 30, 62, 190], [28, 8, -38, 14]),
        rising: pose([0, 54, 18], [-22, 84, 24, 92, 130], [16, 30, -8, 16]),
        falling: pose([0, 50, 10], [-24, 96, 26, 92, 120], [17, 8, -14, 18]),
        victory: pose([0, 54, -6], [14, 124, -16, 122, 84], [15, 4, -15, 4]),
        strike,
    };
    let colors = [[0x6b6490, accent, 0xff4a66]; 2];
    Character { colors, weapon_px, missile: Missile::Stone, spell: Spell::Cuts, dress, poses }
}

/// All but the near arm, which goes over whatever is worn.
fn body(outfit: &mut Outfit, limb_radius: f32, torso_radii: [f32; 2]) {
    outfit.arm(Skeleton::FAR, limb_radius);
    outfit.legs(limb_radius + 1.4, SOLID);
    outfit.torso(torso_radii);
}

fn head(outfit: &mut Outfit, skull: Shape) {
    let eye =
        Mount::head(outfit.skeleton).quad([(2.0, 4.0), (11.0, 0.5), (10.0, -2.0), (3.0, -0.5)]);
    let rim = outfit.costume.main.printed_as(Rgba::INK);
    outfit.layer([skull.grown(1.0).fill(rim), skull.grown(-0.6).fill(SOLID), eye.fill(EYE)]);
}

fn round_head(outfit: &mut Outfit) {
    head(outfit, Shape::circle(outfit.skeleton.head(), HEAD_RADIUS));
}

fn near_arm(outfit: &mut Outfit, limb_radius: f32, fist_radius: f32) {
    outfit.arm(Skeleton::NEAR, limb_radius);
    let fists = [Skeleton::FAR, Skeleton::NEAR]
        .map(|side| Shape::circle(outfit.skeleton.arm(side)[2], fist_radius));
    outfit.layer(fists.map(|fist| fist.fill(outfit.costume.accent.printed_as(Rgba::INK))));
}

pub static GRUNT: Character = enemy(
    0xb9b2d9,
    5.0,
    |outfit| {
        body(outfit, 5.2, [8.5, 11.0]);
        round_head(outfit);
        near_arm(outfit, 5.2, 6.4);
    },
    pose([-4, 48, 14], [14, 78, 26, 82, 0], [17, 4, -21, 4]),
    |_| Strike {
        edge: Edge::Weapon,
        keys: [
            pose([-14, 47, -16], [-52, 92, 18, 82, 0], [20, 4, -28, 4]),
            pose([14, 47, 26], [62, 84, -4, 68, 0], [36, 4, -26, 6]),
            pose([14, 44, 38], [48, 56, -10, 66, -40], [34, 4, -24, 4]),
        ],
    },
);

pub static DASHER: Character = enemy(
    0x5dffb0,
    5.0,
    |outfit| {
        let (brow, cloth) = (Mount::head(outfit.skeleton), outfit.cloth);
        let band = outfit.costume.accent.printed_as(Rgba::PAPER);
        body(outfit, 4.4, [7.0, 9.0]);
        outfit.layer([(16.0, 5), (2.0, 4)].map(|(lift, link)| {
            let tail = brow.at(-22.0, lift) + (cloth[link] - cloth[1]) * 0.8;
            Shape::limb(brow.at(-11.0, 6.0), tail, 3.4, 1.6).fill(band)
        }));
        round_head(outfit);
        outfit.layer([brow.line((-12.0, 6.0), (11.0, 8.0), 5.0).fill(band)]);
        near_arm(outfit, 4.4, 5.0);
    },
    pose([-8, 40, 38], [-30, 52, 30, 52, 0], [20, 4, -30, 4]),
    |_| Strike {
        edge: Edge::Weapon,
        keys: [
            pose([-22, 26, 62], [-44, 60, 16, 8, 180], [2, 4, -48, 4]),
            pose([-22, 44, 64], [42, 66, -30, 66, 0], [-14, 16, -70, 30]),
            pose([2, 38, 20], [30, 50, -30, 70, 0], [38, 4, -24, 4]),
        ],
    },
);

pub static STICK: Character = enemy(
    0xe0b070,
    76.0,
    |outfit| {
        body(outfit, 4.6, [7.0, 9.5]);
        round_head(outfit);
        let staff = Mount::weapon(outfit.skeleton).line((-66.0, 0.0), (76.0, 0.0), 4.6);
        outfit.layer([staff.fill(outfit.costume.accent.printed_as(Rgba::INK))]);
        near_arm(outfit, 4.6, 5.0);
    },
    pose([-4, 50, 4], [20, 72, 6, 50, 58], [20, 4, -22, 4]),
    |_| Strike {
        edge: Edge::Weapon,
        keys: [
            pose([-18, 44, -14], [-20, 72, -50, 70, 3], [22, 4, -34, 4]),
            pose([14, 42, 32], [56, 68, 20, 68, 0], [42, 4, -32, 4]),
            pose([12, 43, 28], [46, 58, 14, 66, -16], [40, 4, -30, 4]),
        ],
    },
);

pub static BRUTE: Character = enemy(
    0xff8a4c,
    8.0,
    |outfit| {
        body(outfit, 8.0, [13.0, 19.0]);
        head(
            outfit,
            Mount::head(outfit.skeleton).quad([
                (-11.0, -9.0),
                (13.0, -9.0),
                (13.0, 13.0),
                (-11.0, 13.0),
            ]),
        );
        near_arm(outfit, 8.0, 10.5);
    },
    pose([-4, 48, 12], [-14, 44, 28, 46, -90], [20, 4, -24, 4]),
    |_| Strike {
        edge: Edge::Spell,
        keys: [
            pose([-6, 54, -16], [-18, 128, -6, 130, 110], [20, 4, -24, 4]),
            pose([-2, 30, 66], [44, 10, 52, 11, -80], [18, 4, -34, 4]),
            pose([-4, 29, 70], [42, 10, 50, 10, -80], [18, 4, -34, 4]),
        ],
    },
);

pub static THROWER: Character = enemy(
    0x6fb4ff,
    4.0,
    |outfit| {
        let (crown, cap) =
            (Mount::head(outfit.skeleton), outfit.costume.accent.printed_as(Rgba::PAPER));
        body(outfit, 4.8, [9.5, 10.0]);
        round_head(outfit);
        outfit.layer([
            crown
                .quad([(-16.0, 6.0), (12.0, 7.0), (15.0, 14.0), (-14.0, 17.0)])
                .grown(1.0)
                .fill(cap),
            crown.line((8.0, 7.0), (29.0, 5.0), 3.6).fill(cap),
        ]);
        near_arm(outfit, 4.8, 5.0);
    },
    pose([-4, 51, -4], [-22, 66, 14, 56, 90], [14, 4, -17, 4]),
    |_| Strike {
        edge: Edge::Thrown,
        keys: [
            pose([-14, 49, -26], [-62, 92, 18, 100, 160], [22, 16, -24, 4]),
            pose([6, 50, 16], [32, 106, -14, 64, 50], [28, 4, -24, 8]),
            pose([10, 46, 38], [42, 48, -18, 76, -50], [28, 4, -26, 14]),
        ],
    },
);

pub static MACHETE: Character = enemy(
    0xff5ad1,
    46.0,
    |outfit| {
        let mut blade = Mount::weapon(outfit.skeleton);
        blade.up *= outfit.skeleton.facing;
        body(outfit, 5.2, [8.0, 12.0]);
        round_head(outfit);
        outfit.layer([blade
            .quad([(4.0, 3.0), (49.0, 6.0), (40.0, -10.0), (4.0, -4.0)])
            .grown(0.8)
            .fill(STEEL)]);
        near_arm(outfit, 5.2, 5.4);
    },
    pose([-4, 47, 16], [-22, 92, 24, 66, 128], [19, 4, -23, 4]),
    |_| Strike {
        edge: Edge::Weapon,
        keys: [
            pose([-12, 48, -20], [-26, 118, 20, 78, 165], [20, 4, -28, 4]),
            pose([6, 44, 28], [40, 74, -14, 60, -8], [34, 4, -28, 4]),
            pose([8, 38, 44], [34, 36, -10, 64, -44], [34, 4, -28, 4]),
        ],
    },
);
