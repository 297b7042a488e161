//! Each enemy's figures, through play against it as Training's dummy or on the roof.

use clash_shared::{
    fight::{EventKind, Run, Setup, State, Tier},
    input::Input,
    units::px,
};

use crate::{
    every_version::rooftop::{cpu_run, from_wave},
    play::*,
};

/// Tell in ms, run in px/s, weight in percent, health, and first wave.
const TABLE: [(Who, u32, f64, i16, i32, u16); 6] = [
    (GRUNT, 420, 290.0, 100, 30, 1),
    (DASHER, 300, 430.0, 112, 24, 2),
    (STICK, 420, 250.0, 95, 33, 3),
    (BRUTE, 720, 165.0, 55, 78, 3),
    (THROWER, 500, 270.0, 105, 24, 4),
    (MACHETE, 360, 310.0, 100, 27, 5),
];

#[test]
fn tell_speed_weight_and_health() {
    for (enemy, tell_ms, run, weight, hp, _) in TABLE {
        let mut play = Play::duel(KNIGHT, enemy, 400);
        play.tap(1, Input::PUNCH).until(|play| !play.body(1).is_winding_up(rules()));
        assert_eq!(play.fight.tick() - 1, (tell_ms * 120 + 500) / 1000, "{enemy}");

        let mut play = Play::duel(KNIGHT, enemy, 800);
        assert_eq!(880.0 - play.hold(1, Input::LEFT).run(120).x(1), run, "{enemy}");

        let mut play = Play::duel(KNIGHT, enemy, 60);
        let jab = play.tap(0, Input::PUNCH).next(EventKind::Hit);
        assert_eq!((jab.launch_px_per_s, play.hp()[1]), (2 * weight, hp - 8), "{enemy}");
    }
}

#[test]
fn each_first_comes_in_its_own_wave_and_never_before() {
    for (wave, seed) in (1..=5).flat_map(|wave| (0..6).map(move |seed| (wave, seed))) {
        let mut seen = Vec::new();
        cpu_run(Setup { seed, ..from_wave(wave, Some(wave)) }, |fight| {
            seen.extend(
                fight
                    .crowd()
                    .iter()
                    .filter(|body| body.is_present())
                    .map(|body| body.fighter(rules()).id.as_str()),
            );
        });
        for (enemy, .., first_wave) in TABLE.into_iter().filter(|row| row.5 >= wave) {
            assert_eq!(seen.contains(&enemy), first_wave == wave, "{enemy} in wave {wave}");
        }
    }
}

fn damage_from(enemy: Who, gap_px: i32) -> i32 {
    100 - Play::duel(KNIGHT, enemy, gap_px).tap(1, Input::PUNCH).run(200).hp()[0]
}

#[test]
fn reaches_and_damage() {
    assert_eq!([60, 150, 151].map(|gap| damage_from(STICK, gap) > 0), [false, true, false]);
    assert_eq!([170, 171].map(|gap| damage_from(BRUTE, gap) > 0), [true, false]);
    assert_eq!(damage_from(MACHETE, 70), 13);
    assert!([200, 400, 500].into_iter().all(|gap| damage_from(THROWER, gap) > 0));

    let mut play = Play::duel(KNIGHT, DASHER, 800);
    let x = play.tap(1, Input::PUNCH).run(40).x(1);
    assert!(((x - play.run(12).x(1)) * 10.0 - 980.0).abs() < 0.01);
}

#[test]
fn a_brute_flinches_from_tier_2_unless_it_is_slamming() {
    for (hp, button, slamming, tier, flinches) in [
        (78, Input::PUNCH, false, Tier::Light, false),
        (40, Input::SPECIAL, false, Tier::Solid, true),
        (40, Input::SPECIAL, true, Tier::Solid, false),
    ] {
        let mut play =
            Play::new(Setup { start_hp: [100, hp], ..versus([KNIGHT, BRUTE], 1).with_gap(px(60)) });
        let hit = play
            .tap_both([button, if slamming { Input::PUNCH } else { Input::NONE }])
            .next(EventKind::Hit);
        assert_eq!((hit.tier(), play.body(1).is_stunned()), (tier, flinches));
        assert_eq!(play.hp()[1], hp - i32::from(hit.damage));
    }
}

#[test]
fn any_strike_returns_a_stone_and_it_does_damage() {
    let low = Input::CROUCH;
    for (fighter, buttons) in heroes().into_iter().flat_map(|fighter| {
        [
            Input::PUNCH,
            Input::KICK,
            Input::SPECIAL,
            Input::HEAVY,
            low | Input::PUNCH,
            low | Input::KICK,
        ]
        .map(|buttons| (fighter, buttons))
    }) {
        let returns = |&tick: &u32| {
            let mut play = Play::duel(fighter, THROWER, 400);
            let hits =
                play.tap(1, Input::PUNCH).run_to(tick).tap(0, buttons).run(240).all(EventKind::Hit);
            play.hp() == [100, 24 - 18]
                && hits[0].by() == 0
                && hits[0].move_name(rules()) == by_version(["Returned Stone", "Returned Shot"])
        };
        let window = (60..200).filter(returns).count();
        assert!(window >= 12, "{fighter} has {window} ticks with {buttons}");
    }
}

#[test]
fn a_thrower_keeps_400_px_off_and_retreats_slowly() {
    let mut play = Play::new(rooftop([KNIGHT; 2], 1, Run { first_wave: 4, ..Run::ALONE }));
    play.hold(0, Input::BLOCK).until(|play| {
        play.body(1).fighter(rules()).id.as_str() == THROWER
            && play.body(1).state() == State::Attacking
    });
    play.until(|play| play.body(1).has_control()).run(120);
    assert!((play.x(0) - play.x(1) - 400.0).abs() < 50.0);
    play.hold(0, Input::NONE);
    let speeds = (0..1200).map(|_| {
        let side = (play.x(1) - play.x(0)).signum();
        let thrower = play.tap(0, Input::toward(side as i32)).body(1);
        if thrower.has_control() { side * pixels(thrower.velocity.x) * 120.0 } else { 0.0 }
    });
    let fastest = speeds.fold(0.0, f64::max);
    assert!((100.0..135.0).contains(&fastest), "{fastest} px/s of its 270");
}

#[test]
fn an_enemy_is_a_dummy_whose_health_returns_to_its_own() {
    let mut play = Play::new(training([KNIGHT, GRUNT], 1).with_gap(px(60)));
    play.tap(0, Input::SPECIAL).next(EventKind::Hit);
    assert_eq!([play.hp()[1], play.run(600).hp()[1]], [6, 30]);
}
