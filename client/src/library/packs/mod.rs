//! The player-made fighters that this device can play: those added here, and those that its server offers.

mod own;

use bevy::prelude::*;
use clash_shared::ruleset::{Id, Pack, PackEntry, Ruleset};

pub use own::{OwnPack, OwnPacks};

use super::Roster;
use crate::{
    Frame,
    platform::{self, DroppedPack},
    settings::{RulesChoice, Settings},
    store::{self, Stored},
    text::{self, tr},
};

pub fn plugin(app: &mut App) {
    let offered =
        platform::packs::offered().into_iter().filter_map(|letters| letters.try_into().ok());
    store::add::<OwnPacks>(app);
    app.insert_resource(Roster(Ruleset::newest().clone()))
        .insert_resource(Packs { offered: offered.take(Pack::MAX_KEPT).collect(), ..default() })
        .add_systems(
            Update,
            update_roster.run_if(resource_changed::<Stored<OwnPacks>>).in_set(Frame::Begin),
        );
    update_roster(app.world_mut());
}

#[derive(Resource, Default)]
pub struct Packs {
    offered: Vec<Pack>,
    /// Those that the roster was made of.
    playable: Vec<Pack>,
    /// The player's own, as they were then.
    own: Vec<OwnPack>,
    /// The last good version of the pack whose edits are being followed.
    watched: Option<Id>,
    /// Why the pack that was last dropped or edited was refused, or could not be stored.
    pub trouble: Option<String>,
}

/// An edit has given a pack another id, which whatever is stored about the old one should follow.
#[derive(Event)]
pub struct PackEdited {
    pub old: Id,
    pub new: Id,
}

/// A pack has been added, edited or removed, in this tab or another.
#[derive(Event)]
pub struct RosterChanged;

impl Packs {
    /// Gives the new pack, and the ids of its earlier versions.
    fn take(
        &mut self,
        dropped: DroppedPack,
        file: &mut Stored<OwnPacks>,
    ) -> Result<(Pack, Vec<Id>), String> {
        self.watched = self.watched.filter(|_| dropped.is_edit);
        let checked = dropped.files.and_then(|files| files.check(&dropped.name));
        let pack = checked.map_err(|error| text::bad_pack(&error))?;
        let source = PackEntry::stem(&dropped.name).replace(char::is_control, " ");
        let is_earlier = |own: &&OwnPack| {
            own.pack == pack
                || Some(own.pack.id()) == self.watched
                || (PackEntry::stem(&own.source) == source && own.pack.name() == pack.name())
        };
        let earlier = file.update(|own| {
            let earlier = Vec::from_iter(own.iter().filter(is_earlier).map(|own| own.pack.id()));
            if earlier.is_empty() && own.is_full() {
                return Err(tr!("packs-too-many", most = Pack::MAX_KEPT));
            }
            own.remove(&earlier);
            own.add(&source, pack.clone());
            Ok(earlier)
        })?;
        (self.watched, self.trouble) = (Some(pack.id()), file.trouble.clone());
        Ok((pack, earlier))
    }
}

/// Takes in whatever another tab has added, edited or removed.
pub fn refresh(world: &mut World) {
    world.resource_mut::<Stored<OwnPacks>>().refresh();
    update_roster(world);
}

/// `None` means that it was refused, and [`Packs::trouble`] says why.
pub fn add(world: &mut World, dropped: DroppedPack) -> Option<Pack> {
    let is_edit = dropped.is_edit;
    let (pack, earlier) = world.resource_scope(|world, mut packs: Mut<Packs>| {
        let taken = packs.take(dropped, &mut world.resource_mut());
        taken.map_err(|trouble| packs.trouble = Some(trouble)).ok()
    })?;
    earlier.into_iter().for_each(|old| follow_edit(world, old, pack.id()));
    if !is_edit {
        let mut settings = world.resource_mut::<Settings>();
        (settings.fighter, settings.rules_choice) = (pack.id(), RulesChoice::Newest);
    }
    // Even a pack that has not changed may have become the player's fighter.
    world.resource_mut::<Packs>().playable.clear();
    update_roster(world);
    Some(pack)
}

fn follow_edit(world: &mut World, old: Id, new: Id) {
    if old != new {
        world.resource_mut::<Settings>().replace_fighter(old, new);
        world.trigger(PackEdited { old, new });
    }
}

/// Stores the workshop's draft, and makes it the player's fighter. Gives `Err` if there is no room for it, and otherwise
/// any trouble with the storage.
pub fn save_draft(
    world: &mut World,
    earlier: Option<&OwnPack>,
    draft: &OwnPack,
) -> Result<Option<String>, String> {
    let mut file = world.resource_mut::<Stored<OwnPacks>>();
    if !file.update(|own| own.replace(earlier, draft)) {
        return Err(tr!("packs-too-many", most = Pack::MAX_KEPT));
    }
    let (trouble, new) = (file.trouble.clone(), draft.pack.id());
    if let Some(old) = earlier.map(|own| own.pack.id()) {
        world
            .resource_mut::<Packs>()
            .watched
            .iter_mut()
            .filter(|id| **id == old)
            .for_each(|id| *id = new);
        follow_edit(world, old, new);
    }
    let mut settings = world.resource_mut::<Settings>();
    (settings.fighter, settings.rules_choice) = (new, RulesChoice::Newest);
    Ok(trouble)
}

/// Keeps somebody else's pack, which takes the place of none. Gives what to tell the player.
pub fn keep(world: &mut World, pack: &Pack) -> String {
    let mut file = world.resource_mut::<Stored<OwnPacks>>();
    let is_kept = file.update(|own| {
        if !own.has(pack.id()) && !own.is_full() {
            own.add(&pack.id(), pack.clone());
        }
        own.has(pack.id())
    });
    let news = match &file.trouble {
        _ if !is_kept => tr!("packs-too-many", most = Pack::MAX_KEPT),
        Some(trouble) => trouble.clone(),
        None => tr!("packs-kept", name = pack.name()),
    };
    update_roster(world);
    news
}

pub fn remove(world: &mut World, id: Id) {
    let mut file = world.resource_mut::<Stored<OwnPacks>>();
    file.update(|own| own.remove(&[id]));
    let trouble = file.trouble.clone();
    let mut packs = world.resource_mut::<Packs>();
    packs.trouble = trouble;
    if packs.watched.take_if(|watched| *watched == id).is_some() {
        platform::packs::stop_watching();
    }
    update_roster(world);
}

/// An edit in another tab changes a pack's id too, and this tab's choice of fighter must follow it.
fn follow_edits_elsewhere(world: &mut World) {
    let (file, earlier) = (world.resource::<Stored<OwnPacks>>(), &world.resource::<Packs>().own);
    let edit_of = |old: &OwnPack| {
        let new = file.successor(old).filter(|new| !earlier.contains(new))?;
        Some((old.pack.id(), new.pack.id()))
    };
    let edits = Vec::from_iter(earlier.iter().filter_map(edit_of));
    world.resource_mut::<Packs>().own =
        world.resource::<Stored<OwnPacks>>().iter().cloned().collect();
    edits.into_iter().for_each(|(old, new)| follow_edit(world, old, new));
}

fn update_roster(world: &mut World) {
    follow_edits_elsewhere(world);
    let (file, packs) = (world.resource::<Stored<OwnPacks>>(), world.resource::<Packs>());
    // A stored file may hold more than a device takes in, and then the player's own come before the server's.
    let all = file.iter().map(|own| &own.pack).chain(&packs.offered);
    let playable = Vec::from_iter(all.take(2 * Pack::MAX_KEPT).cloned());
    if playable != packs.playable {
        world.insert_resource(Roster(Ruleset::newest().with_packs(playable.clone())));
        world.resource_mut::<Packs>().playable = playable;
        world.trigger(RosterChanged);
        world.flush();
    }
}
