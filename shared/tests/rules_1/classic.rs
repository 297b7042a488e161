//! What holds in rules 1 alone.

use clash_shared::{
    fight::{EventKind, MANA_BAR, State},
    input::Input,
    ruleset::{Command, Step, Trial},
    training::Verdict,
};

use crate::{
    every_version::{
        buffer::attack_ticks,
        charge::{LAUNCHER, with_mana},
        figures::rows,
        launches::strike,
        training::judged,
    },
    play::*,
};

#[test]
fn a_blocked_orb_pushes_90_px() {
    let mut play = Play::duel(MAGE, KNIGHT, 200);
    let before = play.x(1);
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).run(200);
    assert_eq!((play.x(1) - before).round(), 90.0);
}

#[test]
fn a_blocker_cannot_attack_for_60_percent_of_the_stun() {
    for (button, locked_ticks) in [(Input::PUNCH, 8), (Input::KICK, 14), (Input::SPECIAL, 25)] {
        let mut play = Play::duel(KNIGHT, NINJA, 60);
        play.hold(1, Input::BLOCK).tap(0, button).next(EventKind::Block);
        let thawed = play.until(|play| play.fight.hit_stop_ticks() == 0).fight.tick();
        assert_eq!(play.mash(1, Input::PUNCH) - thawed, locked_ticks);
    }
}

#[test]
fn a_press_during_hit_stop_comes_out_at_the_first_legal_tick() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    assert_eq!(attack_ticks(play.tap(0, Input::KICK)), [0, 34]);
}

#[test]
fn pressing_block_drops_a_waiting_attack() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    assert_eq!(attack_ticks(play.tap(0, Input::KICK).hold(0, Input::BLOCK)), [0]);
}

#[test]
fn after_a_punch_or_kick_the_victim_attacks_8_ticks_after_the_attacker_could() {
    for row in rows().filter(|row| row.button != Input::SPECIAL) {
        let mut play = Play::duel(row.fighter, KNIGHT, 60);
        play.tap(0, row.button).next(EventKind::Hit);
        assert_eq!(play.mash(1, Input::PUNCH), row.cooldown + 8, "{}", row.name);
    }
}

#[test]
fn cooldown_runs_through_hit_stop_but_recovery_must_end_first() {
    for row in rows() {
        let mut play = Play::duel(row.fighter, KNIGHT, 60);
        play.tap(0, row.button);
        // The Ninja's jab is the one move whose 20 ticks, with 6 of hit-stop, outlast its cooldown.
        let expected = if row.name == "Shadow Flurry" { 26 } else { row.cooldown };
        assert_eq!(play.mash(0, Input::PUNCH), expected, "{}", row.name);
    }
}

#[test]
fn after_five_lifts_the_victim_is_untouchable_until_standing() {
    let mut play = Play::duel(NINJA, KNIGHT, 44);
    play.tap_both([Input::PUNCH, Input::JUMP]).next(EventKind::Hit);
    while play.body(1).is_stunned() {
        // Stopping by adding left, because pressing right again would be a dash.
        let chase =
            if play.x(1) - play.x(0) > 50.0 { Input::RIGHT } else { Input::RIGHT | Input::LEFT };
        let dropping = play.body(1).velocity.y < 0 && play.y(1) < 70.0;
        let jab = if dropping && play.fight.tick().is_multiple_of(2) {
            Input::PUNCH
        } else {
            Input::NONE
        };
        play.tap(0, chase | jab);
    }
    assert_eq!(play.all(EventKind::Hit).len(), 5);
    assert!(play.all(EventKind::Attack).len() > 5, "a sixth jab was thrown");

    play.hold(0, Input::RIGHT).run(60).attack(0, Input::PUNCH).next(EventKind::Hit);
}

#[test]
fn a_launched_fighter_can_recover_in_the_air_once_its_stun_is_over() {
    for button in [Input::JUMP, Input::BLOCK] {
        let (mut play, _) = strike(KNIGHT, Input::SPECIAL, 50);
        assert_eq!(play.body(1).state(), State::Launched);
        assert_eq!(play.hold(1, button).ticks_stunned(1), 42);
        assert!(play.y(1) > 0.0);
    }
}

#[test]
fn the_right_moves_with_a_gap_that_could_be_blocked_are_no_true_combo() {
    let land = |command| Step::Land(data(KNIGHT).usual_move(command).unwrap().index);
    let steps = vec![land(Command::PUNCH), land(Command::KICK)];
    let chain = Trial { steps, is_true_combo: false, ..data(KNIGHT).trials[0].clone() };
    let inputs = chain.demonstration(rules()).unwrap();
    assert_eq!(judged(&Trial { is_true_combo: true, ..chain.clone() }, &inputs), Verdict::Dropped);
    assert_eq!(judged(&chain, &[Input::KICK]), Verdict::WrongMove);
}

#[test]
fn without_a_bar_a_full_charge_hits_but_does_not_control() {
    for (buttons, stun) in [(Input::HEAVY, 26), (LAUNCHER, 22)] {
        let mut play = with_mana(KNIGHT, MANA_BAR - 1);
        play.full_charge(0, buttons);
        assert!(play.body(0).mana >= MANA_BAR);
        assert_eq!(play.ticks_stunned(1), stun);
    }
}
