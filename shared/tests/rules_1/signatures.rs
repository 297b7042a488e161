//! The kinds of move and the policies that rules 1 does not use, shown with data alone.

use std::sync::Arc;

use clash_shared::{
    cpu::{self, Level},
    fight::{EventKind, Setup, State},
    input::Input,
    ruleset::Ruleset,
    units::px,
};

use crate::{
    play::*,
    rules_files::edited,
    sketch::{self, SKETCH},
};

fn duel_under(rules: &Arc<Ruleset>, ids: [Who; 2], gap_px: i32) -> Setup {
    Setup::versus(rules, ids.map(|id| rules.hero(id).unwrap().index), 1).with_gap(px(gap_px))
}

/// The Sketch is player 1, on the left.
fn against(opponent: Who, gap_px: i32) -> Play {
    Play::new(duel_under(&sketch::RULES, [SKETCH, opponent], gap_px))
}

fn names(play: &Play, kind: EventKind) -> Vec<&str> {
    play.all(kind).iter().map(|event| event.move_name(&play.rules)).collect()
}

fn hits(play: &Play) -> Vec<&str> {
    names(play, EventKind::Hit)
}

#[test]
fn one_more_folder_is_one_more_fighter_whom_the_cpu_can_play() {
    let ids: Vec<_> = sketch::RULES.heroes().iter().map(|hero| hero.id.as_str()).collect();
    assert_eq!(ids, [KNIGHT, NINJA, MAGE, SKETCH]);
    let setup = duel_under(&sketch::RULES, [SKETCH; 2], 480);
    let mut play = Play::new(setup.clone());
    cpu::record_fight(&setup, Level::Hard).iter().for_each(|inputs| _ = play.tap_both(inputs));
    assert!(play.hp().contains(&0));
}

#[test]
fn a_jab_that_connects_cancels_into_its_follow_up_and_one_that_misses_does_not() {
    for (gap_px, attacks) in [(60, &["Jab", "Second Jab"][..]), (300, &["Jab"])] {
        let mut play = against(KNIGHT, gap_px);
        play.tap(0, Input::PUNCH).run(16).tap(0, Input::PUNCH).run(30);
        assert_eq!(names(&play, EventKind::Attack), attacks);
    }
}

#[test]
fn a_stance_has_moves_of_its_own_until_its_owner_is_hit() {
    let mut play = against(KNIGHT, 60);
    play.tap(0, Input::CROUCH | Input::SPECIAL).attack(0, Input::PUNCH).run(60);
    play.attack(1, Input::KICK).run(60).hold(0, Input::RIGHT).run(10);
    play.attack(0, Input::PUNCH).run(30);
    assert_eq!(hits(&play), ["Palm", "Shield Kick", "Jab"]);
}

#[test]
fn a_parry_ripostes_a_strike_but_not_a_shot_or_a_late_strike() {
    for (opponent, attack, landed) in [
        (KNIGHT, Input::PUNCH, "Riposte"),
        (KNIGHT, Input::SPECIAL, "Meteor Slash"),
        (SKETCH, Input::SPECIAL, "Boomerang"),
    ] {
        let mut play = against(opponent, 60);
        play.tap_both([Input::LEFT | Input::PUNCH, attack]).run(50);
        assert_eq!(hits(&play), [landed]);
    }
}

#[test]
fn a_grab_beats_any_block_and_loses_to_a_jump() {
    for (defence, hp) in
        [(Input::BLOCK, 88), (Input::BLOCK | Input::CROUCH, 88), (Input::JUMP, 100)]
    {
        let mut play = against(KNIGHT, 60);
        assert_eq!(play.hold(1, defence).tap(0, Input::BLOCK | Input::PUNCH).run(40).hp()[1], hp);
    }
}

#[test]
fn armour_takes_a_light_hit_and_not_a_harder_one() {
    for (attack, lead_ticks, landed) in [
        (Input::PUNCH, 0, &["Sword Jab", "Armoured Blow"][..]),
        (Input::SPECIAL, 10, &["Meteor Slash"]),
    ] {
        let mut play = against(KNIGHT, 60);
        play.tap(1, attack).run(lead_ticks).tap(0, Input::HEAVY).run(60);
        assert_eq!(hits(&play), landed);
    }
}

#[test]
fn a_vanishing_step_costs_a_bar_and_goes_through_an_attack_and_its_owner() {
    let mut play = against(KNIGHT, 60);
    play.tap_both([Input::BLOCK | Input::SPECIAL, Input::PUNCH]).run(39);
    assert_eq!((play.x(0) - play.x(1), play.hp(), play.body(0).mana), (80.0, [100, 100], 0));
    play.attack(0, Input::BLOCK | Input::SPECIAL);
    assert_eq!(names(&play, EventKind::Attack), ["Vanish", "Sword Jab", "Boomerang"]);
}

#[test]
fn a_whip_pulls() {
    let mut play = against(KNIGHT, 200);
    play.tap(0, Input::KICK).run(60);
    assert!((135.0..145.0).contains(&(play.x(1) - play.x(0))));
}

#[test]
fn only_a_strike_that_says_so_returns_an_orb() {
    for (buttons, landed) in
        [(Input::CROUCH | Input::KICK, "Returned Stone"), (Input::PUNCH, "Fire Orb")]
    {
        let mut play = against(MAGE, 230);
        play.tap(1, Input::SPECIAL).run(50).tap(0, buttons).run(120);
        assert_eq!(hits(&play), [landed]);
    }
}

#[test]
fn a_boomerang_hits_going_and_coming_back() {
    let mut play = against(KNIGHT, 200);
    play.tap(0, Input::SPECIAL).next(EventKind::Fade);
    assert_eq!(
        play.all(EventKind::Hit).iter().map(|hit| hit.direction()).collect::<Vec<_>>(),
        [1, -1]
    );
}

#[test]
fn a_trap_waits_on_the_floor_and_then_fades() {
    for (wait_ticks, hp) in [(300, 90), (500, 100)] {
        let mut play = against(KNIGHT, 300);
        play.tap(0, Input::LEFT | Input::SPECIAL).run(wait_ticks);
        assert_eq!(play.hold(1, Input::LEFT).run(100).hp()[1], hp);
    }
}

#[test]
fn an_angled_orb_passes_over_someone_standing_and_meets_a_jump() {
    for (held, hp) in [(Input::NONE, 100), (Input::JUMP, 90)] {
        let mut play = against(KNIGHT, 220);
        assert_eq!(play.hold(1, held).tap(0, Input::RIGHT | Input::SPECIAL).run(90).hp()[1], hp);
    }
}

#[test]
fn there_is_one_second_jump_until_landing() {
    let mut play = against(KNIGHT, 400);
    for _ in 0..2 {
        play.tap(0, Input::JUMP).run(40).tap(0, Input::JUMP).run(40).tap(0, Input::JUMP);
        assert!(play.y(0) > 200.0);
        play.next(EventKind::Land);
    }
    assert_eq!(names(&play, EventKind::Attack), ["Double Jump"; 2]);
}

#[test]
fn a_jump_from_a_wall_kicks_off_it() {
    let mut play = Play::new(Setup {
        start_x: [px(-480), 0],
        ..duel_under(&sketch::RULES, [SKETCH, KNIGHT], 0)
    });
    play.tap(0, Input::JUMP).run(20).tap(0, Input::JUMP).run(11);
    assert_eq!((names(&play, EventKind::Attack), play.x(0)), (vec!["Wall Jump"], 82.0));
}

#[test]
fn a_float_sinks_slowly_and_can_be_left_by_a_dive_kick() {
    let mut play = against(KNIGHT, 100);
    let top = play.tap(0, Input::JUMP).run(48).tap(0, Input::DASH).y(0);
    assert!((10.0..16.0).contains(&(top - play.run(60).y(0))));
    play.tap(0, Input::CROUCH | Input::KICK).run(30);
    assert_eq!(hits(&play), ["Dive Kick"]);
}

/// Knight against Knight, with one line of `rules.toml` changed.
fn with_policy(from: &str, to: &str) -> [Play; 2] {
    let changed = Arc::new(edited("rules.toml", from, to).unwrap());
    [rules(), &changed].map(|rules| Play::new(duel_under(rules, [KNIGHT; 2], 60)))
}

#[test]
fn block_stun_can_hold_a_blocker_still() {
    let ticks_held = with_policy("\"stops_attacks\"", "\"stops_everything\"").map(|mut play| {
        play.hold(1, Input::BLOCK).tap(0, Input::KICK).next(EventKind::Block);
        assert!(!play.body(1).is_stunned());
        let thawed = play.until(|play| play.fight.hit_stop_ticks() == 0).fight.tick();
        play.hold(1, Input::JUMP).next(EventKind::Jump).tick - thawed
    });
    assert_eq!(ticks_held, [0, 14]);
}

#[test]
fn without_turn_keeping_a_victim_attacks_as_soon_as_its_stun_ends() {
    let first_attacks = with_policy("\"after_punch_or_kick\"", "\"never\"").map(|mut play| {
        play.tap(0, Input::PUNCH).next(EventKind::Hit);
        play.mash(1, Input::PUNCH)
    });
    assert_eq!(first_attacks, [34 + 8, 9 + 6 + 14]);
}

#[test]
fn air_recovery_can_need_a_fresh_press() {
    let recoveries = with_policy("\"held_button\"", "\"fresh_press\"").map(|mut play| {
        play.tap(0, Input::JUMP | Input::KICK).next(EventKind::Hit);
        play.hold(1, Input::BLOCK).until(|play| play.body(1).state() == State::Blocking);
        play.all(EventKind::Recover).len()
    });
    assert_eq!(recoveries, [1, 0]);
}

#[test]
fn a_press_in_hit_stop_can_lapse() {
    let attacks = with_policy("\"waits\"", "\"lapses\"").map(|mut play| {
        play.tap(0, Input::SPECIAL).next(EventKind::Hit);
        play.tap(0, Input::PUNCH).run(200).all(EventKind::Attack).len()
    });
    assert_eq!(attacks, [2, 1]);
}
