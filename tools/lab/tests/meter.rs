//! Training's frame meter watches a fight, and `clash-lab frames` tries presses in copies of one.
//! They must come to the same numbers.

use std::process::Command;

use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    roster::{Fighter, MoveId},
    training::Meter,
    units::px,
};
use serde_json::{Value, json};

fn meter_after(fighter: Fighter, id: MoveId, defence: Input) -> Meter {
    let mut states = vec![Fight::new(&Setup::training([fighter; 2], 1).with_gap(px(60)))];
    for tick in 0..400 {
        let mut fight = states[tick];
        fight.step([if tick == 0 { id.buttons() } else { Input::NONE }, defence]);
        states.push(fight);
    }
    Meter::read(&states.iter().collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_frame_meter_agrees_with_the_frame_data() {
    let output = Command::new(env!("CARGO_BIN_EXE_clash-lab")).args(["frames", "--json"]).output();
    let rows: Vec<Value> = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let moves =
        Fighter::ALL.into_iter().flat_map(|fighter| MoveId::all().map(move |id| (fighter, id)));
    assert_eq!(rows.len(), Fighter::ALL.len() * MoveId::all().count());
    for ((fighter, id), row) in moves.zip(rows).filter(|&((_, id), _)| id != MoveId::Finisher) {
        let low = if id == MoveId::Sweep { Input::CROUCH } else { Input::NONE };
        let [hit, blocked] =
            [Input::NONE, Input::BLOCK | low].map(|defence| meter_after(fighter, id, defence));
        let [on_hit, on_block] = [&hit, &blocked].map(|meter| meter.advantage.unwrap());
        let [startup, active, recovery] = hit.latest_move(0).unwrap();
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
