//! A tick as outsiders see it: a line of `clash-lab sim`, and `fight` in `window.clash()`.
//!
//! Scripts are written against these fields. Add to them; never change or remove one.

#![expect(clippy::float_arithmetic, reason = "only for output, and never read back")]

use serde::Serialize;

use crate::{
    fight::{Body, CounterHit, Event, EventKind, Fight, MANA_BAR, Outcome, Rank},
    ruleset::{Id, Ruleset},
    units::PIXEL,
};

#[derive(Debug, Serialize)]
pub struct TickReport<'r> {
    /// The tick just simulated. The first is 0.
    pub tick: u32,
    pub checksum: String,
    pub hit_stop: i32,
    pub result: Option<Outcome>,
    pub round: u8,
    pub wins: [u8; 2],
    pub fighters: Vec<FighterReport>,
    pub events: Vec<EventReport<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooftop: Option<RoofReport>,
}

#[derive(Debug, Serialize)]
pub struct RoofReport {
    pub wave: u16,
    pub enemies_left: usize,
    pub score: u32,
    /// Of the whole run.
    pub rank: Rank,
    pub knockouts: u32,
    pub best_combo: u16,
}

impl RoofReport {
    pub fn of(rules: &Ruleset, fight: &Fight) -> Option<Self> {
        fight.roof().map(|roof| Self {
            wave: roof.wave().0,
            enemies_left: fight.enemies_left(rules),
            score: roof.score,
            rank: roof.overall_rank(rules),
            knockouts: roof.knockouts,
            best_combo: roof.best_combo,
        })
    }
}

#[derive(Debug, Serialize)]
pub struct FighterReport {
    pub hp: i32,
    /// Pixels from the left wall to the body's centre.
    pub x: f64,
    /// Pixels from the floor to its feet.
    pub y: f64,
    /// In bars.
    pub mana: f64,
    pub stagger: i32,
    pub stunned: bool,
    pub fighter: Id,
    pub state: &'static str,
    pub crouching: bool,
    /// Damage that it can still block.
    pub guard: i32,
}

#[derive(Debug, Serialize)]
pub struct EventReport<'r> {
    pub kind: &'static str,
    /// The player, from 1.
    pub by: usize,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub move_name: Option<&'r str>,
    #[serde(flatten)]
    pub contact: Option<ContactReport<'r>>,
}

#[derive(Debug, Serialize)]
pub struct ContactReport<'r> {
    pub damage: u8,
    pub tier: u8,
    pub combo: Option<&'r str>,
    pub launch_speed: i16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counter_hit: Option<CounterHit>,
}

/// A checksum as it is printed everywhere.
pub fn checksum_text(checksum: u64) -> String {
    format!("{checksum:016x}")
}

impl<'r> TickReport<'r> {
    pub fn of(rules: &'r Ruleset, fight: &Fight) -> Self {
        let report = |body| report_body(rules, body, -fight.settings().wall_x);
        Self {
            tick: fight.tick().saturating_sub(1),
            checksum: checksum_text(fight.checksum()),
            hit_stop: fight.hit_stop_ticks(),
            result: fight.result(),
            round: fight.round().number,
            wins: fight.round().wins,
            fighters: fight.bodies().iter().map(report).collect(),
            events: fight.latest_events().map(|event| report_event(rules, event)).collect(),
            rooftop: RoofReport::of(rules, fight),
        }
    }
}

fn report_body(rules: &Ruleset, body: &Body, left_wall: i32) -> FighterReport {
    let pixels = |subpixels: i32| f64::from(subpixels) / f64::from(PIXEL);
    FighterReport {
        hp: body.hp,
        x: pixels(body.position.x - left_wall),
        y: pixels(body.position.y),
        mana: f64::from(body.mana) / f64::from(MANA_BAR),
        stagger: body.stagger(rules),
        stunned: body.is_stunned(),
        fighter: body.fighter(rules).id,
        state: body.state().name(),
        crouching: body.is_crouching(),
        guard: body.guard.damage_left(rules),
    }
}

fn report_event<'r>(rules: &'r Ruleset, event: &Event) -> EventReport<'r> {
    let kind = event.kind();
    EventReport {
        kind: if event.is_throw() { "throw" } else { kind.name() },
        by: event.by() + 1,
        move_name: kind.belongs_to_a_move().then(|| event.move_name(rules)),
        contact: matches!(kind, EventKind::Hit | EventKind::Block).then(|| ContactReport {
            damage: event.damage,
            tier: event.tier() as u8,
            combo: event.combo(rules).map(|combo| &*combo.name),
            launch_speed: event.launch_px_per_s,
            counter_hit: event.counter_hit(),
        }),
    }
}
