//! The shape of a move, and the vocabulary that the fighters' tables are written in.

use std::ops::Range;

use bytemuck::Contiguous;

use crate::{
    input::Input,
    units::{Rect, px},
};

/// Half the width of every body, for pushing and for being hit.
pub const HALF_WIDTH_PX: i32 = 22;
/// How much farther a punch, kick or special reaches in the air.
pub const AIR_REACH_PX: i32 = 22;

/// A place in a fighter's move set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Contiguous)]
#[repr(u8)]
pub enum MoveId {
    Punch,
    Kick,
    Special,
    AirPunch,
    AirKick,
    AirSpecial,
}

impl MoveId {
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN_VALUE..=Self::MAX_VALUE).filter_map(Self::from_integer)
    }

    /// The buttons that, pressed together while standing, perform it.
    pub fn buttons(self) -> Input {
        match self {
            Self::Punch => Input::PUNCH,
            Self::Kick => Input::KICK,
            Self::Special => Input::SPECIAL,
            Self::AirPunch => Input::JUMP | Input::PUNCH,
            Self::AirKick => Input::JUMP | Input::KICK,
            Self::AirSpecial => Input::JUMP | Input::SPECIAL,
        }
    }

    pub fn is_aerial(self) -> bool {
        self.buttons().contains(Input::JUMP)
    }
}

#[derive(Debug)]
pub struct MoveSet {
    pub punch: Move,
    pub kick: Move,
    pub special: Move,
    pub air_punch: Move,
    pub air_kick: Move,
    pub air_special: Move,
}

impl MoveSet {
    pub fn get(&self, id: MoveId) -> &Move {
        match id {
            MoveId::Punch => &self.punch,
            MoveId::Kick => &self.kick,
            MoveId::Special => &self.special,
            MoveId::AirPunch => &self.air_punch,
            MoveId::AirKick => &self.air_kick,
            MoveId::AirSpecial => &self.air_special,
        }
    }
}

/// What a move counts as in a named combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum Class {
    /// Part of no named combo. It is zero, so that an empty memory matches nothing.
    Other,
    Punch,
    Kick,
    Special,
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub name: &'static str,
    pub class: Class,
    pub damage: i32,
    /// From the tick the move starts until the next may; it runs through hit-stop.
    pub cooldown_ticks: i32,
    /// From the end of hit-stop until the victim may move and block.
    pub stun_ticks: i32,
    /// Startup, active and recovery together; they freeze in hit-stop.
    pub length_ticks: i32,
    pub knockback_px_per_s: i32,
    pub block_push_px_per_s: i32,
    /// A move hits each body once, however many of its boxes touch it.
    pub hitboxes: &'static [Timed<Rect>],
    /// Outstretched limbs that can be hit, besides the body.
    pub hurtboxes: &'static [Timed<Rect>],
    /// Forward speed in px/s.
    pub velocities: &'static [Timed<i32>],
    pub shot: Option<Shot>,
}

/// A projectile that a move throws.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub release_tick: i32,
    /// It fades where it would just touch a body standing this far from the thrower.
    pub range_px: i32,
    pub speed_px_per_s: i32,
    pub radius_px: i32,
    pub height_px: i32,
}

/// A value that holds for some ticks of a move.
#[derive(Clone, Copy, Debug)]
pub struct Timed<T> {
    pub from_tick: i32,
    pub until_tick: i32,
    pub value: T,
}

/// The values that hold `tick` ticks into a move.
pub fn at_tick<T: Copy>(track: &[Timed<T>], tick: i32) -> impl Iterator<Item = T> {
    let holds = move |timed: &&Timed<T>| (timed.from_tick..timed.until_tick).contains(&tick);
    track.iter().filter(holds).map(|timed| timed.value)
}

impl Move {
    pub(super) const PUNCH: Self = Self::of_class(Class::Punch, 200, 240);
    pub(super) const KICK: Self = Self::of_class(Class::Kick, 300, 340);
    pub(super) const SPECIAL: Self = Self::of_class(Class::Special, 450, 460);

    const fn of_class(class: Class, knockback_px_per_s: i32, block_push_px_per_s: i32) -> Self {
        Self {
            name: "",
            class,
            damage: 0,
            cooldown_ticks: 0,
            stun_ticks: 0,
            length_ticks: 0,
            knockback_px_per_s,
            block_push_px_per_s,
            hitboxes: &[],
            hurtboxes: &[],
            velocities: &[],
            shot: None,
        }
    }

    /// The ticks in which the move can hit, or the one in which it throws.
    pub fn active_ticks(&self) -> Range<i32> {
        if let Some(shot) = self.shot {
            return shot.release_tick..shot.release_tick + 1;
        }
        let first = self.hitboxes.iter().map(|hitbox| hitbox.from_tick).min();
        let last = self.hitboxes.iter().map(|hitbox| hitbox.until_tick).max();
        first.unwrap_or(0)..last.unwrap_or(0)
    }

    /// The greatest centre-to-centre distance at which it hits someone standing still, from
    /// wherever the attacker is by then.
    pub fn range_px(&self) -> i32 {
        let farthest = self.hitboxes.iter().map(|hitbox| hitbox.value.right).max();
        let struck = farthest.map(|edge| edge / px(1) + HALF_WIDTH_PX);
        struck.or(self.shot.map(|shot| shot.range_px)).unwrap_or(0)
    }
}

impl Shot {
    pub(super) const fn in_the_air(self) -> Self {
        Self { range_px: self.range_px + AIR_REACH_PX, height_px: 50, ..self }
    }
}

pub(super) const fn during<T>(ticks: Range<i32>, value: T) -> Timed<T> {
    Timed { from_tick: ticks.start, until_tick: ticks.end, value }
}

/// A box from the body's centre to where it just touches someone standing `range_px` away.
pub(super) const fn reach(range_px: i32, heights_px: Range<i32>) -> Rect {
    Rect {
        left: 0,
        right: px(range_px - HALF_WIDTH_PX),
        bottom: px(heights_px.start),
        top: px(heights_px.end),
    }
}
