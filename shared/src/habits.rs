//! Learning a pair of moves that keeps landing, and guarding against it beforehand. The CPU does it,
//! and so does a crowd of enemies.

use bytemuck::{Pod, Zeroable};

use crate::{
    fight::{Body, Event, EventKind},
    input::Input,
    ruleset::{Guard, Ruleset},
    units::px,
};

const PAIRS_KEPT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Pair {
    last_hit_tick: u32,
    /// Their slots in the opponent's list.
    moves: [u8; 2],
    /// Zero for an empty entry.
    hits: u8,
    padding: u8,
}

/// The opponent's last attack that hit or was blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct LastContact {
    tick: u32,
    move_slot: u8,
    /// Zero if there has been none.
    known: u8,
    landed: u8,
    padding: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Habits {
    pairs: [Pair; PAIRS_KEPT],
    last: LastContact,
    /// How long it has been guarding against the pair that it expects.
    waited_ticks: u32,
}

impl Habits {
    /// Takes note of a hit or a block, which must be one that it has had time to see.
    pub fn learn(&mut self, rules: &Ruleset, event: &Event) {
        let landed = event.kind() == EventKind::Hit;
        let contact = LastContact {
            tick: event.tick,
            move_slot: event.move_index.slot,
            known: 1,
            landed: landed.into(),
            padding: 0,
        };
        let last = std::mem::replace(&mut self.last, contact);
        let moves = (last.known != 0
            && event.tick - last.tick <= rules.tuning.habits.pair_ticks as u32)
            .then_some([last.move_slot, contact.move_slot]);

        if let Some(expected) = self.expected(rules, event.tick) {
            let pair = &mut self.pairs[expected];
            let countered = !landed && moves == Some(pair.moves);
            let fooled = landed && !pair.moves.contains(&contact.move_slot);
            if countered || fooled {
                pair.hits = u8::from(countered);
            }
        }
        if let Some(moves) = moves.filter(|_| landed && last.landed != 0) {
            self.count_hit(rules, moves, event.tick);
        }
    }

    fn count_hit(&mut self, rules: &Ruleset, moves: [u8; 2], tick: u32) {
        let remembered = |pair: &Pair| {
            pair.moves == moves
                && tick - pair.last_hit_tick < rules.tuning.habits.forget_ticks as u32
        };
        let oldest =
            || (0..PAIRS_KEPT).min_by_key(|&slot| self.pairs[slot].last_hit_tick).unwrap_or(0);
        let known = self.pairs.iter().position(remembered);
        let hits = known.map_or(0, |slot| self.pairs[slot].hits).saturating_add(1);
        self.pairs[known.unwrap_or_else(oldest)] =
            Pair { last_hit_tick: tick, moves, hits, padding: 0 };
        self.waited_ticks = 0;
    }

    fn expected(&self, rules: &Ruleset, tick: u32) -> Option<usize> {
        let learnt = |&slot: &usize| {
            self.pairs[slot].hits >= rules.tuning.habits.hits_to_learn as u8
                && tick - self.pairs[slot].last_hit_tick < rules.tuning.habits.forget_ticks as u32
        };
        (0..PAIRS_KEPT).filter(learnt).max_by_key(|&slot| self.pairs[slot].last_hit_tick)
    }

    /// The guard to hold for the next `ticks`, if a learnt pair could start from where they stand.
    pub fn guard(
        &mut self,
        rules: &Ruleset,
        own: &Body,
        opponent: &Body,
        seen_tick: u32,
        ticks: u32,
    ) -> Option<Input> {
        let expected = self.expected(rules, seen_tick)?;
        let moves = self.pairs[expected].moves;
        let [first, second] =
            moves.map(|slot| opponent.fighter(rules).moves.get(usize::from(slot)));
        let (first, second) = first.zip(second)?;
        let reach = px(first.range_px + rules.tuning.habits.margin_px);
        let pair_damage = first.on_hit.damage + second.on_hit.damage;
        let worn_out =
            own.guard.damage_left(rules) <= pair_damage.min(rules.tuning.guard.breaking_damage - 1);
        if worn_out || opponent.is_stunned() || (opponent.position.x - own.position.x).abs() > reach
        {
            return None;
        }
        self.waited_ticks += if opponent.has_control() { ticks } else { 0 };
        if self.waited_ticks > rules.tuning.habits.patience_ticks as u32 {
            (self.pairs[expected].hits, self.waited_ticks) = (1, 0);
        }
        let begun = self.last.move_slot == moves[0]
            && seen_tick - self.last.tick <= rules.tuning.habits.pair_ticks as u32;
        let next = if begun || first.guard == Guard::Either { second } else { first };
        let low = next.guard == Guard::Crouching
            || next.guard == Guard::Either && first.guard == Guard::Crouching;
        Some(if low { Input::BLOCK | Input::CROUCH } else { Input::BLOCK })
    }
}
