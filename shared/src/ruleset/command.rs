//! What a player does to perform a move, written as in `crouch+kick`.

use std::{fmt, str::FromStr};

use serde::Deserialize;

use crate::input::Input;

bitflags::bitflags! {
    /// What is true of a body as it presses a button. Where two commands fit and ask for equally
    /// many of these, the one that asks for the higher bit wins.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Situation: u8 {
        /// In a forward dash.
        const DASH = 1 << 0;
        const TOWARD = 1 << 1;
        const AWAY = 1 << 2;
        const CROUCH = 1 << 3;
        const BLOCK = 1 << 4;
        /// Against a wall.
        const WALL = 1 << 5;
        /// In the air. A command without it works only on the ground.
        const JUMP = 1 << 6;
        /// In a combo, on the floor or off it. A command without it works only for a body with control.
        const STUNNED = 1 << 7;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Command {
    pub situation: Situation,
    /// One button, or all of [`Input::ATTACKS`] if any of those will do.
    pub button: Input,
}

impl Command {
    pub const PUNCH: Self = Self::standing(Input::PUNCH);
    pub const KICK: Self = Self::standing(Input::KICK);
    pub const SPECIAL: Self = Self::standing(Input::SPECIAL);
    pub const HEAVY: Self = Self::standing(Input::HEAVY);
    pub const THROW: Self = Self::standing(Input::THROW);
    pub const SIGNATURE: Self = Self::SPECIAL.during(Situation::AWAY);
    pub const REVERSAL: Self = Self::SPECIAL.during(Situation::BLOCK);
    pub const BURST: Self =
        Self::standing(Input::DASH).during(Situation::STUNNED.union(Situation::BLOCK));

    const fn standing(button: Input) -> Self {
        Self { situation: Situation::empty(), button }
    }

    pub const fn during(self, situation: Situation) -> Self {
        Self { situation, ..self }
    }

    /// What is left to enter, for a body that has already jumped if the command needs that.
    pub fn without_jump(self) -> Self {
        self.during(self.situation.difference(Situation::JUMP))
    }

    pub fn is_aerial(self) -> bool {
        self.situation.contains(Situation::JUMP)
    }

    pub fn is_burst(self) -> bool {
        self.situation.contains(Situation::STUNNED)
    }

    /// Whether what was `pressed` performs this command.
    pub fn accepts(self, pressed: Self) -> bool {
        let must_match = Situation::JUMP | Situation::STUNNED;
        self.button.contains(pressed.button)
            && pressed.situation.contains(self.situation)
            && self.situation & must_match == pressed.situation & must_match
    }

    /// Of the commands that accept a press, the highest of these wins.
    pub(super) fn precedence(self) -> (u32, u8) {
        (self.situation.bits().count_ones(), self.situation.bits())
    }

    /// The buttons that enter it when they are pressed together by a body that stands, `facing` 1
    /// for right or -1 for left.
    pub fn buttons(self, facing: i32) -> Input {
        let held = [
            (Situation::DASH, Input::DASH),
            (Situation::TOWARD, Input::toward(facing)),
            (Situation::AWAY, Input::toward(-facing)),
            (Situation::CROUCH, Input::CROUCH),
            (Situation::BLOCK, Input::BLOCK),
            (Situation::JUMP, Input::JUMP),
        ];
        let held = held.into_iter().filter(|&(situation, _)| self.situation.contains(situation));
        let button = if self.button == Input::ATTACKS { Input::PUNCH } else { self.button };
        held.map(|(_, held)| held).collect::<Input>() | button
    }
}

impl FromStr for Command {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split('+').map(|word| word.trim().to_ascii_uppercase());
        let last = words.next_back().unwrap_or_default();
        let situation: Option<Situation> = words.map(|word| Situation::from_name(&word)).collect();
        let situation = situation.ok_or(
            "the words before a command's button are jump, dash, crouch, block, toward, away, wall and stunned",
        )?;
        // On the ground, the jump and dash buttons always jump and dash, so no move may use them.
        let is_off_its_feet = situation.intersects(Situation::JUMP | Situation::STUNNED);
        let mut allowed = Input::ATTACKS | Input::THROW;
        allowed.set(Input::JUMP | Input::DASH, is_off_its_feet);
        let button = if last == "ANY" { Some(Input::ATTACKS) } else { Input::from_name(&last) };
        let button = button.filter(|&button| allowed.contains(button)).ok_or(
            "a command ends in punch, kick, special, heavy, throw or any, or after `jump+` or `stunned+` in jump or dash",
        )?;
        Ok(Self { situation, button })
    }
}

super::within::schema!([] Command, |_| {
    let situations = Situation::all().iter_names().map(|(name, _)| name.to_lowercase());
    let buttons = Input::ATTACKS | Input::THROW | Input::JUMP | Input::DASH;
    let buttons = buttons.iter_names().map(|(name, _)| name.to_lowercase()).chain(["any".into()]);
    schemars::json_schema!({
        "type": "string",
        "format": "command",
        "situations": Vec::from_iter(situations),
        "buttons": Vec::from_iter(buttons),
    })
});

impl serde::Serialize for Command {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Command {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words: Vec<_> = self.situation.iter_names().map(|(name, _)| name).collect();
        words.reverse();
        let button =
            if self.button == Input::ATTACKS { "any".into() } else { self.button.to_string() };
        words.push(&button);
        formatter.pad(&words.join("+").to_lowercase())
    }
}
