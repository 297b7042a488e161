//! Cooldowns, cancels, true combos and counter-hits.

use clash_shared::{
    fight::{CounterHit, EventKind, MAX_MANA, Setup, State},
    input::Input,
};

use crate::{every_version::figures::rows, play::*};

const P: Input = Input::PUNCH;
const K: Input = Input::KICK;
const S: Input = Input::SPECIAL;
const FINISHER: Input = Input::CROUCH.union(S);

fn without_mana(fighter: Who, victim: Who) -> Play {
    Play::new(Setup { start_mana: [0; 2], ..setup(fighter, victim, 56) })
}

/// Presses each button as the one before it lands. The victim holds block from the first hit on.
fn string(play: &mut Play, buttons: &[Input]) {
    for &button in buttons {
        play.tap(0, button).next(EventKind::Hit);
        play.hold(1, Input::BLOCK).run(5);
    }
}

#[test]
fn a_move_that_connects_puts_only_itself_on_cooldown() {
    for row in rows().filter(|row| row.button != P) {
        for guard in [Input::NONE, Input::BLOCK] {
            let mut play = Play::duel(row.fighter, KNIGHT, 60);
            play.hold(1, guard).tap(0, row.button).until(|play| play.body(0).has_control());
            let free_at = play.fight.tick();
            assert!(play.clone().mash(0, P) <= free_at + 1, "{}", row.name);
            assert!(play.mash(0, row.button) >= row.cooldown, "{}", row.name);
        }
    }
}

#[test]
fn every_cancel_has_a_window_of_24_ticks_or_more_on_hit_and_on_block() {
    let mut measured = 0;
    for (fighter, attack) in striking_moves() {
        for (_, cancel) in &attack.cancels.0 {
            let into = &rules()[cancel.into];
            let hp = if into.finisher.is_some() { 35 } else { 100 };
            for guard in [Input::NONE, Input::BLOCK] {
                let start = Setup {
                    start_hp: [100, hp],
                    start_mana: [MAX_MANA; 2],
                    ..setup(fighter, KNIGHT, 56)
                };
                let mut play = Play::new(start);
                play.hold(1, guard).tap(0, attack.buttons(1)).until(|play| play.hp()[1] < hp);
                let cancels_after = |&delay: &u32| {
                    let (mut play, press) = (play.clone(), into.buttons(1) - Input::JUMP);
                    play.run(delay).tap(0, press).run(30);
                    play.body(0).active_move.index == into.index
                        && play.body(0).active_move.is_cancelled_into()
                };
                let window = (0..90).filter(cancels_after).count();
                assert!(window >= 24, "{} into {}: {window}", attack.name, into.name);
                measured += 1;
            }
        }
    }
    assert!(measured > 100);
}

#[test]
fn a_move_that_misses_cannot_be_cancelled() {
    for row in rows().filter(|row| row.button == P) {
        assert_eq!(Play::duel(row.fighter, KNIGHT, 400).tap(0, P).mash(0, K), row.cooldown);
    }
}

#[test]
fn link_combo_and_power_chain_are_true_combos_against_a_held_block() {
    for (fighter, victim) in
        heroes().into_iter().flat_map(|f| heroes().into_iter().map(move |victim| (f, victim)))
    {
        for (buttons, name) in [([P, K], "LINK COMBO"), ([K, S], "POWER CHAIN")] {
            let mut play = without_mana(fighter, victim);
            string(&mut play, &buttons);
            let combo = play.all(EventKind::Hit)[1].combo(rules()).unwrap();
            assert_eq!((&*combo.name, play.body(1).combo_taken.hits), (name, 2), "{fighter}");
        }
    }
}

#[test]
fn air_rave_is_a_juggle_from_a_launcher_against_a_held_block() {
    for (fighter, victim) in
        heroes().into_iter().flat_map(|f| heroes().into_iter().map(move |victim| (f, victim)))
    {
        let mut launched = without_mana(fighter, victim);
        string(&mut launched, &[Input::CROUCH | Input::HEAVY]);
        launched.hold(0, Input::RIGHT).tap(0, Input::JUMP).next(EventKind::Jump);
        // A player mashes each button until it lands, and may begin at any of these moments.
        let works = |&delay: &u32| {
            let mut play = launched.clone();
            play.run(delay);
            for (hits, button) in [(2, P), (3, P), (4, K)] {
                (0..40).any(|_| play.run(1).tap(0, button).body(1).combo_taken.hits == hits);
            }
            let last = play.all(EventKind::Hit).pop().unwrap();
            play.body(1).combo_taken.hits == 4
                && last.combo(rules()).is_some_and(|combo| &*combo.name == "AIR RAVE")
        };
        assert!((0..40).filter(works).count() >= 12, "{fighter} on {victim}");
    }
}

#[test]
fn a_later_hit_does_less_damage_and_one_true_combo_pays_one_bonus() {
    let mut play = without_mana(KNIGHT, NINJA);
    string(&mut play, &[P, K, S]);
    let hits = play.all(EventKind::Hit);
    assert_eq!(
        hits.iter().map(|hit| hit.damage).collect::<Vec<_>>(),
        by_version([[0; 3], [8, 3 + 7, 7], [8, 17, 6]])
    );
    assert_eq!(hits.iter().filter(|hit| hit.combo(rules()).is_some()).count(), 1);
}

#[test]
fn a_hit_on_a_starting_or_recovering_move_is_called_out_and_stuns_longer() {
    let kicked = |opponents_press, wait_ticks| {
        let mut play = Play::duel(KNIGHT, KNIGHT, 60);
        play.hold(0, Input::BLOCK).tap(1, opponents_press).run(wait_ticks);
        let hit = play.hold(0, Input::NONE).run(5).attack(0, K).next(EventKind::Hit);
        (hit.counter_hit(), play.ticks_stunned(1))
    };
    assert_eq!(kicked(Input::NONE, 0), (None, 24));
    assert_eq!(kicked(S, 0), (Some(CounterHit::Counter), 46));
    assert_eq!(kicked(S, 32), (Some(CounterHit::Punish), 34));
}

#[test]
fn a_sweep_always_knocks_down_whatever_the_victim_presses() {
    for (fighter, hp) in heroes().into_iter().flat_map(|f| [100, 50, 20].map(|hp| (f, hp))) {
        let mut play = Play::new(Setup {
            start_hp: [100, hp],
            start_mana: [0; 2],
            ..setup(fighter, KNIGHT, 60)
        });
        play.tap(0, Input::CROUCH | K).next(EventKind::Hit);
        while play.body(1).state() != State::Down {
            assert!(
                play.run(1).tap(1, Input::JUMP | Input::BLOCK | Input::DASH).body(1).is_stunned(),
                "{fighter} at {hp}"
            );
        }
    }
}

#[test]
fn a_broken_guard_always_gives_a_follow_up() {
    let has_closed_in = |play: &Play| play.body(0).has_control() && play.x(1) - play.x(0) < 60.0;
    for (fighter, button) in heroes().into_iter().flat_map(|f| [K, S].map(|button| (f, button))) {
        let mut play = without_mana(fighter, KNIGHT);
        play.hold(0, Input::RIGHT).hold(1, Input::BLOCK);
        while play.all(EventKind::GuardBreak).is_empty() {
            play.until(has_closed_in).attack(0, button).next(EventKind::Block);
        }
        play.until(has_closed_in);
        assert_eq!(play.tap(0, P).run(12).all(EventKind::Hit).len(), 1, "{fighter} {button}");
    }
}

#[test]
fn a_finisher_cannot_be_jabbed_out_of_its_start() {
    for (fighter, delay) in
        heroes().into_iter().flat_map(|f| [0, 3, 6, 56, 60].map(|delay| (f, delay)))
    {
        let start =
            Setup { start_hp: [100, 35], start_mana: [MAX_MANA, 0], ..setup(fighter, NINJA, 50) };
        let mut play = Play::new(start);
        assert_eq!(play.tap(0, FINISHER).run(delay).tap(1, P).run(150).hp(), [100, 0], "{fighter}");
    }
}

#[test]
fn a_finisher_ends_a_combo_that_the_same_mana_on_overclock_would_not() {
    for fighter in heroes() {
        let start =
            Setup { start_hp: [100, 40], start_mana: [MAX_MANA, 0], ..setup(fighter, KNIGHT, 56) };
        let mut finished = Play::new(start);
        string(&mut finished, &[P]);
        let mut overclocked = finished.clone();
        string(&mut finished, &[FINISHER]);
        assert_eq!(finished.hp()[1], 0, "{fighter}");

        for _ in 0..3 {
            overclocked.tap(0, Input::DASH).run(6).hold(0, Input::RIGHT);
            let hits = overclocked.all(EventKind::Hit).len();
            (0..30).any(|_| overclocked.run(1).tap(0, K).all(EventKind::Hit).len() > hits);
        }
        assert!(
            !overclocked.all(EventKind::Overclock).is_empty() && overclocked.hp()[1] > 0,
            "{fighter}"
        );
    }
}
