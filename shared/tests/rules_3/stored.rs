//! What is stored under rules 3, and what was made under rules 2 and goes on under them.

use clash_shared::{
    cpu::{self, Level},
    daily::{Claim, Day},
    fight::{Fight, Outcome, Setup},
    replay::{Playback, Replay},
    room::MatchOptions,
    ruleset::{PackFiles, RulesVersion, Ruleset},
};

use crate::ruleset;

const DUEL: &[u8] = include_bytes!("../replays/rules-3.clash");

/// Replays and rooms name rules 3 by this hash. If this fails, undo the change to `assets/rules/3`.
#[test]
fn rules_3_is_as_it_was_released() {
    assert_eq!(ruleset().id.to_string(), "rules 3 (77d43dfe9893c05a)");
}

#[test]
fn the_golden_replay_plays_at_once_or_in_stretches_and_is_made_again_from_its_timeline() {
    let replay = Replay::from_bytes(DUEL).unwrap();
    let (timeline, end) = replay.play().unwrap();
    assert_eq!((end.result(), end.tick(), end.bodies()[0].hp), (Some(Outcome::P1), 9362, 71));

    let mut playback = Playback::of(&replay);
    let verdict = (0..100).find_map(|_| playback.advance(&replay, 97, |_| {}));
    assert_eq!((verdict, playback.fight), (Some(Ok(())), end));

    let Replay { setup, metadata, .. } = replay;
    assert_eq!(Replay::of_timeline(setup, metadata, &timeline, 9362).unwrap().to_bytes(), DUEL);
}

#[test]
fn only_standard_and_classic_are_offered() {
    assert_eq!(Ruleset::offered_versions(), [3, 1].map(RulesVersion));
    let played = |version| {
        let options = MatchOptions { rules_version: RulesVersion(version), ..Default::default() };
        options.clamped().rules_version.0
    };
    assert_eq!([1, 2, 3].map(played), [1, 3, 3]);
}

#[test]
fn a_pack_that_was_made_for_rules_2_fights_a_whole_match() {
    let text = include_str!("../samples/format-1.fighter");
    let pack = PackFiles::File(text.into()).check("format-1.fighter").unwrap();
    let rules = ruleset().with_packs([pack.clone()]);
    let fighters = [&*pack.id(), "mage"].map(|id| rules.hero(id).unwrap().index);
    let setup = Setup::versus(&rules, fighters, 1);
    let mut fight = Fight::new(&setup);
    cpu::record_fight(&setup, Level::Normal).iter().for_each(|inputs| fight.step(&rules, inputs));
    assert!(fight.result().is_some() && fight.bodies()[1].hp < 100);
}

#[test]
fn a_day_has_the_same_fighter_seed_and_waves_as_under_rules_2() {
    let link = include_str!("../samples/daily.link");
    let replay = Replay::from_link(link).unwrap().unwrap();
    let Claim { day, replay, .. } = Claim::from_link(link, &replay).unwrap();
    assert_eq!(day, Day(366));
    assert_eq!(day.setup(ruleset()), Setup { rules: ruleset().clone(), ..replay.setup });
}
