//! What the network that is kept in `networks/` can do, and what training makes of altered rules.

use std::path::Path;

use serde_json::Value;

use crate::{altered, harness::*};

fn versus(opponent: &str, flags: &str) -> Value {
    lines(&format!("versus {NETWORK} {opponent} --json {flags}"), "").remove(0)
}

#[test]
fn it_beats_hard() {
    let standing = versus("hard", "--matches 144");
    assert!(number(&standing["win_percent"]) >= 75.0, "{standing}");
}

#[test]
fn more_packs_than_a_ruleset_holds_are_refused() {
    let flags = " --pack unread.fighter".repeat(25);
    assert_refused(&format!("versus hard hard{flags}"), "", "at most 24 times");
}

fn percent_with(packs: fn(&Path) -> [String; 5]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let flags = packs(folder.path()).map(|pack| format!("--pack {pack}"));
    let standing = versus("hard", &format!("--matches 200 {}", flags.join(" ")));
    println!("{standing}");
    number(&standing["win_percent"])
}

#[test]
fn it_beats_hard_with_five_packs_that_it_has_never_seen() {
    let percent = percent_with(altered::plain_packs);
    assert!(percent >= 70.0, "{percent}");
}

#[test]
fn it_beats_hard_with_packs_that_are_unlike_any_fighter() {
    let percent = percent_with(altered::strange_packs);
    assert!(percent >= 70.0, "{percent}");
}

#[test]
fn it_beats_every_script_and_knocks_out_those_that_stand_still() {
    let rows = lines(&format!("gauntlet {NETWORK} --matches 216 --json"), "").remove(0);
    let rows = rows.as_array().unwrap();
    assert!(
        rows.len() >= 30 && rows.iter().all(|row| number(&row["win_percent"]) >= 95.0),
        "{}",
        rows[0]
    );
    for script in ["script:idle", "script:block", "script:block-low"] {
        let row = rows.iter().find(|row| row["opponent"] == script).unwrap();
        assert!(row["wins"] == 216 && row["timeouts"] == 0, "{row}");
    }
}

/// Trains from nothing on rules with these changes, and gives the `meta` of the result.
fn meta_after_training(changes: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let rules = altered::write(&folder.path().join("rules"), "", changes);
    let (network, replays) = (format!("{rules}.network"), format!("{rules}.replays"));
    assert!(lab(&format!("learn {network} --rules {rules} --seconds 45"), b"").status.success());
    lines(
        &format!("meta {network} --rules {rules} --matches 40 --runs 0 --replays {replays} --json"),
        "",
    )
    .remove(0)
}

/// The least share of a fighter's damage that a move does, among those who have it.
fn least_damage_percent(meta: &Value, id: &str) -> f64 {
    let moves = meta["fighters"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|fighter| fighter["moves"].as_array().unwrap());
    let shares: Vec<_> = moves
        .filter(|attack| attack["id"] == id)
        .map(|attack| number(&attack["damage_percent"]))
        .collect();
    println!("{id} does {shares:.0?} percent of the damage");
    shares.into_iter().reduce(f64::min).unwrap()
}

#[test]
#[ignore = "trains for three minutes in a release build"]
fn training_finds_a_move_that_is_too_strong() {
    let shares = [
        ("throw", "throw = { hitboxes.range_px = 170, on_hit.damage = 40, inescapable = true }"),
        ("riposte", "parry = { parries.ticks = [0, 51], cooldown_ticks = 52 }\nriposte = { hitboxes.range_px = 220, on_hit.damage = 40 }"),
        (
            "launcher",
            "launcher = { hitboxes.range_px = 140, on_hit.damage = 30, charge.full_damage = 36 }",
        ),
        (
            "finisher",
            "finisher = { mana_cost = 10_000, finisher.opponent_hp = 60, on_hit.damage = 60 }",
        ),
    ]
    .map(|(id, changes)| least_damage_percent(&meta_after_training(changes), id));
    assert!(shares.iter().all(|&share| share >= 10.0), "{shares:?}");
}

#[test]
fn learnt_play_is_on_the_floor() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("--matches 12 --runs 0 --json --replays {}", folder.path().display());
    let meta = lines(&format!("meta {NETWORK} {flags}"), "").remove(0);
    assert!((5.0..=20.0).contains(&number(&meta["throw_opening_percent"])), "{meta}");
    assert!(number(&meta["timeout_percent"]) < 5.0, "{meta}");
    for fighter in meta["fighters"].as_array().unwrap() {
        assert!(number(&fighter["air_damage_percent"]) <= 35.0, "{fighter}");
        assert!(number(&fighter["moves"][0]["damage_percent"]) < 30.0, "{fighter}");
        assert!(number(&fighter["signatures_per_round"]) >= 1.0, "{fighter}");
    }
}
