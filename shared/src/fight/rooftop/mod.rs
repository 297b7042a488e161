//! Rooftop: one or two heroes against waves of enemies, by the duel's own moves and hits.

mod crowd;
mod heroes;
mod style;
mod waves;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

pub use style::Rank;
pub use waves::Wave;

use super::{Body, Event, EventKind, Fight, MAX_BODIES, Phase, Round, Tier};
use crate::{habits::Habits, ruleset::Ruleset, units::px};
use crowd::EnemyAi;
use style::Style;

/// Every screen shows at least this much on each side of [`Roof::view_x`].
pub const VIEW_HALF_WIDTH_PX: i32 = 480;
const MAX_ENEMIES: usize = MAX_BODIES - 2;
const HEROES: u8 = 0;
const ENEMIES: u8 = 1;

/// The terms of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub has_partner: bool,
    pub first_wave: u16,
    /// Clearing it wins the run. `None` for no end.
    pub last_wave: Option<u16>,
}

impl Run {
    pub const ALONE: Self = Self { has_partner: false, first_wave: 1, last_wave: None };
    pub const TOGETHER: Self = Self { has_partner: true, ..Self::ALONE };
    /// The most that the state ever holds, for benchmarks.
    pub const FULL_ROOF: Self = Self { first_wave: 50, ..Self::TOGETHER };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Roof {
    /// The middle of the picture. It is part of the rules, because nobody may attack from outside it.
    pub view_x: i32,
    pub score: u32,
    pub knockouts: u32,
    pub wave_began_tick: u32,
    /// When the wave's last enemy fell, and zero until then.
    cleared_tick: u32,
    style: Style,
    /// What the crowd has learnt about each hero.
    habits: [Habits; 2],
    enemy_ai: [EnemyAi; MAX_ENEMIES],
    wave: u16,
    /// How many of the wave's enemies have come so far.
    arrivals: u16,
    /// Until the next arrival or, once the wave is cleared, the next wave.
    wait_ticks: u16,
    pub best_combo: u16,
    /// For each hero, how long a direction has been held: negative for left.
    run_ticks: [i8; 2],
    /// Until the next enemy may be given a turn.
    turn_gap_ticks: u8,
    /// Until a hit that is not lethal may cause another hit-stop.
    hit_stop_rest_ticks: u8,
}

impl Roof {
    pub fn wave(&self) -> Wave {
        Wave(self.wave)
    }

    /// When this wave was cleared, if it has been.
    pub fn cleared_tick(&self) -> Option<u32> {
        (self.cleared_tick > 0).then_some(self.cleared_tick)
    }

    fn has_in_view(&self, x: i32, margin_px: i32) -> bool {
        (x - self.view_x).abs() <= px(VIEW_HALF_WIDTH_PX - margin_px)
    }
}

impl Fight {
    pub(super) fn begin_run(&mut self, rules: &Ruleset, run: Run) {
        let heroes = 1 + usize::from(run.has_partner);
        self.settings.heroes = heroes as u8;
        self.settings.last_wave = run.last_wave.unwrap_or(0);
        (self.settings.round_ticks, self.settings.rounds_to_win) = (0, 1);
        self.settings.set_width(rules, rules.rooftop.roof.width_px);
        self.round = Round::first(&self.settings);
        self.body_count = (heroes + MAX_ENEMIES) as u32;
        self.bodies[heroes..].fill(Body::absent(rules, ENEMIES));
        self.bodies[..heroes].iter_mut().for_each(|hero| hero.team = HEROES);
        self.begin_wave(rules, run.first_wave.max(1));
    }

    /// The bodies that take inputs, on the roof or in a duel.
    pub fn heroes(&self) -> &[Body] {
        &self.bodies[..self.players()]
    }

    /// The enemies' slots, empty ones too.
    pub fn crowd(&self) -> &[Body] {
        &self.bodies()[self.players()..]
    }

    /// What a hit or a block means on the roof, beyond what it did to its victim.
    pub(super) fn note_contact(
        &mut self,
        rules: &Ruleset,
        contact: &Event,
        hit_stop_ticks: i32,
        is_first_victim: bool,
    ) {
        let is_lethal = contact.tier() == Tier::Lethal;
        // A hit-stop that is already set began in this same tick.
        if is_lethal || self.hit_stop_ticks > 0 || self.roof.hit_stop_rest_ticks == 0 {
            self.hit_stop_ticks = self.hit_stop_ticks.max(hit_stop_ticks);
            self.roof.hit_stop_rest_ticks = rules.rooftop.roof.hit_stop_rest_ticks as u8 + 1;
        }
        if is_lethal {
            self.record(EventKind::Knockout, contact.target());
        }
        if contact.target() < self.players() {
            return self.roof.note_hero_hit(rules, contact);
        }
        self.roof.score_contact(rules, contact, is_first_victim);
        self.roof.best_combo = self.roof.best_combo.max(self.bodies[contact.by()].chain.hits);
        if contact.kind() == EventKind::Block {
            self.answer_block(contact);
        }
        if is_first_victim && !contact.is_returned_shot() {
            self.roof.habits[contact.by()].learn(rules, contact);
        }
    }

    pub(super) fn advance_run(&mut self, rules: &Ruleset) {
        self.round.phase_ticks = self.round.phase_ticks.saturating_add(1);
        self.roof.hit_stop_rest_ticks = self.roof.hit_stop_rest_ticks.saturating_sub(1);
        self.follow_heroes(rules);
        self.remove_fallen_enemies(rules);
        if self.round.phase() != Phase::Live {
            return;
        }
        if self.heroes().iter().all(|hero| hero.hp == 0) {
            return self.end_run(ENEMIES.into());
        }
        if self.crowd().iter().any(|enemy| enemy.hp > 0) {
            self.roof.style.age(rules);
        }
        self.advance_wave(rules);
    }
}
