//! Air recovery, reversals, bursts and retreat.

use clash_shared::{
    fight::{EventKind, MANA_BAR, MAX_MANA, Setup},
    input::Input,
};

use crate::play::*;

const REVERSAL: Input = Input::BLOCK.union(Input::SPECIAL);
const BURST: Input = Input::BLOCK.union(Input::DASH);

fn with_mana(fighters: [Who; 2], mana: i32) -> Setup {
    Setup { start_mana: [mana; 2], ..setup(fighters[0], fighters[1], 56) }
}

/// The victim has just taken a jab.
fn jabbed(victim: Who, mana: i32) -> Play {
    let mut play = Play::new(with_mana([KNIGHT, victim], mana));
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    play
}

#[test]
fn air_recovery_needs_a_fresh_press() {
    let mut play = Play::new(with_mana([KNIGHT; 2], 0));
    play.tap(0, Input::CROUCH | Input::HEAVY).next(EventKind::Hit);
    for held in [Input::BLOCK, Input::JUMP, Input::DASH] {
        assert!(play.clone().hold(1, held).run(150).all(EventKind::Recover).is_empty(), "{held}");
    }
    for pressed in [Input::JUMP, Input::DASH] {
        let mut play = play.clone();
        play.until(|play| play.body(1).stun_ticks == 0).tap(1, pressed).run(2);
        assert_eq!(play.all(EventKind::Recover).len(), 1, "{pressed}");
    }
}

#[test]
fn a_reversal_costs_a_bar_and_beats_a_strike_or_a_throw_as_it_starts() {
    for (fighter, attack) in
        heroes().into_iter().flat_map(|f| [(f, Input::PUNCH), (f, Input::THROW)])
    {
        let mut play = Play::new(with_mana([KNIGHT, fighter], MANA_BAR));
        assert_eq!(play.tap(0, attack).run(4).tap(1, REVERSAL).body(1).mana, 0);
        assert_eq!(
            play.run(100).hp(),
            [100 - damage_of(fighter, "reversal"), 100],
            "{fighter} against {attack}"
        );
    }
}

#[test]
fn with_no_bar_there_is_no_reversal() {
    let mut play = Play::new(with_mana([KNIGHT; 2], MANA_BAR - 1));
    assert!(!play.tap(0, REVERSAL).run(20).ids(EventKind::Attack).contains(&"reversal"));
}

#[test]
fn a_burst_costs_two_bars_and_ends_the_combo() {
    for victim in heroes() {
        let mut play = jabbed(victim, MAX_MANA);
        play.tap_both([Input::KICK, BURST]).next(EventKind::Burst);
        assert_eq!(play.body(1).mana, MANA_BAR);
        play.until(|play| play.body(1).has_control());
        assert!(play.hp() == [100, 92] && play.body(0).is_stunned(), "{victim}");
    }
}

#[test]
fn a_burst_needs_its_mana_and_a_combo() {
    assert!(jabbed(KNIGHT, MANA_BAR / 2).tap(1, BURST).run(60).all(EventKind::Burst).is_empty());
    let mut free = Play::new(with_mana([KNIGHT; 2], MAX_MANA));
    assert!(free.tap(1, BURST).run(60).all(EventKind::Burst).is_empty());
}

#[test]
fn a_burst_can_be_baited_blocked_and_punished() {
    for victim in heroes() {
        let mut play = jabbed(victim, MAX_MANA);
        play.tap(1, BURST).run(5).hold(0, Input::BLOCK).next(EventKind::Block);
        play.hold(0, Input::RIGHT).hold(1, Input::BLOCK).attack(0, Input::KICK).run(20);
        assert_eq!(play.ids(EventKind::Hit), ["punch", "kick"], "{victim}");
    }
}

#[test]
fn two_bursts_on_one_tick_come_out_the_same_from_both_sides() {
    let mut script = vec![[Input::NONE; 2]; 200];
    (script[0], script[12]) = ([Input::PUNCH; 2], [BURST; 2]);
    let play = Play::with_mirror(with_mana([KNIGHT, NINJA], MAX_MANA), script);
    let bursts = play.all(EventKind::Burst);
    assert_eq!((bursts.len(), bursts[0].tick, play.hp()), (2, bursts[1].tick, [94, 92]));
}

#[test]
fn running_away_for_seconds_on_end_drains_mana() {
    let mut play = Play::duel(MAGE, KNIGHT, 100);
    assert_eq!(play.hold(0, Input::LEFT).run(200).body(0).mana, MANA_BAR);
    assert!(play.run(200).body(0).mana < MANA_BAR / 2);
}
