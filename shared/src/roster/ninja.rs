use super::{FighterData, Style, moves::*};
use crate::training::Step::*;

pub(super) static NINJA: FighterData = FighterData {
    name: "Ninja",
    plays_as: "Rushes in with many small hits.",
    walk_px_per_s: 365,
    jump_px_per_s: 680,
    gravity_px_per_s2: 1650,
    weight_percent: 100,
    style: Style {
        spacing_px: &[48, 60, 74, 90],
        caution_percent: 85,
        favourites: &[MoveId::Punch, MoveId::DashStrike, MoveId::AirKick],
    },
    trials: &[
        ("Moonrise", &[Charged(MoveId::Launcher), Land(MoveId::AirPunch)]),
        (
            "Shadow Play",
            &[Charged(MoveId::Heavy), Land(MoveId::AirKick), Overclocked(MoveId::AirSlam)],
        ),
    ],
    enemy: None,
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
            velocities: HANG,
            ..KUNAI_BURST
        },
        crouch_punch: Move {
            name: "Viper Jab",
            damage: 4,
            cooldown_ticks: 28,
            stun_ticks: 11,
            length_ticks: 20,
            hitboxes: &[during(9..13, reach(72, 34..56))],
            ..Move::PUNCH
        },
        sweep: Move {
            name: "Reaping Wind",
            damage: 8,
            cooldown_ticks: 76,
            stun_ticks: 40,
            length_ticks: 50,
            hitboxes: &[during(18..23, reach(92, 0..26))],
            hurtboxes: &[during(23..40, reach(80, 0..30))],
            ..Move::SWEEP
        },
        dash_strike: Move {
            name: "Phantom Cut",
            damage: 9,
            cooldown_ticks: 70,
            stun_ticks: 24,
            length_ticks: 46,
            hitboxes: &[during(12..22, reach(74, 44..96))],
            velocities: &[during(0..20, rush(600))],
            ..Move::DASH_STRIKE
        },
        air_slam: Move {
            name: "Falcon Dive",
            damage: 11,
            cooldown_ticks: 78,
            stun_ticks: 44,
            length_ticks: 54,
            hitboxes: &[during(16..32, reach(62, -20..44))],
            velocities: &[during(16..32, dive(360, 720))],
            ..Move::AIR_SLAM
        },
        heavy: Move {
            name: "Twin Fangs",
            damage: 10,
            cooldown_ticks: 70,
            stun_ticks: 24,
            length_ticks: 48,
            hitboxes: &[during(22..28, reach(98, 50..104))],
            charge: charge_to(18),
            ..Move::HEAVY
        },
        launcher: Move {
            name: "Moon Kick",
            damage: 8,
            cooldown_ticks: 60,
            stun_ticks: 20,
            length_ticks: 46,
            hitboxes: &[during(19..27, reach(72, 30..160))],
            charge: charge_to(14),
            ..Move::LAUNCHER
        },
        finisher: Move {
            name: "Thousand Shadows",
            length_ticks: 92,
            hitboxes: &[during(14..30, reach(84, 10..130))],
            velocities: &[during(10..28, rush(1200))],
            ..Move::FINISHER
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
    length_ticks: 68,
    shot: Some(KUNAI),
    ..Move::SPECIAL
};

const KUNAI: Shot = Shot {
    release_tick: 32,
    range_px: 135,
    speed_px_per_s: 840,
    radius_px: 18,
    height_px: 76,
    lobbed: false,
};
