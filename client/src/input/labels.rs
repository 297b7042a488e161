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
    text::{self, tr},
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

    /// The touch controls are on screen, or fading in.
    pub fn shows_touch_controls(&self) -> bool {
        self.settings.touch_buttons != TouchButtons::Hidden
            && (self.settings.touch_always || !self.devices.has_used_buttons)
    }

    /// As in `Press R or tap RESET to rematch.`, naming only what this player has.
    pub fn how_to_rematch(&self) -> String {
        self.of_action(Action::Reset)
            .map_or(tr!("call-rematch-by-tap").into(), |key| tr!("call-rematch-by-key", key = key))
    }

    pub fn how_to_retry(&self) -> String {
        self.of_action(Action::Reset)
            .map_or(tr!("call-retry-by-tap").into(), |key| tr!("call-retry-by-key", key = key))
    }

    /// As in `crouch (C) + kick (K)`. A touch button carries its own name.
    pub fn spell(&self, buttons: Input) -> String {
        self.spell_for(None, buttons)
    }

    /// `person` is as in [`Self::of`].
    pub fn spell_for(&self, person: Option<usize>, buttons: Input) -> String {
        let named = |button: Input| {
            if self.is_on_touch() && person != Some(1) {
                text::button(button).into()
            } else {
                format!("{} ({})", text::button(button), self.of(person, button))
            }
        };
        buttons.iter().map(named).collect::<Vec<_>>().join(" + ")
    }

    /// Like [`Self::spell`], with words for the parts of a command that are not a single button.
    pub fn spell_command(&self, person: Option<usize>, command: Command) -> String {
        if command.button == Input::ATTACKS {
            return tr!("any-attack").into();
        }
        let held = command.without_jump().buttons(1) - Input::DIRECTIONS - command.button;
        let buttons = [held, command.button].into_iter().filter(|buttons| !buttons.is_empty());
        let buttons =
            buttons.map(|buttons| self.spell_for(person, buttons)).collect::<Vec<_>>().join(" + ");
        type AddCondition = fn(String) -> String;
        let conditions: [(_, AddCondition); 5] = [
            (Situation::TOWARD, |rest| tr!("command-toward", buttons = rest)),
            (Situation::AWAY, |rest| tr!("command-away", buttons = rest)),
            (Situation::WALL, |rest| tr!("command-at-wall", buttons = rest)),
            (Situation::JUMP, |rest| tr!("command-in-air", buttons = rest)),
            (Situation::STUNNED, |rest| tr!("command-in-combo", buttons = rest)),
        ];
        let met =
            conditions.into_iter().filter(|&(situation, _)| command.situation.contains(situation));
        met.fold(buttons, |words, (_, add_condition)| add_condition(words))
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
