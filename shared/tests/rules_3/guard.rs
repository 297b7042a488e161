//! What a guard stands up to.

use clash_shared::{
    fight::{EventKind, Fight, MANA_BAR, Setup},
    input::Input,
};

use crate::{play::*, search::Defender, since_rules_2::loops::guard, *};

#[test]
fn no_string_without_mana_breaks_a_full_guard() {
    // A gap that is too short for a jab leaves it one string.
    let blocker = Defender { input: guard, contact: EventKind::Block, gap_ticks: 8 };
    let wear = |fight: &Fight| 72 - fight.bodies()[1].guard.damage_left(rules());
    for (hero, setup) in setups(56) {
        let strings = blocker.strings(&setup, wear);
        let mut most_blocks = 0;
        for found in &strings {
            let play = blocker.replay(&setup, found);
            assert_eq!(play.all(EventKind::GuardBreak), [], "{hero}");
            most_blocks = most_blocks.max(play.all(EventKind::Block).len());
        }
        assert!(most_blocks >= 2, "{hero}: the search is too weak to mean anything");
    }
}

#[test]
fn blocking_punch_kick_special_costs_under_a_quarter_of_taking_it() {
    for (hero, play) in everywhere(50) {
        let [blocked, taken] = [Input::BLOCK, Input::NONE].map(|defence| {
            let mut play = play.clone();
            play.hold(1, defence);
            for button in [Input::PUNCH, Input::KICK, Input::SPECIAL] {
                let hp = play.hp();
                play.run(5).tap(0, button).until(|play| play.hp() != hp);
            }
            100 - play.hp()[1]
        });
        assert!(4 * blocked < taken, "{hero}: {blocked} against {taken}");
    }
}

#[test]
fn a_full_charge_breaks_a_guard_only_for_a_bar() {
    for ((hero, setup), bars) in setups(56).flat_map(|it| [(it.clone(), 0), (it, 1)]) {
        let mut play = Play::from_both_sides(Setup { start_mana: [bars * MANA_BAR, 0], ..setup });
        play.hold(1, Input::BLOCK).hold(0, Input::HEAVY).next(EventKind::FullCharge);
        play.hold(0, Input::NONE).run(40);
        assert_eq!(play.all(EventKind::GuardBreak).len(), bars as usize, "{hero}");
    }
}

#[test]
fn what_follows_an_overclock_is_part_of_the_combo_or_can_be_blocked() {
    for (hero, setup) in setups(50) {
        let mut play = Play::from_both_sides(Setup { start_mana: [MANA_BAR, 0], ..setup });
        play.tap(0, Input::KICK).next(EventKind::Hit);
        play.hold(1, Input::BLOCK).tap(0, Input::DASH).next(EventKind::Overclock);
        for delay in 0..70 {
            let mut play = play.clone();
            play.run(delay).tap(0, Input::SPECIAL);
            play.until(|play| {
                play.all(EventKind::Hit).len() + play.all(EventKind::Block).len() == 2
            });
            let is_blocked = !play.all(EventKind::Block).is_empty();
            assert!(is_blocked || play.body(1).combo_taken.hits == 2, "{hero} after {delay}");
        }
    }
}

#[test]
fn a_late_button_makes_only_the_cancels_that_are_listed() {
    let late = [Input::CROUCH, Input::LEFT, Input::RIGHT, Input::BLOCK, Input::JUMP, Input::DASH];
    for (hero, setup) in setups(50) {
        for (_, first) in
            striking_moves().filter(|(owner, it)| *owner == hero && !it.cancels.is_empty())
        {
            let mut play = Play::from_both_sides(setup.clone());
            play.tap(0, first.buttons(1)).next(EventKind::Hit);
            play.until(|play| play.fight.hit_stop_ticks() == 0);
            for (button, late) in Input::ATTACKS.iter().flat_map(|it| late.map(|late| (it, late))) {
                let mut play = play.clone();
                let made = play.tap(0, button).tap(0, late).run(2).body(0).active_move.index;
                let is_listed = first.cancels.0.iter().any(|(_, cancel)| cancel.into == made);
                let is_overclocked = !play.all(EventKind::Overclock).is_empty();
                assert!(
                    made == first.index || is_listed || is_overclocked,
                    "{} into {}",
                    first.name,
                    rules()[made].name
                );
            }
        }
    }
}

#[test]
fn a_missed_heavy_or_sweep_can_be_punished_by_someone_who_takes_30_ticks_to_see_it() {
    for (hero, attack) in all_moves().filter(|(_, it)| ["heavy", "sweep"].contains(&&*it.id)) {
        for setup in heroes().into_iter().flat_map(|it| places([hero, it], attack.range_px + 4)) {
            let mut missed = Play::from_both_sides(setup);
            missed.tap(0, attack.buttons(1)).run(29).hold(0, Input::BLOCK);
            let punishes = missed.body(1).fighter(rules()).moves.iter().any(|answer| {
                let hits = missed.clone().tap(1, answer.buttons(-1)).run(50).all(EventKind::Hit);
                hits.iter().any(|hit| hit.by() == 1 && hit.counter_hit().is_some())
            });
            assert!(punishes, "{} by {}", attack.name, missed.body(1).fighter(rules()));
        }
    }
}
