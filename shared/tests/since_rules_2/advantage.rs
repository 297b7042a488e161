//! Who acts first after a block, and what can be punished.

use clash_shared::{
    fight::{EventKind, MANA_BAR, Setup},
    input::Input,
    ruleset::{Guard, Move},
};

use crate::play::*;

fn blocked(fighter: Who, attack: &Move, blocker: Who) -> Play {
    let mut play = Play::new(Setup { start_mana: [MANA_BAR, 0], ..setup(fighter, blocker, 50) });
    let low = if attack.guard == Guard::Crouching { Input::CROUCH } else { Input::NONE };
    play.hold(1, Input::BLOCK | low).tap(0, attack.buttons(1)).next(EventKind::Block);
    play.hold(1, Input::NONE).run(5).hold(0, Input::BLOCK);
    play
}

/// How many ticks sooner than the blocker the attacker can jump.
fn advantage(play: &Play) -> i32 {
    let jumps_at = |player| {
        let mut play = play.clone();
        play.until(|play| play.body(player).has_control()).fight.tick() as i32
    };
    jumps_at(1) - jumps_at(0)
}

/// Whether the blocker has any timing, walking in, at which a jab or a kick lands before the attacker can guard.
fn is_punishable(play: &Play) -> bool {
    let lands = |(delay, button)| {
        let mut play = play.clone();
        play.hold(1, Input::LEFT).run(delay).tap(1, button).run(30);
        play.all(EventKind::Hit).iter().any(|hit| hit.counter_hit().is_some())
    };
    (0..120)
        .flat_map(|delay| {
            [Input::PUNCH, Input::CROUCH | Input::PUNCH, Input::KICK].map(|button| (delay, button))
        })
        .any(lands)
}

fn moves(ids: &[&str]) -> Vec<(Who, &'static Move)> {
    all_moves().filter(|(_, attack)| ids.contains(&attack.id.as_str())).collect()
}

#[test]
fn a_blocker_can_do_nothing_until_the_block_stun_is_over_and_then_anything() {
    let play = blocked(KNIGHT, moves(&["kick"])[0].1, NINJA);
    let jump = play.clone().hold(1, Input::JUMP).next(EventKind::Jump).tick;
    // The kick lands on tick 14, with 12 of hit-stop and then its block-stun.
    assert_eq!(
        [jump, play.clone().mash(1, Input::PUNCH)],
        [14 + 12 + by_version([0, 17, 19]) + 1; 2]
    );
}

#[test]
fn every_jab_is_safe_on_block() {
    for (fighter, jab) in moves(&["punch", "crouch_punch"]) {
        for blocker in heroes() {
            assert!(!is_punishable(&blocked(fighter, jab, blocker)), "{}", jab.name);
        }
    }
}

#[test]
fn every_fighters_heavy_is_plus_on_block() {
    for (fighter, heavy) in moves(&["heavy"]) {
        assert!(advantage(&blocked(fighter, heavy, KNIGHT)) > 0, "{}", heavy.name);
    }
}

#[test]
fn specials_sweeps_launchers_and_reversals_can_be_punished_by_everyone() {
    for (fighter, attack) in moves(&["special", "sweep", "launcher", "reversal"]) {
        for blocker in heroes() {
            assert!(
                is_punishable(&blocked(fighter, attack, blocker)),
                "{} by {blocker}",
                attack.name
            );
        }
    }
}
