//! A move: how it is entered, what it does on each of its ticks, and what happens if it connects.

use std::ops::Range;

use bytemuck::{Contiguous, Pod, Zeroable};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Command, FighterIndex, Id, MAX_COUNTERS,
    within::{Damage, Speed, Ticks, Velocity, Within, ranged_structs},
};
use crate::{input::Input, units::Rect};

/// Where a move is in its ruleset. It is what a fight holds, and is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct MoveIndex {
    pub fighter: FighterIndex,
    /// Its position in that fighter's list.
    pub slot: u8,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub index: MoveIndex,
    pub id: Id,
    pub name: String,
    /// Any of these performs it. Only a parry's riposte has none.
    pub commands: Vec<Command>,
    /// Its commands work only as a cancel of another move.
    pub is_follow_up: bool,
    pub mana_cost: i32,
    /// The least that each of the fighter's counters must hold.
    pub needs: [u8; MAX_COUNTERS],
    /// What starting it adds to each counter.
    pub adds: [i8; MAX_COUNTERS],
    pub kind: MoveKind,
    /// Startup, active and recovery together. They freeze in hit-stop.
    pub length_ticks: i32,
    /// From the tick that it starts until the next attack may. It runs through hit-stop.
    pub cooldown_ticks: i32,
    /// The ticks in which it can hit, or the one in which it shoots.
    pub active_ticks: Range<i32>,
    /// The greatest centre-to-centre distance at which it hits someone who stands still, with the
    /// ground that the move itself covers.
    pub range_px: i32,
    pub crouches: bool,
    pub guard: Guard,
    pub on_hit: OnHit,
    pub on_block: OnBlock,
    /// A move hits each body once, however many of its boxes touch it.
    pub hitboxes: Track<Rect>,
    /// Outstretched limbs that can be hit, besides the body.
    pub hurtboxes: Track<Rect>,
    pub velocities: Track<Thrust>,
    pub armour: Track<Armour>,
    pub invulnerable: Track<Threat>,
    /// While these hold, it has no pushbox.
    pub passes_through: Track<()>,
    /// The move that begins if a strike meets the parry.
    pub parries: Track<MoveIndex>,
    pub cancels: Track<Cancel>,
    /// While these hold, a jump cuts it short once it has hit.
    pub jump_cancels: Track<()>,
    /// It is over when the body lands.
    pub ends_on_landing: bool,
    /// Its hitboxes send back any shot, and not only a lob.
    pub returns_shots: bool,
    /// It is a throw that pressing throw does not escape.
    pub is_inescapable: bool,
    pub charge: Option<Charge>,
    pub finisher: Option<Finisher>,
}

#[derive(Clone, Copy, Debug)]
pub enum MoveKind {
    Strike,
    /// It beats any block, and cannot take someone who is in the air or stunned.
    Throw,
    Shot(Shot),
    /// It hits nothing itself: a parry, a stance or a second jump.
    Utility,
}

/// The stance that blocks a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    #[default]
    Either,
    Standing,
    Crouching,
}

/// What a move counts as in a named combo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Contiguous, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Class {
    /// Part of no named combo. It is zero, so that an empty memory matches nothing.
    #[default]
    #[serde(skip)]
    Other,
    Punch,
    Kick,
    Special,
}

/// A way of taking control from a victim. Each is weaker every time it is repeated in one combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HitEffect {
    Stun,
    Launch,
    Knockdown,
    /// No move has this. It comes of flying into a wall.
    #[serde(skip)]
    WallBounce,
}

/// Which way a hit sends its victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sends {
    /// The way that the attacker faces, or the shot flies.
    #[default]
    Forward,
    /// The other way, which pulls.
    Backward,
    /// Away from the attacker, on whichever side the victim is.
    Outward,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OnHit {
    #[serde(with = "Damage")]
    pub damage: i32,
    /// From the end of hit-stop until the victim may move and block.
    #[serde(with = "Ticks")]
    pub stun_ticks: i32,
    #[serde(with = "Speed")]
    pub knockback_px_per_s: i32,
    #[serde(default)]
    pub sends: Sends,
    #[serde(default)]
    pub counts_as: Class,
    /// A charged move has its effect only at a full charge that is paid for.
    pub effect: Option<HitEffect>,
    /// A fixed launch, whatever the tier of the hit, unless `effect` overrides it.
    pub trajectory: Option<Trajectory>,
    /// Its victim cannot be hit again until standing.
    #[serde(default)]
    pub ends_combo: bool,
}

ranged_structs! {
    pub struct Trajectory: JsonSchema {
        forward_px_per_s: 0..=2000,
        rise_px_per_s: 1..=1200,
    }

    pub struct OnBlock: JsonSchema {
        stun_ticks: 0..=1200,
        push_px_per_s: 0..=2000,
    }

    /// A move that waits at `hold_tick`, with its cooldown, for as long as its button is held.
    pub struct Charge: JsonSchema {
        hold_tick: 0..=1200,
        full_damage: 0..=100,
        full_knockback_px_per_s: 0..=2000,
    }

    /// A move that can be used only on a weakened opponent. The world holds still as it begins, and
    /// its damage is never scaled down.
    pub struct Finisher: JsonSchema {
        opponent_hp: 1..=100,
        freeze_ticks: 0..=240,
    }
}

/// A projectile that a move shoots.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    #[serde(with = "Ticks")]
    pub release_tick: i32,
    pub flight: Flight,
    /// Its flight ends where it would just touch a body that stands this far from the thrower.
    #[serde(with = "Within::<0, 1000>")]
    pub range_px: i32,
    #[serde(with = "Within::<50, 2000>")]
    pub speed_px_per_s: i32,
    /// For a straight flight, how fast it climbs.
    #[serde(default, with = "Velocity")]
    pub rise_px_per_s: i32,
    /// How long it stays where its flight ends, as a trap does.
    #[serde(default, with = "Ticks")]
    pub waits_ticks: i32,
    #[serde(with = "Within::<1, 100>")]
    pub radius_px: i32,
    #[serde(with = "Within::<0, 300>")]
    pub height_px: i32,
}

impl Shot {
    pub fn is_trap(&self) -> bool {
        self.waits_ticks > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flight {
    /// One that is shot from a jump dives, and levels out where it can meet a standing body.
    Level,
    Straight,
    /// It arcs to where its target stood, and any strike sends it back.
    Lob,
    /// It flies level through whoever it hits, turns at its range, and can hit them again.
    Boomerang,
}

/// How a move carries its body.
#[derive(Clone, Copy, Debug)]
pub struct Thrust {
    pub forward_px_per_s: i32,
    /// `None` leaves a jump as it is. A dive, which is negative, ends at the floor.
    pub rise_px_per_s: Option<i32>,
    /// Forward is whichever way is held, and with none held there is no forward speed.
    pub is_steered: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Armour {
    /// The highest tier of hit that it takes without flinching.
    pub tier: i32,
    /// Otherwise a move that must be blocked crouching gets through.
    pub covers_lows: bool,
}

/// What a move can be invulnerable to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Threat {
    Strikes,
    /// Those strikes that are made from a jump.
    AirStrikes,
    Throws,
    Shots,
}

/// A move that may cut this one short, whatever is left of the cooldown.
#[derive(Clone, Copy, Debug)]
pub struct Cancel {
    pub into: MoveIndex,
    /// Otherwise one of this move's hitboxes must have hit or been blocked.
    pub on_miss: bool,
}

/// Values that each hold for some ticks of a move.
#[derive(Clone, Debug)]
pub struct Track<T>(pub Vec<(Range<i32>, T)>);

impl<T: Copy> Track<T> {
    /// The values that hold `tick` ticks into the move.
    pub fn at(&self, tick: i32) -> impl Iterator<Item = T> {
        Self::at_tick(Some(self), tick)
    }

    /// The same, where there may be no move and so no track.
    pub fn at_tick(track: Option<&Self>, tick: i32) -> impl Iterator<Item = T> {
        let entries = track.map_or(&[][..], |track| &track.0);
        entries.iter().filter(move |(ticks, _)| ticks.contains(&tick)).map(|&(_, value)| value)
    }

    pub fn first(&self) -> Option<T> {
        self.0.first().map(|&(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Move {
    /// The command that lists show for it.
    pub fn command(&self) -> Option<Command> {
        self.commands.first().copied()
    }

    /// As [`Command::buttons`].
    pub fn buttons(&self, facing: i32) -> Input {
        self.command().map_or(Input::NONE, |command| command.buttons(facing))
    }

    /// Whether it is an attack from the air, which lifts its victim.
    pub fn is_aerial(&self) -> bool {
        self.command().is_some_and(Command::is_aerial)
    }

    /// Whether this much mana, and these counters, are enough for it.
    pub fn is_affordable(&self, mana: i32, counters: [u8; MAX_COUNTERS]) -> bool {
        mana >= self.mana_cost
            && counters.iter().zip(self.needs).all(|(&held, needed)| held >= needed)
    }

    /// Whether strikes from the air pass through it for a while, though others do not.
    pub fn beats_jumps(&self) -> bool {
        self.invulnerable.0.iter().any(|&(_, to)| to == Threat::AirStrikes)
    }

    pub fn is_throw(&self) -> bool {
        matches!(self.kind, MoveKind::Throw)
    }

    pub fn is_burst(&self) -> bool {
        self.command().is_some_and(Command::is_burst)
    }

    pub fn shot(&self) -> Option<&Shot> {
        if let MoveKind::Shot(shot) = &self.kind { Some(shot) } else { None }
    }
}
