//! What was made under rules 2 goes on under rules 3.

use clash_shared::{
    cpu::{self, Level},
    daily::{Claim, Day},
    fight::{Fight, Setup},
    replay::Replay,
    room::MatchOptions,
    ruleset::{PackFiles, RulesVersion, Ruleset},
};

use crate::ruleset;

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
