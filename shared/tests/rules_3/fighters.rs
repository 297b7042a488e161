//! Each fighter has a ground game of its own.

use clash_shared::{
    cpu::{self, Level},
    fight::{EventKind, Fight, MANA_BAR, Run, Setup, Tier},
    input::Input,
};

use crate::{play::*, *};

/// Its startup, and how many ticks sooner than a blocker its maker has control.
fn frames(hero: Who, buttons: Input) -> (u32, i32) {
    let mut play = Play::duel(hero, KNIGHT, 50);
    let guard = if buttons.contains(Input::CROUCH) { LOW_GUARD } else { Input::BLOCK };
    let startup = play.hold(1, guard).tap(0, buttons).next(EventKind::Block).tick;
    let [own, blockers] =
        [0, 1].map(|side| play.clone().until(|play| play.body(side).has_control()).fight.tick());
    (startup, blockers as i32 - own as i32)
}

#[test]
fn no_two_fighters_have_the_same_startup_and_advantage_on_any_of_their_four_main_strikes() {
    for buttons in [Input::PUNCH, Input::KICK, Input::HEAVY, Input::CROUCH | Input::KICK] {
        let all: Vec<_> = heroes().into_iter().map(|hero| frames(hero, buttons)).collect();
        let distinct: std::collections::HashSet<_> = all.iter().collect();
        assert_eq!(distinct.len(), 6, "{buttons}: {all:?}");
    }
}

#[test]
fn every_fighter_has_a_low_that_cancels_into_a_true_combo() {
    for (hero, mut play) in everywhere(50) {
        play.hold(1, Input::BLOCK).tap(0, Input::CROUCH | Input::PUNCH).next(EventKind::Hit);
        play.hold(1, LOW_GUARD).run(8).tap(0, Input::KICK).next(EventKind::Hit);
        assert_eq!(play.body(1).combo_taken.hits, 2, "{hero}");
    }
}

#[test]
fn every_fighter_has_a_ground_poke_that_reaches_130_px() {
    for (hero, start) in everywhere(130) {
        let lands = |buttons| start.clone().tap(0, buttons).run(60).hp()[1] < 100;
        assert!(lands(Input::CROUCH | Input::SPECIAL) || lands(Input::HEAVY), "{hero}");
    }
}

#[test]
fn no_one_guard_stops_both_ends_of_a_vanishing_step() {
    for setup in heroes().into_iter().flat_map(|other| places([NINJA, other], 110)) {
        let opens = |guard, button| {
            let mut play = Play::from_both_sides(setup.clone());
            play.hold(1, guard).tap(0, SIGNATURE).run(22).tap(0, button).run(30);
            play.all(EventKind::Hit).len()
        };
        let high = [Input::PUNCH, Input::KICK].map(|button| opens(Input::BLOCK, button));
        let low = [Input::PUNCH, Input::KICK].map(|button| opens(LOW_GUARD, button));
        assert_eq!([high, low], [[0, 1], [1, 0]]);
    }
}

#[test]
fn the_ranger_can_attack_while_a_boomerang_that_missed_is_still_out() {
    for setup in places(["ranger", KNIGHT], 400) {
        let mut play = Play::from_both_sides(Setup { start_mana: [MANA_BAR, 0], ..setup });
        play.tap(0, SIGNATURE).until(|play| play.body(0).has_control());
        let free_at = play.fight.tick();
        assert!(play.mash(0, Input::SPECIAL) <= free_at + 1);
        assert_eq!(play.run(30).body(0).projectiles().count(), 1);
    }
}

#[test]
fn the_ninjas_slide_passes_under_an_orb() {
    let mut play = Play::duel(NINJA, MAGE, 170);
    play.tap(1, Input::SPECIAL).until(|play| play.body(1).projectiles().count() == 1);
    assert_eq!(play.tap(0, Input::CROUCH | Input::SPECIAL).run(80).ids(EventKind::Hit), ["slide"]);
}

#[test]
fn the_golems_stone_must_be_blocked_low() {
    let against = |guard| {
        let mut play = Play::duel("golem", MAGE, 240);
        play.hold(1, guard)
            .tap(0, Input::CROUCH | Input::SPECIAL)
            .run(120)
            .all(EventKind::Hit)
            .len()
    };
    assert_eq!([Input::BLOCK, LOW_GUARD].map(against), [1, 0]);
}

#[test]
fn on_the_roof_no_hit_is_feeble_and_none_but_a_finisher_takes_more_than_a_fifth() {
    for hero in heroes() {
        let setup = rooftop([hero; 2], 1, Run { last_wave: Some(3), ..Run::ALONE });
        let (mut fight, mut knockouts) = (Fight::new(&setup), 0);
        for inputs in cpu::record_fight(&setup, Level::Hard).iter() {
            fight.step(rules(), inputs);
            for hit in
                fight.latest_events().filter(|it| it.kind() == EventKind::Hit && it.by() == 0)
            {
                let (attack, victim) = (&rules()[hit.move_index], &fight.bodies()[hit.target()]);
                let (damage, fifth) =
                    (i32::from(hit.damage), (victim.fighter(rules()).max_hp + 4) / 5);
                assert!(damage <= fifth || attack.finisher.is_some(), "{}", attack.name);
                let is_first = victim.combo_taken.hits == 1 && !fight.is_stale(rules(), 0, attack);
                let is_whole = damage >= attack.on_hit.damage.min(fifth) || victim.hp == 0;
                assert!(is_whole || !is_first, "{}: {damage}", attack.name);
                knockouts += u32::from(hit.tier() == Tier::Lethal);
            }
        }
        assert!(knockouts >= 7, "{hero}");
    }
}
