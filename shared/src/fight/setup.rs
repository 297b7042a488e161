//! What is agreed before a fight, and the state that it starts from.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{Body, Fight, MANA_BAR, MAX_HP, MAX_MANA, Round, Run};
use crate::{
    rng::Rng,
    ruleset::{FighterIndex, Ruleset},
    units::{TICKS_PER_SECOND, px},
};

pub const ARENA_WIDTH_PX: i32 = 960;

/// With the inputs of every tick, this decides a fight completely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Arc<Ruleset>,
    pub fighters: [FighterIndex; 2],
    pub seed: u32,
    pub rounds_to_win: u8,
    /// `None` for no timer.
    pub round_seconds: Option<u16>,
    /// Health refills, and the match never ends.
    pub training: bool,
    /// Subpixels from the middle of the arena. A body that would be inside a wall stands against it.
    pub start_x: [i32; 2],
    pub start_hp: [i32; 2],
    pub start_mana: [i32; 2],
    /// `None` for a duel.
    pub run: Option<Run>,
}

impl Setup {
    /// One round of 99 seconds.
    pub fn versus(rules: &Arc<Ruleset>, fighters: [FighterIndex; 2], seed: u32) -> Self {
        Self {
            rules: rules.clone(),
            fighters,
            seed,
            rounds_to_win: 1,
            round_seconds: Some(99),
            training: false,
            start_x: [px(-240), px(240)],
            start_hp: [MAX_HP; 2],
            start_mana: [MANA_BAR; 2],
            run: None,
        }
    }

    /// First to two rounds.
    pub fn online(rules: &Arc<Ruleset>, fighters: [FighterIndex; 2], seed: u32) -> Self {
        Self { rounds_to_win: 2, ..Self::versus(rules, fighters, seed) }
    }

    pub fn training(rules: &Arc<Ruleset>, fighters: [FighterIndex; 2], seed: u32) -> Self {
        Self { training: true, round_seconds: None, ..Self::versus(rules, fighters, seed) }
    }

    /// With one hero, the second fighter is not used.
    pub fn rooftop(rules: &Arc<Ruleset>, fighters: [FighterIndex; 2], seed: u32, run: Run) -> Self {
        let start_x = if run.has_partner { [px(-50), px(50)] } else { [0; 2] };
        Self { run: Some(run), round_seconds: None, start_x, ..Self::versus(rules, fighters, seed) }
    }

    /// How many sides take inputs: two, or one hero alone.
    pub fn players(&self) -> usize {
        if self.run.is_none_or(|run| run.has_partner) { 2 } else { 1 }
    }

    /// A seed for whoever plays one side, which differs from the other side's.
    pub fn seed_of_side(&self, side: usize) -> u64 {
        u64::from(self.seed) * 2 + side as u64
    }

    /// Centres the fighters `gap` subpixels apart.
    pub fn with_gap(self, gap: i32) -> Self {
        Self { start_x: [-gap / 2, gap - gap / 2], ..self }
    }
}

/// The part of a [`Setup`] that a fight keeps consulting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct MatchSettings {
    /// The low half of its ruleset's hash, so that fights under different rules differ in checksum.
    rules_hash: u32,
    /// Zero for no timer.
    pub(super) round_ticks: i32,
    /// How far a wall is from the middle, in subpixels.
    pub wall_x: i32,
    /// How far from the middle a body's centre can be.
    pub limit_x: i32,
    start_x: [i32; 2],
    start_hp: [i32; 2],
    start_mana: [i32; 2],
    /// Zero for a run with no end.
    pub(super) last_wave: u16,
    /// Zero in a duel.
    pub(super) heroes: u8,
    pub rounds_to_win: u8,
    /// One of the three constants below.
    training: u8,
    counters_dummy: u8,
    padding: [u8; 2],
}

impl MatchSettings {
    const NO_REFILL: u8 = 0;
    const HEALTH_REFILL: u8 = 1;
    const FULL_REFILL: u8 = 2;

    pub fn is_training(&self) -> bool {
        self.training != Self::NO_REFILL
    }

    pub fn is_rooftop(&self) -> bool {
        self.heroes > 0
    }

    pub(super) fn refills_mana(&self) -> bool {
        self.training == Self::FULL_REFILL
    }

    pub(super) fn counters_dummy(&self) -> bool {
        self.counters_dummy != 0
    }

    pub(super) fn set_width(&mut self, rules: &Ruleset, width_px: i32) {
        self.wall_x = px(width_px) / 2;
        self.limit_x = self.wall_x - px(rules.tuning.body.half_width_px);
    }
}

impl Fight {
    pub fn new(setup: &Setup) -> Self {
        let rules = &*setup.rules;
        let mut settings = MatchSettings {
            rules_hash: rules.id.hash as u32,
            rounds_to_win: setup.rounds_to_win.max(1),
            training: if setup.training {
                MatchSettings::HEALTH_REFILL
            } else {
                MatchSettings::NO_REFILL
            },
            round_ticks: i32::from(setup.round_seconds.unwrap_or(0)) * TICKS_PER_SECOND,
            start_x: setup.start_x,
            start_hp: setup.start_hp.map(|hp| hp.clamp(1, MAX_HP)),
            start_mana: setup.start_mana.map(|mana| mana.clamp(0, MAX_MANA)),
            ..MatchSettings::zeroed()
        };
        settings.set_width(rules, ARENA_WIDTH_PX);
        let mut fight = Self {
            rng: Rng::new(setup.seed.into()),
            seed: setup.seed,
            body_count: 2,
            settings,
            round: Round::first(&settings),
            ..Self::zeroed()
        };
        fight.place_players(rules, setup.fighters);
        if let Some(run) = setup.run {
            fight.begin_run(rules, run);
        }
        fight
    }

    pub fn is_played_by(&self, rules: &Ruleset) -> bool {
        self.settings.rules_hash == rules.id.hash as u32
    }

    /// Makes it Training, on terms that can change in mid-fight. The second body is the dummy.
    pub fn set_practice(&mut self, rules: &Ruleset, dummy_stagger: u16, refills_mana: bool) {
        let with_no_health = rules.tuning.impact.stagger_at(100);
        self.bodies[1].least_stagger = i32::from(dummy_stagger).min(with_no_health);
        self.settings.training =
            if refills_mana { MatchSettings::FULL_REFILL } else { MatchSettings::HEALTH_REFILL };
    }

    /// Has every hit that opens the dummy up count as a counter-hit.
    pub fn set_dummy_countered(&mut self, is_countered: bool) {
        self.settings.counters_dummy = is_countered.into();
    }

    pub(super) fn place_players(&mut self, rules: &Ruleset, fighters: [FighterIndex; 2]) {
        let MatchSettings { start_x, start_hp, start_mana, limit_x, .. } = self.settings;
        let first_facing = if start_x[0] <= start_x[1] { 1 } else { -1 };
        for (player, facing) in [first_facing, -first_facing].into_iter().enumerate() {
            let x = start_x[player].clamp(-limit_x, limit_x);
            let body = &mut self.bodies[player];
            *body = Body::new(&rules[fighters[player]], player as u8, x, facing);
            body.hp = body.hp.min(start_hp[player]);
            body.mana = start_mana[player];
        }
    }
}
