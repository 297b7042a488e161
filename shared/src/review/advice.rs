//! What a player could have done instead, and how its worth is measured.

use std::ops::Range;

use crate::{fight::Fight, input::Input, ruleset::MoveIndex};

/// How long advice holds a button down for one press.
pub(super) const TAP_TICKS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    Block,
    BlockLow,
    EscapeThrow,
    Jump,
    BackDash,
    /// Each move is cancelled into the next.
    Attack(Vec<MoveIndex>),
}

/// Buttons to hold, each from a number of ticks after the script begins. The last are held from then on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script(pub Vec<(u32, Input)>);

impl Script {
    pub fn input_at(&self, ticks: u32) -> Input {
        self.0.iter().rfind(|&&(from, _)| from <= ticks).map_or(Input::NONE, |&(_, input)| input)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub response: Response,
    pub script: Script,
    /// The script may begin on any of these ticks.
    pub window: Range<u32>,
    /// Its worth is measured as this tick begins.
    pub until_tick: u32,
    /// The least health that it keeps, or the least more damage that it does, anywhere in its window.
    pub saved_hp: i32,
    /// The opponent could have done something that beats it.
    pub is_guess: bool,
}

/// What it is worth to `side` that a duel reached the state `tried`, where it really had the healths `real`.
/// Health that is kept counts for nothing if as much damage was given up for it, and the other way round.
pub(super) fn worth(tried: &Fight, real: [u8; 2], side: usize, is_defensive: bool) -> i32 {
    let change = |side: usize| tried.bodies()[side].hp - i32::from(real[side]);
    let (kept, dealt) = (change(side), -change(1 - side));
    match is_defensive {
        // Somebody who is still reeling or held has only put the damage off.
        true if tried.bodies()[side].is_stunned() => 0,
        true => kept + dealt.min(0),
        false => dealt + kept.min(0),
    }
}
