//! Learning a pair of moves that keeps landing, and guarding against it beforehand. The CPU does it,
//! and so does a crowd of enemies.

use bytemuck::{Contiguous, Pod, Zeroable};

use crate::{
    fight::{Body, Event, EventKind, GUARD_DAMAGE},
    input::Input,
    roster::{Guard, MoveId},
    units::{TICKS_PER_SECOND, px},
};

const PAIRS_KEPT: usize = 6;
const HITS_TO_LEARN: u8 = 2;
/// Two attacks farther apart than this are not a pair.
const PAIR_TICKS: u32 = 170;
const FORGET_TICKS: u32 = 12 * TICKS_PER_SECOND as u32;
/// It stops waiting for an attempt that does not come.
const PATIENCE_TICKS: u32 = 2 * TICKS_PER_SECOND as u32;
/// It guards from this far outside the first move's range: it sees late, and must not be mid-move.
const MARGIN_PX: i32 = 130;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Pair {
    last_hit_tick: u32,
    moves: [u8; 2],
    /// Zero for an empty place.
    hits: u8,
    padding: u8,
}

/// The opponent's last attack to touch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct LastContact {
    tick: u32,
    move_id: u8,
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
    pub fn learn(&mut self, event: &Event) {
        let landed = event.kind() == EventKind::Hit;
        let contact = LastContact {
            tick: event.tick,
            move_id: event.move_id() as u8,
            known: 1,
            landed: landed.into(),
            padding: 0,
        };
        let last = std::mem::replace(&mut self.last, contact);
        let moves = (last.known != 0 && event.tick - last.tick <= PAIR_TICKS)
            .then_some([last.move_id, contact.move_id]);

        if let Some(expected) = self.expected(event.tick) {
            let pair = &mut self.pairs[expected];
            let (countered, fooled) = (
                !landed && moves == Some(pair.moves),
                landed && !pair.moves.contains(&contact.move_id),
            );
            if countered || fooled {
                pair.hits = u8::from(countered);
            }
        }
        if let Some(moves) = moves.filter(|_| landed && last.landed != 0) {
            self.count_hit(moves, event.tick);
        }
    }

    fn count_hit(&mut self, moves: [u8; 2], tick: u32) {
        let remembered =
            |pair: &Pair| pair.moves == moves && tick - pair.last_hit_tick < FORGET_TICKS;
        let oldest =
            || (0..PAIRS_KEPT).min_by_key(|&slot| self.pairs[slot].last_hit_tick).unwrap_or(0);
        let known = self.pairs.iter().position(remembered);
        let hits = known.map_or(0, |slot| self.pairs[slot].hits).saturating_add(1);
        self.pairs[known.unwrap_or_else(oldest)] =
            Pair { last_hit_tick: tick, moves, hits, padding: 0 };
        self.waited_ticks = 0;
    }

    fn expected(&self, tick: u32) -> Option<usize> {
        let learnt = |&slot: &usize| {
            self.pairs[slot].hits >= HITS_TO_LEARN
                && tick - self.pairs[slot].last_hit_tick < FORGET_TICKS
        };
        (0..PAIRS_KEPT).filter(learnt).max_by_key(|&slot| self.pairs[slot].last_hit_tick)
    }

    /// The guard to hold for the next `ticks`, if a learnt pair could start from where they stand.
    pub fn guard(
        &mut self,
        own: &Body,
        opponent: &Body,
        seen_tick: u32,
        ticks: u32,
    ) -> Option<Input> {
        let expected = self.expected(seen_tick)?;
        let moves = self.pairs[expected].moves;
        let [first, second] = [MoveId::from_integer(moves[0])?, MoveId::from_integer(moves[1])?];
        let reach = px(opponent.fighter().get_move(first).range_px() + MARGIN_PX);
        let pair_damage =
            [first, second].map(|id| opponent.fighter().get_move(id).damage).iter().sum();
        let worn_out = own.guard.damage_left() <= (GUARD_DAMAGE - 1).min(pair_damage);
        if worn_out || opponent.is_stunned() || (opponent.position.x - own.position.x).abs() > reach
        {
            return None;
        }
        self.waited_ticks += if opponent.has_control() { ticks } else { 0 };
        if self.waited_ticks > PATIENCE_TICKS {
            (self.pairs[expected].hits, self.waited_ticks) = (1, 0);
        }
        let begun = self.last.move_id == moves[0] && seen_tick - self.last.tick <= PAIR_TICKS;
        let next = if begun || first.guard() == Guard::Either { second } else { first };
        let low = next.guard() == Guard::Crouching
            || next.guard() == Guard::Either && first.guard() == Guard::Crouching;
        Some(if low { Input::BLOCK | Input::CROUCH } else { Input::BLOCK })
    }
}
