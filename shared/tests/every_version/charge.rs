use clash_shared::{
    fight::{EventKind, MANA_BAR, MAX_MANA, Setup, State, Tier},
    input::Input,
};

use crate::play::*;

pub const LAUNCHER: Input = Input::CROUCH.union(Input::HEAVY);

pub fn with_mana(fighter: Who, mana: i32) -> Play {
    Play::new(Setup { start_mana: [mana, 0], ..setup(fighter, KNIGHT, 50) })
}

#[test]
fn damage_and_knockback_grow_with_the_charge_until_it_is_full() {
    let hits = [1, 45, 90, 400].map(|ticks| {
        let mut play = with_mana(KNIGHT, 0);
        let hit = play.hold(0, Input::HEAVY).run(ticks).hold(0, Input::NONE).next(EventKind::Hit);
        (i32::from(hit.damage) - damage_of(KNIGHT, "heavy"), hit.launch_px_per_s)
    });
    let until_rules_3 = [(0, 380), (4, 496), (10, 620), (10, 620)];
    assert_eq!(
        hits,
        by_version([until_rules_3, until_rules_3, [(0, 600), (3, 608), (8, 620), (8, 620)]])
    );
}

#[test]
fn a_full_charge_is_tier_2_against_someone_unhurt_and_breaks_a_block() {
    for (fighter, buttons) in heroes().into_iter().flat_map(|f| [(f, Input::HEAVY), (f, LAUNCHER)])
    {
        let mut play = with_mana(fighter, MANA_BAR);
        assert_eq!(play.hold(1, Input::BLOCK).full_charge(0, buttons).tier(), Tier::Solid);
        assert_eq!(play.all(EventKind::GuardBreak).len(), 1);
    }
}

#[test]
fn a_full_charge_spends_a_bar_and_holds_its_victim_for_a_follow_up() {
    for (fighter, buttons) in heroes().into_iter().flat_map(|f| [(f, Input::HEAVY), (f, LAUNCHER)])
    {
        let mut play = with_mana(fighter, MANA_BAR);
        play.hold(0, buttons).next(EventKind::FullCharge);
        assert_eq!(play.hold(0, Input::NONE).run(1).body(0).mana, 0);
        play.next(EventKind::Hit);
        assert_eq!(
            play.body(1).state(),
            if buttons == LAUNCHER { State::Launched } else { State::Stunned }
        );

        let follows_up = |delay| {
            let mut play = play.clone();
            play.hold(1, Input::BLOCK).hold(0, Input::RIGHT).run(delay).tap(0, Input::KICK);
            (0..40).any(|_| play.run(1).body(1).combo_taken.hits == 2)
        };
        assert!((0..140).filter(|&delay| follows_up(delay)).count() >= 12, "{fighter} {buttons}");
    }
}

#[test]
fn a_control_effect_is_shorter_when_repeated_in_one_combo() {
    let mut play = with_mana(KNIGHT, MAX_MANA);
    let extensions = [(); 2].map(|()| {
        play.attack(0, Input::PUNCH).next(EventKind::Hit);
        let before = play.body(1).stun_ticks;
        play.tap(0, Input::DASH).next(EventKind::Overclock);
        play.body(1).stun_ticks + 1 - before
    });
    assert_eq!(extensions, [30, 18]);
}
