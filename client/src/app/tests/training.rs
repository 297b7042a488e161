//! The training room's tools.

use super::*;

fn in_tools() -> Player {
    let mut player = Player::at_menu();
    player.click(&["TRAINING", "START FIGHT", "TOOLS"]);
    player
}

#[test]
fn the_dummy_is_recorded_and_plays_it_back_from_either_side() {
    let mut player = Player::at_menu();
    player.click(&["TRAINING", "START FIGHT"]);
    assert!(!player.sees(&["TRAINING DUMMY", "TOOLS"]).has("DAMAGE"));
    player.click(&["TOOLS", "RECORD", "RECORD THIS SLOT"]);
    player.sees(&["YOU ARE THE DUMMY. SLOT 1 RECORDS FROM YOUR FIRST INPUT"]);
    player.key_down(KeyA).until(|shown| shown.x(1) < 640.0);
    player.key_up(KeyA).press(&[KeyK]).until(|shown| shown.state(1) == "attacking");
    player.click(&["STOP"]).until(|shown| shown.hp(0) < 100);

    player.press(&[KeyT]).click(&["ROOM"]).choose("Sides at a reset", "SWAPPED").click(&["APART"]);
    player.until(|shown| shown.x(0) == 720.0 && shown.hp(0) == 100 && shown.x(1) > 300.0);
    player.until(|shown| shown.hp(0) < 100);
}

#[test]
fn a_change_of_slot_in_mid_recording_leaves_the_other_slot_alone() {
    let mut player = Player::at_menu();
    player.store("training.json", r#"{"version":1,"slots":[[],[[240,4]],[],[]]}"#);
    player.click(&["TRAINING", "START FIGHT", "TOOLS", "RECORD", "RECORD THIS SLOT"]);
    player.press(&[KeyK]).advance(60).click(&["TOOLS"]).choose("Slot", "2: 2.0 s");
    player.click(&["STOP RECORDING"]).advance(60).click(&["TOOLS"]).sees(&["1: 0.5 s"]);
    player.choose("Slot", "2: 2.0 s");
}

#[test]
fn recordings_options_and_overlays_outlast_a_reload_and_a_change_of_fighter() {
    let mut player = in_tools();
    player.choose("Block", "ALWAYS").click(&[
        "DISPLAY",
        "Frame meter",
        "RECORD",
        "RECORD THIS SLOT",
    ]);
    player.sees(&["STOP"]);
    player.press(&[KeyW]).until(|shown| shown.y(1) > 0.0);
    player.click(&["STOP"]).sees(&["TRAINING DUMMY"]);

    player.reload().click(&["MAGE", "TRAINING", "START FIGHT"]).until(|shown| shown.y(1) > 0.0);
    player.sees(&["FRAME METER, IN TICKS"]);
    player.click(&["TOOLS"]).sees(&["ALWAYS"]);
}

#[test]
fn the_overlays_show_a_blocked_jabs_frame_data_in_ticks_or_frames_and_survive_a_reset() {
    // The lab writes this table, and measures the advantage in its own way.
    let mut rows = include_str!("../../../../docs/frame-data.md").lines();
    let jab = rows.find(|row| row.starts_with("| Sword Jab |")).unwrap();
    let on_block: i32 = jab.split('|').nth(11).unwrap().trim().parse().unwrap();

    let mut player = in_tools();
    player.choose("Block", "ALWAYS").click(&["DISPLAY", "Boxes", "Input history"]);
    player.click(&["Damage, hit log", "Frame meter", "ROOM", "RIGHT"]);
    player.until(|shown| shown.x(1) == 938.0);
    let advantage = format!("ADVANTAGE {on_block}  SAFE");
    player.press(&[KeyJ]).sees(&[
        "STARTUP 8  ACTIVE 4  RECOVERY 10",
        &advantage,
        "P1  Sword Jab",
        "blocked",
    ]);

    player
        .click(&["TOOLS", "DISPLAY", "Count in", "BACK", "RESET"])
        .sees(&["FRAME METER, IN FRAMES"]);
    let advantage = format!("ADVANTAGE {}  SAFE", on_block / 2);
    player.press(&[KeyJ]).sees(&["STARTUP 4  ACTIVE 2  RECOVERY 5", &advantage]);
}

#[test]
fn time_steps_back_and_forward_to_the_same_state_loads_a_saved_one_and_is_scrubbed() {
    let mut player = in_tools();
    player.click(&["DISPLAY", "Hit sheet", "ROOM", "CENTRE"]).until(|shown| shown.x(1) == 510.0);
    player.press(&[KeyL]).sees(&[
        "METEOR SLASH  ·  TIER 2",
        "Anticipation",
        "Hit-stop",
        "Negative",
    ]);
    player.sees(&["Shockwave", "Camera", "Whoosh", "Tail"]);
    let stopped = player.press(&[KeyF]).sees(&["PLAY"]).fight.clone();
    let earlier = &player.press(&[Digit5, Comma, Comma, Comma]).shown;
    assert_eq!(earlier.tick() + 3, stopped["tick"]);
    assert_ne!(earlier.fight["checksum"], stopped["checksum"]);
    assert_eq!(player.click(&["STEP", "STEP", "STEP"]).shown.fight, stopped);

    let lane = player.find("Anticipation").center();
    let further = lane + vec2(133.0, 0.0);
    player.point(0, PointerAction::Press, lane).until(|shown| shown.hp(1) == 100);
    player.point(0, PointerAction::Move, further).until(|shown| shown.hp(1) == 76);
    player.point(0, PointerAction::Release, further).settle();
    assert_eq!(player.press(&[Digit6]).shown.fight, stopped);
}

#[test]
fn a_trial_is_demonstrated_dropped_and_completed_and_that_is_kept() {
    let mut player = in_tools();
    player.click(&["TRIALS", "FIRST LESSON"]).sees(&["Walk up to the dummy."]);
    player.key_down(KeyD).sees(&["LESSON  2 OF 10"]);
    player.key_up(KeyD).click(&["TOOLS", "STUNNER", "DEMO"]).until(|shown| shown.hp(1) < 70);
    player.sees(&["LEAVE NO GAP"]);
    player.until(|shown| shown.hp(1) == 100);
    player.key_down(KeyI).until(|shown| shown.state(0) == "attacking");
    player.advance(84).key_up(KeyI).sees(&["DROPPED: TOO SLOW"]);

    player.reload().click(&["TRAINING", "START FIGHT", "TOOLS", "TRIALS", "FULL CHAIN"]);
    for key in [KeyJ, KeyK, KeyL] {
        player.land(&[key]).advance(6);
    }
    player.sees(&["COMPLETE"]);
    player.reload().click(&["TRAINING", "START FIGHT", "TOOLS", "TRIALS"]);
    player.sees(&["FULL CHAIN  ·  DONE", "STUNNER"]);
}

#[test]
fn a_saved_state_brings_its_dummy_back_and_a_trial_after_a_step_back_does_not_count() {
    let mut player = in_tools();
    player.click(&["ROOM", "SAVE STATE"]).sees(&["The state is saved."]);
    player.click(&["TOOLS", "DUMMY"]).choose("Dummy", "STICK");
    player.click(&["ROOM", "LOAD STATE", "TOOLS", "DUMMY"]);
    assert_eq!(player.sees(&["A FIGHTER"]).fighter(1)["fighter"], "ninja");

    player.choose("Dummy", "STICK").click(&["TRIALS", "FIRST LESSON"]);
    assert_eq!(player.sees(&["Walk up to the dummy."]).fighter(1)["fighter"], "ninja");
    player.click(&["TOOLS", "AIR RAVE"]).advance(8).press(&[Comma]);
    player.sees(&["STEPPED BACK: RESET FOR IT TO COUNT"]);
}
