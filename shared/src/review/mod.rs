//! The coach. It plays a duel again to count what happened, and then tries other buttons at the moments
//! that cost the most. `docs/coach.md` says what counts as advice.

mod advice;
mod defence;
mod drill;
mod habits;
mod offence;
mod search;
mod survey;

use std::cmp::Reverse;

use serde::Serialize;

pub use advice::{Advice, Response, Script};
pub use drill::Drill;
pub use habits::{Habit, HabitAction, HabitOccasion};

use crate::{fight::Setup, input_log::InputLog, ruleset::MoveIndex};
use search::Search;
use survey::{Incident, Survey};

/// Advice relies on nothing that happened less than this long before it.
pub const REACTION_TICKS: u32 = 30;
/// Each press of a piece of advice works on at least this many ticks in a row.
pub const LEAST_WINDOW_TICKS: u32 = 8;
pub const MOMENTS_PER_SIDE: usize = 3;
/// Anything that costs less is not worth a player's attention.
const LEAST_HP: i32 = 5;
/// Roughly how much of the work is the first pass.
const SURVEY_PERCENT: u32 = 15;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Both sides' health at the start of each tick, and at the end.
    pub health: Vec<[u8; 2]>,
    pub sides: [SideReview; 2],
    /// Costliest first.
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SideReview {
    /// The hits that began a combo or stood alone, throws among them.
    pub openings: u32,
    /// What those openings did in all.
    pub damage: u32,
    pub punishes_taken: u32,
    /// Only those that were certain to land, and that a person could have seen in time.
    pub punishes_missed: u32,
    /// How often the opponent's throw caught this side.
    pub throws_faced: u32,
    pub throws_escaped: u32,
    pub habits: Vec<Habit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    WasHit,
    WasThrown,
    WasPunished,
    MissedPunish,
    DroppedCombo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub side: usize,
    pub kind: MomentKind,
    /// When the hit landed, or the chance came.
    pub happened_tick: u32,
    /// The opponent's move that hit or was left unpunished, or else the player's own that was punished or
    /// that ended the combo.
    pub attack: MoveIndex,
    /// The damage that was taken, or that was there to be done.
    pub lost_hp: i32,
    pub advice: Advice,
}

impl Review {
    pub fn of(setup: &Setup, inputs: &InputLog) -> Self {
        let mut reviewer = Reviewer::new(setup, inputs.clone());
        loop {
            if let Some(review) = reviewer.step() {
                return review;
            }
        }
    }

    pub fn moments_of(&self, side: usize) -> impl Iterator<Item = &Moment> {
        self.moments.iter().filter(move |moment| moment.side == side)
    }
}

impl SideReview {
    /// Rounded to the nearest whole number.
    pub fn damage_per_opening(&self) -> u32 {
        (self.damage + self.openings / 2) / self.openings.max(1)
    }
}

impl MomentKind {
    /// Whether it is damage that was taken, and not damage that was missed.
    pub fn is_defensive(self) -> bool {
        matches!(self, Self::WasHit | Self::WasThrown | Self::WasPunished)
    }
}

/// Makes a [`Review`] of a duel in short steps, so that its caller can draw a frame between any two.
pub struct Reviewer {
    survey: Survey,
    /// How many of the survey's incidents have been taken up.
    searched: usize,
    search: Option<Search>,
    moments: Vec<Moment>,
}

impl Reviewer {
    pub fn new(setup: &Setup, inputs: InputLog) -> Self {
        Self { survey: Survey::new(setup, inputs), searched: 0, search: None, moments: Vec::new() }
    }

    pub fn percent_done(&self) -> u32 {
        let Self { survey, searched, .. } = self;
        if survey.is_done() {
            let share = *searched as u32 * (100 - SURVEY_PERCENT);
            SURVEY_PERCENT + share / survey.incidents.len().max(1) as u32
        } else {
            survey.percent_done() * SURVEY_PERCENT / 100
        }
    }

    /// Simulates a few thousand ticks at most, and gives the review if that finished it.
    pub fn step(&mut self) -> Option<Review> {
        if !self.survey.is_done() {
            self.survey.step();
        } else if let Some(search) = &mut self.search {
            if search.step(&self.survey).is_break() {
                self.moments.extend(self.search.take().and_then(Search::into_moment));
            }
        } else if let Some(&incident) = self.survey.incidents.get(self.searched) {
            self.searched += 1;
            self.search = self.is_wanted(incident).then(|| Search::new(&self.survey, incident));
        } else {
            return Some(self.finish());
        }
        None
    }

    /// Hits come costliest first, so a side's later ones are skipped once it has enough. What a missed
    /// chance cost is known only by searching it.
    fn is_wanted(&self, incident: Incident) -> bool {
        let is_costlier =
            |moment: &&Moment| moment.side == incident.side && moment.lost_hp >= incident.damage;
        !incident.kind.is_defensive()
            || self.moments.iter().filter(is_costlier).count() < MOMENTS_PER_SIDE
    }

    fn finish(&self) -> Review {
        let (mut sides, mut moments) = (self.survey.sides(), self.moments.clone());
        for missed in moments.iter().filter(|moment| moment.kind == MomentKind::MissedPunish) {
            sides[missed.side].punishes_missed += 1;
        }
        moments.sort_by_key(|moment| (Reverse(moment.lost_hp), moment.happened_tick));
        let mut counts = [0; 2];
        moments.retain(|moment| {
            counts[moment.side] += 1;
            counts[moment.side] <= MOMENTS_PER_SIDE
        });
        Review { health: self.survey.health.clone(), sides, moments }
    }
}
