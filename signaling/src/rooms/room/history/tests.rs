use clash_shared::room::MatchOptions;

use super::*;

fn id(number: u32) -> PlayerId {
    PlayerId::of_secret(&number.to_string())
}

/// The first player wins, on this day.
fn play(history: &mut History, players: [u32; 2], day: u64) {
    play_with_bots(history, players, [false; 2], day);
}

fn play_with_bots(history: &mut History, players: [u32; 2], bots: [bool; 2], day: u64) {
    let options = MatchOptions::default();
    let (rules_id, fighters) = (options.ruleset().id, ["knight".parse().unwrap(); 2]);
    history.add(&MatchResult {
        terms: MatchTerms { number: 7, seed: 1, rules_id, fighters, options, delay_ticks: 3 },
        players: players.map(id),
        names: [(); 2].map(|()| "𠀀".repeat(99).into()),
        bots,
        winner: Some(0),
        set: None,
        played_at: (1 << 33) + day * DAY_SECONDS,
        replay: Some("x".repeat(8 << 10)),
    });
}

/// Strangers with new keys, who meet one another in many pairs.
fn flood(history: &mut History, first_key: u32, day: u64) {
    (0..1500).for_each(|at| play(history, [at % 41, 50 + at % 43].map(|key| first_key + key), day));
    (0..200).for_each(|at| play(history, [0, 1].map(|key| first_key + 100 + 2 * at + key), day));
}

fn has(history: &History, player: u32) -> bool {
    history.players().any(|known| known == id(player))
}

#[test]
fn a_bot_is_rated_only_against_bots_and_changes_no_persons_rating() {
    let mut history = History::default();
    play_with_bots(&mut history, [1, 2], [false, true], 0);
    play_with_bots(&mut history, [2, 1], [true, false], 0);
    play_with_bots(&mut history, [3, 4], [true, true], 0);
    let stored: History = serde_json::from_value(serde_json::to_value(&history).unwrap()).unwrap();
    let standings = stored.standings_for(id(1));
    let of = |player| standings.iter().find(|standing| standing.id == id(player)).unwrap();
    assert_eq!([1, 2, 3, 4].map(|player| of(player).rating), [1500, 1500, 1662, 1338]);
    assert_eq!([1, 2].map(|player| (of(player).is_bot, of(player).wins)), [(false, 1), (true, 1)]);
    assert_eq!(stored.replay_entries()[1].bots, [true, false]);
}

#[test]
fn a_history_stays_under_200_kib_however_many_play() {
    let mut history = History::default();
    (0..3000).for_each(|at| play(&mut history, [at % 47, 100 + at % 49], 0));
    assert_eq!(
        [history.players.len(), history.rivalries.len(), history.replays.len()],
        [96, 500, 12]
    );
    assert!(serde_json::to_string(&history).unwrap().len() < 200 << 10);
}

#[test]
fn no_flood_of_strangers_displaces_a_regulars_rating_rivalry_or_replays() {
    let mut history = History::default();
    (0..12).for_each(|day| play(&mut history, [1, 2], day));
    let before = history.standings_for(id(1));
    // They come back on other days, and the last time with the server's clock years ahead.
    for day in [11, 12, 13, 2000] {
        flood(&mut history, 1000, day);
    }
    let after = history.standings_for(id(1));
    assert!(before.iter().all(|standing| after.contains(standing)));
    let own = history.replays.iter().filter(|(entry, _)| entry.players[0] == id(1));
    assert_eq!(own.count(), 0, "strangers who come back are regulars, and their replays are newer");

    let mut history = History::default();
    (0..12).for_each(|day| play(&mut history, [1, 2], day));
    flood(&mut history, 1000, 11);
    assert_eq!(history.replays.iter().filter(|(entry, _)| entry.players[0] == id(1)).count(), 11);
}

#[test]
fn whoever_comes_back_after_a_flood_takes_a_senior_place_from_it() {
    let mut history = History::default();
    flood(&mut history, 1000, 0);
    (1..3).for_each(|day| play(&mut history, [1, 2], day));
    flood(&mut history, 2000, 3);
    assert!(has(&history, 1) && has(&history, 2));
}

#[test]
fn a_senior_place_is_freed_after_half_a_year_without_a_match() {
    let mut history = History::default();
    (0..2).for_each(|day| play(&mut history, [1, 2], day));
    (1..=7).for_each(|month| play(&mut history, [1, 3], 30 * month));
    flood(&mut history, 1000, 210);
    assert_eq!([1, 2, 3].map(|player| has(&history, player)), [true, false, true]);
}
