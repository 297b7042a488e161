//! The shape of a move, and the vocabulary that the fighters' tables are written in.

use std::ops::Range;

use bytemuck::Contiguous;

use crate::{
    input::Input,
    units::{Rect, px, px_per_s},
};

/// Half the width of every body, for pushing and for being hit.
pub const HALF_WIDTH_PX: i32 = 22;
/// How much farther a punch, kick or special reaches in the air.
pub const AIR_REACH_PX: i32 = 22;
/// How long a charged move must be held back to be full.
pub const FULL_CHARGE_TICKS: i32 = 66;
/// A finisher can be used against this much health or less.
pub const FINISHER_HP: i32 = 35;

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
    CrouchPunch,
    Sweep,
    DashStrike,
    AirSlam,
    Heavy,
    Launcher,
    Finisher,
}

/// The stance that stops a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Either,
    Standing,
    Crouching,
}

impl MoveId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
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
            Self::CrouchPunch => Input::CROUCH | Input::PUNCH,
            Self::Sweep => Input::CROUCH | Input::KICK,
            Self::DashStrike => Input::DASH | Input::PUNCH,
            Self::AirSlam => Input::JUMP | Input::HEAVY,
            Self::Heavy => Input::HEAVY,
            Self::Launcher => Input::CROUCH | Input::HEAVY,
            Self::Finisher => Input::CROUCH | Input::SPECIAL,
        }
    }

    pub fn is_aerial(self) -> bool {
        self.buttons().contains(Input::JUMP)
    }

    /// Whether the body stays crouched throughout.
    pub fn stays_low(self) -> bool {
        matches!(self, Self::CrouchPunch | Self::Sweep)
    }

    pub fn guard(self) -> Guard {
        match self {
            Self::Sweep => Guard::Crouching,
            _ if self.is_aerial() => Guard::Standing,
            _ => Guard::Either,
        }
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
    pub crouch_punch: Move,
    pub sweep: Move,
    pub dash_strike: Move,
    pub air_slam: Move,
    pub heavy: Move,
    pub launcher: Move,
    pub finisher: Move,
}

impl MoveSet {
    /// For somebody with one attack, whatever is pressed.
    pub(super) const fn of_one(attack: Move) -> Self {
        Self {
            punch: attack,
            kick: attack,
            special: attack,
            air_punch: attack,
            air_kick: attack,
            air_special: attack,
            crouch_punch: attack,
            sweep: attack,
            dash_strike: attack,
            air_slam: attack,
            heavy: attack,
            launcher: attack,
            finisher: attack,
        }
    }

    pub fn get(&self, id: MoveId) -> &Move {
        match id {
            MoveId::Punch => &self.punch,
            MoveId::Kick => &self.kick,
            MoveId::Special => &self.special,
            MoveId::AirPunch => &self.air_punch,
            MoveId::AirKick => &self.air_kick,
            MoveId::AirSpecial => &self.air_special,
            MoveId::CrouchPunch => &self.crouch_punch,
            MoveId::Sweep => &self.sweep,
            MoveId::DashStrike => &self.dash_strike,
            MoveId::AirSlam => &self.air_slam,
            MoveId::Heavy => &self.heavy,
            MoveId::Launcher => &self.launcher,
            MoveId::Finisher => &self.finisher,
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

/// A way of taking control from a victim. Each is weaker every time it is repeated in one combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitEffect {
    Stun,
    Launch,
    WallBounce,
    Knockdown,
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
    /// A charged move has its control only at a full charge that is paid for.
    pub effect: Option<HitEffect>,
    /// A move hits each body once, however many of its boxes touch it.
    pub hitboxes: &'static [Timed<Rect>],
    /// Outstretched limbs that can be hit, besides the body.
    pub hurtboxes: &'static [Timed<Rect>],
    pub velocities: &'static [Timed<Thrust>],
    pub shot: Option<Shot>,
    pub charge: Option<Charge>,
}

/// How a move carries its body, in px/s.
#[derive(Clone, Copy, Debug)]
pub struct Thrust {
    pub forward: i32,
    /// Zero leaves a jump as it is.
    pub downward: i32,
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
    /// It flies in an arc, to where its target stood, and any strike sends it back.
    pub lobbed: bool,
}

/// A move that waits, with its cooldown, for as long as its button is held.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    pub hold_tick: i32,
    pub full_damage: i32,
    pub full_knockback_px_per_s: i32,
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
    pub(super) const DASH_STRIKE: Self = Self::of_class(Class::Other, 430, 360);
    pub(super) const HEAVY: Self =
        Self::of_class(Class::Other, 380, 420).controlling(HitEffect::Stun);
    pub(super) const LAUNCHER: Self =
        Self::of_class(Class::Other, 330, 340).controlling(HitEffect::Launch);
    pub(super) const SWEEP: Self =
        Self::of_class(Class::Other, 260, 260).controlling(HitEffect::Knockdown);
    pub(super) const AIR_SLAM: Self =
        Self::of_class(Class::Other, 400, 380).controlling(HitEffect::Knockdown);
    pub(super) const FINISHER: Self = Self {
        damage: FINISHER_HP,
        cooldown_ticks: 200,
        stun_ticks: 50,
        ..Self::of_class(Class::Other, 620, 600)
    };

    pub(super) const fn of_class(
        class: Class,
        knockback_px_per_s: i32,
        block_push_px_per_s: i32,
    ) -> Self {
        Self {
            name: "",
            class,
            damage: 0,
            cooldown_ticks: 0,
            stun_ticks: 0,
            length_ticks: 0,
            knockback_px_per_s,
            block_push_px_per_s,
            effect: None,
            hitboxes: &[],
            hurtboxes: &[],
            velocities: &[],
            shot: None,
            charge: None,
        }
    }

    const fn controlling(self, effect: HitEffect) -> Self {
        Self { effect: Some(effect), ..self }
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

    /// The greatest centre-to-centre distance at which it hits someone standing still, with the
    /// ground that the move itself covers.
    pub fn range_px(&self) -> i32 {
        let covered_by = |tick: i32| {
            let stretch = |thrust: &Timed<Thrust>| {
                px_per_s(thrust.value.forward)
                    * (tick.min(thrust.until_tick) - thrust.from_tick).max(0)
            };
            self.velocities.iter().map(stretch).sum::<i32>()
        };
        let farthest = self
            .hitboxes
            .iter()
            .map(|hitbox| hitbox.value.right + covered_by(hitbox.until_tick))
            .max();
        let struck = farthest.map(|edge| edge / px(1) + HALF_WIDTH_PX);
        struck.or(self.shot.map(|shot| shot.range_px)).unwrap_or(0)
    }

    /// Its damage and knockback after being held back for `charge_ticks`.
    pub fn charged_for(&self, charge_ticks: i32) -> (i32, i32) {
        let grown =
            |least: i32, most: i32| least + (most - least) * charge_ticks / FULL_CHARGE_TICKS;
        match self.charge {
            Some(charge) => (
                grown(self.damage, charge.full_damage),
                grown(self.knockback_px_per_s, charge.full_knockback_px_per_s),
            ),
            None => (self.damage, self.knockback_px_per_s),
        }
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

/// An air special stops the jump's drift, or it would be a safe way in from half the arena away.
pub(super) const HANG: &[Timed<Thrust>] = &[during(0..1, rush(0))];

pub(super) const fn rush(forward: i32) -> Thrust {
    Thrust { forward, downward: 0 }
}

pub(super) const fn dive(forward: i32, downward: i32) -> Thrust {
    Thrust { forward, downward }
}

pub(super) const fn charge_to(full_damage: i32) -> Option<Charge> {
    Some(Charge { hold_tick: 12, full_damage, full_knockback_px_per_s: 620 })
}
