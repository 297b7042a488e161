//! Hood and staff, in coral red.

use super::*;

const STAFF_LENGTH: f32 = 104.0;

pub static CHARACTER: Character = Character {
    colors: [[0xff6259, 0xffe9b0, 0xffb05c], [0x2fb4d6, 0xe8f6ff, 0x8fd8ff]],
    weapon_px: 48.0,
    missile: Missile::Orb,
    spell: Spell::Beam,
    dress,
    poses: POSES,
};

fn dress(outfit: &mut Outfit) {
    let scarfed = outfit.look == Look::Ink;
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

const POSES: Poses = Poses {
    stance: pose([-3, 53, 0], [21, 68, -16, 62, 82], [13, 4, -16, 4]),
    guard: pose([-8, 48, 2], [18, 68, 18, 90, 92], [15, 4, -23, 4]).slid(-6),
    crouch: pose([-10, 22, 40], [22, 36, 2, 26, 24], [14, 4, -18, 4]).slid(-8),
    low_guard: pose([-12, 21, 34], [22, 40, 20, 54, 92], [14, 4, -20, 4]).slid(6),
    dash: pose([0, 52, 32], [12, 62, -22, 72, 14], [-10, 10, -34, 22]),
    rising: pose([0, 55, -4], [20, 84, -22, 70, 76], [6, 14, -8, 2]),
    falling: pose([0, 52, 4], [24, 80, -28, 92, 96], [10, 6, -10, 14]),
    victory: pose([0, 55, -8], [18, 110, -30, 86, 86], [9, 4, -11, 4]).slid(-8),
    strike,
};

#[expect(clippy::too_many_lines, reason = "a table, which the compiler keeps whole")]
fn strike(id: MoveId) -> Strike {
    let (edge, keys) = match id {
        MoveId::Punch => (
            Edge::Weapon,
            [
                pose([-10, 52, -10], [-8, 78, -22, 64, 74], [13, 4, -20, 4]),
                pose([-8, 50, 8], [14, 82, -14, 72, 14], [19, 4, -26, 4]).slid(-8),
                pose([-6, 51, 6], [16, 72, -14, 64, 42], [17, 4, -22, 4]),
            ],
        ),
        MoveId::Kick => (
            Edge::Foot,
            [
                pose([-5, 53, -4], [-20, 72, 14, 80, 96], [-4, 26, -8, 4]),
                pose([6, 53, -24], [-30, 66, 14, 92, 84], [59, 46, -4, 4]),
                pose([2, 53, -12], [-20, 68, 16, 82, 88], [32, 22, -7, 4]),
            ],
        ),
        MoveId::Special => (
            Edge::Thrown,
            [
                pose([-12, 50, -18], [-22, 98, 12, 86, 112], [16, 4, -26, 4]),
                pose([-8, 45, 16], [12, 74, -30, 80, 4], [24, 4, -34, 4]).slid(-10),
                pose([-12, 48, -6], [8, 78, -34, 74, 40], [22, 4, -32, 4]),
            ],
        ),
        MoveId::AirPunch => (
            Edge::Weapon,
            [
                pose([-2, 54, -12], [4, 100, -22, 76, 80], [8, 18, -10, 10]),
                pose([0, 50, 24], [36, 62, -14, 78, -26], [-2, 14, -24, 18]),
                pose([0, 51, 16], [28, 58, -18, 80, -52], [4, 10, -16, 14]),
            ],
        ),
        MoveId::AirKick => (
            Edge::Foot,
            [
                pose([-2, 53, 6], [-16, 86, 18, 80, 100], [4, 30, -10, 16]),
                pose([22, 42, -30], [-22, 84, 28, 92, 120], [74, 8, 14, 16]),
                pose([10, 48, -12], [-12, 84, 24, 84, 104], [38, 8, -2, 12]),
            ],
        ),
        MoveId::AirSpecial => (
            Edge::Thrown,
            [
                pose([-4, 54, -20], [-14, 108, 16, 96, 116], [4, 16, -18, 14]),
                pose([-8, 54, 22], [12, 68, -24, 92, -34], [-10, 14, -32, 24]).slid(-10),
                pose([-8, 54, -4], [14, 78, -30, 88, 20], [6, 12, -14, 10]),
            ],
        ),
        MoveId::CrouchPunch => (
            Edge::Weapon,
            [
                pose([-14, 22, 30], [-8, 38, -14, 34, 8], [14, 4, -20, 4]),
                pose([-8, 21, 46], [28, 42, 4, 40, 3], [20, 4, -28, 4]).slid(4),
                pose([-9, 22, 42], [20, 38, 0, 32, 12], [17, 4, -24, 4]),
            ],
        ),
        MoveId::Sweep => (
            Edge::Weapon,
            [
                pose([-12, 26, 20], [-10, 56, 8, 44, 120], [16, 4, -22, 4]).slid(10),
                pose([-6, 21, 50], [30, 24, 8, 28, -10], [24, 4, -32, 4]).slid(20),
                pose([-8, 22, 44], [24, 28, 4, 28, 4], [22, 4, -28, 4]).slid(8),
            ],
        ),
        MoveId::DashStrike => (
            Edge::Weapon,
            [
                pose([-4, 52, 18], [-18, 70, 12, 72, 6], [-6, 10, -30, 18]),
                pose([0, 50, 36], [32, 72, 4, 70, 1], [-14, 14, -40, 26]).slid(4),
                pose([-2, 50, 8], [22, 72, -8, 66, 30], [20, 4, -22, 4]),
            ],
        ),
        MoveId::AirSlam => (
            Edge::Weapon,
            [
                pose([0, 56, -14], [2, 122, 8, 110, 110], [6, 22, -10, 18]).slid(14),
                pose([0, 46, 34], [30, 42, 22, 58, -66], [-2, 16, -22, 26]).slid(18),
                pose([-2, 32, 40], [28, 46, 18, 56, -62], [16, 4, -22, 4]),
            ],
        ),
        MoveId::Heavy => (
            Edge::Weapon,
            [
                pose([-14, 48, -20], [-26, 98, -10, 86, 152], [18, 4, -28, 4]).slid(16),
                pose([6, 45, 28], [44, 76, 20, 74, 2], [34, 4, -32, 4]).slid(26),
                pose([6, 45, 30], [38, 62, 14, 66, -22], [32, 4, -30, 4]).slid(14),
            ],
        ),
        MoveId::Launcher => (
            Edge::Weapon,
            [
                pose([-10, 28, 36], [14, 30, -6, 38, -24], [16, 4, -22, 4]).slid(8),
                pose([4, 56, -8], [36, 98, -20, 74, 50], [12, 6, -14, 4]).slid(18),
                pose([2, 58, -16], [16, 124, -26, 76, 96], [8, 12, -10, 6]).slid(14),
            ],
        ),
        MoveId::Finisher => (
            Edge::Spell,
            [
                pose([0, 62, -14], [10, 126, -32, 104, 90], [2, 16, -8, 12]).slid(8),
                pose([-12, 45, 14], [12, 78, -4, 76, 1], [22, 4, -40, 4]).slid(-6),
                pose([-18, 46, -10], [6, 80, -32, 74, 20], [18, 4, -40, 4]),
            ],
        ),
    };
    Strike { edge, keys }
}
