//! What a combo does, and how long it lasts.

use clash_shared::{
    fight::{EventKind, Fight, MANA_BAR, MAX_MANA, Setup, State, Tier},
    input::Input,
};

use crate::{play::*, search::NEWCOMER, *};

fn damage(fight: &Fight) -> i32 {
    100 - fight.bodies()[1].hp
}

fn with_mana(gap_px: i32, mana: i32) -> impl Iterator<Item = (Who, Setup)> {
    setups(gap_px).map(move |(hero, setup)| (hero, Setup { start_mana: [mana, 0], ..setup }))
}

#[test]
fn a_combo_does_more_than_any_of_its_moves_and_each_hit_adds_a_quarter_of_its_move() {
    for (hero, setup) in with_mana(56, 2 * MANA_BAR) {
        let combos = NEWCOMER.strings(&setup, damage);
        assert!(combos.len() > 100, "{hero}");
        for found in &combos {
            let hits = NEWCOMER.replay(&setup, found).all(EventKind::Hit);
            for hit in hits.iter().filter(|_| hits.len() > 1) {
                let (attack, total) = (&rules()[hit.move_index], damage(&found.fight));
                assert!(total > attack.on_hit.damage, "{}: {total}", attack.name);
                assert!(4 * i32::from(hit.damage) >= attack.on_hit.damage, "{}", attack.name);
            }
        }
    }
}

#[test]
fn a_combo_counts_in_full_up_to_its_fighters_special_and_a_quarter_beyond() {
    for (hero, expected) in [(KNIGHT, [8, 17, 6]), (NINJA, [6, 15, 5]), (MAGE, [5, 16, 13])] {
        let mut play = Play::duel(hero, KNIGHT, 50);
        let hits = [Input::PUNCH, Input::KICK, Input::SPECIAL]
            .map(|button| play.run(5).tap(0, button).next(EventKind::Hit).damage);
        assert_eq!(hits, expected, "{hero}");
    }
}

#[test]
fn the_same_presses_give_the_same_hits_at_any_health() {
    let hits = |play: Play| {
        let hits = play.all(EventKind::Hit).into_iter();
        hits.map(|hit| (hit.tick, hit.move_name(rules()), hit.damage)).collect::<Vec<_>>()
    };
    for (hero, setup) in with_mana(66, MANA_BAR) {
        // A true combo, which its victim could not have left by recovering in the air.
        let is_true = |found: &&search::Found| {
            let mut fight = Fight::new(&setup);
            found.inputs.iter().all(|&input| {
                fight.step_unseen(rules(), [input, (NEWCOMER.input)(&fight)]);
                !fight.bodies()[1].can_recover()
            })
        };
        for found in NEWCOMER.strings(&setup, damage).iter().filter(is_true) {
            let (fresh, least_hp) =
                (hits(NEWCOMER.replay(&setup, found)), damage(&found.fight) + 1);
            for hp in [least_hp, least_hp.max(44), 70] {
                let hurt = Setup { start_hp: [100, hp], ..setup.clone() };
                let play = NEWCOMER.replay(&hurt, found);
                let is_finished = play.ids(EventKind::Attack).contains(&"finisher");
                if !is_finished {
                    assert_eq!(hits(play), fresh, "{hero} against {hp}");
                }
            }
        }
    }
}

#[test]
fn stagger_still_sends_a_hurt_victim_flying_once_nothing_follows() {
    for (hero, setup) in setups(50) {
        for (button, most_ticks) in [(Input::PUNCH, 14), (Input::KICK, 14), (Input::SPECIAL, 4)] {
            let hp = if button == Input::PUNCH { 18 } else { 40 };
            let mut play = Play::from_both_sides(Setup { start_hp: [100, hp], ..setup.clone() });
            let hit = play.tap(0, button).next(EventKind::Hit);
            let thawed = hit.tick + play.fight.hit_stop_ticks() as u32;
            let flies = play.run(60).all(EventKind::Launch).pop();
            assert_eq!(flies.is_some(), hit.tier() == Tier::Crushing, "{hero} {button}");
            assert!(
                flies.is_none_or(|launch| launch.tick - thawed <= most_ticks),
                "{hero} {button}"
            );
            assert!(hit.tier() == Tier::Crushing || rival(hero) == "golem", "{hero} {button}");
        }
    }
}

#[test]
fn armour_holds_at_any_health() {
    for (hero, armoured) in all_moves().filter(|(_, attack)| !attack.armour.is_empty()) {
        for (setup, hp) in heroes()
            .into_iter()
            .flat_map(|it| places([it, hero], 60))
            .flat_map(|it| [100, 44, 12].map(|hp| (it.clone(), hp)))
        {
            let mut play = Play::from_both_sides(Setup { start_hp: [100, hp], ..setup });
            play.tap(1, armoured.buttons(-1)).run(1).tap(0, Input::PUNCH).next(EventKind::Hit);
            assert_eq!(play.run(20).body(1).state(), State::Attacking, "{} at {hp}", armoured.name);
        }
    }
}

#[test]
fn nobody_is_without_control_for_over_5_seconds() {
    for (hero, setup) in with_mana(56, MAX_MANA) {
        let longest = |found| {
            let mut play = NEWCOMER.replay(&setup, found);
            let began = play.all(EventKind::Hit)[0].tick;
            play.until(|play| play.body(1).has_control()).fight.tick() - began
        };
        let lasts = |fight: &Fight| {
            let first_hit = fight.events().since(0).find(|event| event.kind() == EventKind::Hit);
            first_hit.map_or(0, |hit| (fight.tick() - hit.tick) as i32)
        };
        let ticks = NEWCOMER.strings(&setup, lasts).iter().map(longest).max().unwrap();
        assert!((360..=600).contains(&ticks), "{hero}: {ticks}");
    }
}

#[test]
fn a_fight_that_nobody_sees_plays_the_same() {
    for (hero, setup) in with_mana(56, MAX_MANA) {
        let found = NEWCOMER.strings(&setup, damage).pop().unwrap();
        let (mut seen, mut unseen) = (NEWCOMER.replay(&setup, &found).fight, found.fight);
        for _ in 0..300 {
            seen.step(rules(), [Input::NONE; 2]);
            unseen.step_unseen(rules(), [Input::NONE; 2]);
            assert_eq!(seen.figure(rules(), 1), unseen.figure(rules(), 1), "{hero}");
        }
    }
}
