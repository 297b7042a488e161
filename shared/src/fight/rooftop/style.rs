//! The score, and the style rank that multiplies it: variety raises it, and repetition sinks it.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::Roof;
use crate::{
    fight::{Event, EventKind, Fight, Tier},
    roster::MoveId,
};

const MOVES_REMEMBERED: usize = 5;
/// For a hit, by how many of the remembered moves were the same one.
const POINTS_BY_REPEATS: [i32; MOVES_REMEMBERED + 1] = [40, 22, 4, -25, -50, -80];
const NAMED_COMBO_POINTS: i32 = 20;
const RETURNED_STONE_POINTS: i32 = 70;
const MAX_POINTS: i32 = 900;
const TICKS_TO_LOSE_A_POINT: u32 = 8;
const KEPT_WHEN_HURT_PERCENT: i32 = 70;

const SCORE_PER_DAMAGE: u32 = 10;
const SCORE_PER_KNOCKOUT: u32 = 200;
const SCORE_PER_TOPPLE: u32 = 50;
const SCORE_PER_WAVE_NUMBER: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    D,
    C,
    B,
    A,
    S,
}

impl Rank {
    /// Each with the points that it starts from.
    const LADDER: [(Self, i32); 5] =
        [(Self::D, 0), (Self::C, 100), (Self::B, 260), (Self::A, 460), (Self::S, 700)];

    fn of(points: i32) -> Self {
        Self::LADDER.iter().rfind(|&&(_, from)| points >= from).map_or(Self::D, |&(rank, _)| rank)
    }

    pub fn multiplier(self) -> u32 {
        self as u32 + 1
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self:?}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Style {
    points: i32,
    /// Ticks with an enemy standing, and the points in each of them added up.
    fighting_ticks: u32,
    point_ticks: u32,
    /// Each hero's latest moves to touch an enemy, as one more than their number.
    recent: [[u8; MOVES_REMEMBERED]; 2],
    padding: [u8; 2],
}

impl Style {
    pub(super) fn age(&mut self) {
        if let Some(sum) = self.point_ticks.checked_add(self.points as u32) {
            (self.point_ticks, self.fighting_ticks) = (sum, self.fighting_ticks + 1);
        }
        self.add(-i32::from(self.fighting_ticks.is_multiple_of(TICKS_TO_LOSE_A_POINT)));
    }

    fn add(&mut self, points: i32) {
        self.points = (self.points + points).clamp(0, MAX_POINTS);
    }

    fn judge(&mut self, contact: &Event) {
        if contact.is_by_returned_stone() {
            return self.add(RETURNED_STONE_POINTS);
        }
        let (recent, mark) = (&mut self.recent[contact.by()], contact.move_id() as u8 + 1);
        let points = POINTS_BY_REPEATS[recent.iter().filter(|&&earlier| earlier == mark).count()];
        recent.rotate_right(1);
        recent[0] = mark;
        self.add(match (contact.kind(), contact.combo()) {
            (EventKind::Block, _) => points.min(0),
            (_, Some(_)) => points + NAMED_COMBO_POINTS,
            _ => points,
        });
    }
}

impl Fight {
    /// Once the waves tighten, a move that a hero has used every one of the last times is stale: it
    /// has a third of its damage and knockback, is always seen coming, and crushes no guard.
    pub fn is_stale(&self, body_index: usize, id: MoveId) -> bool {
        let is_all_it_does =
            || self.roof.style.recent[body_index] == [id as u8 + 1; MOVES_REMEMBERED];
        self.roof.wave().is_tightened() && body_index < self.players() && is_all_it_does()
    }
}

impl Roof {
    /// As it stands.
    pub fn rank(&self) -> Rank {
        Rank::of(self.style.points)
    }

    /// How far the style has got toward the next rank.
    pub fn rank_percent(&self) -> i32 {
        let body_index = self.rank() as usize;
        let (from, until) = (
            Rank::LADDER[body_index].1,
            Rank::LADDER.get(body_index + 1).map_or(MAX_POINTS, |next| next.1),
        );
        (self.style.points - from) * 100 / (until - from)
    }

    /// The rank of the whole run, from its mean style.
    pub fn overall_rank(&self) -> Rank {
        Rank::of((self.style.point_ticks / self.style.fighting_ticks.max(1)) as i32)
    }

    pub(super) fn score_contact(&mut self, contact: &Event, is_first_victim: bool) {
        if is_first_victim {
            self.style.judge(contact);
        }
        if contact.kind() == EventKind::Hit {
            let knockouts = u32::from(contact.tier() == Tier::Lethal);
            self.knockouts += knockouts;
            self.earn(contact.damage as u32 * SCORE_PER_DAMAGE + knockouts * SCORE_PER_KNOCKOUT);
        }
    }

    pub(in crate::fight) fn score_topple(&mut self) {
        self.earn(SCORE_PER_TOPPLE);
    }

    pub(super) fn score_wave(&mut self) {
        self.earn(u32::from(self.wave) * SCORE_PER_WAVE_NUMBER);
    }

    pub(super) fn note_hero_hit(&mut self, contact: &Event) {
        if contact.kind() == EventKind::Hit {
            self.style.points = self.style.points * KEPT_WHEN_HURT_PERCENT / 100;
        }
    }

    fn earn(&mut self, score: u32) {
        self.score = self.score.saturating_add(score * self.rank().multiplier());
    }
}
