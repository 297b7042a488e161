//! What players keep or send each other under rules 2. These samples are never made again: each must open
//! whole in every later version, whatever its newest rules are.

use clash_shared::{
    daily::{Claim, Day},
    fight::Outcome,
    replay::Replay,
    review::{MomentKind, Review},
    ruleset::{Pack, PackFiles},
};

use crate::ruleset;

const DUEL: &[u8] = include_bytes!("../replays/rules-2.clash");
const WITH_A_PACK: &[u8] = include_bytes!("../replays/format-3.clash");
const PACK: &str = include_str!("../samples/format-1.fighter");
const DRILL_LINK: &str = include_str!("../samples/drill.link");
const DAILY_LINK: &str = include_str!("../samples/daily.link");

fn sample_pack() -> Pack {
    PackFiles::File(PACK.into()).check("format-1.fighter").unwrap()
}

/// Replays and rooms name rules 2 by this hash. If this fails, undo the change to `assets/rules/2`.
#[test]
fn rules_2_is_as_it_was_released() {
    assert_eq!(ruleset().id.to_string(), "rules 2 (85110f9944a9b9de)");
}

#[test]
fn golden_replays_name_rules_2_and_play() {
    for (bytes, format_version, ids, ticks, hp) in [
        (DUEL, 2, ["golem", "ranger"], 3488, [0, 29]),
        (WITH_A_PACK, 3, ["pack_32654dfa116f2881ef", "mage"], 2076, [0, 37]),
    ] {
        let replay = Replay::from_bytes(bytes).unwrap();
        let (rules, (_, fight)) = (&replay.setup.rules, replay.play().unwrap());
        assert_eq!((replay.format_version(), rules.base_id), (format_version, ruleset().id));
        assert_eq!(replay.setup.fighters.map(|fighter| rules[fighter].id.to_string()), ids);
        assert_eq!(replay.metadata.names, ["Zoë", "Kai"].map(|name| name.to_string().into()));
        assert_eq!(replay.metadata.played_at, 1_798_000_000);
        assert_eq!(
            (fight.result(), fight.tick(), [0, 1].map(|place| fight.bodies()[place].hp)),
            (Some(Outcome::P2), ticks, hp)
        );
        assert_eq!(replay.to_bytes(), bytes, "it is stored again as it was");
    }
}

#[test]
fn a_pack_file_keeps_its_id_and_is_the_one_in_the_replay() {
    let pack = sample_pack();
    assert_eq!((&*pack.id(), pack.name()), ("pack_32654dfa116f2881ef", "Abbot"));
    assert!(pack.to_single_file().lines().eq(PACK.lines()));
    let rules = Replay::from_bytes(WITH_A_PACK).unwrap().setup.rules;
    assert_eq!((rules.base_id, &rules.packs[..]), (ruleset().id, &[pack][..]));
}

#[test]
fn a_drills_link_still_finds_its_moment() {
    let replay = Replay::from_link(DRILL_LINK).unwrap().unwrap();
    assert_eq!(replay.to_bytes(), DUEL);
    let numbers = ["side", "drill"].map(|name| Replay::number_in_link(DRILL_LINK, name));
    assert_eq!(numbers, [Some(2), Some(1196)]);
    let review = Review::of(&replay.setup, &replay.inputs);
    let moment = review.moments_of(1).find(|moment| moment.happened_tick == 1196);
    assert_eq!(moment.map(|moment| moment.kind), Some(MomentKind::WasHit));
}

#[test]
fn a_daily_runs_link_still_proves_its_score() {
    let replay = Replay::from_link(DAILY_LINK).unwrap().unwrap();
    let claim = Claim::from_link(DAILY_LINK, &replay).unwrap();
    assert_eq!((claim.day, claim.score, claim.check()), (Day(366), 65_890, Ok(())));
    assert_eq!(claim.to_link("https://a.example/"), DAILY_LINK.trim_end());
}
