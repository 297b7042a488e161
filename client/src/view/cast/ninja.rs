//! Scarf and kunai, in purple.

use super::*;

pub static CHARACTER: Character = Character {
    colors: [[0x9259f5, 0xffd93d, 0xffe066], [0x1fbf8f, 0xf4f7ff, 0x9dffe0]],
    weapon_px: 22.0,
    missile: Missile::Knives,
    spell: Spell::Cuts,
    dress,
    poses: POSES,
};

fn dress(outfit: &mut Outfit) {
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

const POSES: Poses = Poses {
    stance: pose([-6, 44, 20], [-8, 58, 30, 78, 14], [21, 4, -27, 4]),
    guard: pose([-9, 42, 10], [16, 78, 18, 92, 100], [17, 4, -27, 4]),
    crouch: pose([-14, 20, 52], [-2, 30, 26, 12, 10], [14, 4, -34, 4]),
    low_guard: pose([-14, 20, 38], [20, 40, 20, 52, 100], [16, 4, -28, 4]),
    dash: pose([0, 38, 62], [-14, 62, -8, 50, 176], [26, 6, -42, 20]),
    rising: pose([0, 54, 14], [-24, 66, 20, 96, 190], [12, 32, -12, 4]),
    falling: pose([0, 50, 20], [-24, 92, 32, 80, 150], [20, 12, -10, 26]),
    victory: pose([0, 55, 0], [13, 84, 13, 76, 90], [4, 4, -6, 30]),
    strike,
};

#[expect(clippy::too_many_lines, reason = "a table, which the compiler keeps whole")]
fn strike(id: MoveId) -> Strike {
    let (edge, keys) = match id {
        MoveId::Punch => (
            Edge::Weapon,
            [
                pose([-9, 45, 6], [-24, 76, 28, 84, 8], [20, 4, -27, 4]),
                pose([-4, 49, 16], [43, 88, -18, 70, 2], [24, 4, -32, 4]),
                pose([-4, 46, 20], [10, 72, 40, 84, 10], [23, 4, -29, 4]),
            ],
        ),
        MoveId::Kick => (
            Edge::Foot,
            [
                pose([-4, 36, 34], [-26, 52, 4, 50, 190], [-6, 6, 14, 4]),
                pose([20, 62, -12], [0, 108, -6, 80, 130], [62, 26, 20, 26]).spun(62),
                pose([8, 70, 24], [28, 72, 26, 84, 0], [30, 52, 18, 42]).spun(270),
            ],
        ),
        MoveId::Special => (
            Edge::Thrown,
            [
                pose([-14, 42, -14], [-46, 92, 16, 76, 150], [20, 4, -30, 4]),
                pose([6, 41, 36], [60, 76, -20, 66, 0], [32, 4, -32, 4]),
                pose([6, 37, 44], [44, 44, -22, 76, -50], [32, 4, -32, 4]),
            ],
        ),
        MoveId::AirPunch => (
            Edge::Weapon,
            [
                pose([0, 52, 0], [-20, 96, 24, 80, 40], [14, 28, -10, 20]),
                pose([8, 46, 48], [66, 48, -4, 76, -30], [0, 20, -34, 34]),
                pose([4, 48, 34], [34, 44, 40, 66, -60], [8, 20, -24, 24]),
            ],
        ),
        MoveId::AirKick => (
            Edge::Foot,
            [
                pose([0, 54, -6], [-22, 78, -10, 96, 170], [40, 88, -8, 22]).spun(20),
                pose([30, 40, -30], [-18, 80, 30, 88, 170], [88, 10, 26, 24]),
                pose([14, 46, 8], [-12, 84, 34, 84, 150], [34, -2, -4, 24]),
            ],
        ),
        MoveId::AirSpecial => (
            Edge::Thrown,
            [
                pose([0, 54, -22], [-34, 106, 14, 92, 150], [16, 30, -14, 22]),
                pose([2, 52, 46], [54, 52, -10, 84, -42], [-8, 22, -34, 40]),
                pose([0, 52, 36], [24, 40, -16, 86, -100], [4, 22, -26, 30]),
            ],
        ),
        MoveId::CrouchPunch => (
            Edge::Weapon,
            [
                pose([-17, 20, 40], [-16, 36, 20, 22, 4], [14, 4, -32, 4]),
                pose([-12, 19, 56], [39, 44, 6, 8, 4], [18, 4, -42, 4]),
                pose([-13, 20, 52], [20, 36, 14, 10, 8], [16, 4, -36, 4]),
            ],
        ),
        MoveId::Sweep => (
            Edge::Foot,
            [
                pose([-6, 20, 58], [22, 8, 30, 10, 170], [-46, 8, 6, 4]),
                pose([14, 16, -46], [-22, 8, -2, 44, 180], [73, 9, 4, 4]),
                pose([4, 18, -10], [-16, 10, 20, 40, 170], [44, 6, -4, 4]),
            ],
        ),
        MoveId::DashStrike => (
            Edge::Weapon,
            [
                pose([-2, 36, 58], [-20, 58, 30, 44, 150], [24, 6, -38, 16]),
                pose([-4, 38, 44], [42, 68, -22, 66, 4], [30, 4, -46, 10]),
                pose([0, 38, 36], [30, 96, -22, 56, 80], [32, 4, -34, 4]),
            ],
        ),
        MoveId::AirSlam => (
            Edge::Foot,
            [
                pose([0, 60, 30], [26, 66, 20, 60, 0], [14, 40, 2, 36]).spun(-50),
                pose([2, 42, -38], [-40, 92, -44, 76, 150], [44, -2, 8, 26]),
                pose([0, 26, 40], [-22, 52, 30, 14, 170], [22, 4, -26, 4]),
            ],
        ),
        MoveId::Heavy => (
            Edge::Weapon,
            [
                pose([-18, 36, 22], [-44, 70, -38, 54, 170], [18, 4, -38, 4]),
                pose([10, 42, 40], [64, 80, 60, 60, 6], [38, 4, -42, 6]),
                pose([10, 40, 34], [44, 102, 40, 34, 70], [38, 4, -36, 4]),
            ],
        ),
        MoveId::Launcher => (
            Edge::Foot,
            [
                pose([-10, 22, 50], [-22, 44, 24, 10, 180], [-26, 6, 10, 4]),
                pose([14, 62, -52], [-34, 56, -20, 50, 200], [52, 112, 4, 4]),
                pose([6, 60, -34], [-30, 70, 4, 76, 170], [18, 114, 0, 4]),
            ],
        ),
        MoveId::Finisher => (
            Edge::Spell,
            [
                pose([-4, 50, 6], [14, 84, 15, 76, 90], [16, 4, -20, 4]),
                pose([2, 32, 66], [52, 52, -16, 60, 0], [34, 4, -50, 10]),
                pose([0, 26, 50], [-24, 62, 32, 10, 160], [26, 4, -40, 4]),
            ],
        ),
    };
    Strike { edge, keys }
}
