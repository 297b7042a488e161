//! Training's frame meter watches a fight, and `clash-lab frames` tries presses in copies of one.
//! They must come to the same numbers.

use std::sync::Arc;

use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    ruleset::{Guard, Move, Ruleset},
    training::Meter,
    units::px,
};
use serde_json::json;

use crate::harness::lines;

fn meter_after(rules: &Arc<Ruleset>, attack: &Move, defence: Input) -> Meter {
    let setup = Setup::training(rules, [attack.index.fighter; 2], 1).with_gap(px(60));
    // A boomerang's return is an exchange of its own, and the meter shows only the latest.
    let ticks = if attack.id.as_str() == "boomerang" { 110 } else { 400 };
    meter_of(&setup, attack.buttons(1), defence, ticks)
}

fn meter_of(setup: &Setup, press: Input, defence: Input, ticks: usize) -> Meter {
    let mut states = vec![Fight::new(setup)];
    for tick in 0..ticks {
        let mut fight = states[tick];
        fight.step(&setup.rules, [if tick == 0 { press } else { Input::NONE }, defence]);
        states.push(fight);
    }
    Meter::read(&setup.rules, &states.iter().collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_frame_meter_agrees_with_the_frame_data() {
    [Ruleset::classic(), Ruleset::newest()].into_iter().for_each(assert_agreement);
}

fn assert_agreement(rules: &Arc<Ruleset>) {
    let rows = lines(&format!("frames --rules {} --json", rules.id.version), "").remove(0);
    let moves = rules.heroes().iter().flat_map(|hero| &hero.moves);
    let rows = rows.as_array().unwrap();
    assert_eq!(rows.len(), moves.clone().count());
    let is_plain = |attack: &Move| {
        attack.finisher.is_none()
            && attack.on_hit.damage > 0
            && attack.command().is_some()
            && !attack.is_follow_up
    };
    for (attack, row) in
        moves.zip(rows).filter(|(attack, row)| is_plain(attack) && !row["on_block"].is_null())
    {
        let low = if attack.guard == Guard::Crouching { Input::CROUCH } else { Input::NONE };
        let [hit, blocked] =
            [Input::NONE, Input::BLOCK | low].map(|defence| meter_after(rules, attack, defence));
        let [on_hit, on_block] = [&hit, &blocked].map(|meter| meter.advantage.expect(&attack.name));
        let [startup, active, recovery] = hit.latest_move(0).unwrap();
        // The meter counts a landing that comes straight after a dive as more of its recovery.
        let after_dive = recovery.saturating_sub(rules.tuning.footwork.landing_ticks as usize);
        let is_dive = attack.is_aerial() && row["recovery"] == after_dive;
        let recovery = if is_dive { after_dive } else { recovery };
        let fields = [
            "startup",
            "active",
            "recovery",
            "on_hit",
            "on_block",
            "attack_on_hit",
            "attack_on_block",
        ];
        assert_eq!(
            json!([
                startup,
                active,
                recovery,
                on_hit.to_move,
                on_block.to_move,
                on_hit.to_attack,
                on_block.to_attack
            ]),
            json!(fields.map(|field| &row[field])),
            "{}",
            row["move"],
        );
    }
}

#[test]
fn a_blocked_shot_is_not_punishable_from_where_nothing_reaches() {
    let rules = Ruleset::newest();
    let [mage, knight] = ["mage", "knight"].map(|id| rules.hero(id).unwrap().index);
    let is_punishable = |fighter, gap_px| {
        let setup = Setup::training(rules, [fighter, knight], 1).with_gap(px(gap_px));
        let meter = meter_of(&setup, Input::SPECIAL, Input::BLOCK, 400);
        meter.advantage.unwrap().is_punishable
    };
    assert_eq!([is_punishable(knight, 60), is_punishable(mage, 103)], [Some(true), Some(false)]);
}
