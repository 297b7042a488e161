use super::{FighterData, moves::*};

pub(super) static KNIGHT: FighterData = FighterData {
    name: "Knight",
    plays_as: "Sturdy and honest, with sword and shield.",
    walk_px_per_s: 300,
    jump_px_per_s: 620,
    gravity_px_per_s2: 1500,
    weight_percent: 100,
    moves: MoveSet {
        punch: SWORD_JAB,
        kick: SHIELD_KICK,
        special: METEOR_SLASH,
        air_punch: Move {
            name: "Air Sword Jab",
            hitboxes: &[during(8..15, reach(72 + AIR_REACH_PX, -5..75))],
            ..SWORD_JAB
        },
        air_kick: Move {
            name: "Air Shield Kick",
            hitboxes: &[during(14..24, reach(86 + AIR_REACH_PX, -25..55))],
            ..SHIELD_KICK
        },
        air_special: Move {
            name: "Air Meteor Slash",
            hitboxes: &[during(30..40, reach(115 + AIR_REACH_PX, -35..120))],
            ..METEOR_SLASH
        },
    },
};

const SWORD_JAB: Move = Move {
    name: "Sword Jab",
    damage: 8,
    cooldown_ticks: 34,
    stun_ticks: 14,
    length_ticks: 22,
    hitboxes: &[during(8..12, reach(72, 78..100))],
    ..Move::PUNCH
};

const SHIELD_KICK: Move = Move {
    name: "Shield Kick",
    damage: 13,
    cooldown_ticks: 60,
    stun_ticks: 24,
    length_ticks: 38,
    hitboxes: &[during(14..20, reach(86, 44..76))],
    hurtboxes: &[during(20..30, reach(70, 44..70))],
    ..Move::KICK
};

const METEOR_SLASH: Move = Move {
    name: "Meteor Slash",
    damage: 24,
    cooldown_ticks: 132,
    stun_ticks: 42,
    length_ticks: 72,
    hitboxes: &[during(30..38, reach(115, 10..140))],
    ..Move::SPECIAL
};
