use super::{FighterData, Style, moves::*};
use crate::training::Step::*;

pub(super) static KNIGHT: FighterData = FighterData {
    name: "Knight",
    plays_as: "Sturdy and honest, with sword and shield.",
    walk_px_per_s: 300,
    jump_px_per_s: 620,
    gravity_px_per_s2: 1500,
    weight_percent: 100,
    style: Style {
        spacing_px: &[60, 80, 100, 130],
        caution_percent: 100,
        favourites: &[MoveId::Kick, MoveId::Special, MoveId::Heavy],
    },
    trials: &[
        ("Crescent Fall", &[Charged(MoveId::Launcher), Land(MoveId::AirKick)]),
        ("Siege", &[Charged(MoveId::Heavy), Land(MoveId::Kick), Overclocked(MoveId::Special)]),
    ],
    enemy: None,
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
            hitboxes: &[during(14..22, reach(86 + AIR_REACH_PX, -25..50))],
            ..SHIELD_KICK
        },
        air_special: Move {
            name: "Air Meteor Slash",
            hitboxes: &[during(30..35, reach(115 + AIR_REACH_PX, -20..72))],
            velocities: HANG,
            ..METEOR_SLASH
        },
        crouch_punch: Move {
            name: "Low Thrust",
            damage: 6,
            cooldown_ticks: 36,
            stun_ticks: 13,
            length_ticks: 23,
            hitboxes: &[during(10..14, reach(76, 34..56))],
            ..Move::PUNCH
        },
        sweep: Move {
            name: "Greave Cutter",
            damage: 10,
            cooldown_ticks: 84,
            stun_ticks: 40,
            length_ticks: 56,
            hitboxes: &[during(20..25, reach(98, 0..26))],
            hurtboxes: &[during(25..44, reach(72, 0..34))],
            ..Move::SWEEP
        },
        dash_strike: Move {
            name: "Shield Rush",
            damage: 11,
            cooldown_ticks: 78,
            stun_ticks: 28,
            length_ticks: 50,
            hitboxes: &[during(14..24, reach(62, 40..108))],
            velocities: &[during(0..22, rush(480))],
            ..Move::DASH_STRIKE
        },
        air_slam: Move {
            name: "Falling Star",
            damage: 14,
            cooldown_ticks: 84,
            stun_ticks: 44,
            length_ticks: 58,
            hitboxes: &[during(18..34, reach(66, -24..50))],
            velocities: &[during(18..34, dive(120, 780))],
            ..Move::AIR_SLAM
        },
        heavy: Move {
            name: "Siege Breaker",
            damage: 12,
            cooldown_ticks: 78,
            stun_ticks: 26,
            length_ticks: 52,
            hitboxes: &[during(24..30, reach(108, 50..104))],
            charge: charge_to(22),
            ..Move::HEAVY
        },
        launcher: Move {
            name: "Rising Crescent",
            damage: 10,
            cooldown_ticks: 66,
            stun_ticks: 22,
            length_ticks: 48,
            hitboxes: &[during(20..28, reach(80, 30..170))],
            charge: charge_to(17),
            ..Move::LAUNCHER
        },
        finisher: Move {
            name: "Comet Verdict",
            length_ticks: 96,
            hitboxes: &[during(20..30, reach(190, 0..170))],
            ..Move::FINISHER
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
