//! `review`, checked as a script would check it: by playing its advice through `sim`.

use clash_shared::{
    fight::Setup, input::Input, input_log::InputLog, replay::Replay, ruleset::Ruleset, units::px,
};
use serde_json::json;

use crate::harness::{assert_refused, lab, lines};

/// Player 2 throws player 1, who only blocks.
fn thrown() -> Vec<u8> {
    let (rules, mut log) = (Ruleset::newest(), InputLog::default());
    for (second, ticks) in [(Input::NONE, 100), (Input::THROW, 3), (Input::NONE, 300)] {
        log.push([Input::BLOCK, second], ticks);
    }
    let setup = Setup::versus(rules, [rules.heroes()[0].index; 2], 1).with_gap(px(60));
    Replay::new(setup, Default::default(), log).to_bytes()
}

#[test]
fn a_moments_inputs_save_its_health_in_sim() {
    let review = &lines("review - --json", thrown())[0];
    let moment = &review["moments"][0];
    let figures = ["side", "kind", "lost_hp", "saved_hp"].map(|name| moment[name].clone());
    assert_eq!(figures, [json!("p1"), json!("was_thrown"), json!(12), json!(12)]);
    assert_eq!(review["sides"][1]["damage_per_opening"], 12);

    let mut script = String::from("0 1 block\n100 2 throw\n103 2 -\n");
    for hold in moment["inputs"].as_array().unwrap() {
        let buttons: Vec<String> = serde_json::from_value(hold["buttons"].clone()).unwrap();
        let buttons = if buttons.is_empty() { "-".into() } else { buttons.join(" ") };
        script += &format!("{} 1 {buttons}\n", hold["tick"]);
    }
    let flags = format!("--p1 knight --p2 knight --gap 60 --ticks {}", moment["until_tick"]);
    let ticks = lines(&format!("sim {flags} -"), script);
    assert_eq!(ticks[ticks.len() - 1]["fighters"][0]["hp"], 100);
}

#[test]
fn it_prints_sentences_and_refuses_what_is_no_duel() {
    let printed = String::from_utf8(lab("review -", &thrown()).stdout).unwrap();
    assert!(
        printed.contains("Pressing throw would have saved 12 health. It was a guess"),
        "{printed}"
    );
    assert_refused("review ../../shared/tests/replays/rooftop.clash", "", "only a duel");
    assert_refused("review -", "hello", "not a Clash Circuit replay");
}
