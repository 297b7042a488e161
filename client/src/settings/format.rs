//! Settings as text: a TOML statement for each. Saving changes only the statements that it must.

use serde_json::{Map, Value};

use super::{
    Settings, merging,
    syntax::{self, Statement},
};
use crate::{
    store::{File, Format, Part},
    text::tr,
};

const HEADING: &str = "# Clash Circuit's settings\nversion = 1\n";

#[derive(Clone, Default, PartialEq)]
pub struct SettingsFile {
    text: String,
    pub settings: Settings,
    /// The names of settings, or the numbers of lines, that could not be read.
    pub damaged: Vec<String>,
}

impl File for SettingsFile {
    const NAME: &str = "settings.toml";
    const FORMAT: Format<Self> =
        Format { read: |text| Ok(read(text)), write: |file| file.text.clone() };
    const PARTS: &[Part<Self>] = &[
        Part { title: || tr!("backup-part-settings"), merge: merging::merge_choices },
        Part { title: || tr!("backup-part-trials"), merge: merging::merge_completed },
    ];

    fn unsaved_words() -> &'static str {
        tr!("settings-unsaved")
    }

    fn is_worth_a_backup(&self) -> bool {
        !self.settings.completed.is_empty()
    }
}

impl SettingsFile {
    pub fn change(&mut self, before: &Settings, after: &Settings) {
        *self = read(&write(&self.text, before, after));
    }
}

enum Line<'a> {
    /// A comment, a table's heading, the version, or a later version's setting.
    Kept,
    Unreadable,
    Setting {
        name: String,
        value: Option<Value>,
        comment: &'a str,
    },
}

fn parse<'a>(statement: &'a str, known: &Map<String, Value>) -> Line<'a> {
    match syntax::split(statement) {
        None if statement.trim().is_empty() || statement.trim().starts_with(['#', '[']) => {
            Line::Kept
        }
        None => Line::Unreadable,
        Some((name, _)) if !known.contains_key(&name) => Line::Kept,
        Some((name, value)) => {
            let (value, comment) = syntax::parse_value(value, known[&name].is_string()).unzip();
            Line::Setting { name, value, comment: comment.unwrap_or_default() }
        }
    }
}

pub fn read(text: &str) -> SettingsFile {
    let defaults = fields(&Settings::default());
    let mut read = SettingsFile { text: text.into(), ..Default::default() };
    let (mut current, mut stored_names) = (defaults.clone(), Vec::new());
    for Statement { text, line_number } in syntax::statements(text) {
        match parse(&text, &defaults) {
            Line::Kept => {}
            Line::Unreadable => read.damaged.push(tr!("settings-line", number = line_number)),
            Line::Setting { name, value, .. } => {
                stored_names.push(name.clone());
                if value.as_ref() == current.get(&name) {
                    continue;
                }
                match value.and_then(|value| changed(&current, &name, value)) {
                    Some(settings) => (current, read.settings) = (fields(&settings), settings),
                    None => read.damaged.push(name),
                }
            }
        }
    }
    let is_stored = |wanted: &str| stored_names.iter().any(|name| name == wanted);
    read.settings.bindings.make_room_for_throw(is_stored);
    // The first release stored one choice for both.
    if !is_stored("partner") {
        read.settings.partner = read.settings.opponent;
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
fn write(text: &str, before: &Settings, after: &Settings) -> String {
    let (stored, mut after) = (read(text), after.clone());
    // A trial that another tab has completed stays completed.
    let is_new = |key: &&String| !after.completed.contains(key) && !before.completed.contains(key);
    let done_elsewhere = stored.settings.completed.iter().filter(is_new);
    after.completed = after.completed.iter().chain(done_elsewhere).cloned().collect();
    let (before, after) = (fields(before), fields(&after));
    let mut missing = after.clone();
    let mut written = String::from(if text.trim().is_empty() { HEADING } else { "" });
    for Statement { text: original, .. } in syntax::statements(text) {
        let line = match parse(&original, &after) {
            Line::Kept => original.clone(),
            Line::Setting { name, comment, .. } if !stored.damaged.contains(&name) => {
                missing.remove(&name);
                if before[&name] == after[&name] {
                    original.clone()
                } else {
                    format!("{name} = {}{comment}", syntax::write_value(&after[&name]))
                }
            }
            _ => format!("# Could not be read: {}", original.replace('\n', "\n# ")),
        };
        written += &(line + "\n");
    }
    written
        + &missing
            .iter()
            .map(|(name, value)| format!("{name} = {}\n", syntax::write_value(value)))
            .collect::<String>()
}

pub fn fields(settings: &Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("settings are a struct of plain values"),
    }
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
            partner: Opponent::Chosen("ninja".parse().unwrap()),
            cpu_level: Level::Hard,
            rules_choice: RulesChoice::Newest,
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
            overlays: default(),
            ..default()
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
    fn bindings_from_before_the_throw_keep_their_controls_and_it_gets_a_free_one() {
        let text =
            "keys_kick = ['KeyO']\nkeys2_dash = ['KeyY']\npad1_dash = ['Button5', 'Button7']";
        let (bindings, throw) = (read(text).settings.bindings, Action::Hold(Input::THROW));
        assert_eq!(
            bindings.of(Profile::Keys, Action::Hold(Input::KICK)),
            [Control::Key(KeyCode::KeyO)]
        );
        let expected = [
            (Profile::Keys, Control::Key(KeyCode::KeyN)),
            (Profile::SharedKeys(0), Control::Key(KeyCode::KeyO)),
            (Profile::Pad(0), Control::Button(10)),
            (Profile::Pad(1), Control::Button(7)),
        ];
        for (profile, control) in expected {
            assert_eq!(
                (bindings.of(profile, throw), bindings.conflict(profile, throw)),
                (&[control][..], None)
            );
        }
        assert_eq!(read("keys_throw = []").settings.bindings.of(Profile::Keys, throw), []);
    }

    #[test]
    fn the_language_the_camera_and_dragged_buttons_are_stored() {
        let mut chosen = Settings {
            language: LanguageChoice::Chosen(crate::text::Language::Portuguese),
            camera: CameraChoice::Follow,
            ..default()
        };
        chosen.touch_offsets_upright[2] = [-30, 12];
        assert_eq!(read(&write("", &default(), &chosen)).settings, chosen);
        assert_eq!(read("language = pt-BR").settings.language, chosen.language);
    }

    #[test]
    fn a_hand_edited_file_loads() {
        let read = SettingsFile::parse(
            "\u{feff}# mine\r\n\r\n  Fighter=\"Ninja\"  # fast\r\nlook = ink\nrumble = FALSE\nkeys_dash = ['keyq']",
        ).unwrap();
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
        let SettingsFile { settings, damaged, .. } = read(text);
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

    #[test]
    fn any_valid_toml_loads_and_is_kept_as_it_was_written() {
        let text = "completed = [\n  'lesson', # first\n  \"mage/stunner\",\n]\nkeys_dash = ['KeyQ',]\n\"shake\" = +4_0\nonline_name = 'C:\\new'\n";
        let SettingsFile { settings, damaged, .. } = read(text);
        assert_eq!(
            (damaged.len(), settings.dials.shake, &*settings.online_name),
            (0, 40, "C:\\new")
        );
        assert_eq!(settings.completed, ["lesson", "mage/stunner"]);
        let written = write(text, &settings, &Settings { rumble: false, ..settings.clone() });
        assert!(
            written.starts_with(text) && toml::from_str::<toml::Table>(&written).is_ok(),
            "{written}"
        );
    }

    #[test]
    fn forms_that_are_not_toml_and_that_the_first_release_took_still_load() {
        for (written, name) in [
            ("Ann Lee # me", "Ann Lee"),
            ("0x10", "0x10"),
            ("2026-12-25", "2026-12-25"),
            (r#""\ud83d\ude00 a\/b""#, "😀 a/b"),
            ("\"a\u{7f}\"", "a\u{7f}"),
        ] {
            assert_eq!(read(&format!("online_name = {written}")).settings.online_name, name);
        }
    }

    #[test]
    fn a_list_that_is_never_closed_costs_only_itself() {
        let SettingsFile { settings, damaged, .. } =
            read("completed = [\"lesson\"\nlook = \"ink\"\nkeys_dash = [\"KeyQ\"]");
        assert_eq!((settings.look, damaged), (Look::Ink, vec!["completed".into()]));
    }

    #[test]
    fn trials_that_two_tabs_complete_are_both_kept() {
        let with = |key: &str| Settings { completed: vec![key.into()], ..default() };
        let first = write("", &default(), &with("lesson"));
        assert_eq!(
            read(&write(&first, &default(), &with("mage/stunner"))).settings.completed,
            ["mage/stunner", "lesson"]
        );
    }

    #[test]
    fn a_partner_that_was_saved_does_not_follow_the_opponent() {
        let chosen = Settings { opponent: Opponent::Chosen("mage".parse().unwrap()), ..default() };
        assert_eq!(read(&write("", &default(), &chosen)).settings, chosen);
    }
}
