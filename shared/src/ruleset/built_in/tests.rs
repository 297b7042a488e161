//! What happens when `assets/rules/` gains a version: here, a made-up one after the newest.

use std::cell::Cell;

use super::*;
use crate::{
    cpu::{self, Level},
    fight::Setup,
    replay::{Replay, ReplayMetadata},
    room::{MatchOptions, MatchTerms, Pick, Refusal},
    ruleset::{Pack, PackFiles},
};

thread_local! {
    /// On a test's own thread, these stand in for the built-in versions.
    pub(super) static MADE_UP: Cell<Option<&'static Versions>> = const { Cell::new(None) };
}

const SECOND: RulesVersion = RulesVersion(2);

/// The new version is rules 2 with the Monk under another id.
fn add_a_version() -> RulesVersion {
    let (mut versions, added) = (read_folders(), RulesVersion(Ruleset::newest_version().0 + 1));
    let edit = |text: &str| -> &'static str {
        let text = text.replace("\nversion = 2", &format!("\nversion = {added}"));
        text.replace("/monk/", "/abbot/").replace("rival = \"monk\"", "rival = \"abbot\"").leak()
    };
    let files = versions[&SECOND].files.iter().map(|(path, text)| (edit(path), edit(text)));
    versions.insert(added, BuiltIn { files: files.collect(), ..BuiltIn::default() });
    MADE_UP.set(Some(Box::leak(Box::new(versions))));
    added
}

fn knight_with_rival(rival: &str) -> Result<Pack, crate::ruleset::BadRules> {
    let text = Pack::of_built_in("knight".parse().unwrap()).unwrap().to_single_file();
    let (before, after) = text.split_once("\nrival = ").unwrap();
    let text = format!("{before}\nrival = \"{rival}\"\n{}", after.split_once('\n').unwrap().1);
    PackFiles::File(text.into()).check("my.fighter")
}

/// A match of the pack against the Ninja, in a room that allows packs.
fn in_a_room(rules_version: RulesVersion, pack: &Pack) -> Result<Setup, Refusal> {
    let options = MatchOptions { rules_version, packs: true, ..MatchOptions::default() }.clamped();
    assert_eq!((options.rules_version, options.packs), (Ruleset::newest_version(), true));
    // A match that began before there were newer rules keeps its own.
    let options = MatchOptions { rules_version, ..options };
    let (rules_id, fighters) = (options.ruleset().id, [pack.id(), "ninja".parse().unwrap()]);
    let terms = MatchTerms { number: 7, seed: 1, rules_id, fighters, options, delay_ticks: 3 };
    terms.setup(std::slice::from_ref(pack))
}

#[test]
fn a_stored_pack_plays_by_a_new_version_offline_in_rooms_and_in_replays() {
    let stored = String::from(knight_with_rival("ninja").unwrap());
    let added = add_a_version();
    let pack = Pack::try_from(stored).unwrap();

    let offline = Ruleset::newest().with_packs([pack.clone()]);
    assert_eq!(offline.id.version, added);
    assert!(offline.hero(&pack.id()).is_ok() && offline.hero("abbot").is_ok());
    assert_eq!(MatchOptions::default().rules_version, added);
    assert_eq!(in_a_room(SECOND, &pack).unwrap().rules.id.version, SECOND);

    let setup = in_a_room(added, &pack).unwrap();
    assert_eq!(setup.rules, offline);
    let inputs = cpu::record_fight(&setup, Level::Beginner);
    let replay = Replay::new(setup, ReplayMetadata::default(), inputs);
    assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
}

#[test]
fn a_stored_replay_with_a_pack_still_plays_by_its_own_version() {
    let bytes = include_bytes!("../../../tests/replays/format-3.clash");
    add_a_version();
    let replay = Replay::from_bytes(bytes).unwrap();
    assert_eq!((replay.setup.rules.id.version, replay.setup.rules.packs.len()), (SECOND, 1));
    assert!(replay.play().is_ok());
    assert_eq!(replay.to_bytes(), bytes);
}

#[test]
fn a_stored_pack_or_pick_that_a_new_version_rules_out_still_works_under_its_own() {
    let stored = String::from(knight_with_rival("monk").unwrap());
    let added = add_a_version();
    let pack = Pack::try_from(stored).unwrap();
    assert!(in_a_room(SECOND, &pack).is_ok());
    let fitting = Ruleset::fitting(std::slice::from_ref(&pack));
    assert_eq!(fitting.id.version, RulesVersion(added.0 - 1));
    assert_eq!(in_a_room(added, &pack), Err(Refusal::WrongVersion));
    assert_eq!(&Ruleset::newest().with_packs([pack]), Ruleset::newest());
    let refusal = knight_with_rival("monk").unwrap_err();
    assert!(refusal.cause.contains("abbot"), "a new pack is told the new fighters: {refusal}");

    let monk = serde_json::from_str::<Pick>(r#"{"fighter":"monk"}"#).unwrap().fighter;
    assert!(Ruleset::can_be_picked(monk) && !Ruleset::can_be_picked("grunt".parse().unwrap()));
    let under = |rules_version| MatchOptions { rules_version, ..MatchOptions::default() };
    assert_eq!(under(SECOND).fighter_for(monk), monk);
    assert_eq!(under(added).fighter_for(monk), Ruleset::newest().heroes()[0].id);
}
