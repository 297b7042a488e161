//! The score, and the style rank that multiplies it: variety raises it, and repetition sinks it.

use std::{fmt, ops::Range};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::Roof;
use crate::{
    fight::{Event, EventKind, Fight, Tier},
    ruleset::{Move, Ruleset},
};

const MOVES_REMEMBERED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    D,
    C,
    B,
    A,
    S,
}

impl Rank {
    const ALL: [Self; 5] = [Self::D, Self::C, Self::B, Self::A, Self::S];

    fn of(rules: &Ruleset, points: i32) -> Self {
        Self::ALL.into_iter().rfind(|rank| points >= rank.points(rules).start).unwrap_or(Self::D)
    }

    /// The style points that it covers.
    fn points(self, rules: &Ruleset) -> Range<i32> {
        let ([c, b, a, s], most) =
            (rules.rooftop.style.rank_points, rules.rooftop.style.max_points);
        let bounds = [0, c, b, a, s, most];
        bounds[self as usize]..bounds[self as usize + 1]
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
    /// Each hero's latest moves to touch an enemy, as one more than their slot.
    recent: [[u8; MOVES_REMEMBERED]; 2],
    padding: [u8; 2],
}

impl Style {
    pub(super) fn age(&mut self, rules: &Ruleset) {
        if let Some(sum) = self.point_ticks.checked_add(self.points as u32) {
            (self.point_ticks, self.fighting_ticks) = (sum, self.fighting_ticks + 1);
        }
        let period = rules.rooftop.style.ticks_to_lose_a_point as u32;
        self.add(rules, -i32::from(self.fighting_ticks.is_multiple_of(period)));
    }

    fn add(&mut self, rules: &Ruleset, points: i32) {
        self.points = (self.points + points).clamp(0, rules.rooftop.style.max_points);
    }

    fn judge(&mut self, rules: &Ruleset, contact: &Event) {
        let tuning = &rules.rooftop.style;
        if contact.is_returned_shot() {
            return self.add(rules, tuning.returned_shot_points);
        }
        let (recent, mark) = (&mut self.recent[contact.by()], contact.move_index.slot + 1);
        let points =
            tuning.points_by_repeats[recent.iter().filter(|&&earlier| earlier == mark).count()];
        recent.rotate_right(1);
        recent[0] = mark;
        self.add(
            rules,
            match (contact.kind(), contact.combo(rules)) {
                (EventKind::Block, _) => points.min(0),
                (_, Some(_)) => points + tuning.named_combo_points,
                _ => points,
            },
        );
    }
}

impl Fight {
    /// Once the waves tighten, a move that a hero has used every one of the last times is stale: it
    /// has a fraction of its damage and knockback, is always seen coming, and crushes no guard.
    pub fn is_stale(&self, rules: &Ruleset, body_index: usize, attack: &Move) -> bool {
        let is_all_it_does =
            || self.roof.style.recent[body_index] == [attack.index.slot + 1; MOVES_REMEMBERED];
        self.settings.is_rooftop()
            && self.roof.wave().is_tightened(rules)
            && body_index < self.players()
            && is_all_it_does()
    }
}

impl Roof {
    /// The rank at this moment.
    pub fn rank(&self, rules: &Ruleset) -> Rank {
        Rank::of(rules, self.style.points)
    }

    /// How far the style has got toward the next rank.
    pub fn rank_percent(&self, rules: &Ruleset) -> i32 {
        let Range { start, end } = self.rank(rules).points(rules);
        (self.style.points - start) * 100 / (end - start).max(1)
    }

    /// The rank of the whole run, from its mean style.
    pub fn overall_rank(&self, rules: &Ruleset) -> Rank {
        Rank::of(rules, (self.style.point_ticks / self.style.fighting_ticks.max(1)) as i32)
    }

    pub(super) fn score_contact(
        &mut self,
        rules: &Ruleset,
        contact: &Event,
        is_first_victim: bool,
    ) {
        if is_first_victim {
            self.style.judge(rules, contact);
        }
        if contact.kind() == EventKind::Hit {
            let knockouts = u32::from(contact.tier() == Tier::Lethal);
            self.knockouts += knockouts;
            let score = &rules.rooftop.score;
            self.earn(
                rules,
                i32::from(contact.damage) * score.per_damage
                    + knockouts as i32 * score.per_knockout,
            );
        }
    }

    pub(in crate::fight) fn score_topple(&mut self, rules: &Ruleset) {
        self.earn(rules, rules.rooftop.score.per_topple);
    }

    pub(super) fn score_wave(&mut self, rules: &Ruleset) {
        self.earn(rules, i32::from(self.wave) * rules.rooftop.score.per_wave_number);
    }

    pub(super) fn note_hero_hit(&mut self, rules: &Ruleset, contact: &Event) {
        if contact.kind() == EventKind::Hit {
            self.style.points =
                self.style.points * rules.rooftop.style.kept_when_hurt_percent / 100;
        }
    }

    fn earn(&mut self, rules: &Ruleset, score: i32) {
        self.score = self.score.saturating_add(score as u32 * self.rank(rules).multiplier());
    }
}
