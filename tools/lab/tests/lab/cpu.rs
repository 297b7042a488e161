//! The CPU's targets, which docs/cpu.md lists, and the commands for ratings and ghosts.

use serde_json::{Map, Value};

use crate::harness::*;

fn standing(players: &str, matches: u32) -> Value {
    lines(&format!("versus {players} --matches {matches} --json"), "").remove(0)
}

fn win_percent(players: &str, matches: u32) -> f64 {
    number(&standing(players, matches)["win_percent"])
}

#[test]
fn each_level_beats_the_one_below_70_to_95_percent_of_the_time() {
    for levels in ["easy beginner", "normal easy", "hard normal", "master hard"] {
        let percent = win_percent(levels, 720);
        assert!((70.0..=95.0).contains(&percent), "{levels}: {percent}");
    }
}

#[test]
fn hard_beats_every_script_80_percent_of_the_time_and_master_95() {
    for (level, least) in [("hard", 80.0), ("master", 95.0)] {
        let rows = lines(&format!("gauntlet {level} --matches 144 --json"), "").remove(0);
        assert!(number(&rows[0]["win_percent"]) >= least, "{level}: {}", rows[0]);
    }
}

#[test]
fn an_idle_player_lasts_30_to_80_seconds_against_beginner() {
    let idle = standing("script:idle beginner", 72);
    assert!(
        idle["losses"] == 72 && (30.0..=80.0).contains(&number(&idle["mean_seconds"])),
        "{idle}"
    );
}

#[test]
fn walking_up_and_mashing_beats_beginner_and_loses_to_normal() {
    let percents = ["beginner", "normal"]
        .map(|level| win_percent(&format!("script:walk-and-mash {level}"), 360));
    assert!(percents[0] >= 70.0 && percents[1] < 30.0, "{percents:?}");
}

#[test]
fn the_levels_keep_their_order_in_classic() {
    for levels in ["easy beginner", "normal easy", "hard normal", "master hard"] {
        let percent = win_percent(&format!("{levels} --rules 1"), 180);
        assert!(percent > 55.0, "{levels}: {percent}");
    }
}

#[test]
fn the_ratings_that_are_shown_are_the_measured_ones_and_any_two_rivals_differ_by_20_points() {
    let rows: Vec<Value> =
        serde_json::from_value(lines("ratings --matches 72 --json", "").remove(0)).unwrap();
    for row in &rows {
        assert!((number(&row["rating"]) - number(&row["shown_rating"])).abs() <= 75.0, "{row}");
    }
    let rivals: Vec<_> = rows.iter().filter(|row| !row["fighter"].is_null()).collect();
    assert_eq!(rivals.len(), 12);
    let shares = |row: &Value| row["action_percents"].as_object().unwrap().clone();
    let excess = |own: Map<_, _>, other: Map<_, _>| -> f64 {
        let more =
            |(kind, share): (&String, &Value)| number(share) - other.get(kind).map_or(0.0, number);
        own.iter().map(more).filter(|&more| more > 0.0).sum()
    };
    for (place, first) in rivals.iter().enumerate() {
        for second in &rivals[..place] {
            assert!(excess(shares(first), shares(second)) >= 20.0, "{first} {second}");
        }
    }
}

#[test]
fn a_ghost_is_made_from_replays_and_plays_as_a_player() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let replays = ["1", "2", "3"].map(|seed| {
        assert!(
            lab(&format!("spar {} --cpu gale --rounds 2 --seed {seed}", path(seed)), b"")
                .status
                .success()
        );
        path(seed)
    });
    let (ghost, all) = (path("ghost"), replays.join(" "));
    assert_refused(&format!("ghost {all}"), "", "something other than a ghost");
    assert_refused(&format!("ghost {ghost} {}", replays[0]), "", "at least 3 duels");
    assert!(lab(&format!("ghost {ghost} {all}"), b"").status.success());
    assert!(win_percent(&format!("{ghost} beginner"), 36) > 70.0);
    assert_refused(&format!("versus {} hard", replays[0]), "", "neither a network nor a ghost");
}
