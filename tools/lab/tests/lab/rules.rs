//! `--rules`, on every command that plays.

use std::{fs, path::Path};

use clash_shared::ruleset::{RulesVersion, Ruleset};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::*;

const JAB: &str = "0 1 punch";
const KNIGHT: &str = "fighters/knight/fighter.toml";

/// A copy of rules 1, and its path.
fn copy_of_rules() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in Ruleset::built_in_files(RulesVersion(1)) {
        write(&folder.path().join(name), text);
    }
    let path = folder.path().display().to_string();
    (folder, path)
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn edit(path: &Path, from: &str, to: &str) {
    write(path, &fs::read_to_string(path).unwrap().replacen(from, to, 1));
}

#[test]
fn sim_plays_the_newest_rules_unless_it_is_given_others() {
    let (folder, path) = copy_of_rules();
    let sim = |flag: &str| lines(&format!("sim {flag}--gap 60 --ticks 9 -"), JAB);
    write(&folder.path().join("notes.txt"), "Other files are left alone.");
    write(&folder.path().join("fighters/knight/.#fighter.toml"), "So are an editor's.");
    assert_eq!(sim(""), sim(&format!("--rules {} ", Ruleset::newest_version())));
    assert_ne!(sim(""), sim("--rules 1 "));
    assert_eq!(sim(&format!("--rules {path}/ ")), sim("--rules 1 "));

    edit(&folder.path().join(KNIGHT), "damage = 8", "damage = 30");
    assert_eq!(sim(&format!("--rules {path} "))[8]["events"][0]["damage"], 30);
}

#[test]
fn a_fourth_fighter_is_one_folder_and_every_command_knows_it() {
    let (folder, path) = copy_of_rules();
    for (name, text) in Ruleset::built_in_files(RulesVersion(1)) {
        if let Some(name) = name.strip_prefix("fighters/knight/") {
            let text = text.replace("\"Knight\"", "\"Paladin\"").replace("order = 1", "order = 4");
            write(&folder.path().join("fighters/paladin").join(name), &text);
        }
    }
    let run = |command: &str| lines(&format!("{command} --rules {path}"), JAB).remove(0);
    assert_eq!(run("sim --p1 paladin --ticks 1 -")["fighters"][0]["fighter"], "paladin");
    assert_eq!(run("frames --json")[4 * 13 - 1]["fighter"], "paladin");
    assert_eq!(
        run(&format!("meta script:mash --matches 1 --runs 0 --replays {path} --json"))["pairings"]
            [2]["fighters"],
        json!(["knight", "paladin"])
    );
    assert_eq!(run("waves --fighter paladin --until-wave 1 --json")["fighter"], "paladin");

    let replay = format!("{path}/match.clash");
    run(&format!("spar {replay} --p1 paladin --p2 mage"));
    assert_eq!(run(&format!("replay {replay} --json"))["fighters"], json!(["paladin", "mage"]));
    assert_refused(&format!("replay {replay}"), "", "made with altered rules");
    assert_refused("sim --p1 paladin --ticks 1 -", "", "the fighters are knight, ninja, mage");
}

#[test]
fn a_released_replay_opens_as_rules_1_and_as_no_other() {
    let ((folder, path), golden) = (copy_of_rules(), "../../shared/tests/replays/duel.clash");
    for flag in ["", " --rules 1", &format!(" --rules {path}")] {
        let summary = &lines(&format!("replay {golden} --json{flag}"), "")[0];
        assert_eq!(
            [&summary["format_version"], &summary["rules_version"], &summary["ticks"]],
            [1, 1, 1129]
        );
    }
    edit(&folder.path().join(KNIGHT), "damage = 8", "damage = 9");
    assert_refused(&format!("replay {golden} --rules {path}"), "", "was made with rules 1 (");
}

#[test]
fn bad_rules_get_one_line_with_the_file_the_line_and_the_cause() {
    let (folder, path) = copy_of_rules();
    edit(&folder.path().join(KNIGHT), "hp = 100", "hp = 1000");
    let message = format!(
        "{}, line 9: invalid value: integer `1000`, expected a whole number from 1 to 100",
        folder.path().join(KNIGHT).display()
    );
    for command in [
        "sim --ticks 1 -",
        "frames",
        "versus hard easy",
        "gauntlet hard",
        "meta hard",
        "learn x",
        "waves",
        "bench",
        "spar x",
        "replay -",
    ] {
        assert_refused(&format!("{command} --rules {path}"), "", &message);
    }
    fs::write(folder.path().join(KNIGHT), b"name = \"Caf\xe9\"").unwrap();
    assert_refused(&format!("frames --rules {path}"), "", "fighter.toml: it is not UTF-8 text");
    assert_refused("frames --rules 77", "", "give a folder, or a built-in version: 1");
    assert_refused("frames --rules nowhere", "", "nowhere is not a folder with a rules.toml");
}
