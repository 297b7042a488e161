use super::{FighterData, moves::*};

pub(super) static MAGE: FighterData = FighterData {
    name: "Mage",
    plays_as: "Keeps you out with staff and fire.",
    walk_px_per_s: 255,
    jump_px_per_s: 560,
    gravity_px_per_s2: 1400,
    weight_percent: 100,
    moves: MoveSet {
        punch: STAFF_TAP,
        kick: ARCANE_BOOT,
        special: FIRE_ORB,
        air_punch: Move {
            name: "Air Staff Tap",
            hitboxes: &[during(8..15, reach(66 + AIR_REACH_PX, -5..75))],
            ..STAFF_TAP
        },
        air_kick: Move {
            name: "Air Arcane Boot",
            hitboxes: &[during(14..23, reach(78 + AIR_REACH_PX, -25..55))],
            ..ARCANE_BOOT
        },
        air_special: Move { name: "Air Fire Orb", shot: Some(ORB.in_the_air()), ..FIRE_ORB },
    },
};

const STAFF_TAP: Move = Move {
    name: "Staff Tap",
    damage: 5,
    cooldown_ticks: 38,
    stun_ticks: 12,
    length_ticks: 20,
    hitboxes: &[during(8..12, reach(66, 78..104))],
    ..Move::PUNCH
};

const ARCANE_BOOT: Move = Move {
    name: "Arcane Boot",
    damage: 9,
    cooldown_ticks: 67,
    stun_ticks: 18,
    length_ticks: 32,
    hitboxes: &[during(14..20, reach(78, 30..66))],
    hurtboxes: &[during(20..27, reach(64, 30..60))],
    ..Move::KICK
};

const FIRE_ORB: Move = Move {
    name: "Fire Orb",
    damage: 28,
    cooldown_ticks: 150,
    stun_ticks: 46,
    length_ticks: 76,
    // Slides a blocker 90 px against the floor's friction.
    block_push_px_per_s: 748,
    shot: Some(ORB),
    ..Move::SPECIAL
};

const ORB: Shot =
    Shot { release_tick: 36, range_px: 240, speed_px_per_s: 480, radius_px: 17, height_px: 76 };
