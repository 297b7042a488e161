//! The targets of the newest rules that a short run can show. docs/balance.md has the long runs.

use serde_json::Value;

use crate::harness::*;

fn object(command: &str) -> Value {
    lines(&format!("{command} --json"), "").remove(0)
}

fn rows(command: &str) -> Vec<Value> {
    serde_json::from_value(object(command)).unwrap()
}

#[test]
fn no_combo_is_endless_or_takes_more_than_45_with_no_mana_or_65_with_three_bars() {
    let rows = rows("combos --tries 4000");
    assert_eq!(rows.len(), 6 * 3 * 2);
    for row in rows {
        let limit = if row["bars"] == 0 { 45 } else { 65 };
        let damage = row["damage"].as_u64().unwrap();
        assert!(damage <= limit && number(&row["most_hits"]) <= 8.0, "{row}");
        assert!(damage >= 20, "the search is too weak to mean anything: {row}");
    }
}

#[test]
fn in_every_situation_each_side_mixes_three_options_at_a_tenth_or_more() {
    let rows = rows("situations");
    assert_eq!(rows.len(), 6 * 3);
    for row in rows {
        for mix in serde_json::from_value::<[Vec<f64>; 2]>(row["mix"].clone()).unwrap() {
            assert!(mix.iter().filter(|&&share| share >= 0.1).count() >= 3, "{row}");
        }
        assert!(row["gap"].as_f64().unwrap() < 0.1, "it was not solved: {row}");
    }
}

#[test]
fn hard_rounds_last_18_to_40_seconds_and_take_four_openings() {
    let folder = tempfile::tempdir().unwrap();
    let row =
        object(&format!("meta hard --matches 8 --runs 0 --replays {}", folder.path().display()));
    assert!((18.0..=40.0).contains(&number(&row["mean_seconds"])), "{row}");
    assert!(
        number(&row["openings_to_win"]) >= 4.0 && number(&row["timeout_percent"]) < 5.0,
        "{row}"
    );
    assert!(number(&row["seconds_per_attack"]) <= 1.5, "{row}");
}

#[test]
fn on_the_roof_under_a_fifth_of_hits_are_lethal_and_a_string_gets_half_as_far_as_varied_play() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("--matches 1 --runs 18 --replays {}", folder.path().display());
    let roof = &object(&format!("meta script:idle {flags}"))["rooftop"];
    assert!(number(&roof["lethal_percent"]) < 20.0, "{roof}");
    assert!(2.0 * number(&roof["string_waves"]) <= number(&roof["varied_waves"]), "{roof}");
}
