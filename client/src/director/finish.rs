//! The FINISH replay: the end of the match again, close up and slow, out of the last six seconds.

use bevy::prelude::*;
use clash_shared::{
    fight::{Event, EventKind, Fight, Tier},
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};

use crate::{
    ease::progress,
    play::{Bout, History},
};

/// It starts this long before the first blow that it shows.
const LEAD_IN_TICKS: u32 = 42;
/// Blows this close together are one closing string, of which it shows this much.
const STRING_GAP_TICKS: u32 = 90;
const LONGEST_STRING_TICKS: u32 = 64;
const AFTERMATH_TICKS: u32 = 90;
const SLOWEST: f32 = 0.16;
/// The replay of a wave's last kill is shorter. These are the ticks that it shows before and after
/// the kill, and then the ticks that play live first.
const KILL_CAM_TICKS: [u32; 2] = [16, 44];
const KILL_CAM_LIVE_TICKS: u32 = 70;
const KILL_CAM_HASTE: f32 = 1.35;

/// Whether a contest is over and its last K.O. has played out, so that its results are due.
pub fn has_results(bout: &Bout) -> bool {
    bout.ended.is_some() && !Finish::is_landing(&bout.fight)
}

#[derive(Clone)]
pub struct Finish {
    pub blow: Event,
    pub move_name: String,
    reel: Vec<Fight>,
    /// In ticks from the start of the reel.
    place: f32,
    /// Real time since it began.
    pub seconds: f32,
    /// It ended only a wave, and the run goes on behind it.
    pub is_kill_cam: bool,
}

impl Finish {
    /// The K.O. plays live for this long first.
    pub const LIVE_TICKS: u32 = 150;

    /// Whether a K.O. has just ended the round, and is still being shown live.
    pub fn is_landing(fight: &Fight) -> bool {
        let knocked_out = fight.round().outcome().is_some() && fight.has_knockout();
        knocked_out && fight.tick() < fight.round().phase_began_tick + Self::LIVE_TICKS
    }

    /// The tick from which a replay could start, if a match or a wave has just ended.
    pub fn due_tick(fight: &Fight) -> Option<u32> {
        let ended = fight.result().map(|_| fight.round().phase_began_tick + Self::LIVE_TICKS);
        ended.or_else(|| Some(fight.roof()?.cleared_tick()? + KILL_CAM_LIVE_TICKS))
    }

    pub fn is_due(fight: &Fight) -> bool {
        Self::due_tick(fight).is_some_and(|tick| fight.tick() >= tick)
    }

    /// `None` unless a K.O. ended the fight or the wave, and it is still in the history.
    pub fn of(rules: &Ruleset, fight: &Fight, history: &History) -> Option<Self> {
        let (ended, is_kill_cam) = (fight.phase_or_wave_began_tick(), fight.result().is_none());
        let at_the_end = history.get(ended + 1)?;
        let hits: Vec<_> =
            at_the_end.events().since(0).filter(|event| event.kind() == EventKind::Hit).collect();
        let blow = **hits.iter().rfind(|hit| hit.tier() == Tier::Lethal && hit.tick == ended)?;
        let string_began = hits.iter().rev().fold(ended, |began, hit| {
            let joins = hit.by() == blow.by()
                && began - hit.tick <= STRING_GAP_TICKS
                && ended - hit.tick <= LONGEST_STRING_TICKS;
            if joins { hit.tick } else { began }
        });
        let [before, after] = if is_kill_cam {
            KILL_CAM_TICKS
        } else {
            [ended - string_began + LEAD_IN_TICKS, AFTERMATH_TICKS]
        };
        let ticks = ended.saturating_sub(before)..ended + after;
        let reel = ticks.filter_map(|tick| history.get(tick).copied()).collect();
        Some(Self {
            blow,
            move_name: blow.move_name(rules).into(),
            reel,
            place: 0.0,
            seconds: 0.0,
            is_kill_cam,
        })
    }

    /// The replay is slow through the string, slowest at the last blow, and speeds up as the body
    /// flies. Any faster, and limbs this large would flicker.
    pub fn speed(&self) -> f32 {
        let from_blow = self.reel[0].tick() as f32 + self.place - self.blow.tick as f32;
        let nearing = 0.42_f32.lerp(SLOWEST, progress(from_blow, -34.0, -8.0));
        nearing.lerp(0.42, progress(from_blow, 4.0, 44.0))
            * if self.is_kill_cam { KILL_CAM_HASTE } else { 1.0 }
    }

    pub fn advance(&mut self, real_elapsed: f32) {
        self.place += real_elapsed * self.speed() * TICKS_PER_SECOND as f32;
        self.seconds += real_elapsed;
    }

    /// The state to show and the one before it, until the reel runs out.
    pub fn states(&self) -> Option<(&Fight, &Fight)> {
        let index = self.place.ceil() as usize;
        Some((self.reel.get(index)?, &self.reel[index.saturating_sub(1)]))
    }
}
