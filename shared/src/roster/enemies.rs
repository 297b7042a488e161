//! Rooftop's enemies. Each has one attack, whose startup is its tell.

use super::{FighterData, Style, moves::*};
use crate::units::{Rect, px};

pub const PIPS: i32 = 3;

/// What an enemy has beyond what every fighter has.
#[derive(Debug)]
pub struct Enemy {
    pub pip_hp: i32,
    pub size_percent: i32,
    pub from_wave: u16,
    /// How often it comes, beside the others.
    pub frequency: u32,
    /// Its attack starts from between these distances.
    pub strikes_from_px: [i32; 2],
    pub tactic: Tactic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Waits in the ring, and closes in on its turn.
    Brawl,
    /// Waits farther out, and retreats after its attack.
    Dart,
    /// Shrugs off light hits, and never leaps round behind.
    Bully,
    /// Keeps its distance, and has a turn of its own.
    Harass,
}

/// A millisecond figure as the nearest tick.
const fn ms(milliseconds: i32) -> i32 {
    (milliseconds * 120 + 500) / 1000
}

const fn attack(
    name: &'static str,
    damage: i32,
    knockback_px_per_s: i32,
    length_ticks: i32,
) -> Move {
    Move {
        name,
        damage,
        cooldown_ticks: length_ticks + 110,
        stun_ticks: 26,
        length_ticks,
        ..Move::of_class(Class::Other, knockback_px_per_s, 300)
    }
}

const fn enemy(
    name: &'static str,
    plays_as: &'static str,
    [run_px_per_s, weight_percent]: [i32; 2],
    enemy: Enemy,
    attack: Move,
) -> FighterData {
    FighterData {
        name,
        plays_as,
        walk_px_per_s: run_px_per_s,
        jump_px_per_s: 660,
        gravity_px_per_s2: 1500,
        weight_percent,
        style: Style { spacing_px: &[80, 160], caution_percent: 80, favourites: &[] },
        moves: MoveSet::of_one(attack),
        trials: &[],
        enemy: Some(enemy),
    }
}

const PLAIN: Enemy = Enemy {
    pip_hp: 10,
    size_percent: 100,
    from_wave: 1,
    frequency: 3,
    strikes_from_px: [0, 66],
    tactic: Tactic::Brawl,
};

pub(super) static GRUNT: FighterData = enemy(
    "Grunt",
    "Circles you, and waits its turn.",
    [290, 100],
    Enemy { frequency: 6, ..PLAIN },
    Move {
        hitboxes: &[during(ms(420)..ms(420) + 6, reach(84, 60..100))],
        velocities: &[during(ms(420) - 6..ms(420) + 2, rush(260))],
        ..attack("Punch", 7, 240, ms(420) + 44)
    },
);

pub(super) static DASHER: FighterData = enemy(
    "Dasher",
    "Darts in from afar, then retreats.",
    [430, 112],
    Enemy {
        pip_hp: 8,
        size_percent: 84,
        from_wave: 2,
        strikes_from_px: [0, 250],
        tactic: Tactic::Dart,
        ..PLAIN
    },
    Move {
        hitboxes: &[during(ms(300)..ms(300) + 30, reach(56, 30..84))],
        velocities: &[during(ms(300)..ms(300) + 30, rush(980))],
        ..attack("Lunge", 7, 300, ms(300) + 72)
    },
);

pub(super) static STICK: FighterData = enemy(
    "Stick",
    "Outreaches a jab, but is weak up close.",
    [250, 95],
    Enemy { pip_hp: 11, from_wave: 3, strikes_from_px: [104, 136], ..PLAIN },
    Move {
        // Only the tip hits.
        hitboxes: &[during(ms(420)..ms(420) + 8, Rect { left: px(100), ..reach(150, 52..84) })],
        ..attack("Poke", 9, 280, ms(420) + 52)
    },
);

pub(super) static BRUTE: FighterData = enemy(
    "Brute",
    "Shrugs off light hits. Jump its quake, and punish it.",
    [165, 55],
    Enemy {
        pip_hp: 26,
        size_percent: 130,
        from_wave: 3,
        frequency: 1,
        strikes_from_px: [0, 120],
        tactic: Tactic::Bully,
    },
    Move {
        hitboxes: &[during(
            ms(720)..ms(720) + 8,
            Rect { left: -px(170 - HALF_WIDTH_PX), ..reach(170, 0..36) },
        )],
        effect: Some(HitEffect::Knockdown),
        ..attack("Slam", 16, 420, ms(720) + 130)
    },
);

pub(super) static THROWER: FighterData = enemy(
    "Thrower",
    "Keeps away. Any strike returns its stone.",
    [270, 105],
    Enemy {
        pip_hp: 8,
        from_wave: 4,
        frequency: 2,
        strikes_from_px: [0, 450],
        tactic: Tactic::Harass,
        ..PLAIN
    },
    Move {
        shot: Some(Shot {
            release_tick: ms(500),
            range_px: 520,
            speed_px_per_s: 420,
            radius_px: 10,
            height_px: 104,
            lobbed: true,
        }),
        cooldown_ticks: 380,
        ..attack("Stone", 8, 240, ms(500) + 40)
    },
);

pub(super) static MACHETE: FighterData = enemy(
    "Machete",
    "Hits hardest for its size.",
    [310, 100],
    Enemy { pip_hp: 9, from_wave: 5, strikes_from_px: [0, 80], ..PLAIN },
    Move {
        hitboxes: &[during(ms(360)..ms(360) + 6, reach(100, 30..120))],
        velocities: &[during(ms(360) - 6..ms(360) + 2, rush(260))],
        ..attack("Slash", 13, 340, ms(360) + 50)
    },
);

/// What a stone does once it has been batted back.
pub static RETURNED_STONE: Move = attack("Returned Stone", 18, 700, 0);
