//! Cooldowns: the one that holds back every attack, and those that hold back only their own move.

use bytemuck::{Pod, Zeroable};

use super::{ActiveMove, Body, active_move::MoveFlags};
use crate::ruleset::{Cooldown, Move, Ruleset};

/// A punch, kick, special and one more. A further move takes the place of the one that is nearest its end.
const MOVES_KEPT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct OwnCooldowns {
    ticks: [u16; MOVES_KEPT],
    slots: [u8; MOVES_KEPT],
}

impl OwnCooldowns {
    pub(super) fn ticks_left(&self, attack: &Move) -> i32 {
        let of_move = |(ticks, slot)| if slot == attack.index.slot { ticks } else { 0 };
        self.ticks.into_iter().zip(self.slots).map(of_move).fold(0, u16::max).into()
    }
}

impl Body {
    /// These are the only clocks that run through hit-stop.
    pub(super) fn run_cooldowns(&mut self) {
        self.cooldown_ticks = (self.cooldown_ticks - 1).max(0);
        self.lock_ticks = (self.lock_ticks - 1).max(0);
        self.own_cooldowns.ticks = self.own_cooldowns.ticks.map(|ticks| ticks.saturating_sub(1));
    }

    /// Ticks until neither cooldown nor a lock forbids every attack.
    pub fn attack_wait_ticks(&self) -> i32 {
        self.cooldown_ticks.max(self.lock_ticks)
    }

    /// Ticks until a move that connected may be used again.
    pub fn own_cooldown_ticks(&self, attack: &Move) -> i32 {
        self.own_cooldowns.ticks_left(attack)
    }

    pub(super) fn clear_cooldowns(&mut self) {
        (self.cooldown_ticks, self.own_cooldowns) = (0, OwnCooldowns::zeroed());
    }

    /// Takes note that `used` has hit or been blocked. A shot may do that after a later move has begun,
    /// and then it changes nothing.
    pub(super) fn connect(&mut self, rules: &Ruleset, used: ActiveMove, has_landed: bool) {
        if used.began_tick != self.active_move.began_tick {
            return;
        }
        self.active_move.flags |=
            MoveFlags::CONNECTED | if has_landed { MoveFlags::LANDED } else { MoveFlags::empty() };
        // An enemy has one attack, and the crowd hands out turns by its cooldown.
        let is_hero = self.fighter(rules).enemy.is_none();
        if rules.policies.cooldown == Cooldown::EveryAttackAfterAMiss
            && self.cooldown_ticks > 0
            && is_hero
        {
            let OwnCooldowns { ticks, slots } = &mut self.own_cooldowns;
            let entry = (0..MOVES_KEPT).min_by_key(|&entry| ticks[entry]).unwrap_or(0);
            (ticks[entry], slots[entry]) =
                (std::mem::take(&mut self.cooldown_ticks) as u16, used.index.slot);
        }
    }
}
