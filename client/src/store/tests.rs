use std::{collections::BTreeSet, fs, path::PathBuf};

use bevy_window::{WindowEvent, WindowFocused};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::*;

/// All that a mode writes to have a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Medals {
    won: BTreeSet<String>,
}

impl File for Medals {
    const NAME: &str = "medals.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] = &[Part {
        title: || "Medals",
        merge: |own, offered, tally| {
            for medal in offered.won {
                tally.added += usize::from(own.won.insert(medal));
            }
        },
    }];
}

struct Tab(App);

impl Tab {
    fn open(folder: &TempDir) -> Self {
        let mut app = App::new();
        app.insert_resource(Storage(Some(folder.path().into())))
            .add_message::<WindowEvent>()
            .add_plugins((plugin, add::<Medals>))
            .update();
        Self(app)
    }

    fn win(&mut self, medal: &str) {
        let mut file = self.0.world_mut().resource_mut::<Stored<Medals>>();
        file.update(|medals| medals.won.insert(medal.into()));
        self.0.update();
    }

    fn won(&self) -> String {
        self.0.world().resource::<Stored<Medals>>().won.iter().cloned().collect()
    }

    fn store(&self) -> &Store {
        self.0.world().resource()
    }
}

fn device() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(Medals::NAME);
    (folder, path)
}

fn text_of(medals: &str) -> String {
    Medals { won: medals.chars().map(String::from).collect() }.to_text()
}

#[test]
fn two_tabs_keep_each_others_changes_and_see_them_on_coming_to_the_front() {
    let (folder, path) = device();
    let [mut first, mut second] = [(); 2].map(|()| Tab::open(&folder));
    first.win("a");
    second.win("b");
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"version\":1,\"won\":[\"a\",\"b\"]}\n");
    assert_eq!(first.won(), "a");
    let focus = WindowFocused { window: Entity::PLACEHOLDER, focused: true };
    first.0.world_mut().write_message(WindowEvent::WindowFocused(focus));
    first.0.update();
    assert_eq!(first.won(), "ab");
}

#[test]
fn a_file_that_is_added_is_backed_up_and_restored_and_makes_a_backup_worth_suggesting() {
    let [(here, _), (there, path)] = [(); 2].map(|()| device());
    let [mut first, mut second] = [&here, &there].map(Tab::open);
    assert!(!first.store().is_worth_a_backup);
    first.win("a");
    assert!(first.store().is_worth_a_backup && first.store().has_news);
    let reopened = Tab::open(&here);
    assert!(reopened.store().is_worth_a_backup && !reopened.store().has_news);

    let (backup, _) = texts(first.0.world_mut());
    second.win("b");
    let report = preview(second.0.world_mut(), &backup);
    assert_eq!(report.tallies, [("Medals", Tally { added: 1, left_out: 0 })]);
    assert_eq!(second.won(), "b");
    assert_eq!(restore(second.0.world_mut(), &backup), report);
    assert_eq!(fs::read_to_string(path).unwrap(), text_of("ab"));
}

#[test]
fn a_damaged_or_newer_file_is_reported_never_replaced_and_backed_up_as_it_is() {
    for text in ["{\"version\":", "{\"version\":2,\"won\":[]}", "{\"version\":1,\"won\":7}"] {
        let (folder, path) = device();
        fs::write(&path, text).unwrap();
        let mut tab = Tab::open(&folder);
        tab.win("a");
        assert_eq!((&*tab.won(), &*fs::read_to_string(path).unwrap()), ("a", text));
        assert!(tab.store().trouble.as_ref().unwrap().starts_with("medals.json could not be read"));
        assert_eq!(texts(tab.0.world_mut()).0[Medals::NAME], text);
    }
}

#[test]
fn what_could_not_be_written_is_reported_and_kept_until_it_can_be() {
    let (folder, path) = device();
    let (mut tab, obstacle) = (Tab::open(&folder), path.with_added_extension("new"));
    fs::create_dir(&obstacle).unwrap();
    tab.win("a");
    tab.win("b");
    assert_eq!(tab.store().trouble.as_deref(), Some(Medals::unsaved_words()));
    assert_eq!(texts(tab.0.world_mut()).0[Medals::NAME], text_of("ab"));
    fs::remove_dir(obstacle).unwrap();
    Tab::open(&folder).win("c");
    tab.win("d");
    assert_eq!((fs::read_to_string(path).unwrap(), &tab.store().trouble), (text_of("abcd"), &None));
}

#[cfg(unix)]
mod on_disk {
    use std::os::unix::fs::{MetadataExt, symlink};

    use super::*;

    #[test]
    fn a_file_that_cannot_be_opened_is_left_alone() {
        let (folder, path) = device();
        // A symlink to itself makes a file that not even root can read.
        symlink(&path, &path).unwrap();
        let mut tab = Tab::open(&folder);
        tab.win("a");
        assert!(texts(tab.0.world_mut()).1.unwrap().starts_with("medals.json could not be read"));
        assert!(path.is_symlink());
    }

    #[test]
    fn a_file_is_private_or_is_read_as_an_editor_saved_it_and_a_link_to_it_stays_a_link() {
        let (folder, link) = device();
        let path = folder.path().join("new/file");
        assert!(Storage(Some(folder.path().join("new"))).file("file").write("first"));
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0, "a file may hold the player's key");
        symlink(&path, &link).unwrap();
        let marked = format!("\u{feff}{}", text_of("é"));
        let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for saved in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into_bytes()] {
            fs::write(&path, saved).unwrap();
            Tab::open(&folder).win("a");
            assert_eq!(fs::read_to_string(&path).unwrap(), text_of("aé"));
        }
    }
}
