//! The choices between two behaviours that a ruleset makes. The fight asks these, and never a version.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policies {
    pub block_stun: BlockStun,
    pub turn_keeping: TurnKeeping,
    pub air_recovery: AirRecovery,
    pub hit_stop_press: HitStopPress,
    #[serde(default)]
    pub cooldown: Cooldown,
    #[serde(default)]
    pub named_bonus: NamedBonus,
    #[serde(default)]
    pub broken_guard: BrokenGuard,
    #[serde(default)]
    pub overheads: Overheads,
    #[serde(default)]
    pub getting_up: GettingUp,
    #[serde(default)]
    pub dash_jump: DashJump,
    #[serde(default)]
    pub late_button: LateButton,
    #[serde(default)]
    pub throw_protection: ThrowProtection,
    #[serde(default)]
    pub throw_escape: ThrowEscape,
    #[serde(default)]
    pub unblockables: Unblockables,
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

/// Whether an attacker may always attack again before their victim. Without that, in rules whose
/// stuns are shorter than their cooldowns, landing a hit would let the victim attack first.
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

/// Which attacks a move's cooldown holds back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cooldown {
    #[default]
    EveryAttack,
    /// Once the move has hit or been blocked, it holds back only itself.
    EveryAttackAfterAMiss,
}

/// When a named combo pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NamedBonus {
    /// Each time, scaled down with the hit that earns it.
    #[default]
    EveryTime,
    /// Only the first in a true combo, and in full.
    OncePerCombo,
}

/// What becomes of a fighter whose guard is worn through or crushed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrokenGuard {
    /// The blow pushes or throws it as any other would.
    #[default]
    IsKnockedBack,
    /// It stays where it is for the whole stun, so there is always a follow-up.
    StandsOpen,
}

/// When a strike that has to be blocked standing gets past a crouching guard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overheads {
    #[default]
    Always,
    /// Not while its attacker is still rising, when nobody could have seen it coming.
    UnlessRising,
}

/// Whether a fighter can be hit on the tick that ends a rise or a roll, when it cannot guard yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GettingUp {
    /// A hit on that tick cannot be blocked, and continues the combo that knocked it down.
    #[default]
    OpenOnLastTick,
    /// It is untouchable until the first tick on which it can guard.
    SafeUntilInControl,
}

/// How fast a jump out of a dash carries an attack that begins on the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DashJump {
    #[default]
    KeepsTheDash,
    /// As fast as any jump.
    Ordinary,
}

/// What a button that comes a few ticks after an attack's may turn the move into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LateButton {
    #[default]
    AnyMove,
    /// Only what the two could have made together. A throw stays a throw.
    LegalMoves,
}

/// What ends the time in which a fighter cannot be thrown, after a stun or in a back dash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThrowProtection {
    #[default]
    RunsOut,
    /// Starting any move does too.
    LostByActing,
}

/// What gets somebody out of a throw in its first ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThrowEscape {
    /// Pressing throw, whatever else is pressed.
    #[default]
    AnyPress,
    /// Pressing throw, and no jump or other attack, and not having been caught in a move. So whatever
    /// escapes a throw would have been a missed throw, had none come.
    ThrowAlone,
}

/// Which strikes get past a guard of the right height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unblockables {
    /// Any full charge, and the move that follows an Overclock.
    #[default]
    ChargesAndOverclocks,
    /// Only a full charge that mana was spent on.
    PaidCharges,
}
