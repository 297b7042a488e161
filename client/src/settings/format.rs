//! Settings as text: a `name = value` line for each. It is TOML, but read a line at a time, so that
//! one damaged line costs only its own setting.

use serde_json::{Map, Value};

use super::Settings;

const FORMAT_VERSION: u32 = 1;

pub struct Read {
    pub settings: Settings,
    /// The names of settings, or the numbers of lines, that could not be read.
    pub damaged: Vec<String>,
    /// Settings of some later version, kept so that saving does not lose them.
    pub foreign_lines: Vec<String>,
}

pub fn read(text: &str) -> Read {
    let mut read =
        Read { settings: Settings::default(), damaged: Vec::new(), foreign_lines: Vec::new() };
    for (line, number) in text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let mut fields = fields(&read.settings);
        match line.split_once('=').map(|(name, value)| (name.trim(), value)) {
            None => read.damaged.push(format!("line {number}")),
            Some(("version", _)) => {}
            Some((name, _)) if !fields.contains_key(name) => read.foreign_lines.push(line.into()),
            Some((name, value)) => {
                let changed = parse_value(value).and_then(|value| {
                    fields.insert(name.into(), value);
                    serde_json::from_value(fields.into()).ok()
                });
                match changed {
                    Some(settings) => read.settings = settings,
                    None => read.damaged.push(name.into()),
                }
            }
        }
    }
    read
}

pub fn write(settings: &Settings, foreign_lines: &[String]) -> String {
    let own_lines = fields(settings).into_iter().map(|(name, value)| format!("{name} = {value}"));
    let lines: Vec<_> = own_lines.chain(foreign_lines.iter().cloned()).collect();
    format!("# Clash Circuit's settings\nversion = {FORMAT_VERSION}\n{}\n", lines.join("\n"))
}

fn fields(settings: &Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("settings are a struct of plain values"),
    }
}

/// TOML's strings, numbers and booleans are also JSON's. A comment may follow.
fn parse_value(text: &str) -> Option<Value> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    let rest = text[values.byte_offset()..].trim();
    (rest.is_empty() || rest.starts_with('#')).then_some(value)
}

#[cfg(test)]
mod tests {
    use clash_shared::{cpu::Level, roster::Fighter};

    use super::*;
    use crate::{paint::Look, settings::*};

    #[test]
    fn version_1_opens_whole() {
        let stored = r##"
            version = 1
            completed = ["lesson", "mage/air rave"]
            cpu_level = "hard"
            effects = false
            effects_volume = 30
            fighter = "mage"
            flash = 20
            lettering = 20
            look = "ink"
            misalignment = 20
            music_volume = 0
            negative = 20
            particles = 20
            shake = 50
            zoom = 20
            input_delay = 4
            online_name = "Zoë # \"Z\""
            opponent = "ninja"
            reduce_flashes = "on"
            round_seconds = 0
            rounds_to_win = 3
            touch_buttons = "two_thumbs"
            two_people = true
        "##;
        let settings = Settings {
            fighter: Fighter::Mage,
            touch_buttons: TouchButtons::TwoThumbs,
            reduce_flashes: Preference::On,
            opponent: Opponent::Chosen(Fighter::Ninja),
            cpu_level: Level::Hard,
            two_people: true,
            rounds_to_win: 3.try_into().unwrap(),
            round_seconds: 0,
            online_name: "Zoë # \"Z\"".into(),
            input_delay: InputDelay::Ticks(4),
            look: Look::Ink,
            effects: false,
            dials: Dials { shake: 50, ..Dials::all(20) },
            music_volume: 0,
            effects_volume: 30,
            completed: vec!["lesson".into(), "mage/air rave".into()],
        };
        assert_eq!(read(stored).settings, settings);
        assert_eq!(read(&write(&settings, &[])).settings, settings);
    }

    #[test]
    fn a_hand_edited_file_loads() {
        let read = read("\u{feff}# mine\r\n\r\n  fighter=\"ninja\"  # fast\r\n");
        assert_eq!((read.settings.fighter, read.damaged.len()), (Fighter::Ninja, 0));
    }

    #[test]
    fn a_damaged_line_costs_only_its_own_setting() {
        let read = read("touch_buttons = 7\n???\nfighter = \"mage\"");
        assert_eq!(read.settings, Settings { fighter: Fighter::Mage, ..Settings::default() });
        assert_eq!(read.damaged, ["touch_buttons", "line 2"]);
    }

    #[test]
    fn a_later_versions_settings_survive_saving() {
        let read = read("version = 9\nhologram = true");
        assert!(write(&read.settings, &read.foreign_lines).contains("\nhologram = true\n"));
    }
}
