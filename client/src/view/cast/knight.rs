//! Sword and shield, in blue.

use super::*;

pub static CHARACTER: Character = Character {
    colors: [[0x3d84ff, 0xcfe2ff, 0x6fe3ff], [0xf08a2c, 0xffe9c7, 0xffc46b]],
    weapon_px: 46.0,
    missile: Missile::Knives,
    spell: Spell::Crescent,
    dress,
    poses: POSES,
};

fn dress(outfit: &mut Outfit) {
    let scarfed = outfit.look == Look::Ink;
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

const POSES: Poses = Poses {
    stance: pose([-3, 49, 6], [23, 62, 9, 73, 62], [19, 4, -21, 4]),
    guard: pose([-7, 44, 10], [-14, 58, 20, 80, 120], [18, 4, -26, 4]),
    crouch: pose([-10, 22, 42], [20, 30, 18, 42, 24], [18, 4, -20, 4]),
    low_guard: pose([-12, 21, 36], [-12, 30, 24, 40, 150], [18, 4, -22, 4]),
    dash: pose([2, 42, 36], [-22, 56, 40, 66, 190], [28, 8, -38, 14]),
    rising: pose([0, 54, 4], [-16, 66, 22, 84, 130], [14, 24, -10, 2]),
    falling: pose([0, 50, 10], [-18, 88, 24, 70, 80], [17, 8, -14, 18]),
    victory: pose([0, 54, -4], [12, 124, -20, 60, 84], [15, 4, -15, 4]),
    strike,
};

#[expect(clippy::too_many_lines, reason = "a table, which the compiler keeps whole")]
fn strike(id: MoveId) -> Strike {
    let (edge, keys) = match id {
        MoveId::Punch => (
            Edge::Weapon,
            [
                pose([-14, 48, -10], [-36, 80, 16, 74, 6], [17, 4, -26, 4]),
                pose([-16, 48, 6], [16, 87, -30, 68, 2], [22, 4, -36, 4]),
                pose([-10, 48, 8], [8, 78, -14, 66, 24], [21, 4, -30, 4]),
            ],
        ),
        MoveId::Kick => (
            Edge::Foot,
            [
                pose([-6, 52, -12], [-26, 70, 16, 84, 120], [8, 36, -12, 4]),
                pose([12, 53, -26], [-30, 72, 22, 94, 160], [66, 60, -6, 4]),
                pose([6, 52, -10], [-20, 64, 24, 80, 120], [36, 30, -10, 4]),
            ],
        ),
        MoveId::Special => (
            Edge::Weapon,
            [
                pose([-12, 47, -20], [-24, 116, 16, 78, 165], [20, 4, -28, 4]),
                pose([14, 42, 34], [60, 70, -8, 58, -6], [42, 4, -26, 4]),
                pose([16, 34, 48], [56, 34, -2, 60, -36], [42, 4, -28, 4]),
            ],
        ),
        MoveId::AirPunch => (
            Edge::Weapon,
            [
                pose([-4, 50, -8], [-26, 92, 20, 78, -20], [14, 22, -12, 14]),
                pose([0, 46, 30], [44, 56, -12, 66, -36], [4, 16, -30, 22]),
                pose([0, 48, 20], [28, 56, -4, 68, -50], [10, 14, -22, 16]),
            ],
        ),
        MoveId::AirKick => (
            Edge::Foot,
            [
                pose([-4, 50, 8], [-22, 78, 22, 80, 120], [8, 32, -10, 24]),
                pose([28, 40, -34], [-22, 74, 34, 84, 160], [82, 6, 22, 20]),
                pose([12, 46, -14], [-20, 74, 26, 80, 130], [44, 12, 0, 16]),
            ],
        ),
        MoveId::AirSpecial => (
            Edge::Weapon,
            [
                pose([-6, 52, -28], [-30, 114, 10, 92, 175], [-4, 22, -30, 24]),
                pose([26, 44, 44], [82, 52, 10, 66, -16], [20, 12, -16, 26]),
                pose([18, 48, 62], [56, 18, 14, 72, -78], [6, 16, -24, 40]),
            ],
        ),
        MoveId::CrouchPunch => (
            Edge::Weapon,
            [
                pose([-16, 22, 28], [-24, 40, 14, 38, 4], [16, 4, -24, 4]),
                pose([-12, 21, 46], [20, 42, -18, 34, 3], [24, 4, -34, 4]),
                pose([-11, 22, 44], [14, 36, -2, 38, 14], [21, 4, -28, 4]),
            ],
        ),
        MoveId::Sweep => (
            Edge::Weapon,
            [
                pose([-14, 24, 22], [-34, 44, 16, 40, 160], [18, 4, -24, 4]),
                pose([2, 19, 58], [42, 18, -14, 40, -8], [32, 4, -40, 4]),
                pose([0, 20, 50], [34, 30, -14, 36, 30], [30, 4, -36, 4]),
            ],
        ),
        MoveId::DashStrike => (
            Edge::Shield,
            [
                pose([-8, 42, 18], [-28, 58, 8, 68, 190], [20, 4, -30, 8]),
                pose([2, 43, 34], [-24, 56, 40, 74, 196], [26, 4, -42, 12]),
                pose([-2, 45, 16], [-14, 58, 32, 70, 150], [28, 4, -26, 4]),
            ],
        ),
        MoveId::AirSlam => (
            Edge::Weapon,
            [
                pose([0, 56, -12], [8, 124, 2, 108, 100], [14, 30, -8, 26]),
                pose([2, 42, 40], [36, 30, -10, 78, -72], [2, 18, -26, 30]),
                pose([0, 30, 46], [34, 40, -14, 52, -66], [18, 4, -26, 4]),
            ],
        ),
        MoveId::Heavy => (
            Edge::Weapon,
            [
                pose([-18, 43, -18], [-54, 78, 18, 76, 4], [22, 4, -34, 4]),
                pose([12, 41, 36], [52, 74, -16, 62, 2], [44, 4, -40, 4]),
                pose([12, 41, 30], [46, 66, -14, 58, -14], [42, 4, -36, 4]),
            ],
        ),
        MoveId::Launcher => (
            Edge::Weapon,
            [
                pose([-10, 26, 38], [-16, 22, 20, 46, -172], [20, 4, -24, 4]),
                pose([4, 56, -6], [36, 108, -22, 66, 52], [12, 8, -16, 4]),
                pose([2, 58, -14], [10, 130, -26, 66, 104], [10, 14, -12, 4]),
            ],
        ),
        MoveId::Finisher => (
            Edge::Spell,
            [
                pose([-6, 52, -12], [0, 128, -22, 70, 96], [20, 4, -24, 4]),
                pose([16, 36, 46], [66, 52, -10, 56, -8], [46, 4, -34, 4]),
                pose([16, 26, 56], [56, 30, -6, 50, -32], [44, 4, -30, 4]),
            ],
        ),
    };
    Strike { edge, keys }
}
