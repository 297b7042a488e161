//! A hit's staging as lanes on a timeline, for the hit sheet.

use std::ops::Range;

use clash_shared::{ruleset::Ruleset, units::TICKS_PER_SECOND};
use clash_sound::Layer;

use super::{Pulse, StagedEvent};
use crate::text::tr;

pub struct Lane {
    pub name: &'static str,
    /// From contact. It is empty if this hit, or a dial, leaves the lane out.
    pub ticks: Range<f32>,
    pub is_sound: bool,
}

impl StagedEvent {
    pub fn lanes(&self, rules: &Ruleset) -> Vec<Lane> {
        let Self { event, staging, .. } = self;
        let lasts = |pulse: Pulse| if pulse.amount > 0.0 { pulse.ticks } else { 0.0 };
        let seen = [
            (tr!("lane-anticipation"), event.cause_tick() as f32 - event.tick as f32..0.0),
            (tr!("lane-hit-stop"), 0.0..event.tier().hit_stop_ticks(rules) as f32),
            (tr!("settings-negative"), 0.0..staging.negative_ticks),
            (tr!("lane-shockwave"), 0.0..lasts(staging.shockwave)),
            (tr!("settings-camera"), 0.0..lasts(staging.shake).max(lasts(staging.zoom))),
        ];
        let tier = event.tier() as u8;
        let heard = Layer::ALL.map(|layer| {
            let is_played = Layer::of_tier(tier).any(|played| played == layer);
            let seconds = if is_played { layer.span(staging.blow, tier) } else { 0.0..0.0 };
            let [start, end] = [seconds.start, seconds.end].map(|at| at * TICKS_PER_SECOND as f32);
            Lane { name: name_of(layer), ticks: start..end, is_sound: true }
        });
        seen.map(|(name, ticks)| Lane { name, ticks, is_sound: false })
            .into_iter()
            .chain(heard)
            .collect()
    }
}

fn name_of(layer: Layer) -> &'static str {
    match layer {
        Layer::Whoosh => tr!("lane-whoosh"),
        Layer::Click => tr!("lane-click"),
        Layer::Crack => tr!("lane-crack"),
        Layer::Body => tr!("lane-body"),
        Layer::Sub => tr!("lane-sub"),
        Layer::Debris => tr!("lane-debris"),
        Layer::Tail => tr!("lane-tail"),
    }
}
