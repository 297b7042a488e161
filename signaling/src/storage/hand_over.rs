//! `clash-signaling hand-over`: the operator's way into a room whose owner has lost their key, or
//! whose record is damaged.

use anyhow::{Context, ensure};
use clash_shared::room::{PlayerId, RoomCode, key_for_room, key_link};
use uuid::Uuid;

use super::Database;
use crate::{
    config::Config,
    rooms::{Row, clock::Clock, room::SavedRoom},
};

/// More changes than a running server can have saved since the record was read here.
const CHANGES_AHEAD: u64 = 1 << 20;

/// Makes a new key the room's owner, and returns what to tell the operator.
pub async fn hand_over(code: &RoomCode, config: &Config) -> anyhow::Result<String> {
    let (database, row) = (Database::existing(config)?, Row::of(code));
    let today = Clock::system().read().seconds_since_1970;
    let stored = database.load(&row, today).await?;
    let stored = stored.with_context(|| format!("the room {code} has no record"))?;
    ensure!(!stored.is_from_later_version(), "a later version of the server wrote this room");

    let mut report = String::new();
    if let Err(cause) = stored.read() {
        database.set_aside(&row).await?;
        report =
            format!("The record is not sound: {cause}. A copy is in the table damaged_rooms.\n");
    }
    let mut room = stored.read_unchecked().unwrap_or_else(|_| {
        report += "The room starts afresh.\n";
        SavedRoom::blank()
    });
    let key = Uuid::new_v4().simple().to_string();
    room.hand_to(PlayerId::of_secret(&key_for_room(&key, code)));
    let is_saved = database.save(&row, &room, CHANGES_AHEAD, today).await?;
    ensure!(is_saved, "a server took the room just then; try again");

    let page = config.public_url.as_ref().map(ToString::to_string).unwrap_or_default();
    let link = key_link(&page, code, "", &key);
    Ok(format!(
        "{report}Send this to the new owner of {code}, and to nobody else. They paste it into JOIN BY CODE:\n  {link}"
    ))
}
