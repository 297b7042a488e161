//! The coach. It plays a duel again to count what happened, and then tries other buttons at the moments
//! at which the chance of winning fell most. `docs/coach.md` says what counts as advice.

mod advice;
mod cause;
mod chance;
mod defence;
mod drill;
mod habits;
mod offence;
mod search;
mod study;
mod survey;

use std::cmp::Reverse;

use serde::Serialize;

pub use advice::{Advice, Response, Script};
pub use cause::Cause;
pub use chance::{Mix, Play};
pub use drill::Drill;
pub use habits::{Habit, HabitAction, HabitOccasion};
pub use study::{CostlyHabit, Study};

use crate::{fight::Setup, input_log::InputLog, network, ruleset::MoveIndex};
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
const SURVEY_PERCENT: u32 = 25;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Both sides' health at the start of each tick, and at the end.
    pub health: Vec<[u8; 2]>,
    /// In a thousand, that player 1 wins the match: at every eighth tick, and at the end.
    pub chances: Vec<u16>,
    pub sides: [SideReview; 2],
    /// Those that swung the match most come first.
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
    pub cause: Cause,
    /// When the hit landed, or the chance came.
    pub happened_tick: u32,
    /// The opponent's move that hit or was left unpunished, or else the player's own that was punished or
    /// that ended the combo.
    pub attack: MoveIndex,
    /// The damage that was taken, or that was there to be done.
    pub lost_hp: i32,
    /// The percentage chance of winning the match without this moment, and with it.
    pub chances: [u8; 2],
    /// For a guess, what a strong player does there.
    pub mix: Mix,
    pub advice: Advice,
}

/// Which moments a review is to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    /// Each side's largest swings.
    Swings,
    /// The same, but that the moment of this side at this tick is one of them.
    Linked(usize, u32),
    /// Only the largest swing that this side owes to this cause.
    Cause(usize, Cause),
}

impl Moment {
    /// How many points of the chance of winning it cost.
    pub fn swing(&self) -> i32 {
        swing(self.chances)
    }
}

fn swing([without, with]: [u8; 2]) -> i32 {
    i32::from(without) - i32::from(with)
}

impl Review {
    pub fn of(setup: &Setup, inputs: &InputLog) -> Self {
        Reviewer::new(setup, inputs.clone(), Focus::Swings).finish()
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
    focus: Focus,
    /// How many of the survey's incidents have been taken up.
    searched: usize,
    search: Option<Search>,
    moments: Vec<Moment>,
}

impl Reviewer {
    pub fn new(setup: &Setup, inputs: InputLog, focus: Focus) -> Self {
        let survey = Survey::new(setup, inputs, network::built_in());
        Self { survey, focus, searched: 0, search: None, moments: Vec::new() }
    }

    /// Does all of the steps at once.
    pub fn finish(mut self) -> Review {
        loop {
            if let Some(review) = self.step() {
                return review;
            }
        }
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
            if self.survey.is_done() {
                let mut incidents = std::mem::take(&mut self.survey.incidents);
                incidents.sort_by_cached_key(|&incident| Reverse(self.swing_of(incident)));
                self.survey.incidents = incidents;
            }
        } else if let Some(search) = &mut self.search {
            if search.step(&self.survey).is_break() {
                self.moments
                    .extend(self.search.take().and_then(|search| search.into_moment(&self.survey)));
            }
        } else if let Some(&incident) = self.survey.incidents.get(self.searched) {
            self.searched += 1;
            self.search = self.is_wanted(incident).then(|| Search::new(&self.survey, incident));
        } else {
            return Some(self.review());
        }
        None
    }

    fn swing_of(&self, incident: Incident) -> i32 {
        swing(search::chances(&self.survey, incident, 0))
    }

    /// Hits come with the largest swing first, so a side's later ones are skipped once it has enough. What a missed
    /// chance cost is known only by searching it.
    fn is_wanted(&self, incident: Incident) -> bool {
        let is_larger = |moment: &&Moment| {
            moment.side == incident.side && moment.swing() >= self.swing_of(incident)
        };
        match self.focus {
            Focus::Cause(side, cause) => {
                (incident.side, incident.cause) == (side, cause) && self.moments.is_empty()
            }
            focus if focus == Focus::Linked(incident.side, incident.tick) => true,
            _ if !incident.kind.is_defensive() => true,
            _ => self.moments.iter().filter(is_larger).count() < MOMENTS_PER_SIDE,
        }
    }

    fn review(&self) -> Review {
        let (mut sides, mut moments) = (self.survey.sides(), self.moments.clone());
        for missed in moments.iter().filter(|moment| moment.kind == MomentKind::MissedPunish) {
            sides[missed.side].punishes_missed += 1;
        }
        moments.sort_by_key(|moment| {
            let is_linked = self.focus == Focus::Linked(moment.side, moment.happened_tick);
            (Reverse((is_linked, moment.swing(), moment.lost_hp)), moment.happened_tick)
        });
        let mut counts = [0; 2];
        moments.retain(|moment| {
            counts[moment.side] += 1;
            counts[moment.side] <= MOMENTS_PER_SIDE
        });
        let chances =
            self.survey.forecaster.forecasts.iter().map(|forecast| forecast.chance(0) as u16);
        Review { health: self.survey.health.clone(), chances: chances.collect(), sides, moments }
    }
}
