//! The choices between two behaviours that a ruleset makes. The fight asks these, and never a version.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policies {
    pub block_stun: BlockStun,
    pub turn_keeping: TurnKeeping,
    pub air_recovery: AirRecovery,
    pub hit_stop_press: HitStopPress,
}

/// What a fighter cannot do for a while after blocking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockStun {
    /// It can walk or jump away at once.
    StopsAttacks,
    /// It can only change the height of its guard.
    StopsEverything,
}

/// Where every stun is shorter than its move's cooldown, a hit alone would hand the turn to its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnKeeping {
    /// The victim of a punch or kick may not attack until after the attacker may.
    AfterPunchOrKick,
    Never,
}

/// What gets a launched fighter out of the launch, once its stun is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AirRecovery {
    /// Holding jump or block is enough.
    HeldButton,
    /// Only pressing jump or dash does it.
    FreshPress,
}

/// What becomes of a press that is made during hit-stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HitStopPress {
    /// It waits for as long as it takes to become legal.
    Waits,
    /// It lapses as any other does, counted from the end of the hit-stop.
    Lapses,
}
