//! Turns the fight's events into staging: what is drawn, how the camera moves, and what is heard.
//!
//! It is plain data and logic. `view` draws each [`StagedEvent`] as a function of its age alone, so any
//! moment of a hit can be shown without playing up to it.

mod by_ear;
mod calls;
mod cues;
mod finish;
mod flash_guard;
mod lanes;
mod scene;
mod staging;
mod systems;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;
use clash_shared::{
    fight::{Event, EventKind, Tier},
    units::TICKS_PER_SECOND,
};

pub use by_ear::ByEar;
pub use calls::SoundCue;
pub use finish::{Finish, has_results};
pub use scene::{Scene, ShownBody};
pub use staging::{Pulse, Staging};
pub use systems::{Cutting, OnScreen, plugin};

use crate::settings::Dials;
use calls::Heard;
use cues::Cues;
use flash_guard::FlashGuard;

/// Past this many, the oldest goes.
const MAX_BEATS: usize = 48;
/// Nothing is staged for longer.
const BEAT_TICKS: f32 = 120.0;
/// A big hit sooner than this after another has its effects toned down.
const SPECTACLE_SPACING_TICKS: f32 = 110.0;

/// An event on stage.
#[derive(Clone, Copy, Debug)]
pub struct StagedEvent {
    pub event: Event,
    pub staging: Staging,
    pub age_ticks: f32,
    /// For a lethal hit, the time since its K.O. was confirmed. Until then it is shown as an
    /// ordinary hit.
    pub knockout_age_ticks: Option<f32>,
}

#[derive(Resource, Default)]
pub struct Director {
    cues: Cues,
    heard: Heard,
    flashes: FlashGuard,
    /// Newest first.
    pub staged_events: VecDeque<StagedEvent>,
    /// The latest hit, for the hit sheet. It is kept after its effects have ended, and across a
    /// seek.
    pub last_hit: Option<StagedEvent>,
    /// What was staged in this frame.
    pub fresh: Vec<StagedEvent>,
    /// What is to be heard in this frame.
    pub calls: Vec<SoundCue>,
}

impl Director {
    pub fn follow(&mut self, scene: &Scene, dials: &Dials, real_elapsed: f32) {
        self.fresh.clear();
        self.calls.clear();
        self.age_beats(scene.elapsed * TICKS_PER_SECOND as f32);
        if scene.cut_to.is_some() {
            let last_hit = self.last_hit;
            *self = Self { flashes: std::mem::take(&mut self.flashes), last_hit, ..default() };
        }
        self.heard.listen(scene, &mut self.calls);
        if scene.cut_to.is_some_and(|tick| tick > 0) {
            self.calls.clear();
        }
        for event in self.cues.fresh(&scene.fight, scene.confirmed_ticks) {
            // An event from before a cut is staged with no sound, at the age that it would have by
            // now.
            let is_past = scene.cut_to.is_some_and(|tick| event.tick < tick);
            let age_ticks =
                if is_past { (scene.fight.tick() - 1 - event.tick) as f32 } else { 0.0 };
            let staging = self.staging_of(&event, scene, dials);
            let staged = StagedEvent { event, staging, age_ticks, knockout_age_ticks: None };
            self.stage(staged);
            if !is_past {
                self.last_hit =
                    Some(staged).filter(|_| event.kind() == EventKind::Hit).or(self.last_hit);
                // One blow that strikes several is heard once, and no louder.
                let is_echo = self.fresh.iter().any(|StagedEvent { event: other, .. }| {
                    (other.kind(), other.by(), other.tick, other.tier())
                        == (event.kind(), event.by(), event.tick, event.tier())
                });
                self.calls.extend(SoundCue::of_event(&staged, scene).filter(|_| !is_echo));
                self.calls.extend(SoundCue::accent_of(&event, scene).filter(|_| !is_echo));
                self.fresh.push(staged);
            }
        }
        let is_negative = |staged: &StagedEvent| {
            staged.knockout_age_ticks.is_some_and(|age| age < staged.staging.negative_ticks)
        };
        self.flashes.follow(self.staged_events.iter().any(is_negative), real_elapsed);
    }

    /// A hit's effects are toned down if they would pass the limit on flashes, unless it ends a
    /// round or a wave.
    fn staging_of(&self, event: &Event, scene: &Scene, dials: &Dials) -> Staging {
        let (staging, fight) = (Staging::of(&scene.rules, event, dials), &scene.fight);
        let is_lethal = event.tier() == Tier::Lethal || event.kind() == EventKind::Knockout;
        let goes_on = fight.roof().is_some()
            && fight.result().is_none()
            && fight.enemies_left(&scene.rules) > 0;
        let staging = if is_lethal && goes_on { staging.in_passing() } else { staging };
        let follows = |earlier: &StagedEvent| {
            earlier.staging.is_spectacle() && earlier.age_ticks < SPECTACLE_SPACING_TICKS
        };
        if is_lethal && !goes_on {
            staging
        } else if scene.is_replayed {
            staging.sparks_only()
        } else if staging.is_spectacle() && self.hits().any(follows) {
            staging.hushed()
        } else {
            staging
        }
    }

    fn age_beats(&mut self, ticks: f32) {
        self.staged_events.retain_mut(|staged| {
            staged.age_ticks += ticks;
            staged.knockout_age_ticks = staged.knockout_age_ticks.map(|age| age + ticks);
            staged.knockout_age_ticks.unwrap_or(staged.age_ticks) < BEAT_TICKS
        });
    }

    fn stage(&mut self, staged: StagedEvent) {
        if staged.event.kind() == EventKind::Knockout
            && let Some(blow) = self.staged_events.iter_mut().find(|blow| {
                blow.event.kind() == EventKind::Hit && blow.event.target() == staged.event.by()
            })
        {
            // A rollback may have shown it first as a lesser hit.
            if blow.event.tier() != Tier::Lethal {
                blow.staging = Staging { blow: blow.staging.blow, ..staged.staging };
            }
            blow.knockout_age_ticks = Some(staged.age_ticks);
        }
        self.staged_events.truncate(MAX_BEATS - 1);
        self.staged_events.push_front(staged);
    }

    /// Newest first.
    pub fn hits(&self) -> impl Iterator<Item = &StagedEvent> {
        self.staged_events.iter().filter(|staged| staged.event.kind() == EventKind::Hit)
    }

    /// The hit whose `pulse` is strongest just now, and that strength. The effects of several hits
    /// never add up.
    pub fn strongest(&self, pulse: fn(&Staging) -> Pulse) -> Option<(&StagedEvent, f32)> {
        let amounts = self.hits().map(|hit| (hit, pulse(&hit.staging).at(hit.age_ticks)));
        amounts.filter(|&(_, amount)| amount > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn is_negative(&self) -> bool {
        self.flashes.lit
    }
}

impl StagedEvent {
    /// The word to show and its age, unless it is a K.O. that is not yet confirmed.
    pub fn word(&self) -> Option<(&'static str, f32)> {
        let live_age = (self.event.tier() != Tier::Lethal).then_some(self.age_ticks);
        Some((self.staging.word, self.knockout_age_ticks.or(live_age)?))
    }
}
