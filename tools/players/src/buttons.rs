//! Buttons as words, which is how scripts and bots give them.

use anyhow::Context;
use clash_shared::{input::Input, network::Action};

/// `aliases` are more words that may be used, each with its buttons.
pub fn parse_buttons(words: &[&str], aliases: &[(&str, Input)]) -> anyhow::Result<Input> {
    if words == ["-"] {
        return Ok(Input::NONE);
    }
    let known = || {
        Input::all()
            .iter_names()
            .map(|(name, input)| (name as &str, input))
            .chain(aliases.iter().copied())
    };
    let button = |word: &&str| {
        let found = known().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, input)| input).with_context(|| {
            let names: Vec<_> = known().map(|(name, _)| name).collect();
            format!("{word:?} is not a button: use {}, or - alone", names.join(" ").to_lowercase())
        })
    };
    words.iter().map(button).collect()
}

/// An action as a bot would answer it.
pub fn action_words(action: Action) -> String {
    let word = |(name, button): (&str, Input)| match button {
        Input::RIGHT => "toward".into(),
        Input::LEFT => "away".into(),
        _ => name.to_lowercase(),
    };
    match action.buttons() {
        None => "hold".into(),
        Some(Input::NONE) => "-".into(),
        Some(buttons) => Vec::from_iter(buttons.iter_names().map(word)).join(" "),
    }
}
