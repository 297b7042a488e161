use super::{FighterData, moves::*};

pub(super) static NINJA: FighterData = FighterData {
    name: "Ninja",
    plays_as: "Rushes in with many small hits.",
    walk_px_per_s: 365,
    jump_px_per_s: 680,
    gravity_px_per_s2: 1650,
    weight_percent: 100,
    moves: MoveSet {
        punch: SHADOW_FLURRY,
        kick: FLIP_KICK,
        special: KUNAI_BURST,
        air_punch: Move {
            name: "Air Shadow Flurry",
            hitboxes: &[during(8..14, reach(76 + AIR_REACH_PX, -5..75))],
            ..SHADOW_FLURRY
        },
        air_kick: Move {
            name: "Air Flip Kick",
            hitboxes: &[during(14..23, reach(92 + AIR_REACH_PX, -25..55))],
            ..FLIP_KICK
        },
        air_special: Move {
            name: "Air Kunai Burst",
            shot: Some(KUNAI.in_the_air()),
            ..KUNAI_BURST
        },
    },
};

const SHADOW_FLURRY: Move = Move {
    name: "Shadow Flurry",
    damage: 6,
    cooldown_ticks: 22,
    stun_ticks: 12,
    length_ticks: 20,
    hitboxes: &[during(8..12, reach(76, 78..100))],
    ..Move::PUNCH
};

const FLIP_KICK: Move = Move {
    name: "Flip Kick",
    damage: 10,
    cooldown_ticks: 46,
    stun_ticks: 18,
    length_ticks: 32,
    hitboxes: &[during(14..20, reach(92, 50..112))],
    hurtboxes: &[during(20..27, reach(72, 60..100))],
    ..Move::KICK
};

const KUNAI_BURST: Move = Move {
    name: "Kunai Burst",
    damage: 20,
    cooldown_ticks: 108,
    stun_ticks: 36,
    length_ticks: 62,
    shot: Some(KUNAI),
    ..Move::SPECIAL
};

const KUNAI: Shot =
    Shot { release_tick: 28, range_px: 135, speed_px_per_s: 840, radius_px: 18, height_px: 76 };
