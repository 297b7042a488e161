//! What the things of the rules are called.

use std::borrow::Cow;

use clash_shared::{
    cpu::{Level, Persona},
    input::Input,
    ruleset::{Fighter, Id, Ruleset},
};

use super::{shown, tr};

/// Translates words that the rules give in English, such as a move's name or a lesson's task. Words that the
/// catalogue does not know, as from an altered ruleset, are shown as they are.
pub fn of_rules(english: &str) -> Cow<'_, str> {
    let is_in_capitals = !english.contains(char::is_lowercase);
    match shown().plain(&rules_id(english)) {
        Some(translated) if is_in_capitals => translated.to_uppercase().into(),
        translated => translated.unwrap_or(english).into(),
    }
}

/// The id of the translation of some words of the rules: `Sword Jab` is `rules-sword-jab`.
pub(super) fn rules_id(english: &str) -> String {
    let words =
        english.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold("rules".to_owned(), |id, word| id + "-" + word).to_ascii_lowercase()
}

/// A player-made fighter has a star after its name, so that it cannot pass for a built-in one.
pub fn fighter(fighter: &Fighter) -> Cow<'_, str> {
    if fighter.id.is_pack() { format!("{}*", fighter.name).into() } else { of_rules(&fighter.name) }
}

/// For a record that holds only an id. A pack may be gone by then, and its name with it.
pub fn fighter_with_id(id: Id) -> String {
    match Ruleset::newest().fighter(&id) {
        Some(known) => fighter(known).into(),
        None if id.is_pack() => tr!("packs-player-made").into(),
        None => id.to_string(),
    }
}

pub fn fighter_in_capitals(fighter: &Fighter) -> String {
    self::fighter(fighter).to_uppercase()
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Beginner => tr!("level-beginner"),
        Level::Easy => tr!("level-easy"),
        Level::Normal => tr!("level-normal"),
        Level::Hard => tr!("level-hard"),
        Level::Master => tr!("level-master"),
    }
}

/// What a rival, a ghost or a network is called in a fight. It always says that this is no person.
pub fn persona(persona: &Persona) -> Option<String> {
    match persona {
        Persona::Rival(rival, _) => Some(format!("{} {}", tr!("cpu"), rival.name.to_uppercase())),
        Persona::Ghost(ghost) => Some(format!("{} {}", tr!("ghost"), ghost.name.to_uppercase())),
        Persona::Network(_) => Some(format!("{} {}", tr!("cpu"), tr!("network"))),
        Persona::Level(_) => None,
    }
}

/// One button, as it is written inside a sentence.
pub fn button(button: Input) -> &'static str {
    match button {
        Input::LEFT => tr!("button-left"),
        Input::RIGHT => tr!("button-right"),
        Input::JUMP => tr!("button-jump"),
        Input::CROUCH => tr!("button-crouch"),
        Input::BLOCK => tr!("button-block"),
        Input::PUNCH => tr!("button-punch"),
        Input::KICK => tr!("button-kick"),
        Input::SPECIAL => tr!("button-special"),
        Input::HEAVY => tr!("button-heavy"),
        Input::DASH => tr!("button-dash"),
        Input::THROW => tr!("button-throw"),
        _ => tr!("any-attack"),
    }
}

pub fn button_in_capitals(input: Input) -> String {
    button(input).to_uppercase()
}
