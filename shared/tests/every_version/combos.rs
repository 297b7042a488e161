use clash_shared::{
    fight::{Event, EventKind},
    input::Input,
};

use crate::play::*;

const P: Input = Input::PUNCH;
const K: Input = Input::KICK;
const S: Input = Input::SPECIAL;

/// Lands each button in turn on an opponent who stands still, walking in between them.
fn land(fighter: Who, buttons: &[Input]) -> Vec<Event> {
    let mut play = Play::duel(fighter, KNIGHT, 60);
    play.hold(0, Input::RIGHT);
    buttons.iter().map(|&button| play.attack(0, button).next(EventKind::Hit)).collect()
}

fn callouts(hits: &[Event]) -> Vec<Option<&'static str>> {
    hits.iter().map(|hit| hit.combo(rules()).map(|combo| &*combo.name)).collect()
}

#[test]
fn every_fighter_lands_every_named_combo_for_its_bonus() {
    for (fighter, kick, special) in [(KNIGHT, 13, 24), (NINJA, 10, 20), (MAGE, 9, 28)] {
        for (buttons, name, damage) in [
            (&[P, K][..], "LINK COMBO", kick + 7),
            (&[P, P, K], "AIR RAVE", kick + 14),
            (&[K, S], "POWER CHAIN", special + 12),
        ] {
            let hits = land(fighter, buttons);
            let mut expected = vec![None; buttons.len() - 1];
            expected.push(Some(name));
            assert_eq!(callouts(&hits), expected, "{fighter}");
            assert_eq!(hits[hits.len() - 1].damage, damage, "{fighter} {name}");
        }
    }
}

#[test]
fn a_combo_pays_once_and_its_last_hit_can_begin_the_next() {
    assert_eq!(callouts(&land(NINJA, &[P, K, K])), [None, Some("LINK COMBO"), None]);
    assert_eq!(callouts(&land(NINJA, &[P, K, S])), [None, Some("LINK COMBO"), Some("POWER CHAIN")]);
}

#[test]
fn hits_are_remembered_for_one_second_not_counting_hit_stop() {
    // The jab lands on tick 8, and the kick takes 14 to land.
    let last_tick = 8 + by_version([6, 12]) + 120 - 14;
    for (kick_tick, linked) in [(last_tick, true), (last_tick + 1, false)] {
        let mut play = Play::duel(KNIGHT, NINJA, 60);
        let kick = play.tap(0, P).run_to(kick_tick).tap(0, K).next(EventKind::Hit);
        assert_eq!(kick.combo(rules()).is_some(), linked);
    }
}

#[test]
fn a_blocked_attack_is_not_part_of_a_combo() {
    let mut play = Play::duel(KNIGHT, NINJA, 50);
    play.hold(1, Input::BLOCK).tap(0, P).next(EventKind::Block);
    assert!(play.hold(1, Input::NONE).attack(0, K).next(EventKind::Hit).combo(rules()).is_none());
    assert_eq!([play.ids(EventKind::Block), play.ids(EventKind::Hit)], [["punch"], ["kick"]]);
}
