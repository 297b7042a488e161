//! What a player could have done instead, and how its worth is measured.

use std::ops::Range;

use crate::{fight::Fight, input::Input, ruleset::MoveIndex};

/// How long advice holds a button down for one press.
pub(super) const TAP_TICKS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    Block,
    BlockLow,
    /// Crouching, under a blow.
    Duck,
    /// Walking away.
    StepBack,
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
    /// The least health that it saves, or the least extra damage that it deals, over every start in
    /// its window.
    pub saved_hp: i32,
    /// The opponent could have done something that beats it.
    pub is_guess: bool,
}

/// How much better the state `tried` is for `side` than the real duel, whose healths were `real`.
/// Damage that is no longer dealt is subtracted from health saved, and health lost from extra
/// damage.
pub(super) fn worth(tried: &Fight, real: [u8; 2], side: usize, is_defensive: bool) -> i32 {
    let change = |side: usize| tried.bodies()[side].hp - i32::from(real[side]);
    let (kept, dealt) = (change(side), -change(1 - side));
    match is_defensive {
        // A player who is still stunned or held has only delayed the damage.
        true if tried.bodies()[side].is_stunned() => 0,
        true => kept + dealt.min(0),
        false => dealt + kept.min(0),
    }
}
