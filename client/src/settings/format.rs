//! Settings as text: a `name = value` line for each. It is TOML, but read a line at a time, so that
//! one damaged line costs only its own setting.

use serde_json::{Map, Value};

use super::Settings;

const HEADING: &str = "# Clash Circuit's settings\nversion = 1\n";

pub struct Read {
    pub settings: Settings,
    /// The names of settings, or the numbers of lines, that could not be read.
    pub damaged: Vec<String>,
}

enum Line<'a> {
    /// A comment, the version, or a later version's setting.
    Kept,
    Unreadable,
    Setting {
        name: String,
        value: Option<Value>,
        comment: &'a str,
    },
}

fn parse<'a>(
    text: &'a str,
    known: &Map<String, Value>,
) -> impl Iterator<Item = (&'a str, Line<'a>)> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(|line| {
        let parsed =
            match line.split_once('=').map(|(name, value)| (name.trim().to_lowercase(), value)) {
                _ if line.trim().is_empty() || line.trim().starts_with('#') => Line::Kept,
                None => Line::Unreadable,
                Some((name, _)) if !known.contains_key(&name) => Line::Kept,
                Some((name, value)) => {
                    let (value, comment) = parse_value(value.trim(), &known[&name]).unzip();
                    Line::Setting { name, value, comment: comment.unwrap_or_default() }
                }
            };
        (line, parsed)
    })
}

pub fn read(text: &str) -> Read {
    let defaults = fields(&Settings::default());
    let mut read = Read { settings: Settings::default(), damaged: Vec::new() };
    let mut current = defaults.clone();
    for ((_, line), number) in parse(text, &defaults).zip(1..) {
        match line {
            Line::Kept => {}
            Line::Unreadable => read.damaged.push(format!("line {number}")),
            Line::Setting { name, value, .. } if value.as_ref() == current.get(&name) => {}
            Line::Setting { name, value, .. } => {
                match value.and_then(|value| changed(&current, &name, value)) {
                    Some(settings) => (current, read.settings) = (fields(&settings), settings),
                    None => read.damaged.push(name),
                }
            }
        }
    }
    read
}

/// Choices are stored in lower case, and may be typed in any.
fn changed(fields: &Map<String, Value>, name: &str, value: Value) -> Option<Settings> {
    let lowered = value.as_str().map(|text| text.to_lowercase().into());
    [value].into_iter().chain(lowered).find_map(|value| {
        let mut fields = fields.clone();
        fields.insert(name.into(), value);
        serde_json::from_value(fields.into()).ok().filter(Settings::is_in_range)
    })
}

/// `text` with what differs between `before` and `after` written in. All else stays as its owner, or
/// another tab, left it, except that a line that cannot be read becomes a comment.
pub fn write(text: &str, before: &Settings, after: &Settings) -> String {
    let (before, after, stored) = (fields(before), fields(after), read(text));
    let mut missing = after.clone();
    let mut written = String::from(if text.trim().is_empty() { HEADING } else { "" });
    for (original, line) in parse(text, &after) {
        let line = match line {
            Line::Kept => original.into(),
            Line::Setting { name, comment, .. } if !stored.damaged.contains(&name) => {
                missing.remove(&name);
                if before[&name] == after[&name] {
                    original.into()
                } else {
                    format!("{name} = {}{comment}", after[&name])
                }
            }
            _ => format!("# Could not be read: {original}"),
        };
        written += &(line + "\n");
    }
    written + &missing.iter().map(|(name, value)| format!("{name} = {value}\n")).collect::<String>()
}

fn fields(settings: &Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("settings are a struct of plain values"),
    }
}

/// Gives the comment after it too. TOML's strings, numbers, booleans and lists are mostly JSON's; where
/// the setting's `default` is a word, quotes may be single or left off.
fn parse_value<'a>(text: &'a str, default: &Value) -> Option<(Value, &'a str)> {
    let as_json = |json: &str| {
        let mut values = serde_json::Deserializer::from_str(json).into_iter::<Value>();
        Some((values.next()?.ok()?, values.byte_offset()))
    };
    let as_word = || {
        let word = text.split('#').next()?.trim_end();
        let word_only = default.is_string() && !word.starts_with(['"', '\'']);
        let value = as_json(&word.to_lowercase()).filter(|&(_, end)| end == word.len());
        value.or(word_only.then(|| (word.into(), word.len())))
    };
    let ends_well = |&(_, end): &(Value, usize)| {
        text.get(end..).is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('#'))
    };
    let attempts = [as_json(text), as_json(&text.replace('\'', "\"")), as_word()];
    attempts.into_iter().flatten().find(ends_well).map(|(value, end)| (value, &text[end..]))
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;
    use clash_shared::{cpu::Level, input::Input};

    use super::*;
    use crate::{paint::Look, settings::*};

    #[test]
    fn version_1_opens_whole() {
        let mut settings = Settings {
            fighter: "mage".parse().unwrap(),
            touch_buttons: TouchButtons::TwoThumbs,
            touch_size: 120,
            touch_opacity: 40,
            reduce_flashes: Preference::On,
            opponent: Opponent::Chosen("ninja".parse().unwrap()),
            cpu_level: Level::Hard,
            two_people: true,
            rounds_to_win: 3.try_into().unwrap(),
            round_seconds: 0,
            online_name: "Zoë # \"Z\"".into(),
            input_delay: InputDelay::Ticks(4),
            look: Look::Ink,
            rooftop_look: Look::Neon,
            heroes: crate::settings::Heroes::TwoOnline,
            adaptive_resolution: false,
            effects: false,
            dials: Dials { shake: 50, ..Dials::all(20) },
            music_volume: 0,
            effects_volume: 30,
            completed: vec!["lesson".into(), "mage/air rave".into()],
            rumble: false,
            hold_away_to_block: true,
            bindings: default(),
        };
        settings.bindings.add(
            Profile::Keys,
            Action::Hold(Input::PUNCH),
            Control::Key(KeyCode::Numpad7),
        );
        settings.bindings.add(Profile::Pad(1), Action::Reset, Control::Axis(5, false));
        assert_eq!(read(include_str!("version_1.toml")).settings, settings);
        assert_eq!(read(&write("", &default(), &settings)).settings, settings);
    }

    #[test]
    fn a_hand_edited_file_loads() {
        let read = read(
            "\u{feff}# mine\r\n\r\n  Fighter=\"Ninja\"  # fast\r\nlook = ink\nrumble = FALSE\nkeys_dash = ['keyq']",
        );
        let Settings { fighter, look, rumble, bindings, .. } = read.settings;
        assert_eq!(
            (fighter, look, rumble, read.damaged.len()),
            ("ninja".parse().unwrap(), Look::Ink, false, 0)
        );
        assert_eq!(
            bindings.of(Profile::Keys, Action::Hold(Input::DASH)),
            [Control::Key(KeyCode::KeyQ)]
        );
    }

    #[test]
    fn a_damaged_line_costs_only_its_own_setting_and_stays_in_the_file() {
        let text =
            "touch_buttons = 7\n???\nfighter = \"mage\"\nshake = 101\nkeys_jump = [\"Trampoline\"]";
        let Read { settings, damaged } = read(text);
        assert_eq!(settings, Settings { fighter: "mage".parse().unwrap(), ..default() });
        assert_eq!(damaged, ["touch_buttons", "line 2", "shake", "keys_jump"]);
        let written = write(text, &settings, &settings);
        assert!(
            written.contains("# Could not be read: shake = 101\n")
                && read(&written).damaged.is_empty()
        );
    }

    #[test]
    fn saving_keeps_comments_later_versions_settings_and_another_tabs_changes() {
        let text =
            "version = 9\n# mine\nhologram = true\nlook = 'neon' # for now\nmusic_volume = 10\n";
        let written = write(text, &default(), &Settings { look: Look::Ink, ..default() });
        assert!(written.starts_with(&text.replace("'neon'", "\"ink\"")), "{written}");
    }
}
