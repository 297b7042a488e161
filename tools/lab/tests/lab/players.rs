//! `versus`, `meta` and `learn`, as commands.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use clash_shared::network::Network;
use serde_json::{Value, json};

use crate::{altered, harness::*};

fn read(path: &str) -> Network {
    Network::from_bytes(&fs::read(path).unwrap()).unwrap()
}

fn path_in(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).display().to_string()
}

#[test]
fn versus_counts_every_match_and_a_seed_gives_the_same_ones() {
    let versus =
        |flags: &str| lines(&format!("versus {NETWORK} {NETWORK} --json {flags}"), "").remove(0);
    let standing = versus("--matches 73");
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|count| number(&standing[count]));
    assert_eq!((wins + draws + losses, &standing["matches"]), (73.0, &json!(73)));
    assert!((number(&standing["win_percent"]) - 100.0 * (wins + draws / 2.0) / 73.0).abs() < 1e-9);
    assert!((10.0..12.0).contains(&number(&standing["win_percent_error"])));
    assert!(standing == versus("--matches 73") && standing != versus("--matches 73 --seed 2"));
}

#[test]
fn sides_are_swapped_and_a_draw_is_half_a_win() {
    let percent = |players| {
        lines(&format!("versus {players} --matches 2 --json"), "")[0]["win_percent"].clone()
    };
    let percents = [
        "script:walk-and-mash script:idle",
        "script:idle script:walk-and-mash",
        "script:idle script:block",
    ];
    assert_eq!(percents.map(percent), [100.0, 0.0, 50.0]);
}

#[test]
fn a_bad_player_is_refused_by_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (path_in(&folder, "bad.network"), fs::read(NETWORK).unwrap());
    for (bytes, cause) in [
        (&whole[..5000], "damaged"),
        (b"hello", "neither a network nor a ghost"),
        (&whole.repeat(2), "at most 160 KB"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(&format!("versus hard {path}"), "", cause);
    }
    assert_refused("versus hrad hard", "", "beginner, easy, normal, hard or master");
    assert_refused("meta script:dance", "", "blind-loop");
    assert_refused("gauntlet script:repeat:tickle", "", "a command ends in");
    assert_refused("versus hard bot:", "", "needs a command");
    assert_refused("versus hard hard --matches 0", "", "--matches");
}

fn meta(player: &str, flags: &str, replays: &Path) -> Value {
    lines(&format!("meta {player} --json --replays {} {flags}", replays.display()), "").remove(0)
}

#[test]
fn meta_gives_a_script_that_only_jump_kicks_all_its_damage_from_that() {
    let folder = tempfile::tempdir().unwrap();
    let meta = meta("script:repeat:jump+kick", "--rules 2 --matches 4 --runs 0", folder.path());
    assert_eq!(meta["pairings"].as_array().unwrap().len(), 15 + 6);
    assert_eq!(meta["pairings"][0]["fighters"], json!(["knight", "ninja"]));
    assert_eq!([&meta["throw_opening_percent"], &meta["finisher_percent"]], [0.0, 0.0]);
    let fighters = meta["fighters"].as_array().unwrap();
    for fighter in fighters {
        let moves = fighter["moves"].as_array().unwrap();
        assert!(
            moves[0]["id"] == "air_kick" && number(&fighter["air_damage_percent"]) > 60.0,
            "{fighter}"
        );
        assert!(
            (moves.iter().map(|attack| number(&attack["damage_percent"])).sum::<f64>() - 100.0)
                .abs()
                < 1e-9
        );
    }
    assert!(
        (fighters.iter().map(|fighter| number(&fighter["win_percent"])).sum::<f64>() - 300.0).abs()
            < 1e-9
    );
}

#[test]
fn meta_finds_a_fighter_who_is_too_strong() {
    let folder = tempfile::tempdir().unwrap();
    let rules = altered::write(&folder.path().join("rules"), "", "");
    altered::write(
        &folder.path().join("rules/fighters/mage"),
        "fighters/mage/",
        "throw = { hitboxes.range_px = 200, on_hit.damage = 40 }",
    );
    let meta = meta(
        "script:repeat:throw",
        &format!("--rules {rules} --matches 2 --runs 0"),
        folder.path(),
    );
    let mage = &meta["fighters"][2];
    assert_eq!(
        [&mage["fighter"], &mage["win_percent"], &mage["throw_opening_percent"]],
        [&json!("mage"), &json!(100.0), &json!(100.0)]
    );
}

#[test]
fn the_error_of_a_win_rate_is_what_a_coin_would_give_and_the_roof_is_measured() {
    let folder = tempfile::tempdir().unwrap();
    let meta = meta("script:walk-and-mash", "--matches 100 --runs 2", folder.path());
    let mirrors = meta["pairings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["fighters"][0] == row["fighters"][1]);
    let errors: Vec<_> = mirrors.map(|row| number(&row["win_percent_error"])).collect();
    assert!(
        (8.5..11.5).contains(&(errors.iter().sum::<f64>() / errors.len() as f64)),
        "{errors:?}"
    );
    assert!(
        number(&meta["rooftop"]["lethal_percent"]) > 0.0
            && number(&meta["rooftop"]["string_waves"]) >= 1.0
    );
}

#[test]
fn each_oddity_is_saved_as_a_replay_that_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let oddities = |player| meta(player, "--matches 2 --runs 0", folder.path())["oddities"].clone();
    let replayed = |oddity: &Value| {
        lines(&format!("replay {} --json", oddity["replay"].as_str().unwrap()), "").remove(0)
    };
    let idle = oddities("script:idle");
    assert_eq!((idle.as_array().unwrap().len(), &idle[0]["kind"]), (1, &json!("timeout")));
    assert_eq!(replayed(&idle[0])["hp"], json!([100, 100]));

    let found = oddities(NETWORK);
    assert_eq!(found, oddities(NETWORK));
    let of_kind =
        |kind| found.as_array().unwrap().iter().find(|oddity| oddity["kind"] == kind).unwrap();
    assert!(
        (30.0..=60.0).contains(&number(&of_kind("combo")["size"]))
            && number(&of_kind("loop")["size"]) >= 3.0
    );
    assert!(number(&replayed(of_kind("combo"))["ticks"]) > number(&of_kind("combo")["tick"]));
}

#[test]
fn learn_goes_on_from_its_file_and_overwrites_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (out, notes) = (path_in(&folder, "out.network"), path_in(&folder, "notes.txt"));
    fs::write(&notes, "Mine.").unwrap();
    assert_refused(&format!("learn {notes} --seconds 1"), "", "left as it is");
    assert_eq!(fs::read_to_string(&notes).unwrap(), "Mine.");
    assert_refused(&format!("learn {notes}/inside --seconds 1"), "", "notes.txt");

    let report = lab(&format!("learn {out} --seconds 1 --from {NETWORK} --against easy"), b"");
    assert!(String::from_utf8(report.stdout).unwrap().contains("Training on from"));
    assert!(read(&out).trained_decisions >= read(NETWORK).trained_decisions);
    assert_refused(&format!("spar {out}"), "", "holds a network");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "no temporary file is left");
}

#[test]
#[cfg(unix)]
fn learn_saves_as_it_goes_and_on_ctrl_c_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let out = path_in(&folder, "out.network");
    let interrupted = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clash-lab"));
        let mut child = command
            .args(["learn", &out, "--seconds", "60"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut printed = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let opening = printed.next().unwrap();
        printed.nth(1).unwrap();
        let midway = read(&out).trained_decisions;
        assert!(
            Command::new("kill")
                .args(["-INT", &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        let rest: Vec<_> = printed.collect();
        assert!(
            child.wait().unwrap().success()
                && rest.len() < 6
                && rest.last().unwrap().starts_with("Saved")
        );
        (opening, midway, read(&out).trained_decisions)
    };
    let ((first, midway, stopped), (second, later, _)) = (interrupted(), interrupted());
    assert!(first.contains("from nothing") && second.contains("on from"));
    assert!(0 < midway && midway <= stopped && stopped < later);
    assert_refused(&format!("learn {out} --from {NETWORK}"), "", "holds a network already");
}
