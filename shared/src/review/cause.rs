//! Why a hit landed, in the game's own terms.

use serde::Serialize;

use crate::{
    fight::{Body, Event, EventKind, Fight, State},
    ruleset::{Guard, MoveKind, Ruleset},
    units::px,
};

/// An attack that begins this soon after a block, a hit or getting up is an answer to that.
const ANSWER_TICKS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Their attack fell short, and was punished.
    OutOfRange,
    /// Their attack was blocked or avoided, and was punished.
    UnsafeMove,
    /// They attacked straight after a block or a hit, when the opponent could act sooner.
    TurnWasOver,
    /// Both attacked, and theirs came out later.
    SlowerMove,
    WakeUpAttack,
    /// They were hit out of their own jump.
    RiskyJump,
    /// They let the opponent jump in.
    JumpIn,
    /// They blocked standing against a low, and the other way round.
    BlockedHigh,
    BlockedLow,
    /// They blocked until they were thrown, or until their guard gave way.
    BlockedTooLong,
    Unguarded,
    /// These two are chances that were let go.
    MissedPunish,
    DroppedCombo,
}

/// What has lately happened to one side.
#[derive(Default)]
pub(super) struct Backdrop {
    /// When either side last blocked, or this one was hit.
    contact_tick: Option<u32>,
    rose_tick: Option<u32>,
    /// Its latest attack could not have reached from where it was made.
    fell_short: bool,
}

impl Backdrop {
    /// Call it after every tick, once any cause in that tick has been asked for.
    pub fn follow(&mut self, rules: &Ruleset, fight: &Fight, side: usize) {
        let (own, other) = (&fight.bodies()[side], &fight.bodies()[1 - side]);
        let is_contact = |event: &Event| {
            event.kind() == EventKind::Block
                || (event.kind(), event.target()) == (EventKind::Hit, side)
        };
        if fight.latest_events().any(is_contact) {
            self.contact_tick = Some(fight.tick() + fight.hit_stop_ticks() as u32);
        }
        if own.is_getting_up() {
            self.rose_tick = Some(fight.tick());
        }
        if let Some(attack) =
            own.current_move(rules).filter(|attack| own.state_ticks <= attack.active_ticks.start)
        {
            self.fell_short = matches!(attack.kind, MoveKind::Strike | MoveKind::Throw)
                && (own.position.x - other.position.x).abs() > px(attack.range_px);
        }
    }

    /// Why `hit` landed on `victim`. Both bodies are as they were just before it.
    pub fn cause(
        &self,
        rules: &Ruleset,
        hit: &Event,
        victim: &Body,
        attacker: &Body,
        is_punish: bool,
    ) -> Cause {
        let (made, began_tick) = (victim.current_move(rules), victim.active_move.began_tick);
        let answers =
            |tick: Option<u32>| tick.is_some_and(|tick| began_tick <= tick + ANSWER_TICKS);
        let is_spent =
            is_punish || made.is_some_and(|attack| victim.state_ticks >= attack.active_ticks.end);
        match victim.state() {
            _ if victim.is_airborne() => Cause::RiskyJump,
            State::Attacking if answers(self.rose_tick) => Cause::WakeUpAttack,
            _ if is_spent && self.fell_short && !victim.active_move.has_connected() => {
                Cause::OutOfRange
            }
            _ if is_spent => Cause::UnsafeMove,
            State::Landing => Cause::RiskyJump,
            State::Attacking if answers(self.contact_tick) => Cause::TurnWasOver,
            State::Blocking => match (rules[hit.move_index].guard, victim.is_crouching()) {
                _ if hit.kind() == EventKind::Grab => Cause::BlockedTooLong,
                (Guard::Crouching, false) => Cause::BlockedHigh,
                (Guard::Standing, true) => Cause::BlockedLow,
                _ => Cause::BlockedTooLong,
            },
            _ if attacker.is_airborne() => Cause::JumpIn,
            State::Attacking => Cause::SlowerMove,
            _ => Cause::Unguarded,
        }
    }
}
