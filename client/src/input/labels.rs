//! What to call a player's controls, on the device that they last used.

use bevy::{ecs::system::SystemParam, prelude::*};
use clash_shared::{
    input::Input,
    ruleset::{Command, Situation},
};

use super::Devices;
use crate::{
    platform,
    settings::{Action, Control, Profile, Settings, TouchButtons},
};

#[derive(SystemParam)]
pub struct Labels<'w> {
    settings: Res<'w, Settings>,
    devices: Res<'w, Devices>,
}

impl Devices {
    /// A key is called by what it types on this keyboard, where that is known.
    pub fn label(&self, control: Control) -> String {
        let Control::Key(key) = control else { return control.usual_label() };
        let typed = self
            .typed
            .get(&key)
            .copied()
            .or_else(|| platform::character_on_key(&control.to_string()));
        let is_numpad = control.to_string().starts_with("Numpad");
        typed
            .filter(|typed| typed.is_ascii_graphic() && !is_numpad)
            .map_or_else(|| control.usual_label(), |typed| typed.to_ascii_uppercase().into())
    }
}

impl Labels<'_> {
    /// The touch buttons are in use, and they carry their own names.
    pub fn is_on_touch(&self) -> bool {
        self.devices.is_on_touch && self.settings.touch_buttons != TouchButtons::Hidden
    }

    /// The first person's first key or button for `action`, unless they are not using any.
    pub fn of_action(&self, action: Action) -> Option<String> {
        let profile = match (self.devices.is_on_pad[0], self.devices.is_shared) {
            (true, _) => Profile::Pad(0),
            (_, true) => Profile::SharedKeys(0),
            _ => Profile::Keys,
        };
        let control = self.settings.bindings.of(profile, action).first();
        control.filter(|_| !self.devices.is_on_touch).map(|&control| self.devices.label(control))
    }

    /// As in `Press R or tap RESET to rematch.`, naming only what this player has.
    pub fn how_to_reset(&self, purpose: &str) -> String {
        let has_button = self.settings.touch_buttons != TouchButtons::Hidden;
        match (self.of_action(Action::Reset), has_button) {
            (Some(key), true) => format!("Press {key} or tap RESET to {purpose}."),
            (Some(key), false) => format!("Press {key} to {purpose}."),
            (None, true) => format!("Tap RESET to {purpose}."),
            (None, false) => String::new(),
        }
    }

    /// As in `crouch (C) + kick (K)`. A touch button carries its own name.
    pub fn spell(&self, buttons: Input) -> String {
        let named = |button: Input| {
            if self.is_on_touch() {
                button.to_string()
            } else {
                format!("{button} ({})", self.of(None, button))
            }
        };
        buttons.iter().map(named).collect::<Vec<_>>().join(" + ")
    }

    /// As [`Self::spell`], with words for what is no one button.
    pub fn spell_command(&self, command: Command) -> String {
        if command.button == Input::ATTACKS {
            return "any attack".into();
        }
        let words = [
            (Situation::STUNNED, "in a combo, "),
            (Situation::JUMP, "in the air, "),
            (Situation::WALL, "at a wall, "),
            (Situation::AWAY, "away + "),
            (Situation::TOWARD, "toward + "),
        ];
        let words =
            words.into_iter().filter(|&(situation, _)| command.situation.contains(situation));
        let held = command.without_jump().buttons(1) - Input::DIRECTIONS - command.button;
        let buttons = [held, command.button]
            .into_iter()
            .filter(|buttons| !buttons.is_empty())
            .map(|buttons| self.spell(buttons));
        words.map(|(_, word)| word).collect::<String>() + &buttons.collect::<Vec<_>>().join(" + ")
    }

    /// The first control for each of `buttons`. `person` is `None` for somebody playing alone.
    pub fn of(&self, person: Option<usize>, buttons: Input) -> String {
        let keys = person.map_or(Profile::Keys, Profile::SharedKeys);
        let person = person.unwrap_or(0);
        let profile = if self.devices.is_on_pad[person] { Profile::Pad(person) } else { keys };
        let label = |button| match self.settings.bindings.of(profile, Action::Hold(button)).first()
        {
            Some(&control) => self.devices.label(control),
            None => "–".into(),
        };
        buttons.iter().map(label).collect::<Vec<_>>().join(" ")
    }
}
