//! Each command's flags and output.

use serde_json::{Value, json};

use crate::harness::*;

const SCRIPT: &str = "0 1 punch\n2 1 -\n36 1 right kick\n";
const SIM: &str = "sim --rules 1 --p1 knight --p2 ninja --gap 60 --ticks 100 -";

#[test]
fn sim_prints_a_line_after_each_tick() {
    let ticks = lines(SIM, SCRIPT);
    assert_eq!(ticks.len(), 100);
    assert_eq!(ticks[0]["events"], json!([{"kind": "attack", "by": 1, "move": "Sword Jab"}]));

    let contact = &ticks[8];
    assert_eq!((&contact["tick"], &contact["hit_stop"]), (&json!(8), &json!(6)));
    assert_eq!(contact["result"], Value::Null);
    for (field, value) in
        json!({"hp": 100, "x": 450.0, "y": 0.0, "mana": 1.1, "stagger": 0, "stunned": false})
            .as_object()
            .unwrap()
    {
        assert_eq!(&contact["fighters"][0][field], value, "{field}");
    }
    assert_eq!(
        contact["events"],
        json!([{"kind": "hit", "by": 1, "move": "Sword Jab", "damage": 8, "tier": 1, "combo": null, "launch_speed": 200}])
    );
    let kick = &ticks[50]["events"][0];
    assert_eq!((&kick["damage"], &kick["combo"]), (&json!(20), &json!("LINK COMBO")));
}

#[test]
fn sim_takes_a_starting_position_and_goes_on_after_a_result() {
    let ticks = lines(
        "sim --rules 1 --p1 MAGE --p2 knight --x 700.5,640 --hp 40,5 --mana 2.5,0 --ticks 50 -",
        SCRIPT,
    );
    let first = &ticks[0]["fighters"][0];
    assert_eq!(
        (&first["x"], &first["hp"], &first["mana"]),
        (&json!(700.5), &json!(40), &json!(2.5))
    );
    assert_eq!((ticks.len(), &ticks[49]["result"]), (50, &json!("p1")));
}

#[test]
fn a_script_means_the_same_however_it_was_typed_or_saved() {
    let expected = lines(SIM, SCRIPT);
    let typed =
        "\u{feff}# a link\r\n\r\n36\t1\tKick  RIGHT # then\r\n 2 1 -\r\n0 1 Punch\r\n0 1 punch";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(lines(SIM, typed), expected);
    assert_eq!(lines(SIM, utf16), expected);
    assert_eq!(lines(SIM, SCRIPT.replace('\n', "\r")), expected);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, SCRIPT).unwrap();
    assert_eq!(
        lines(&format!("{} {}", SIM.trim_end_matches(" -"), file.path().display()), ""),
        expected
    );
}

#[test]
fn a_bad_script_line_is_reported_with_its_number() {
    assert_refused(SIM, "0 1 punch\n\n4 1 pnuch", "line 3: \"pnuch\" is not a button");
    assert_refused(SIM, "# c\r\n-1 1 punch", "line 2: \"-1\" is not a tick");
    assert_refused(SIM, &format!("0 1 {}", "x".repeat(15 << 20)), "xx\" is not a button");
    assert_refused(SIM, "0 3 punch", "line 1: \"3\" is not a player");
    assert_refused(SIM, "0 1", "line 1: expected TICK PLAYER BUTTONS");
    assert_refused(SIM, "5 1 kick\n5 1 jump", "line 2: line 1 gives player 1 other buttons");
}

#[test]
fn a_bad_flag_gets_one_line_naming_the_cause() {
    assert_refused("sim --p1 wizard --ticks 1 -", "", "the fighters are knight, ninja, mage");
    assert_refused("sim --hp 0,100 --ticks 1 -", "", "from 1 to 100");
    assert_refused("sim --x 240 --ticks 1 -", "", "two numbers");
    assert_refused("sim --gap NaN --ticks 1 -", "", "from 0 to 960");
    assert_refused("sim --gap 60 --x 1,2 --ticks 1 -", "", "cannot be used with");
    assert_refused("sim -", "", "--ticks");
    assert_refused("sim --ticks 1 no-such-script", "", "no-such-script");
}

#[test]
fn frames_measures_advantage() {
    let moves = lines("frames --rules 1 --json", "").remove(0);
    let jab = moves.as_array().unwrap().iter().find(|row| row["move"] == "Sword Jab").unwrap();
    assert_eq!(
        *jab,
        json!({
            "fighter": "knight", "move": "Sword Jab", "input": "punch", "damage": 8, "full_damage": null, "range": 72,
            "startup": 8, "active": 4, "recovery": 10, "cooldown": 34, "stun": 14,
            "on_hit": 1, "on_block": -13, "attack_on_hit": 8, "attack_on_block": -11,
        })
    );
    let table = String::from_utf8(lab("frames --rules 1", b"").stdout).unwrap();
    assert!(
        moves.as_array().unwrap().iter().all(|row| table.contains(row["move"].as_str().unwrap()))
    );
}

#[test]
fn the_frame_data_in_the_docs_is_current() {
    let page = String::from_utf8(lab("frames --markdown", b"").stdout).unwrap();
    let kept = include_str!("../../../../docs/frame-data.md").replace("\r\n", "\n");
    assert!(page == kept, "run: cargo lab frames --markdown > docs/frame-data.md");
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in ["hard normal", "normal easy", "easy beginner"] {
        let standing = &lines(&format!("versus {levels} --matches 72 --json"), "")[0];
        assert!(
            number(&standing["wins"]) > 2.0 * number(&standing["losses"]),
            "{levels}: {standing}"
        );
    }
}

#[test]
fn a_sparring_match_is_saved_and_checked_and_a_bad_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.clash").display().to_string();
    let sparred = &lines(&format!("spar {path} --p1 mage --p2 ninja --cpu easy"), "")[0];
    let checked = &lines(&format!("replay {path} --json"), "")[0];
    assert_eq!(
        (&checked["ticks"], &checked["fighters"]),
        (&sparred["ticks"], &json!(["mage", "ninja"]))
    );
    assert!(checked["hp"].as_array().unwrap().contains(&json!(0)));

    let bytes = std::fs::read(&path).unwrap();
    assert!(
        String::from_utf8(lab("replay -", &bytes).stdout)
            .unwrap()
            .starts_with("Mage against Ninja: player")
    );
    let altered = [&bytes[..40], &[!bytes[40]], &bytes[41..]].concat();
    for (bytes, cause) in [
        (&bytes[..99], "cut short"),
        (&altered, "altered"),
        (b"CLSH\x07....", "newer"),
        (b"hello", "not a"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_refused(&format!("replay {path}"), "", cause);
    }
    std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert_refused(&format!("replay {path}"), "", "larger than any replay");
    assert_refused("replay missing.clash", "", "missing.clash");
}

#[test]
fn waves_reports_each_wave_and_its_lethal_hits() {
    let run = &lines("waves --seed 3 --until-wave 2 --json", "")[0];
    assert_eq!(
        [&run["wave"], &run["survived"], &run["waves"][1]["lethal_hits"]],
        [&json!(2), &json!(true), &json!(4)]
    );
    let minutes = number(&run["ticks"]) / 7200.0;
    assert!((number(&run["lethal_hits_per_minute"]) * minutes - 7.0).abs() < 1e-9);
    assert_refused("waves --until-wave 0", "", "--until-wave");
    assert_refused("waves --fighter grunt", "", "knight, ninja, mage");
}

#[test]
fn the_curve_rewards_skill_and_punishes_repetition() {
    let curve = lines("waves --seeds 15 --json", "").remove(0);
    let ([_, _, normal, hard, _], repeated) =
        curve.as_array().unwrap().split_first_chunk().unwrap();
    let wave = |row: &Value, quartile: usize| row["waves"][quartile].as_u64().unwrap();
    assert!((4..=9).contains(&wave(normal, 2)) && wave(hard, 2) > wave(normal, 2));
    // A string of cancels is several moves, and has a target of its own.
    for row in repeated.iter().filter(|row| !row["player"].to_string().contains("a string")) {
        assert!(wave(row, 2) <= 3 && wave(row, 4) <= 6 && row["median_rank"] == "D", "{row}");
    }
}

#[test]
fn full_charges_alone_stop_crushing_the_crowds_guard() {
    let curve = lines("waves --seeds 200 --only FULL --json", "").remove(0);
    let last_waves = curve.as_array().unwrap().iter().map(|row| row["waves"][4].as_u64().unwrap());
    assert!(matches!(last_waves.collect::<Vec<_>>()[..], [..=5, ..=5]), "{curve}");
}

#[test]
fn bench_gives_the_duels_speed_as_its_tick_implies() {
    let costs = &lines(&format!("bench --timings 1 --network {NETWORK} --json"), "")[0];
    let [tick_ns, speed] =
        ["duel_tick_ns", "duel_times_real_time"].map(|field| costs[field].as_f64().unwrap());
    assert!((tick_ns * speed * 120.0 / 1e9 - 1.0).abs() < 1e-9);
    assert_eq!(costs["rollback_ticks"], 32);
    let [training, bare] = ["training", "environment"]
        .map(|kind| number(&costs[format!("{kind}_decisions_per_second")]));
    assert!((training / bare / number(&costs["training_over_environment"]) - 1.0).abs() < 1e-9);
    assert_refused("bench --network README.md", "", "README.md");
    assert_refused("bench --timings 0", "", "--timings");
}
