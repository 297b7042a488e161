//! Every player that this device can be. A key owns rooms and ratings, so one that is replaced by a link's or a
//! backup's is kept, and the device can go back to it.

use bevy::prelude::*;
use clash_shared::room::{Name, PlayerId};
use serde::{Deserialize, Serialize};

use crate::{
    net::{KeyFile, PlayerKey},
    settings::Settings,
    store::{self, File, Format, Part, Stored},
    text::tr,
};

/// No key is taken in past this many. The device's own always has room.
const MOST_PLAYERS: usize = 16;

pub type Players = Stored<Known>;

pub fn plugin(app: &mut App) {
    store::add::<KeyFile>(app);
    store::add::<Known>(app);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Known {
    pub players: Vec<Player>,
}

impl File for Known {
    const NAME: &str = "players.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] = &[Part {
        title: || tr!("backup-part-players"),
        merge: |own, offered, tally| {
            tally.add_new(&mut own.players, offered.players, |own, _| own.len() < MOST_PLAYERS);
        },
    }];
}

impl Known {
    /// Adds the player, or brings their name up to date.
    pub fn note(&mut self, player: Player) {
        match self.players.iter_mut().find(|known| **known == player) {
            Some(known) => *known = player,
            None => self.players.push(player),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub key: String,
    pub name: Name,
}

/// A player who has changed their name is the same player.
impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Player {
    /// Their name, with a tag that tells namesakes apart and gives nothing of the key away.
    pub fn label(&self) -> String {
        let tag = PlayerId::of_secret(&self.key).to_string()[..4].to_uppercase();
        if self.name.is_empty() {
            tr!("night-nameless", tag = tag)
        } else {
            format!("{} {tag}", &*self.name)
        }
    }
}

/// `None` until the device has first been in a room.
pub fn current(world: &World) -> Option<Player> {
    let key = match world.get_resource::<PlayerKey>() {
        Some(key) => key.secret().to_owned(),
        None => world.resource::<Stored<KeyFile>>().0.clone(),
    };
    let name = world.resource::<Settings>().online_name.clone().into();
    (!key.is_empty()).then_some(Player { key, name })
}

/// Makes this the player in each room that is entered from now on. The error is a sentence for the player: with
/// no room for another key nothing has changed, and with no storage the change lasts until the game is closed.
pub fn switch_to(world: &mut World, player: Player) -> Result<(), String> {
    world.resource_mut::<Stored<KeyFile>>().refresh();
    let leaving = current(world);
    let mut players = world.resource_mut::<Players>();
    let fits = players.update(|known| {
        if let Some(leaving) = leaving {
            known.note(leaving);
        }
        let fits = known.players.contains(&player) || known.players.len() < MOST_PLAYERS;
        if fits {
            known.note(player.clone());
        }
        fits
    });
    if !fits {
        return Err(tr!("backup-too-many-players", most = MOST_PLAYERS));
    }
    let trouble = players.trouble.clone();
    world.insert_resource(PlayerKey::given(player.key.clone()));
    world.resource_mut::<Settings>().online_name = player.name.to_string();
    // The stored key is overwritten only once it is safe in the list.
    trouble.map_or(Ok(()), Err)?;
    let mut file = world.resource_mut::<Stored<KeyFile>>();
    file.update(|KeyFile(key)| *key = player.key);
    file.trouble.clone().map_or(Ok(()), Err)
}

pub fn forget_others(world: &mut World) {
    let current = current(world);
    world.resource_mut::<Players>().update(|known| known.players = Vec::from_iter(current));
}
