//! The screens that more than one part of the game opens. A mode declares its own screens in its folder.

use bevy::prelude::*;
use clash_shared::room::RoomCode;

use super::Screen;
use crate::{net::Asked, platform::Opened, text::tr};

#[derive(Default)]
pub struct MenuScreen {
    /// Which of the [`Menu`]'s choices START FIGHT starts.
    pub chosen: usize,
    /// A room that the player has just left, and may want back.
    pub last_room: Option<RoomCode>,
}

impl Screen for MenuScreen {
    const NAME: Option<&str> = Some("menu");

    /// QUIT TO MENU is always there.
    fn way_back() -> Option<&'static str> {
        None
    }
}

/// What the modes have put on the first screen.
#[derive(Resource, Default)]
pub struct Menu {
    pub choices: Vec<MenuChoice>,
    pub small_buttons: Vec<SmallButton>,
}

/// Its label, and what it does.
type SmallButton = (fn() -> &'static str, fn(&mut World));

#[derive(Clone, Copy)]
pub struct MenuChoice {
    pub label: fn() -> &'static str,
    /// A line that says what START FIGHT would start.
    pub purpose: fn(&World) -> String,
    pub start: fn(&mut World),
    /// What OPTIONS does, if it has any.
    pub options: Option<fn(&mut World)>,
    /// It is not offered while there is no server.
    pub needs_server: bool,
}

impl MenuChoice {
    /// Choices are shown in the order in which they are added.
    pub fn add_to(self, app: &mut App) {
        app.world_mut().resource_mut::<Menu>().choices.push(self);
    }
}

pub struct SettingsScreen;

impl Screen for SettingsScreen {
    const NAME: Option<&str> = Some("settings");
    const NAME_OVER_FIGHT: Option<&str> = None;
}

/// Adding, exporting and removing player-made fighters.
pub struct PacksScreen;

impl Screen for PacksScreen {
    const NAME: Option<&str> = Some("fighters");
}

#[derive(Default)]
pub struct ReplaysScreen {
    pub page: usize,
    /// Why the last file or link could not be opened.
    pub refusal: Option<String>,
    /// What has been typed.
    pub link: String,
}

impl Screen for ReplaysScreen {
    const NAME: Option<&str> = Some("replays");

    fn way_back() -> Option<&'static str> {
        Some(tr!("pause-all-replays"))
    }
}

/// The offer of a short link, in place of one that is too long for a chat.
#[derive(Default)]
pub struct LongLink {
    pub link: String,
    pub asked: Option<Asked>,
    /// The short link, or why there is none.
    pub outcome: Option<Result<String, &'static str>>,
}

impl Screen for LongLink {}

pub struct AboutScreen;

impl Screen for AboutScreen {
    const NAME: Option<&str> = Some("about");
}

pub struct PauseScreen;

impl Screen for PauseScreen {}

pub struct MoveListScreen {
    pub side: usize,
    pub page: usize,
}

impl Screen for MoveListScreen {}

/// Asks for this room's lobby, as an invitation does.
#[derive(Event)]
pub struct EnterRoom(pub RoomCode);

/// Begins to look for a quick match, or shows the search that is going on.
#[derive(Event)]
pub struct FindOpponent;

/// A replay's file, or any of the game's links, which the player has opened or pasted.
#[derive(Event)]
pub struct Received(pub Opened);
