//! The one stack of screens, which Esc, a pad's east button and the browser's Back all go down.

use std::{
    any::Any,
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use super::{FightScreen, MenuScreen};
use crate::ui::prelude::*;

/// A screen is a value that holds its own state, which lasts as long as it is open.
pub trait Screen: Any + Send + Sync {
    /// As `window.clash()` gives it. A screen with no name is part of the one below.
    const NAME: Option<&str> = None;
    const NAME_OVER_FIGHT: Option<&str> = Self::NAME;

    /// The label of the button that returns here from a replay, a drill or a warm-up.
    fn way_back() -> Option<&'static str> {
        Some(tr!("back"))
    }
}

pub(super) struct Entry {
    pub screen: Box<dyn Any + Send + Sync>,
    name: Option<&'static str>,
    pub way_back: fn() -> Option<&'static str>,
}

/// The menu is always at the bottom. No screen is open twice over the same fight, and a fight is set aside only for a
/// replay or a drill, which bounds its depth.
#[derive(Resource)]
pub struct Screens {
    pub(super) stack: Vec<Entry>,
    /// The place of the screen that was on top as this frame began, unless it has closed since. A change waits for the
    /// next frame, so that only one screen is drawn in each, and only one hears its command.
    shown: Option<usize>,
    has_changed: bool,
    /// Of the screen that is shown.
    pub name: &'static str,
    /// How long the top screen has been shown.
    pub seconds_shown: f32,
}

impl Default for Screens {
    fn default() -> Self {
        let mut screens = Self {
            stack: Vec::new(),
            shown: None,
            has_changed: false,
            name: "",
            seconds_shown: 0.0,
        };
        screens.push(MenuScreen::default());
        screens.begin_frame();
        screens
    }
}

impl Screens {
    pub fn is_on<S: Screen>(&self) -> bool {
        self.shown.is_some_and(|place| self.stack[place].screen.is::<S>())
    }

    pub fn contains<S: Screen>(&self) -> bool {
        self.place_of::<S>().is_some()
    }

    /// The topmost of its kind.
    pub fn get<S: Screen>(&self) -> Option<&S> {
        self.stack.iter().rev().find_map(|entry| entry.screen.downcast_ref())
    }

    pub fn get_mut<S: Screen>(&mut self) -> Option<&mut S> {
        self.stack.iter_mut().rev().find_map(|entry| entry.screen.downcast_mut())
    }

    pub(super) fn place_of<S: Screen>(&self) -> Option<usize> {
        self.stack.iter().rposition(|entry| entry.screen.is::<S>())
    }

    /// How many entries of the browser's history stand for these screens. In a fight, Back opens
    /// the pause menu instead of closing a screen. So a fight has a spare entry, in case a second
    /// Back comes before the game has handled the first.
    pub fn history_depth(&self) -> usize {
        self.stack.len() - 1 + usize::from(self.contains::<FightScreen>())
    }

    pub fn has_menu_over_fight(&self) -> bool {
        self.place_of::<FightScreen>().is_some_and(|place| place + 1 < self.stack.len())
    }

    pub(super) fn push<S: Screen>(&mut self, screen: S) {
        let name = if self.contains::<FightScreen>() { S::NAME_OVER_FIGHT } else { S::NAME };
        self.stack.push(Entry { screen: Box::new(screen), name, way_back: S::way_back });
        self.has_changed = true;
    }

    /// Shows the changes of the last frame, and says whether there were any.
    pub(super) fn begin_frame(&mut self) -> bool {
        self.shown = Some(self.stack.len() - 1);
        self.name = self.stack.iter().rev().find_map(|entry| entry.name).unwrap_or_default();
        std::mem::take(&mut self.has_changed)
    }
}

/// The screen that is being drawn.
#[derive(SystemParam)]
pub struct Top<'w, S: Screen> {
    pub screens: ResMut<'w, Screens>,
    kind: PhantomData<S>,
}

const IS_OPEN: &str = "a screen is drawn only while it is open";

impl<S: Screen> Deref for Top<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.screens.get().expect(IS_OPEN)
    }
}

impl<S: Screen> DerefMut for Top<'_, S> {
    fn deref_mut(&mut self) -> &mut S {
        self.screens.get_mut().expect(IS_OPEN)
    }
}

pub fn on_top<S: Screen>(screens: Res<Screens>) -> bool {
    screens.is_on::<S>()
}

/// Puts `screen` on top. If one of its kind is open over the same fight, this takes its place.
pub fn open<S: Screen>(world: &mut World, screen: S) {
    let screens = world.resource::<Screens>();
    if let Some(place) =
        screens.place_of::<S>().filter(|&place| Some(place) > screens.place_of::<FightScreen>())
    {
        truncate(world, place);
    }
    world.resource_mut::<Screens>().push(screen);
}

/// [`open`], for a button to do later.
pub fn opening(screen: impl Screen) -> impl FnOnce(&mut World) + Send + Sync {
    move |world| open(world, screen)
}

/// Goes back to the screen under the top one.
pub fn close(world: &mut World) {
    truncate(world, world.resource::<Screens>().stack.len() - 1);
}

/// Closes whatever lies over the topmost `S`.
pub fn back_to<S: Screen>(world: &mut World) {
    if let Some(place) = world.resource::<Screens>().place_of::<S>() {
        truncate(world, place + 1);
    }
}

/// Leaves this many screens, and never closes the menu. Closing a fight's screen ends the fight.
pub(super) fn truncate(world: &mut World, count: usize) {
    let (mut screens, count) = (world.resource_mut::<Screens>(), count.max(1));
    (screens.shown, screens.has_changed) = (screens.shown.filter(|&place| place < count), true);
    for entry in screens.stack.split_off(count).into_iter().rev() {
        if let Ok(fight) = entry.screen.downcast::<FightScreen>() {
            fight.close(world);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::{AboutScreen, ReplaysScreen, SettingsScreen};

    fn next_frame(world: &mut World) -> (&'static str, usize) {
        let mut screens = world.resource_mut::<Screens>();
        screens.begin_frame();
        (screens.name, screens.history_depth())
    }

    #[test]
    fn a_change_shows_in_the_next_frame_and_closing_stops_at_the_menu() {
        let world = &mut World::new();
        world.init_resource::<Screens>();
        open(world, SettingsScreen);
        assert!(world.resource::<Screens>().is_on::<MenuScreen>());
        assert_eq!(next_frame(world), ("settings", 1));
        (0..3).for_each(|_| close(world));
        assert_eq!(next_frame(world), ("menu", 0));
    }

    #[test]
    fn a_screen_is_never_open_twice_and_the_newer_value_counts() {
        let world = &mut World::new();
        world.init_resource::<Screens>();
        open(world, ReplaysScreen { page: 1, ..default() });
        open(world, AboutScreen);
        open(world, ReplaysScreen { page: 2, ..default() });
        assert_eq!(next_frame(world), ("replays", 1));
        assert_eq!(world.resource_mut::<Screens>().get_mut::<ReplaysScreen>().unwrap().page, 2);
    }
}
