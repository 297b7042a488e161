//! Every cell of the fighters' two tables.

use clash_shared::{
    fight::{EventKind, MAX_MANA, Setup, Tier},
    input::Input,
    units::px,
};

use crate::play::*;

pub struct Row {
    pub fighter: Who,
    pub button: Input,
    pub name: &'static str,
    pub damage: i32,
    pub range: i32,
    pub cooldown: u32,
    pub stun: u32,
}

pub fn rows() -> impl Iterator<Item = Row> {
    [
        (KNIGHT, Input::PUNCH, "Sword Jab", 8, 72, 34, 14),
        (KNIGHT, Input::KICK, "Shield Kick", 13, 86, 60, 24),
        (KNIGHT, Input::SPECIAL, "Meteor Slash", 24, 115, 132, 42),
        (NINJA, Input::PUNCH, "Shadow Flurry", 6, 76, 22, 12),
        (NINJA, Input::KICK, "Flip Kick", 10, 92, 46, 18),
        (NINJA, Input::SPECIAL, "Kunai Burst", 20, 135, 108, 36),
        (MAGE, Input::PUNCH, "Staff Tap", 5, 66, 38, 12),
        (MAGE, Input::KICK, "Arcane Boot", 9, 78, 67, 18),
        (MAGE, Input::SPECIAL, "Fire Orb", 28, 240, 150, 46),
    ]
    .into_iter()
    .map(|(fighter, button, name, damage, range, cooldown, stun)| Row {
        fighter,
        button,
        name,
        damage,
        range,
        cooldown,
        stun,
    })
}

/// The damage done by one press at `gap` subpixels, `jump_ticks` into a jump if given.
fn damage_at(row: &Row, target: Who, gap: i32, jump_ticks: Option<u32>) -> i32 {
    let mut play = Play::new(setup(row.fighter, target, 0).with_gap(gap));
    if let Some(ticks) = jump_ticks {
        play.tap(0, Input::JUMP).run(ticks);
    }
    100 - play.tap(0, row.button).run(200).hp()[1]
}

#[test]
fn each_move_hits_at_its_range_and_misses_just_past_it() {
    for (row, target) in heroes().into_iter().flat_map(|f| rows().map(move |row| (row, f))) {
        for gap in 44..=row.range {
            assert_eq!(damage_at(&row, target, px(gap), None), row.damage, "{} at {gap}", row.name);
        }
        assert_eq!(damage_at(&row, target, px(row.range) + 1, None), 0, "{}", row.name);
    }
}

#[test]
fn each_move_reaches_22_farther_in_the_air() {
    for row in rows() {
        let reach = px(row.range + 22);
        for early_or_late in [0, 5] {
            assert_eq!(
                damage_at(&row, KNIGHT, reach, Some(early_or_late)),
                row.damage,
                "{}",
                row.name
            );
        }
        for ticks in 0..110 {
            assert_eq!(damage_at(&row, KNIGHT, reach + 1, Some(ticks)), 0, "{}", row.name);
        }
    }
}

#[test]
fn each_move_has_its_name() {
    for row in rows() {
        let hit = Play::duel(row.fighter, KNIGHT, 60).tap(0, row.button).next(EventKind::Hit);
        assert_eq!(hit.move_name(rules()), row.name);
    }
}

#[test]
fn cooldown_is_exact_to_the_tick_on_the_floor_and_in_the_air() {
    for row in rows() {
        for jump in [Input::NONE, Input::JUMP] {
            let mut play = Play::duel(row.fighter, KNIGHT, 600);
            play.tap(0, row.button | jump);
            assert_eq!(play.mash(0, Input::PUNCH), row.cooldown, "{}", row.name);
        }
    }
}

#[test]
fn stun_starts_when_hit_stop_ends_and_is_exact_to_the_tick() {
    for row in rows() {
        let mut play = Play::duel(row.fighter, KNIGHT, 60);
        play.tap(0, row.button).next(EventKind::Hit);
        let thawed = play.until(|play| play.fight.hit_stop_ticks() == 0).fight.tick();
        let jump = play.hold(1, Input::JUMP).next(EventKind::Jump);
        assert_eq!(jump.tick - thawed, row.stun, "{}", row.name);
    }
}

#[test]
fn each_fighter_walks_jumps_and_falls_at_its_own_rate() {
    for (fighter, walk, jump, gravity) in [
        (KNIGHT, 300.0, 620.0, 1500.0),
        (NINJA, 365.0, 680.0, 1650.0),
        (MAGE, 255.0, 560.0, 1400.0),
    ] {
        let mut play = Play::duel(fighter, KNIGHT, 480);
        assert_eq!(play.hold(0, Input::RIGHT).run(120).x(0), 240.0 + walk, "{fighter}");
        let back = by_version([walk, walk, (walk * 0.9_f64).floor()]);
        assert_eq!(play.hold(0, Input::LEFT).run(120).x(0), 240.0 + walk - back, "{fighter}");

        play.hold(0, Input::NONE).tap(0, Input::JUMP).run(29);
        assert_eq!(play.y(0), jump / 4.0 - gravity / 32.0, "{fighter} after a quarter second");
        assert_eq!(play.run(30).y(0), jump / 2.0 - gravity / 8.0, "{fighter} after half");
    }
}

#[test]
fn hit_stop_follows_the_tier_and_freezes_the_whole_world() {
    // From rules 3, what stagger adds to it comes with the launch.
    for (button, hp, tier, ticks) in [
        (Input::PUNCH, 100, Tier::Light, by_version([6, 12])),
        (Input::SPECIAL, 100, Tier::Solid, by_version([10, 14])),
        (Input::SPECIAL, 50, Tier::Crushing, by_version([14, 16, 14])),
        (Input::PUNCH, 8, Tier::Lethal, 20),
    ] {
        let mut start = setup(KNIGHT, NINJA, 60);
        start.start_hp[1] = hp;
        let mut play = Play::new(start);
        assert_eq!(play.tap(0, button).next(EventKind::Hit).tier(), tier);
        assert_eq!(play.fight.hit_stop_ticks(), ticks);
        let frozen = (play.x(1), play.body(0).state_ticks, play.fight.round().phase_ticks);
        play.run(ticks as u32);
        assert_eq!((play.x(1), play.body(0).state_ticks, play.fight.round().phase_ticks), frozen);
        assert!(play.run(1).x(1) > frozen.0, "knocked back once it ends");
    }
}

#[test]
fn a_projectile_takes_time_to_arrive_and_fades_at_its_range() {
    let arrival =
        |gap| Play::duel(MAGE, KNIGHT, gap).tap(0, Input::SPECIAL).next(EventKind::Hit).tick;
    assert_eq!(arrival(220) - arrival(100), 30, "120 px at 480 px/s");

    let mut play = Play::duel(MAGE, KNIGHT, 300);
    assert_eq!(play.tap(0, Input::SPECIAL).next(EventKind::Fade).move_name(rules()), "Fire Orb");
    assert_eq!(play.hold(1, Input::LEFT).run(120).hp(), [100, 100]);
}

#[test]
fn every_move_is_made_by_its_buttons_and_reaches_as_far_as_listed() {
    let mut names = std::collections::HashSet::new();
    for (fighter, attack) in striking_moves() {
        let hits_at = |gap| {
            let start = Setup {
                start_hp: [100, if attack.finisher.is_some() { 35 } else { 100 }],
                start_mana: [MAX_MANA; 2],
                ..setup(fighter, KNIGHT, gap)
            };
            Play::new(start).tap(0, attack.buttons(1)).run(200).all(EventKind::Hit)
        };
        let times = if attack.id.as_str() == "boomerang" { 2 } else { 1 };
        assert_eq!(
            hits_at(60).iter().map(|hit| hit.move_name(rules())).collect::<Vec<_>>(),
            vec![&attack.name; times]
        );
        assert!(
            attack.length_ticks <= attack.cooldown_ticks && names.insert(&attack.name),
            "{}",
            attack.name
        );
        // A dive ends at the floor, an angled orb passes over whoever stands at its range, and the
        // Ninja's reversal leaps forward.
        if !["air_slam", "dive_kick", "rising_orb"].contains(&attack.id.as_str())
            && attack.name != "Rising Swallow"
        {
            let reached = [0, 1].map(|past| hits_at(attack.range_px + past).len().min(1));
            assert_eq!(reached, [1, 0], "{}", attack.name);
        }
    }
    assert_eq!(names.len(), by_version([39, 96, 100]));
}
