//! Saves all of a player's things as one file, and merges such a file into what a device has.

mod file;
mod reminder;

use bevy::prelude::*;

pub use file::{Backup, BadBackup, MAX_BYTES};
pub use reminder::{Dates, Reminder, plugin};

use super::players::{self, Known, Player};
use crate::{
    net::KeyFile,
    platform, settings,
    store::{self, File, Report},
};

impl Backup {
    /// All that the device has, and what is wrong if some file could not be read.
    pub fn of_device(world: &mut World) -> (Self, Option<String>) {
        let (files, trouble) = store::texts(world);
        let mut backup = Self { saved_at: platform::seconds_since_1970(), files };
        if let Some(player) = players::current(world) {
            backup.put(&KeyFile(player.key.clone()));
            // A key is listed only once the device has had two, and a backup needs the name that goes with it.
            if let Ok(mut known) = backup.file::<Known>() {
                known.note(player);
                backup.put(&known);
            }
        }
        (backup, trouble)
    }

    pub fn file<T: File>(&self) -> Result<T, String> {
        T::parse(self.files.get(T::NAME).map_or("", String::as_str))
    }

    fn put<T: File>(&mut self, file: &T) {
        self.files.insert(T::NAME.into(), file.to_text());
    }

    /// Whoever the device that made it was playing as.
    pub fn player(&self) -> Option<Player> {
        let KeyFile(key) = self.file().ok()?;
        let Known { players } = self.file().unwrap_or_default();
        let listed = players.into_iter().find(|player| player.key == key);
        listed.or((!key.is_empty()).then(|| Player { key, name: default() }))
    }

    /// A device that has a player goes on as that player.
    pub fn restore(&self, world: &mut World) -> Report {
        let mut report = store::restore(world, &self.files);
        settings::reload(world);
        if let (None, Some(mut player)) = (players::current(world), self.player()) {
            player.name = world.resource::<settings::Settings>().online_name.clone().into();
            report.trouble = players::switch_to(world, player).err().or(report.trouble);
        }
        report
    }
}
