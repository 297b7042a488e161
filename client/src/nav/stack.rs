//! The one stack of screens, which Esc, a pad's east button and the browser's Back all go down.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Menu,
    Settings,
    Rebinding,
    /// Dragging the touch controls about.
    TouchEditor,
    /// What a backup would add, or has added.
    Restore,
    /// The terms of a Versus match.
    Options,
    RooftopOptions,
    /// Adding, exporting and removing player-made fighters.
    Packs,
    Replays,
    /// The ladder, or its ending.
    Arcade,
    Daily,
    Review,
    /// How a drill went.
    Verdict,
    About,
    Lobby,
    RoomOptions,
    /// A room's people, tables, bracket and record.
    Night,
    /// One of those people.
    Person,
    /// One of that bracket's pairings.
    Pairing,
    Emotes,
    /// The link that moves a player to another device.
    KeyLink,
    /// Typing a room's code.
    Join,
    Fight,
    Pause,
    MoveList,
    Tools,
    /// Asks before something is ended.
    Question,
    /// Says why a match or a room has ended.
    Notice,
}

/// The menu is always at the bottom, and no screen is in it twice, which bounds its depth.
#[derive(Resource)]
pub struct Screens {
    stack: Vec<Screen>,
    /// The stack as it was when this frame began. A change waits for the next frame, so that only one
    /// screen is drawn in each, and only one hears its command.
    shown: Vec<Screen>,
    has_changed: bool,
    /// How long the top screen has been shown.
    pub seconds_shown: f32,
}

impl Default for Screens {
    fn default() -> Self {
        Self {
            stack: vec![Screen::Menu],
            shown: vec![Screen::Menu],
            has_changed: false,
            seconds_shown: 0.0,
        }
    }
}

impl Screens {
    pub fn shown(&self) -> Screen {
        self.shown[self.depth()]
    }

    /// How many screens lie over the menu.
    fn depth(&self) -> usize {
        self.shown.len() - 1
    }

    /// How many entries of the browser's history stand for these screens. In a fight, Back opens
    /// the pause menu instead of closing a screen. So a fight has a spare entry, in case a second
    /// Back comes before the game has handled the first.
    pub fn history_depth(&self) -> usize {
        self.depth() + usize::from(self.shown.contains(&Screen::Fight))
    }

    pub fn has_menu_over_fight(&self) -> bool {
        self.shown[..self.depth()].contains(&Screen::Fight)
    }

    /// Puts `screen` on top, or goes back to it if it is open already.
    pub fn open(&mut self, screen: Screen) {
        match self.stack.iter().position(|&open| open == screen) {
            Some(index) => self.stack.truncate(index + 1),
            None => self.stack.push(screen),
        }
        self.has_changed = true;
    }

    pub fn close(&mut self) {
        self.open(self.stack[self.stack.len().saturating_sub(2)]);
    }

    /// Leaves just these over the menu.
    pub fn replace(&mut self, screens: &[Screen]) {
        self.open(Screen::Menu);
        screens.iter().for_each(|&screen| self.open(screen));
    }

    /// Shows the changes of the last frame, and says whether there were any.
    pub fn begin_frame(&mut self) -> bool {
        self.shown.clone_from(&self.stack);
        std::mem::take(&mut self.has_changed)
    }

    /// As `window.clash()` gives it. Whatever lies over a fight is part of `fight`.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn name(&self) -> &'static str {
        let name = |screen: &Screen| {
            Some(match screen {
                Screen::Menu => "menu",
                Screen::Settings | Screen::Restore if !self.has_menu_over_fight() => "settings",
                Screen::Options => "options",
                Screen::RooftopOptions => "rooftop_options",
                Screen::Packs => "fighters",
                Screen::Replays => "replays",
                Screen::Arcade => "arcade",
                Screen::Daily => "daily",
                Screen::Review => "review",
                Screen::About => "about",
                Screen::Lobby => "lobby",
                Screen::RoomOptions => "room_options",
                Screen::Join => "join",
                Screen::Night => "night",
                Screen::Fight => "fight",
                Screen::Notice => "notice",
                _ => return None,
            })
        };
        self.shown.iter().rev().find_map(name).unwrap_or("menu")
    }
}

#[cfg(test)]
mod tests {
    use super::{Screen::*, *};

    #[test]
    fn a_change_shows_in_the_next_frame_and_closing_stops_at_the_menu() {
        let mut screens = Screens::default();
        screens.open(Settings);
        assert_eq!(screens.shown(), Menu);
        assert!(screens.begin_frame() && !screens.begin_frame());
        assert_eq!((screens.shown(), screens.name()), (Settings, "settings"));
        (0..3).for_each(|_| screens.close());
        screens.begin_frame();
        assert_eq!((screens.shown(), screens.depth()), (Menu, 0));
    }

    #[test]
    fn opening_a_screen_that_is_open_goes_back_to_it() {
        let mut screens = Screens::default();
        screens.replace(&[Lobby, Fight, Pause, Settings, Rebinding]);
        screens.begin_frame();
        assert_eq!((screens.has_menu_over_fight(), screens.name()), (true, "fight"));
        screens.open(Fight);
        screens.begin_frame();
        assert_eq!((screens.has_menu_over_fight(), screens.depth()), (false, 2));
    }
}
