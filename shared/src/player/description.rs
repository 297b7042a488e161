//! A move by what it does, so that a player can meet one that it has never seen.

use serde::Serialize;

use crate::ruleset::{Command, Flight, Guard, HitEffect, Move, MoveKind};

/// Bots are written against it: only ever add to it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MoveDescription {
    /// `None` for a riposte, which no button performs.
    pub command: Option<Command>,
    pub damage: i32,
    /// How far away it hits someone who stands still, centre to centre. It is 0 if it hits nothing.
    pub range_px: i32,
    /// Ticks before it can hit.
    pub startup_ticks: i32,
    pub length_ticks: i32,
    /// About how many ticks sooner than a blocker its maker can move again.
    pub block_advantage_ticks: i32,
    /// Its greatest speed forward.
    pub travel_px_per_s: i32,
    /// It must be blocked crouching.
    pub is_low: bool,
    /// It must be blocked standing.
    pub is_overhead: bool,
    pub is_throw: bool,
    pub is_shot: bool,
    /// Its shot flies in an arc, and any strike returns it.
    pub is_lob: bool,
    pub is_parry: bool,
    /// It has armour, or is invulnerable, for some of its ticks.
    pub is_protected: bool,
    pub launches: bool,
    /// Another move can cut it short.
    pub is_cancellable: bool,
}

impl MoveDescription {
    pub fn of(attack: &Move) -> Self {
        let startup_ticks = attack.active_ticks.start;
        let recovery_ticks = attack.length_ticks - startup_ticks;
        let can_be_blocked = matches!(attack.kind, MoveKind::Strike | MoveKind::Shot(_));
        let speeds = attack.velocities.0.iter().map(|(_, thrust)| thrust.forward_px_per_s);
        Self {
            command: attack.command(),
            damage: attack.on_hit.damage,
            range_px: attack.range_px,
            startup_ticks,
            length_ticks: attack.length_ticks,
            block_advantage_ticks: if can_be_blocked {
                attack.on_block.stun_ticks + 1 - recovery_ticks
            } else {
                0
            },
            travel_px_per_s: speeds.max().unwrap_or(0),
            is_low: attack.guard == Guard::Crouching,
            is_overhead: attack.guard == Guard::Standing,
            is_throw: attack.is_throw(),
            is_shot: attack.shot().is_some(),
            is_lob: attack.shot().is_some_and(|shot| shot.flight == Flight::Lob),
            is_parry: !attack.parries.is_empty(),
            is_protected: !(attack.armour.is_empty() && attack.invulnerable.is_empty()),
            launches: attack.on_hit.effect == Some(HitEffect::Launch),
            is_cancellable: !(attack.cancels.is_empty() && attack.jump_cancels.is_empty()),
        }
    }
}
