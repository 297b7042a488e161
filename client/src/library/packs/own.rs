//! The packs that were added on this device, which are stored one to a line.

use clash_shared::ruleset::{Id, Pack};

use crate::{
    store::{File, Format, Line, Part, Tally},
    text::tr,
};

/// Checking a pack is slow, so no more of a backup's lines than this are looked at.
const MOST_LINES: usize = 2 * Pack::MAX_KEPT;

#[derive(Clone, PartialEq)]
pub struct OwnPack {
    /// The name of the folder or file that it came from.
    pub source: String,
    pub pack: Pack,
}

type PackLine = Line<Option<OwnPack>>;

impl PackLine {
    fn own(&self) -> Option<&OwnPack> {
        let parse = |line: &str| {
            let (letters, source) = line.split_once(' ')?;
            Some(OwnPack { source: source.into(), pack: letters.to_owned().try_into().ok()? })
        };
        self.parsed(parse).as_ref()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct OwnPacks(Vec<PackLine>);

impl File for OwnPacks {
    const NAME: &str = "fighters.txt";
    const FORMAT: Format<Self> = Format {
        read: |text| {
            Ok(Self(text.lines().filter(|line| !line.trim().is_empty()).map(Line::new).collect()))
        },
        write: |packs| Line::join(&packs.0),
    };
    const PARTS: &[Part<Self>] = &[Part { title: || tr!("backup-part-packs"), merge: Self::merge }];

    fn unsaved_words() -> &'static str {
        tr!("packs-unsaved")
    }

    fn catch_up(&mut self, Self(seen): &Self, Self(stored): &Self) {
        self.0.retain(|line| stored.contains(line) || !seen.contains(line));
        let added = stored.iter().filter(|line| !seen.contains(line)).cloned();
        Tally::default().add_new(&mut self.0, added, |_, _| true);
    }
}

impl OwnPacks {
    pub fn iter(&self) -> impl Iterator<Item = &OwnPack> {
        self.0.iter().filter_map(PackLine::own)
    }

    /// How many of a backup's lines [`Self::check`] is for.
    pub fn to_check(&self) -> usize {
        self.0.len().min(MOST_LINES)
    }

    /// Reads one line's pack, which makes it quick to read again.
    pub fn check(&self, line: usize) {
        self.0[line].own();
    }

    pub fn has(&self, id: Id) -> bool {
        self.iter().any(|own| own.pack.id() == id)
    }

    pub fn is_full(&self) -> bool {
        self.iter().count() >= Pack::MAX_KEPT
    }

    pub fn add(&mut self, source: &str, pack: Pack) {
        self.0.push(Line::new(&format!("{} {source}", String::from(pack))));
    }

    pub fn remove(&mut self, ids: &[Id]) {
        self.0.retain(|line| line.own().is_none_or(|own| !ids.contains(&own.pack.id())));
    }

    /// Stores an edit in place of its earlier version, if that is still here. Says whether there was room.
    pub fn replace(&mut self, earlier: Option<&OwnPack>, edited: &OwnPack) -> bool {
        self.0.retain(|line| earlier.is_none() || line.own() != earlier);
        let has_room = !self.is_full();
        if has_room {
            self.add(&edited.source, edited.pack.clone());
        }
        has_room
    }

    /// What a pack has become through an edit in another tab, or by hand.
    pub fn successor(&self, earlier: &OwnPack) -> Option<&OwnPack> {
        let is_gone = self.iter().all(|own| own != earlier);
        self.iter().filter(|own| is_gone && own.source == earlier.source).last()
    }

    /// A pack is the same pack whatever name it came by.
    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        for (number, line) in offered.0.into_iter().enumerate() {
            let id = (number < MOST_LINES).then(|| line.own()).flatten().map(|own| own.pack.id());
            let is_held = self.0.contains(&line) || id.is_some_and(|id| self.has(id));
            if !is_held && tally.count(id.is_some() && !self.is_full()) {
                self.0.push(line);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(fighter: &str) -> Pack {
        Pack::of_built_in(fighter.parse().unwrap()).unwrap()
    }

    #[test]
    fn a_tab_follows_what_others_store_and_keeps_what_it_could_not_store() {
        let [knight, mage, monk, golem] = ["knight", "mage", "monk", "golem"]
            .map(|id| format!("{} {id}", String::from(pack(id))));
        let seen = OwnPacks::parse(&format!("{knight}\n{mage}\nfrom a later version\n")).unwrap();
        let mut tab = seen.clone();
        tab.remove(&[pack("mage").id()]);
        tab.add("golem", pack("golem"));
        assert_eq!(tab.to_text(), format!("{knight}\nfrom a later version\n{golem}\n"));

        // That edit was never stored, and another tab has since swapped the Knight for the Monk.
        tab.catch_up(&seen, &OwnPacks::parse(&format!("{mage}\n{monk}\n")).unwrap());
        assert!(tab.iter().map(|own| &own.source).eq(["golem", "monk"]));
    }
}
