//! What a person goes by in choosing, as a few small numbers. A style is a set of odds that depend on these.

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

use crate::{
    fight::{Figure, MANA_BAR, State},
    network::Mind,
    player::{DECISION_TICKS, SIGHT_TICKS, TOUCH_TICKS, View},
    ruleset::Command,
    units::px,
};

/// A ghost's link stores these by their order, and their values as they are, so neither ever changes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Contiguous, Serialize, Deserialize,
)]
#[repr(u8)]
pub enum Cue {
    /// In steps of 20 px.
    Distance,
    /// These two are an [`Activity`].
    OwnActivity,
    TheirActivity,
    /// These two are the [kinds](crate::network::ActionKind) of its last two changes of buttons.
    LastAction,
    ActionBefore,
    /// Decisions since the last change.
    Patience,
    /// Decisions until it can attack, and until the opponent can act.
    OwnWait,
    TheirWait,
    /// 0 on the floor, and then in steps of 20 px.
    OwnHeight,
    TheirHeight,
    /// In bars.
    Mana,
    /// Between its back and the wall, in steps of 40 px.
    RoomBehind,
    /// In steps of 10 HP, about [`EVEN`].
    Lead,
    /// How far past the opponent the move would reach, in steps of 10 px about [`EVEN`].
    KickReach,
    SpecialReach,
    /// 0 if no shot is coming, and then in steps of 24 px.
    ShotDistance,
}

pub const CUES: usize = Cue::MAX_VALUE as usize + 1;
/// Every cue is below this.
pub const CUE_VALUES: usize = 24;
/// What stands for zero in a cue that has a sign.
pub const EVEN: u8 = 12;

/// Alike ones are neighbours, so that a range of them means something.
#[derive(Clone, Copy)]
pub enum Activity {
    Retreating,
    Standing,
    Advancing,
    Dashing,
    Guarding,
    HasBlocked,
    Charging,
    Swinging,
    WasBlocked,
    HasHit,
    Recovering,
    AttackingFromTheAir,
    Jumping,
    Reeling,
    Down,
    GettingUp,
}

#[derive(Clone, Copy)]
pub struct Cues(pub [u8; CUES]);

impl Cues {
    pub fn of(view: &View, mind: &Mind) -> Self {
        let (own, opponent, toward) = (view.own, view.opponent, view.toward());
        let ([last, before], age) = mind.changes();
        let distance_px = view.expected_distance() / px(1);
        let reach = |command| {
            let attack = view.rules[own.fighter].usual_move(command);
            i32::from(EVEN)
                + (attack.map_or(0, |attack| attack.range_px) - distance_px).div_euclid(10)
        };
        let decisions = |ticks: i32, late: u32| (ticks - late as i32 + 3) / DECISION_TICKS as i32;
        // It knows of an attack that it has pressed for before it can feel it.
        let is_unfelt =
            last.kind().is_attack() && age * DECISION_TICKS <= TOUCH_TICKS + DECISION_TICKS;
        let height =
            |figure: &Figure| if figure.is_airborne { 1 + figure.position.y / px(20) } else { 0 };
        let shot = &opponent.projectiles[0];
        let shot_px = (own.position.x - shot.position.x) * shot.direction() / px(1);
        let cues = [
            distance_px / 20,
            activity(own, toward) as i32,
            activity(opponent, -toward) as i32,
            last.kind() as i32,
            before.kind() as i32,
            age.min(CUE_VALUES as u32) as i32,
            decisions(own.busy_ticks.max(own.attack_wait_ticks), TOUCH_TICKS).max(is_unfelt.into()),
            decisions(opponent.busy_ticks, SIGHT_TICKS),
            height(own),
            height(opponent),
            own.mana / MANA_BAR,
            (view.limit_x + own.position.x * toward) / px(40),
            i32::from(EVEN) + (own.hp - opponent.hp) / 10,
            reach(Command::KICK),
            reach(Command::SPECIAL),
            if shot.exists() && shot_px >= 0 { 1 + shot_px / 24 } else { 0 },
        ];
        Self(cues.map(|value| value.clamp(0, CUE_VALUES as i32 - 1) as u8))
    }
}

fn activity(figure: &Figure, toward: i32) -> Activity {
    use Activity::*;
    match (figure.state, figure.attack) {
        (State::Free | State::Dashing, _) if figure.is_airborne => Jumping,
        (State::Free | State::Absent, _) => {
            [Retreating, Standing, Advancing][((figure.velocity.x * toward).signum() + 1) as usize]
        }
        (State::Dashing, _) => Dashing,
        (State::Blocking, _) if figure.busy_ticks == 0 => Guarding,
        (State::Blocking, _) => HasBlocked,
        (State::Attacking, _) if figure.is_airborne => AttackingFromTheAir,
        (State::Attacking, Some(seen)) if seen.has_landed => HasHit,
        (State::Attacking, Some(seen)) if seen.has_connected => WasBlocked,
        (State::Attacking, Some(seen)) if seen.charge_ticks > 0 => Charging,
        (State::Attacking, _) => Swinging,
        (State::Throwing | State::Landing, _) => Recovering,
        (State::Stunned | State::Launched | State::Held, _) => Reeling,
        (State::Down, _) => Down,
        (State::Rising | State::Rolling, _) => GettingUp,
    }
}
