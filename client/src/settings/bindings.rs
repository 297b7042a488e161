//! Which keys, buttons and axes do what.

use std::collections::BTreeMap;

use bevy::input::keyboard::KeyCode::{self, *};
use clash_shared::input::Input;
use serde::{Deserialize, Serialize};

use super::Control::{self, Axis, Button};
use crate::text::{self, tr};

/// The most controls for one action.
const MAX_CONTROLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hold(Input),
    Pause,
    Reset,
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        Input::all().iter().map(Self::Hold).chain([Self::Pause, Self::Reset])
    }

    /// For the player.
    pub fn label(self) -> String {
        match self {
            Self::Hold(button) => text::button_in_capitals(button),
            Self::Pause => tr!("pause").into(),
            Self::Reset => tr!("reset").into(),
        }
    }

    /// In capitals, and the same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold(button) => button.iter_names().next().map_or("", |(name, _)| name),
            Self::Pause => "PAUSE",
            Self::Reset => "RESET",
        }
    }

    fn index(self) -> usize {
        Self::all().position(|action| action == self).expect("an action holds one button")
    }
}

/// One player's controls on one kind of device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// For one person, who has the whole keyboard.
    #[default]
    Keys,
    /// For the first or second of two people.
    SharedKeys(usize),
    Pad(usize),
}

impl Profile {
    pub const ALL: [Self; 5] =
        [Self::Keys, Self::SharedKeys(0), Self::SharedKeys(1), Self::Pad(0), Self::Pad(1)];

    fn index(self) -> usize {
        Self::ALL.iter().position(|&profile| profile == self).expect("there are two players")
    }

    /// Itself, and the profile of anyone at the same keyboard.
    fn sharers(self) -> impl Iterator<Item = Self> {
        let neighbour = if let Self::SharedKeys(person) = self {
            Some(Self::SharedKeys(1 - person))
        } else {
            None
        };
        [self].into_iter().chain(neighbour)
    }

    fn stored_name(self, action: Action) -> String {
        format!(
            "{}_{}",
            ["keys", "keys1", "keys2", "pad1", "pad2"][self.index()],
            action.name().to_lowercase()
        )
    }

    /// In the order of [`Action::all`]. When two share the keyboard, the second takes the arrows and
    /// the keys near them, and the first gains attacks farther left to make room.
    fn defaults(self) -> Vec<Vec<Control>> {
        #[rustfmt::skip]
        let keys: [&[KeyCode]; 13] = match self {
            Self::Keys => [
                &[KeyA, ArrowLeft], &[KeyD, ArrowRight], &[KeyW, ArrowUp, Space], &[KeyC, ArrowDown], &[KeyS],
                &[KeyJ], &[KeyK], &[KeyL], &[KeyI], &[KeyU], &[KeyO], &[KeyP], &[KeyR],
            ],
            Self::SharedKeys(0) => [
                &[KeyA], &[KeyD], &[KeyW, Space], &[KeyC], &[KeyS],
                &[KeyF, KeyJ], &[KeyG, KeyK], &[KeyH, KeyL], &[KeyT, KeyI], &[KeyE, KeyU], &[KeyY, KeyO], &[KeyP], &[KeyR],
            ],
            Self::SharedKeys(_) => [
                &[ArrowLeft], &[ArrowRight], &[ArrowUp], &[ArrowDown], &[KeyM, Numpad0],
                &[Comma, Numpad1], &[Period, Numpad2], &[Slash, Numpad3], &[Semicolon, Numpad5], &[Quote, Numpad4],
                &[BracketLeft, Numpad6], &[], &[],
            ],
            Self::Pad(_) => return [
                &[Button(14), Axis(0, false)][..], &[Button(15), Axis(0, true)],
                &[Button(12), Axis(1, false)], &[Button(13), Axis(1, true)], &[Button(4), Button(6)],
                &[Button(2)], &[Button(0)], &[Button(1)], &[Button(3)], &[Button(5)], &[Button(7)],
                &[Button(9)], &[Button(8)],
            ].map(Vec::from).into(),
        };
        keys.map(|keys| keys.iter().copied().map(Control::Key).collect()).into()
    }
}

/// A line for each profile and action, such as `keys_jump = ["KeyW", "Space"]`.
type Stored = BTreeMap<String, Vec<Control>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Bindings([Vec<Vec<Control>>; Profile::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(Profile::ALL.map(Profile::defaults))
    }
}

fn every_line() -> impl Iterator<Item = (Profile, Action)> {
    Profile::ALL.into_iter().flat_map(|profile| Action::all().map(move |action| (profile, action)))
}

impl From<Stored> for Bindings {
    fn from(mut stored: Stored) -> Self {
        let mut bindings = Self::default();
        for (profile, action) in every_line() {
            if let Some(controls) = stored.remove(&profile.stored_name(action)) {
                bindings.clear(profile, action);
                controls.into_iter().for_each(|control| bindings.add(profile, action, control));
            }
        }
        bindings
    }
}

impl From<Bindings> for Stored {
    fn from(bindings: Bindings) -> Self {
        every_line()
            .map(|(profile, action)| {
                (profile.stored_name(action), bindings.of(profile, action).into())
            })
            .collect()
    }
}

impl Bindings {
    pub fn of(&self, profile: Profile, action: Action) -> &[Control] {
        &self.0[profile.index()][action.index()]
    }

    pub fn actions(&self, profile: Profile, control: Control) -> impl Iterator<Item = Action> {
        let lines = Action::all().zip(&self.0[profile.index()]);
        lines.filter(move |(_, controls)| controls.contains(&control)).map(|(action, _)| action)
    }

    pub fn clear(&mut self, profile: Profile, action: Action) {
        self.0[profile.index()][action.index()].clear();
    }

    /// Past the limit, the oldest goes.
    pub fn add(&mut self, profile: Profile, action: Action, control: Control) {
        let controls = &mut self.0[profile.index()][action.index()];
        controls.retain(|&other| other != control);
        controls.push(control);
        controls.drain(..controls.len().saturating_sub(MAX_CONTROLS));
    }

    pub fn restore(&mut self, profile: Profile) {
        self.0[profile.index()] = profile.defaults();
    }

    /// For settings that were stored before there was a throw, where `is_stored` finds no line for it. It
    /// keeps those of its default controls that nothing else uses, or else takes the first spare one.
    pub fn make_room_for_throw(&mut self, is_stored: impl std::ops::Fn(&str) -> bool) {
        let throw = Action::Hold(Input::THROW);
        for profile in
            Profile::ALL.into_iter().filter(|profile| !is_stored(&profile.stored_name(throw)))
        {
            let spares = match profile {
                Profile::Pad(_) => vec![Button(10), Button(11), Button(6), Button(16)],
                _ => [KeyN, KeyV, KeyQ, KeyX, KeyZ, Digit0, Digit9].map(Control::Key).into(),
            };
            let defaults = profile.defaults().swap_remove(throw.index());
            self.clear(profile, throw);
            for control in defaults.iter().chain(&spares).copied() {
                let is_wanted = defaults.contains(&control) || self.of(profile, throw).is_empty();
                if is_wanted
                    && profile.sharers().all(|user| self.actions(user, control).next().is_none())
                {
                    self.add(profile, throw, control);
                }
            }
        }
    }

    /// A control of this action that also does something else, for this player or one who shares the keyboard.
    pub fn conflict(&self, profile: Profile, action: Action) -> Option<(Control, Profile, Action)> {
        self.of(profile, action).iter().find_map(|&control| {
            let mut uses = profile.sharers().flat_map(|user| {
                self.actions(user, control).map(move |other| (control, user, other))
            });
            uses.find(|&(_, user, other)| (user, other) != (profile, action))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_do_not_conflict_and_a_clash_is_seen_from_both_sides() {
        let mut bindings = Bindings::default();
        assert!(every_line().all(|(profile, action)| bindings.conflict(profile, action).is_none()));
        let ([first, second], key) = ([0, 1].map(Profile::SharedKeys), Control::Key(KeyA));
        let (left, kick) = (Action::Hold(Input::LEFT), Action::Hold(Input::KICK));
        bindings.add(second, kick, key);
        assert_eq!(bindings.conflict(second, kick), Some((key, first, left)));
        assert_eq!(bindings.conflict(first, left), Some((key, second, kick)));
        bindings.restore(second);
        assert_eq!(bindings, Bindings::default());
    }
}
