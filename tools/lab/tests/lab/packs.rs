//! `export`, `pack` and `check`, as a fighter's maker uses them.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::*;

/// A folder that holds `my`, an export of this fighter with the first of each text replaced.
fn exported(fighter: &str, edits: &[(&str, &str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    assert!(lab(&format!("export {fighter} {}/my", folder.path().display()), b"").status.success());
    for (file, from, to) in edits {
        let path = folder.path().join("my").join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(path, text.replacen(from, to, 1)).unwrap();
    }
    folder
}

fn check(folder: &TempDir, pack: &str) -> Value {
    let folder = folder.path().display();
    lines(&format!("check {folder}/{pack} --replays {folder}/found --matches 1 --json"), "")
        .remove(0)
}

/// The summary of the replay of the first finding of this kind for this move.
fn replay_of(report: &Value, kind: &str, move_id: &str) -> Value {
    let mut findings = report["findings"].as_array().unwrap().iter();
    let finding = findings.find(|finding| finding["kind"] == kind && finding["move"] == move_id);
    let path = finding.unwrap_or_else(|| panic!("{report}"))["replay"].as_str().unwrap();
    lines(&format!("replay {path} --json"), "").remove(0)
}

#[test]
fn nothing_is_found_in_any_built_in_fighter() {
    for fighter in ["knight", "ninja", "mage", "golem", "monk", "ranger"] {
        let report = check(&exported(fighter, &[]), "my");
        assert!(
            report["playable"] == true && report["findings"] == Value::Array(Vec::new()),
            "{report}"
        );
        assert_eq!(report["against"].as_array().unwrap().len(), 6);
    }
}

#[test]
fn planted_faults_are_found_each_with_a_replay() {
    let folder = exported(
        "knight",
        &[
            (
                "fighter.toml",
                "length_ticks = 22\ncooldown_ticks = 34",
                "length_ticks = 22\ncooldown_ticks = 0",
            ),
            (
                "fighter.toml",
                "stun_ticks = 14, knockback_px_per_s = 200",
                "stun_ticks = 120, knockback_px_per_s = 0",
            ),
            ("fighter.toml", "range_px = 86, bottom_px = 44", "range_px = 160, bottom_px = 44"),
            (
                "fighter.toml",
                "range_px = 108, bottom_px = 50, top_px = 104",
                "from_px = -300, range_px = 320, bottom_px = 0, top_px = 300",
            ),
            (
                "fighter.toml",
                "armour = [{ ticks = [4, 25], tier = 2, open_to_lows = true }]",
                r#"invulnerable = [{ ticks = [0, 31], to = ["strikes", "throws", "shots"] }]"#,
            ),
        ],
    );
    let report = check(&folder, "my");
    for (kind, move_id) in
        [("endless_combo", "punch"), ("unblockable", "heavy"), ("pose_misses_hitbox", "kick")]
    {
        let replay = replay_of(&report, kind, move_id);
        assert!(
            replay["fighters"][0] == report["id"].as_str().unwrap()
                && number(&replay["hp"][1]) < 100.0,
            "{replay}"
        );
    }
}

#[test]
fn a_folder_and_its_single_file_are_one_fighter_and_nothing_is_exported_over_other_files() {
    let folder = exported("ranger", &[]);
    let path = folder.path().display();
    assert!(lab(&format!("pack {path}/my/"), b"").status.success());
    assert!(lab(&format!("export {path}/my.fighter {path}/again"), b"").status.success());
    assert_eq!(check(&folder, "my.fighter"), check(&folder, "again"));
    assert_refused(&format!("export golem {path}/my"), "", "is not empty");
}

#[test]
fn a_zip_and_the_folder_round_an_unzipped_pack_work_wherever_its_folder_does() {
    let folder = TempDir::new().unwrap();
    let (path, read) =
        (folder.path().display(), |name| fs::read(folder.path().join(name)).unwrap());
    fs::copy("../../shared/tests/samples/abbot.zip", folder.path().join("abbot.zip")).unwrap();
    assert_eq!(check(&folder, "abbot.zip")["id"], "pack_32654dfa116f2881ef");
    fs::create_dir_all(folder.path().join("outer/__MACOSX/abbot")).unwrap();
    fs::write(folder.path().join("outer/__MACOSX/abbot/._fighter.toml"), b"\xff").unwrap();
    for command in ["pack DIR/abbot.zip", "export DIR/abbot.zip DIR/outer/abbot", "pack DIR/outer"]
    {
        assert!(lab(&command.replace("DIR", &path.to_string()), b"").status.success(), "{command}");
    }
    assert_eq!(read("abbot.fighter"), read("outer.fighter"));
    assert_refused(&format!("pack {path}/abbot.fighter"), "", "is a single file already");
    assert_refused(&format!("check {path}"), "", "both abbot.fighter and outer.fighter");
}

#[test]
fn a_bad_pack_is_refused_with_its_file_and_line() {
    let folder = exported("golem", &[("fighter.toml", "hp = 100", "hp = 101")]);
    let command = format!("check {}/my", folder.path().display());
    assert_refused(&command, "", "my/fighter.toml, line 9: ");
    let output = lab(&format!("{command} --json"), b"");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        !output.status.success() && report["playable"] == false && report["error"]["line"] == 9
    );
}
