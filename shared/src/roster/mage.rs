use super::{FighterData, Style, moves::*};
use crate::training::Step::*;

pub(super) static MAGE: FighterData = FighterData {
    name: "Mage",
    plays_as: "Keeps you out with staff and fire.",
    walk_px_per_s: 255,
    jump_px_per_s: 560,
    gravity_px_per_s2: 1400,
    weight_percent: 100,
    style: Style {
        spacing_px: &[105, 125, 190, 225],
        caution_percent: 110,
        favourites: &[MoveId::Special, MoveId::Sweep, MoveId::Heavy],
    },
    trials: &[
        ("Updraught", &[Charged(MoveId::Launcher), Land(MoveId::Special)]),
        (
            "Wildfire",
            &[Charged(MoveId::Launcher), Land(MoveId::Sweep), Overclocked(MoveId::Special)],
        ),
    ],
    enemy: None,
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
        air_special: Move {
            name: "Air Fire Orb",
            shot: Some(ORB.in_the_air()),
            velocities: HANG,
            ..FIRE_ORB
        },
        crouch_punch: Move {
            name: "Ember Poke",
            damage: 7,
            cooldown_ticks: 34,
            stun_ticks: 13,
            length_ticks: 23,
            hitboxes: &[during(10..14, reach(92, 34..56))],
            ..Move::PUNCH
        },
        sweep: Move {
            name: "Cinder Sweep",
            damage: 12,
            cooldown_ticks: 70,
            stun_ticks: 40,
            length_ticks: 46,
            hitboxes: &[during(16..22, reach(110, 0..26))],
            hurtboxes: &[during(24..40, reach(66, 0..34))],
            ..Move::SWEEP
        },
        dash_strike: Move {
            name: "Blink Lance",
            damage: 13,
            cooldown_ticks: 78,
            stun_ticks: 28,
            length_ticks: 50,
            hitboxes: &[during(14..22, reach(96, 52..96))],
            velocities: &[during(0..16, rush(420))],
            ..Move::DASH_STRIKE
        },
        air_slam: Move {
            name: "Sunfall",
            damage: 13,
            cooldown_ticks: 84,
            stun_ticks: 44,
            length_ticks: 58,
            hitboxes: &[during(18..34, reach(72, -28..50))],
            velocities: &[during(18..34, dive(0, 720))],
            ..Move::AIR_SLAM
        },
        heavy: Move {
            name: "Flare Staff",
            damage: 16,
            cooldown_ticks: 64,
            stun_ticks: 26,
            length_ticks: 44,
            hitboxes: &[during(20..27, reach(130, 50..104))],
            charge: charge_to(24),
            ..Move::HEAVY
        },
        launcher: Move {
            name: "Pyre Lift",
            damage: 9,
            cooldown_ticks: 66,
            stun_ticks: 22,
            length_ticks: 48,
            hitboxes: &[during(20..28, reach(92, 30..180))],
            charge: charge_to(16),
            ..Move::LAUNCHER
        },
        finisher: Move {
            name: "Supernova",
            length_ticks: 100,
            hitboxes: &[during(24..36, reach(290, 30..130))],
            ..Move::FINISHER
        },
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
    length_ticks: 68,
    // Slides a blocker 90 px against the floor's friction.
    block_push_px_per_s: 748,
    shot: Some(ORB),
    ..Move::SPECIAL
};

const ORB: Shot = Shot {
    release_tick: 34,
    range_px: 240,
    speed_px_per_s: 480,
    radius_px: 17,
    height_px: 76,
    lobbed: false,
};
