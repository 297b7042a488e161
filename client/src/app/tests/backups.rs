//! Backups, with the files of every mode.

use std::fs;

use bevy::prelude::KeyCode;
use clash_shared::ruleset::{Fighter, Pack, PackFiles, Ruleset};

use serde_json::{Value, json};

use super::{HOME, Player};
use crate::{
    app::game,
    library::backup::{Backup, BadBackup, MAX_BYTES},
    net::{Address, KeyFile},
    platform::{self, Device, Opened},
    store::{self, File, Report, Tally, Texts},
};

/// The game saved this. It is never made again, as every later version must read it.
const VERSION_1: &str = include_str!("../../../tests/stored/backup-1.json");

fn read(bytes: &[u8]) -> Result<Backup, BadBackup> {
    Backup::read(&Opened { bytes: bytes.into(), text: platform::decode(bytes) })
}

fn sample() -> Backup {
    read(VERSION_1.as_bytes()).unwrap()
}

fn files(texts: &[(&str, &str)]) -> Texts {
    texts.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

/// The files of a device that had `own`, after `offered` has been restored on it.
fn merged(own: &Texts, offered: &Texts) -> (Texts, Report) {
    let (home, mut device) = (tempfile::tempdir().unwrap(), Device::default());
    let folder = home.path().join("clash-circuit");
    device.storage_folder = Some(home.path().into());
    fs::create_dir(&folder).unwrap();
    own.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let report = device.run(|| {
        let mut app = game(Address::parse(HOME));
        let preview = store::preview(app.world_mut(), offered);
        assert_eq!(store::restore(app.world_mut(), offered), preview);
        preview
    });
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    (fs::read_dir(folder).unwrap().map(read).collect(), report)
}

fn tally(report: &Report, wanted: &str) -> (usize, usize) {
    let (_, Tally { added, left_out }) =
        report.tallies.iter().find(|(title, _)| *title == wanted).unwrap();
    (*added, *left_out)
}

#[test]
fn version_1_opens_whole_and_is_written_back_the_same() {
    let backup = sample();
    assert_eq!(backup.to_text(), VERSION_1);
    let player = backup.player().unwrap();
    assert_eq!((&*player.key, &*player.name), ("a sample that owns no room", "Zoë"));

    let (restored, report) = merged(&Texts::new(), &backup.files);
    // The sample has no file of these.
    let is_expected = |title| !["Rating", "Ghosts"].contains(&title);
    for (title, tally) in &report.tallies {
        assert_eq!((tally.added > 0, tally.left_out), (is_expected(*title), 0), "{title}");
    }
    assert_eq!((report.tallies.len(), report.trouble), (11, None));
    for (name, text) in &backup.files {
        if !["settings.toml", KeyFile::NAME].contains(&&**name) {
            assert_eq!(&restored[name], text, "{name}");
        }
    }
    assert_eq!(merged(&backup.files, &restored).1.total(), Tally::default());
}

#[test]
fn a_rating_and_ghosts_of_version_1_open_whole_and_merge_with_what_is_there() {
    let career = include_str!("../../../tests/stored/career-1.json");
    let ghosts = r#"{"version":1,"own":"theirs","kept":["sent"]}"#;
    let offered = files(&[("career.json", career), ("ghosts.json", ghosts)]);
    let json = |texts: &Texts, name: &str| serde_json::from_str::<Value>(&texts[name]).unwrap();
    let restored = merged(&Texts::new(), &offered).0;
    for name in offered.keys() {
        assert_eq!(json(&restored, name), json(&offered, name));
    }

    let used = files(&[
        (
            "career.json",
            r#"{"version":1,"rating":{"points":700,"rounds":90},"records":{"pip":[1,0]}}"#,
        ),
        ("ghosts.json", r#"{"version":1,"own":"mine"}"#),
    ]);
    let restored = merged(&used, &offered).0;
    let (career, ghosts) = (json(&restored, "career.json"), json(&restored, "ghosts.json"));
    assert_eq!(
        (&career["rating"]["points"], &career["records"]["pip"]),
        (&json!(700), &json!([3, 1]))
    );
    assert_eq!((&ghosts["own"], &ghosts["kept"]), (&json!("mine"), &json!(["sent", "theirs"])));
}

#[test]
fn a_backups_packs_are_checked_one_in_each_frame_behind_a_progress_bar() {
    let line =
        |hero: &Fighter| format!("{} {hero}\n", String::from(Pack::of_built_in(hero.id).unwrap()));
    let packs = String::from_iter(Ruleset::newest().heroes().iter().map(line));
    let backup = Backup { saved_at: 1, files: files(&[("fighters.txt", &packs)]) };
    let mut player = Player::at_menu();
    player.device.opened = Some(backup.to_text().into());
    for percent in [0, 16, 33, 50, 66, 83] {
        player.sees(&[&format!("Checking its fighters… {percent}%")]);
    }
    player.sees(&["+6"]);
    player.click(&["RESTORE", "DONE"]).sees(&["START FIGHT"]);
    assert_eq!(player.stored("fighters.txt"), packs);
}

#[test]
fn a_second_restore_changes_nothing() {
    let used = files(&[
        ("settings.toml", "music_volume = 20\ncompleted = ['ninja/stunner']"),
        ("replays.txt", "mine\n"),
        ("players.json", r#"{"version":1,"players":[{"key":"mine","name":""}]}"#),
        ("daily.json", r#"{"version":1,"days":{"361":{"score":5000}}}"#),
    ]);
    for own in [Texts::new(), used, sample().files] {
        let (once, first) = merged(&own, &sample().files);
        let (twice, second) = merged(&once, &sample().files);
        assert_eq!(twice, once);
        assert_eq!(second.total(), Tally { added: 0, ..first.total() });
        assert_eq!(merged(&once, &own).0, once, "all that the device had is still there");
    }
}

#[test]
fn what_does_not_fit_is_counted_and_pushes_nothing_out() {
    let replays = |name: &str, count| {
        (0..count).map(|number| format!("{name}{number}\n")).collect::<String>()
    };
    let knight = Pack::of_built_in("knight".parse().unwrap()).unwrap().to_single_file();
    let packs = |numbers: std::ops::Range<usize>, source: &str| {
        let line = |number| {
            let files = PackFiles::File(format!("{knight}# {number}\n").into());
            format!("{} {source}\n", String::from(files.check(source).unwrap()))
        };
        numbers.map(line).collect::<String>()
    };
    let own =
        files(&[("replays.txt", &replays("own", 28)), ("fighters.txt", &packs(0..11, "here"))]);
    let offered =
        files(&[("replays.txt", &replays("old", 5)), ("fighters.txt", &packs(10..14, "there"))]);
    let (all, report) = merged(&own, &offered);
    assert_eq!(["Replays", "Your fighters"].map(|part| tally(&report, part)), [(2, 3), (1, 2)]);
    assert_eq!(all["replays.txt"], replays("own", 28) + &replays("old", 2));
    assert_eq!(all["fighters.txt"], packs(0..11, "here") + &packs(11..12, "there"));
}

#[test]
fn a_part_that_cannot_be_read_on_either_side_costs_only_itself() {
    let mut damaged = sample().files;
    damaged.insert("arcade.json".into(), "{\"version\":".into());
    let own = files(&[("arcade.json", "{\"version\":2}")]);
    for (own, offered) in [(&Texts::new(), &damaged), (&own, &sample().files)] {
        let (all, report) = merged(own, offered);
        assert_eq!(
            (all.get("arcade.json"), tally(&report, "Arcade")),
            (own.get("arcade.json"), (0, 1))
        );
        assert_eq!(all["daily.json"], sample().files["daily.json"]);
        assert!(report.trouble.unwrap().starts_with("arcade.json could not be read"));
    }
}

#[test]
fn a_backup_names_no_file_but_the_games_own() {
    let (all, report) = merged(&Texts::new(), &files(&[("../other.txt", "text")]));
    assert_eq!(all, Texts::new());
    assert!(report.trouble.unwrap().starts_with("../other.txt"));
}

#[test]
fn a_backup_opens_however_an_editor_has_saved_it() {
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let sorted = serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap().to_string();
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), sorted.into_bytes(), wide] {
        assert_eq!(read(&bytes), Ok(sample()));
    }
}

#[test]
fn a_foreign_oversized_later_or_damaged_file_is_refused() {
    let later = r#"{"format":"Clash Circuit backup","version":2,"files":7}"#;
    for (text, refusal) in [
        (String::new(), BadBackup::NotABackup),
        (r#"{"version":1,"files":{}}"#.into(), BadBackup::NotABackup),
        (VERSION_1.to_owned() + &" ".repeat(MAX_BYTES), BadBackup::TooLarge),
        (later.into(), BadBackup::Newer),
        (VERSION_1.replace("a sample", "a simple"), BadBackup::Damaged),
        (VERSION_1[..VERSION_1.len() - 2].into(), BadBackup::Damaged),
    ] {
        assert_eq!(read(text.as_bytes()), Err(refusal));
    }
    let whole = sample().files;
    for place in (0..VERSION_1.len()).step_by(23) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[place] ^= 1;
        assert!(read(&bytes).map_or(true, |backup| backup.files == whole), "byte {place}");
    }
}

/// A few of the edits that a hand or a failing disk could make.
fn garbled(text: &str, dice: &mut fastrand::Rng) -> String {
    const VALUES: [&str; 12] = [
        "0",
        "-1",
        "255",
        "65535",
        "2147483647",
        "-2147483648",
        "4294967295",
        "18446744073709551615",
        "null",
        "[]",
        "",
        "é",
    ];
    let mut words: Vec<_> =
        text.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(String::from).collect();
    for _ in 0..dice.u8(1..4) {
        let numbers = (0..words.len())
            .filter(|&at| words[at].starts_with(|letter: char| letter.is_ascii_digit()));
        let [at, other] = [(); 2].map(|()| dice.usize(..words.len()));
        match (dice.u8(..6), dice.choice(numbers.collect::<Vec<_>>())) {
            (0, _) => words[at].clear(),
            (1, _) => words[at] = words[other].clone(),
            (_, number) => {
                let word = &mut words[number.unwrap_or(at)];
                let ending = word.trim_start_matches(char::is_alphanumeric);
                *word = format!("{}{ending}", dice.choice(VALUES).unwrap());
            }
        }
    }
    words.concat()
}

/// `cargo xtask soak fuzz` tries many more.
#[test]
fn a_garbled_backup_costs_a_device_nothing_and_the_game_plays_on() {
    let mut own = sample().files;
    own.insert("career.json".into(), include_str!("../../../tests/stored/career-1.json").into());
    for seed in 0..std::env::var("CLASH_BACKUPS").map_or(8, |count| count.parse().unwrap()) {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let offered: Texts =
            own.iter().map(|(name, text)| (name.clone(), garbled(text, dice))).collect();
        eprintln!("seed {seed}");
        if seed % 2 == 0 {
            let (all, _) = merged(&own, &offered);
            for name in ["replays.txt", "fighters.txt", "player_key.txt"] {
                assert!(own[name].lines().all(|line| all[name].contains(line)), "{name}");
            }
            continue;
        }
        let player = Player::new();
        merged(&Texts::new(), &offered).0.iter().for_each(|(name, text)| player.store(name, text));
        let mut player = player.opened(&format!("{HOME}?lang=en"));
        let mode =
            dice.choice(["VERSUS", "TRAINING", "ROOFTOP", "ARCADE", "DAILY", "RIVALS"]).unwrap();
        player.click(&[mode, "START FIGHT"]).advance(60).press(&[KeyCode::Enter]).advance(60);
        assert_ne!(player.shown.screen, "menu");
    }
}
