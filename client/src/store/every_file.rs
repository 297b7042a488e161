//! What is done to all of the stored files at once, whatever their types.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_window::WindowEvent;

use super::{File, Stored, Tally};
use crate::{
    Frame, platform,
    text::{self, tr},
};

/// The text of each stored file, by its name.
pub type Texts = BTreeMap<String, String>;

pub fn plugin(app: &mut App) {
    let is_focus = |event: &&WindowEvent| matches!(event, WindowEvent::WindowFocused(_));
    let focus_changed =
        move |mut events: MessageReader<WindowEvent>| events.read().filter(is_focus).count() > 0;
    app.init_resource::<Store>()
        .add_systems(
            Update,
            refresh
                .run_if(focus_changed.or_else(platform::has_other_tab_stored))
                .before(Frame::Begin),
        )
        .add_systems(Update, survey.in_set(Frame::Observe));
}

/// Loads the file into a [`Stored`] resource, and has the store look after it.
pub fn add<T: File>(app: &mut App) {
    app.init_resource::<Stored<T>>().world_mut().get_resource_or_init::<Store>().files.push(
        |world| world.resource_mut::<Stored<T>>().map_unchanged(|file| file as &mut dyn AnyFile),
    );
}

type FindFile = fn(&mut World) -> Mut<dyn AnyFile>;

/// How all of the files stand.
#[derive(Resource, Default)]
pub struct Store {
    files: Vec<FindFile>,
    /// Why some file could not be read or saved, for the player.
    pub trouble: Option<String>,
    pub is_worth_a_backup: bool,
    /// A file that is worth a backup has changed since this was last cleared.
    pub has_news: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Report {
    /// Each is under its part's title.
    pub tallies: Vec<(&'static str, Tally)>,
    /// Why some part could not be merged or stored, for the player.
    pub trouble: Option<String>,
}

impl Report {
    pub fn total(&self) -> Tally {
        let sum =
            |count: fn(&Tally) -> usize| self.tallies.iter().map(|(_, tally)| count(tally)).sum();
        Tally { added: sum(|tally| tally.added), left_out: sum(|tally| tally.left_out) }
    }
}

/// A [`Stored`] of any type.
trait AnyFile {
    fn name(&self) -> &'static str;
    fn trouble(&self) -> Option<String>;
    fn is_worth_a_backup(&self) -> bool;
    fn refresh(&mut self) -> bool;
    /// It includes what storage would not take. A file that is damaged or from a later version goes in as it is.
    fn text_for_backup(&self) -> Result<String, String>;
    fn preview(&self, offered: &str, report: &mut Report);
    fn restore(&mut self, offered: &str);
}

impl<T: File> AnyFile for Stored<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn trouble(&self) -> Option<String> {
        self.trouble.clone()
    }

    fn is_worth_a_backup(&self) -> bool {
        self.value.is_worth_a_backup()
    }

    fn refresh(&mut self) -> bool {
        Self::refresh(self)
    }

    fn text_for_backup(&self) -> Result<String, String> {
        match T::PARTS {
            [] => Ok(String::new()),
            _ if self.is_readable && self.value != self.seen => Ok(self.value.to_text()),
            _ => self.text.clone(),
        }
    }

    fn preview(&self, offered: &str, report: &mut Report) {
        let refusal = self.trouble.clone().filter(|_| !self.is_readable && !offered.is_empty());
        let (offered, mut merged) = (refusal.map_or(T::parse(offered), Err), self.value.clone());
        for part in T::PARTS {
            let mut tally = Tally::default();
            match offered.clone() {
                Ok(offered) => (part.merge)(&mut merged, offered, &mut tally),
                Err(trouble) => (tally.left_out, report.trouble) = (1, Some(trouble)),
            }
            report.tallies.push(((part.title)(), tally));
        }
    }

    fn restore(&mut self, offered: &str) {
        let offered = T::parse(offered).unwrap_or_default();
        for part in T::PARTS {
            self.update(|own| (part.merge)(own, offered.clone(), &mut Tally::default()));
        }
    }
}

fn files(world: &World) -> Vec<FindFile> {
    world.resource::<Store>().files.clone()
}

/// Takes in what other tabs and windows have stored.
fn refresh(world: &mut World) {
    for find in files(world) {
        let mut file = find(world);
        if file.bypass_change_detection().refresh() {
            file.set_changed();
        }
    }
}

fn survey(world: &mut World) {
    let (mut trouble, mut is_worth_a_backup, mut has_news) = (None, false, false);
    for find in files(world) {
        let file = find(world);
        trouble = trouble.or_else(|| file.trouble());
        is_worth_a_backup |= file.is_worth_a_backup();
        has_news |= file.is_changed() && !file.is_added() && file.is_worth_a_backup();
    }
    let mut store = world.resource_mut::<Store>();
    (store.trouble, store.is_worth_a_backup) = (trouble, is_worth_a_backup);
    store.has_news |= has_news;
}

/// All that a backup holds, and what is wrong if some file could not be read.
pub fn texts(world: &mut World) -> (Texts, Option<String>) {
    refresh(world);
    let (mut texts, mut trouble) = (Texts::new(), None);
    for find in files(world) {
        let file = find(world);
        match file.text_for_backup() {
            Ok(text) if text.trim().is_empty() => {}
            Ok(text) => drop(texts.insert(file.name().into(), text)),
            Err(cause) => trouble = Some(cause),
        }
    }
    (texts, trouble)
}

/// What [`restore`] would do. A file that cannot be read, on either side, costs only itself.
pub fn preview(world: &mut World, offered: &Texts) -> Report {
    plan(world, offered).0
}

/// The report, and the files that would gain something, each with the backup's text.
fn plan<'a>(world: &mut World, offered: &'a Texts) -> (Report, Vec<(FindFile, &'a str)>) {
    refresh(world);
    let (mut report, mut gaining, mut known) = (Report::default(), Vec::new(), Vec::new());
    for find in files(world) {
        let (file, added_before) = (find(world), report.total().added);
        let text = offered.get(file.name()).map_or("", String::as_str);
        file.preview(text, &mut report);
        gaining.extend((report.total().added > added_before).then_some((find, text)));
        known.push(file.name());
    }
    let unknown = offered.keys().find(|name| !known.contains(&name.as_str()));
    let unknown = unknown.map(|name| text::unreadable(name, tr!("storage-newer")));
    (Report { trouble: report.trouble.or(unknown), ..report }, gaining)
}

/// Merges a backup's files into the device's. The smallest go first, in case storage fills up.
pub fn restore(world: &mut World, offered: &Texts) -> Report {
    let (mut report, mut gaining) = plan(world, offered);
    gaining.sort_by_key(|(_, text)| text.len());
    for (find, text) in gaining {
        let mut file = find(world);
        file.restore(text);
        report.trouble = file.trouble().or(report.trouble);
    }
    report
}
