//! The player-made fighters that this device can play: those added here, and those that its server offers.

mod own;

use bevy::prelude::*;
use clash_shared::ruleset::{Id, Pack, PackEntry, Ruleset};

use super::{Mode, arcade::Arcade, training};
use crate::{
    platform::{self, DroppedPack},
    play::Bout,
    settings::{RulesChoice, Settings},
    text::{self, tr},
};
use own::{OwnPack, OwnPacks};

pub const FILE: &str = "fighters.txt";

pub fn plugin(app: &mut App) {
    let mut own = OwnPacks::default();
    let trouble = own.refresh().err().map(|error| text::storage_trouble(&error, ""));
    let offered =
        platform::packs::offered().into_iter().filter_map(|letters| letters.try_into().ok());
    let offered = offered.take(Pack::MAX_KEPT).collect();
    app.insert_resource(Packs { own, offered, watched: None, trouble });
    update_roster(app.world_mut());
}

#[derive(Resource)]
pub struct Packs {
    own: OwnPacks,
    offered: Vec<Pack>,
    /// The last good version of the pack whose edits are being followed.
    watched: Option<Id>,
    /// Why the pack that was last dropped or edited was refused, or could not be stored.
    pub trouble: Option<String>,
}

impl Packs {
    pub fn is_own(&self, id: Id) -> bool {
        self.own.iter().any(|own| own.pack.id() == id)
    }

    /// A stored file may hold more than a device takes in, and then the player's own come before the server's.
    fn playable(&self) -> impl Iterator<Item = &Pack> {
        self.own.iter().map(|own| &own.pack).chain(&self.offered).take(2 * Pack::MAX_KEPT)
    }

    fn exchange(&mut self, old: &[Id], new: Option<OwnPack>) {
        let stored = self.own.exchange(old, new);
        self.trouble =
            stored.err().map(|error| text::storage_trouble(&error, tr!("packs-unsaved")));
    }

    /// Gives the new pack, and the ids of its earlier versions.
    fn take(&mut self, dropped: DroppedPack) -> Result<(Pack, Vec<Id>), String> {
        self.watched = self.watched.filter(|_| dropped.is_edit);
        let checked = dropped.files.and_then(|files| files.check(&dropped.name));
        let pack = checked.map_err(|error| text::bad_pack(&error))?;
        let source = PackEntry::stem(&dropped.name).replace(char::is_control, " ");
        let is_earlier = |own: &&OwnPack| {
            own.pack == pack
                || Some(own.pack.id()) == self.watched
                || (PackEntry::stem(&own.source) == source && own.pack.name() == pack.name())
        };
        let earlier: Vec<_> = self.own.iter().filter(is_earlier).map(|own| own.pack.id()).collect();
        if earlier.is_empty() && self.own.is_full() {
            return Err(tr!("packs-too-many", most = Pack::MAX_KEPT));
        }
        self.watched = Some(pack.id());
        self.exchange(&earlier, Some(OwnPack { source, pack: pack.clone() }));
        Ok((pack, earlier))
    }
}

/// Takes in whatever another tab has added, edited or removed.
pub fn refresh(world: &mut World) {
    let ids = |packs: &Packs| Vec::from_iter(packs.playable().map(Pack::id));
    let mut packs = world.resource_mut::<Packs>();
    let before = ids(&packs);
    // A file that cannot be read is reported when there is something to store in it.
    if packs.own.refresh().is_ok() && ids(&packs) != before {
        update_roster(world);
    }
}

/// `None` means that it was refused, and [`Packs::trouble`] says why.
pub fn add(world: &mut World, dropped: DroppedPack) -> Option<Pack> {
    refresh(world);
    let (mut packs, is_edit) = (world.resource_mut::<Packs>(), dropped.is_edit);
    let (pack, earlier) =
        packs.take(dropped).map_err(|trouble| packs.trouble = Some(trouble)).ok()?;
    for old in earlier.into_iter().filter(|&old| old != pack.id()) {
        world.resource_mut::<Settings>().replace_fighter(old, pack.id());
        world.resource_mut::<Arcade>().update(|progress| progress.replace_fighter(old, pack.id()));
    }
    if !is_edit {
        let mut settings = world.resource_mut::<Settings>();
        (settings.fighter, settings.rules_choice) = (pack.id(), RulesChoice::Newest);
    }
    update_roster(world);
    Some(pack)
}

pub fn remove(world: &mut World, id: Id) {
    refresh(world);
    let mut packs = world.resource_mut::<Packs>();
    if packs.watched.take_if(|watched| *watched == id).is_some() {
        platform::packs::stop_watching();
    }
    packs.exchange(&[id], None);
    update_roster(world);
}

/// Training plays by the settings' rules, so it begins again with the new ones. Any other fight keeps its own.
fn update_roster(world: &mut World) {
    let roster = Ruleset::newest().with_packs(world.resource::<Packs>().playable().cloned());
    world.resource_mut::<Settings>().roster = roster;
    if world.get_resource::<Mode>().is_some_and(|mode| mode.training().is_some()) {
        training::enter(world);
        world.resource_mut::<Bout>().announces_start = false;
    }
}
