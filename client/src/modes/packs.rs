//! The player-made fighters that this device can play: those added here, which are stored one to a line, and
//! those that its server offers.

use bevy::prelude::*;
use clash_shared::ruleset::{Id, Pack, Ruleset};

use super::{Mode, training};
use crate::{
    platform::{self, DroppedPack},
    play::Bout,
    settings::Settings,
    text::{self, tr},
};

const FILE: &str = "fighters.txt";

pub fn plugin(app: &mut App) {
    let stored = platform::read_stored(FILE);
    let own = stored.as_deref().unwrap_or_default().lines().filter_map(|line| {
        let (letters, source) = line.split_once(' ')?;
        Some(OwnPack { source: source.into(), pack: letters.to_owned().try_into().ok()? })
    });
    let offered =
        platform::packs::offered().into_iter().filter_map(|letters| letters.try_into().ok());
    let packs = Packs {
        own: own.take(Pack::MAX_KEPT).collect(),
        offered: offered.take(Pack::MAX_KEPT).collect(),
        watched: None,
        trouble: stored.err().map(|error| text::storage_trouble(&error, "")),
    };
    app.insert_resource(packs);
    update_roster(app.world_mut());
}

#[derive(Resource)]
pub struct Packs {
    own: Vec<OwnPack>,
    offered: Vec<Pack>,
    /// The last good version of the pack whose edits are being followed.
    watched: Option<Id>,
    /// Why the pack that was last dropped or edited was refused, or could not be stored.
    pub trouble: Option<String>,
}

struct OwnPack {
    /// The name of the folder or file that it came from.
    source: String,
    pack: Pack,
}

impl OwnPack {
    fn line(&self) -> String {
        format!("{} {}", String::from(self.pack.clone()), self.source)
    }
}

impl Packs {
    pub fn is_own(&self, id: Id) -> bool {
        self.own.iter().any(|own| own.pack.id() == id)
    }

    /// Takes out some packs and adds one. Other stored lines stay, as another tab may have added them.
    fn exchange(&mut self, old: &[Id], new: Option<OwnPack>) {
        let removed = self.own.extract_if(.., |own| old.contains(&own.pack.id()));
        let removed: Vec<_> = removed.map(|own| own.line()).collect();
        let added = new.as_ref().map(OwnPack::line);
        let stored = platform::update_stored(FILE, |stored| {
            let others = stored.lines().filter(|line| removed.iter().all(|old| old != line));
            others.chain(added.as_deref()).flat_map(|line| [line, "\n"]).collect()
        });
        self.own.extend(new);
        self.trouble =
            stored.err().map(|error| text::storage_trouble(&error, tr!("packs-unsaved")));
    }

    /// Gives the new pack, and the ids of its earlier versions.
    fn take(&mut self, dropped: DroppedPack) -> Result<(Pack, Vec<Id>), String> {
        self.watched = self.watched.filter(|_| dropped.is_edit);
        let checked = dropped.files.and_then(|files| files.check(&dropped.name));
        let pack = checked.map_err(|error| text::bad_pack(&error))?;
        let source = dropped
            .name
            .trim_end_matches(&format!(".{}", Pack::EXTENSION))
            .replace(char::is_control, " ");
        let is_earlier = |own: &&OwnPack| {
            own.pack == pack
                || Some(own.pack.id()) == self.watched
                || (own.source == source && own.pack.name() == pack.name())
        };
        let earlier: Vec<_> = self.own.iter().filter(is_earlier).map(|own| own.pack.id()).collect();
        if earlier.is_empty() && self.own.len() == Pack::MAX_KEPT {
            return Err(tr!("packs-too-many", most = Pack::MAX_KEPT));
        }
        self.watched = Some(pack.id());
        self.exchange(&earlier, Some(OwnPack { source, pack: pack.clone() }));
        Ok((pack, earlier))
    }
}

/// `None` means that it was refused, and [`Packs::trouble`] says why.
pub fn add(world: &mut World, dropped: DroppedPack) -> Option<Pack> {
    let (mut packs, is_edit) = (world.resource_mut::<Packs>(), dropped.is_edit);
    let (pack, earlier) =
        packs.take(dropped).map_err(|trouble| packs.trouble = Some(trouble)).ok()?;
    let mut settings = world.resource_mut::<Settings>();
    earlier.into_iter().for_each(|old| settings.replace_fighter(old, pack.id()));
    if !is_edit {
        (settings.fighter, settings.classic_rules) = (pack.id(), false);
    }
    update_roster(world);
    Some(pack)
}

pub fn remove(world: &mut World, id: Id) {
    let mut packs = world.resource_mut::<Packs>();
    if packs.watched.take_if(|watched| *watched == id).is_some() {
        platform::packs::stop_watching();
    }
    packs.exchange(&[id], None);
    update_roster(world);
}

/// Training plays by the settings' rules, so it begins again with the new ones. Any other fight keeps its own.
fn update_roster(world: &mut World) {
    let packs = world.resource::<Packs>();
    let roster =
        Ruleset::with_packs(packs.own.iter().map(|own| &own.pack).chain(&packs.offered).cloned());
    world.resource_mut::<Settings>().roster = roster;
    if world.get_resource::<Mode>().is_some_and(|mode| mode.training().is_some()) {
        training::enter(world);
        world.resource_mut::<Bout>().announces_start = false;
    }
}
