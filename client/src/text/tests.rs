//! Holds the catalogues to the code, to the rules and to each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use clash_shared::{cpu::Rival, ruleset::Ruleset, training::lesson};
use fluent_syntax::ast::{Entry, Resource};

use super::{Catalogue, Language, names::rules_id};

fn client() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn path(language: Language, file: &str) -> PathBuf {
    client().join("../assets/locales").join(language.tag()).join(file)
}

/// Each message's id, with the variables that it uses.
fn messages(language: Language, file: &str) -> BTreeMap<String, BTreeSet<String>> {
    let source = fs::read_to_string(path(language, file)).unwrap();
    let mut messages = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(&*source).unwrap().body {
        let Entry::Message(message) = &entry else { continue };
        let id = message.id.name.to_owned();
        let text = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
        let variables = text.split('$').skip(1).map(|rest| first_word(rest).to_owned());
        assert!(messages.insert(id.clone(), variables.collect()).is_none(), "{id} is there twice");
    }
    messages
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).next().unwrap()
}

fn source_under(path: &Path) -> String {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| source_under(&entry.unwrap().path())).collect()
    } else {
        fs::read_to_string(path).unwrap_or_default()
    }
}

/// The id of each use of the macro, with the variables that it is given.
fn uses() -> Vec<(String, BTreeSet<String>)> {
    let source = source_under(&client().join("src"));
    let calls = source.split(concat!("tr", "!(")).collect::<Vec<_>>();
    let is_own_macro = |before: &str| !before.ends_with(|letter: char| letter.is_alphanumeric());
    let describe = |(index, call): (usize, &&str)| {
        let id = first_word(call.trim_start().strip_prefix('"')?);
        let (rest, mut depth, mut variables) = (calls[index..].join("("), 0, BTreeSet::new());
        for (at, letter) in rest.char_indices() {
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            match (depth, letter) {
                (..0, _) => break,
                (0, ',') => {
                    variables.insert(first_word(rest[at + 1..].trim_start()).to_owned());
                }
                _ => {}
            }
        }
        variables.remove("");
        Some((id.to_owned(), variables))
    };
    calls
        .iter()
        .enumerate()
        .skip(1)
        .filter(|&(index, _)| is_own_macro(calls[index - 1]))
        .filter_map(describe)
        .collect()
}

#[track_caller]
fn assert_same_ids<'a>(
    wanted: impl IntoIterator<Item = &'a String>,
    given: &BTreeMap<String, BTreeSet<String>>,
) {
    let (wanted, given): (BTreeSet<_>, BTreeSet<_>) =
        (wanted.into_iter().collect(), given.keys().collect());
    let (missing, unused): (Vec<_>, Vec<_>) =
        (wanted.difference(&given).collect(), given.difference(&wanted).collect());
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:?}; unused: {unused:?}");
}

#[test]
fn the_game_uses_every_message_and_no_other_with_just_its_variables() {
    let (uses, english) = (uses(), messages(Language::English, "game.ftl"));
    assert_same_ids(uses.iter().map(|(id, _)| id), &english);
    for (id, variables) in &uses {
        assert_eq!(*variables, english[id], "{id}");
    }
}

#[test]
fn a_message_is_found_however_it_is_laid_out() {
    let source = "tight=One\nwide   = Two\nlong =\n    Three\n";
    let catalogue = Catalogue::new(Language::English, source.into());
    assert_eq!(
        ["tight", "wide", "long"].map(|id| catalogue.plain(id).unwrap()),
        ["One", "Two", "Three"]
    );
}

#[test]
fn the_page_uses_every_message_and_no_other() {
    let source = source_under(&client().join("web"));
    let starts = source.match_indices("\"page-").chain(source.match_indices("{page-"));
    let ids: Vec<_> = starts.map(|(at, _)| first_word(&source[at + 1..]).to_owned()).collect();
    assert_same_ids(&ids, &messages(Language::English, "page.ftl"));
}

#[test]
fn every_language_has_the_same_messages_and_variables_as_english() {
    for (language, file) in Language::ALL
        .into_iter()
        .flat_map(|language| ["game.ftl", "page.ftl", "workshop.ftl"].map(|file| (language, file)))
    {
        let (english, translated) = (messages(Language::English, file), messages(language, file));
        assert_same_ids(english.keys(), &translated);
        for (id, variables) in &translated {
            assert_eq!(*variables, english[id], "{id} in {language:?}");
        }
    }
}

#[test]
fn every_word_of_the_rules_is_translated() {
    let of_rivals = Rival::all().iter().flat_map(|rival| [&rival.style, &rival.weakness]);
    let mut words: Vec<String> = of_rivals.cloned().collect();
    for rules in Ruleset::built_in_versions().filter_map(Ruleset::built_in) {
        words.push(rules.name.clone());
        words.extend(rules.named_combos.iter().map(|combo| combo.name.clone()));
        let exercises = rules.heroes().iter().flat_map(|hero| lesson(rules, hero));
        words.extend(exercises.map(|exercise| exercise.task.into()));
        words.push(rules.returned_shot.name.clone());
        for fighter in rules.fighters() {
            words.extend([fighter.name.clone(), fighter.plays_as.clone()]);
            words.extend(fighter.appearance.ending.clone());
            words.extend(fighter.trials.iter().map(|trial| trial.name.clone()));
            for attack in &fighter.moves {
                let animation = rules.animation(attack.index);
                let callouts = animation.callout.iter().chain(&animation.fade_callout);
                words.extend(
                    callouts.flat_map(|callout| [callout.title.clone(), callout.line.clone()]),
                );
                words.push(attack.name.clone());
            }
        }
    }
    let ids: Vec<_> =
        words.iter().filter(|words| !words.is_empty()).map(|words| rules_id(words)).collect();
    for &language in &Language::ALL[1..] {
        assert_same_ids(&ids, &messages(language, "rules.ftl"));
    }
}

#[test]
fn every_letter_of_every_language_is_in_its_typefaces() {
    use ab_glyph::{Font, FontRef};
    for language in Language::ALL {
        let own_font = fs::read(path(language, "font.otf")).ok();
        let text =
            ["game.ftl", "rules.ftl"].map(|file| source_under(&path(language, file))).concat();
        for name in ["Barlow-Medium.ttf", "BarlowCondensed-Bold.ttf"] {
            let built_in = fs::read(client().join("../assets/fonts").join(name)).unwrap();
            let fonts: Vec<_> = own_font
                .iter()
                .chain([&built_in])
                .map(|bytes| FontRef::try_from_slice(bytes).unwrap())
                .collect();
            let is_missing = |&letter: &char| {
                !letter.is_whitespace() && fonts.iter().all(|font| font.glyph_id(letter).0 == 0)
            };
            let missing: BTreeSet<_> =
                text.chars().chain(text.to_uppercase().chars()).filter(is_missing).collect();
            assert!(missing.is_empty(), "{language:?} needs {missing:?}");
        }
    }
}
