//! Reading a ruleset's files: what is refused and how, and what its hash depends on.

use clash_shared::ruleset::{BadRules, MAX_FILE_BYTES, RulesVersion, Ruleset};

use crate::play::*;

const FIGHTER: &str = "fighters/knight/fighter.toml";
const LOOK: &str = "fighters/knight/look.toml";
const TACTICS: &str = "fighters/knight/tactics.toml";

fn text_of(path: &str) -> &'static str {
    Ruleset::built_in_files(RulesVersion(1)).into_iter().find(|file| file.0 == path).unwrap().1
}

/// Rules 1 with one file replaced or added, or for `None`, removed.
fn with_file(path: &str, text: Option<&str>) -> Result<Ruleset, BadRules> {
    let others = Ruleset::built_in_files(RulesVersion(1)).into_iter().filter(|file| file.0 != path);
    Ruleset::load(others.chain(text.map(|text| (path, text))))
}

/// Rules 1 with the first `from` in one file changed.
pub fn edited(path: &str, from: &str, to: &str) -> Result<Ruleset, BadRules> {
    assert!(text_of(path).contains(from), "{path} has no {from}");
    with_file(path, Some(&text_of(path).replacen(from, to, 1)))
}

fn line_of(path: &str, text: &str) -> Option<usize> {
    text_of(path).lines().position(|line| line.contains(text)).map(|index| index + 1)
}

#[test]
fn every_built_in_ruleset_loads_under_the_version_that_it_gives_itself() {
    for version in Ruleset::built_in_versions() {
        assert_eq!(Ruleset::built_in(version).unwrap().id.version, version);
    }
}

/// Replays and rooms name rules 1 by this hash. If this fails, undo the change to `assets/rules/1`.
#[test]
fn rules_1_is_as_it_was_released() {
    assert_eq!(rules().id.to_string(), "rules 1 (27d5c8927525cf06)");
}

#[test]
fn a_bad_value_is_refused_with_its_file_line_and_cause() {
    for (path, from, to, cause) in [
        (FIGHTER, "damage = 8", "damage = 800", "expected a whole number from 0 to 100"),
        (FIGHTER, "damage = 8", "damage = 8.5", "expected a whole number from 0 to 100"),
        (FIGHTER, "damage = 8", "damage = \"8\"", "expected a whole number from 0 to 100"),
        (FIGHTER, "damage = 8", "damage = 99999999999999999999", "expected a whole number"),
        (FIGHTER, "damage = 8", "damge = 8", "unknown field `damge`"),
        (FIGHTER, "damage = 8, ", "", "missing field `damage`"),
        (FIGHTER, "name = \"Sword Jab\"", "name = \"Sword Jab", "string"),
        (FIGHTER, "name = \"Sword Jab\"", "name = \"\"", "1 to 32 characters"),
        (FIGHTER, "id = \"kick\"", "id = \"punch\"", "another move already has the id `punch`"),
        (FIGHTER, "id = \"kick\"", "id = \"Big Kick\"", "lower-case letters"),
        (
            FIGHTER,
            "rival = \"ninja\"",
            "rival = \"grunt\"",
            "no fighter `grunt`; there are knight, ninja, mage",
        ),
        (FIGHTER, "[\"crouch+kick\"]", "[\"duck+kick\"]", "jump, dash, crouch"),
        (FIGHTER, "[\"crouch+kick\"]", "[\"crouch+dash\"]", "a command ends in"),
        (FIGHTER, "kind = \"strike\"", "kind = \"shot\"", "a shot move cannot have `hitboxes`"),
        (FIGHTER, "kind = \"strike\"", "kind = \"slap\"", "expected one of `strike`"),
        (FIGHTER, "[{ ticks = [8, 11]", "[{ ticks = [11, 8]", "the first tick is after the last"),
        (FIGHTER, "[{ ticks = [8, 11]", "[{ ticks = [8, 22]", "past the move's last, which is 21"),
        (FIGHTER, "[{ ticks = [8, 11]", "[{ ticks = [8, 9, 11]", "expected 2 entries, found 3"),
        (FIGHTER, "range_px = 72, bottom", "range_px = 7, bottom", "must be at least 22"),
        (FIGHTER, "crouches = true", "needs = { rage = 1 }", "no counter `rage`; there are none"),
        (
            FIGHTER,
            "crouches = true",
            "cancels = [{ ticks = [1, 2], into = [\"kik\"] }]",
            "no move `kik`",
        ),
        (TACTICS, "{ land = \"special\" }", "{ land = \"spell\" }", "no move `spell`"),
        (LOOK, "#3d84ff", "blue", "expected a colour"),
        (LOOK, "radius = 6", "radius = nan", "expected a number from -400 to 400"),
        (LOOK, "on = \"head\"", "on = \"tail\"", "unknown variant `tail`"),
        (LOOK, "[moves.sweep]", "[moves.swoop]", "no move `swoop`"),
        (LOOK, "hip = [-3, 49]", "hip = [-3, 49, 6]", "expected 2 entries"),
        ("tuning.toml", "chip_divisor = 8", "chip_divisor = 0", "from 1 to 100"),
        ("rooftop.toml", "[100, 260, 460, 700]", "[100, 260]", "expected 4 entries, found 2"),
        ("rules.toml", "\"held_button\"", "true", "expected a name"),
    ] {
        let error = edited(path, from, to).unwrap_err();
        assert_eq!((&*error.file, error.line), (path, line_of(path, from)), "{error}");
        assert!(error.cause.contains(cause), "{error}");
        assert!(error.to_string().starts_with(&format!("{path}, line {}: ", error.line.unwrap())));
    }
}

#[test]
fn a_missing_misnamed_or_oversized_file_is_refused_by_name() {
    let huge = "#".repeat(MAX_FILE_BYTES + 1);
    let without_sweep = text_of(LOOK).split("[moves.sweep]").next();
    for (path, text, message) in [
        ("tuning.toml", None, "tuning.toml: this file is missing"),
        (LOOK, None, "fighters/knight/look.toml: this file is missing"),
        (LOOK, without_sweep, "fighters/knight/look.toml: [moves.sweep] is missing"),
        (
            "fighters/knight/tactic.toml",
            Some(""),
            "fighters/knight/tactic.toml: a ruleset has only",
        ),
        ("fighters/Big Man/fighter.toml", Some(""), "fighters/Big Man: a folder's name is its"),
        (
            "enemies/knight/fighter.toml",
            Some(text_of(FIGHTER)),
            "enemies/knight/fighter.toml, line 1: every",
        ),
        (FIGHTER, Some(&huge), "fighters/knight/fighter.toml: a file is at most 128 KiB"),
    ] {
        let error = with_file(path, text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_hash_follows_what_affects_play_and_not_how_it_is_written() {
    let saved_on_windows = format!("\u{feff}{}", text_of(FIGHTER).replace('\n', "\r\n"));
    for same in [
        with_file(FIGHTER, Some(&saved_on_windows)),
        edited(FIGHTER, "hp = 100", "# Plenty.\n  hp=0x64"),
        edited(FIGHTER, "damage = 8, stun_ticks = 14", "stun_ticks = 14, damage = 8"),
        edited(LOOK, "#3d84ff", "#000000"),
        with_file(TACTICS, None),
    ] {
        assert_eq!(same.unwrap().id, rules().id);
    }
    for other in [
        edited(FIGHTER, "damage = 8", "damage = 9"),
        edited(FIGHTER, "crouches = true", "crouches = false"),
        edited("rules.toml", "\"waits\"", "\"lapses\""),
        edited("rooftop.toml", "per_topple = 50", "per_topple = 51"),
    ] {
        assert_ne!(other.unwrap().id, rules().id);
    }
}
