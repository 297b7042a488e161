//! The whole state of a fight, and the tick that advances it.

mod actions;
mod active_move;
mod attacks;
mod body;
mod boxes;
mod cancels;
mod cast;
mod combo;
mod commands;
mod contacts;
mod cooldowns;
mod damage;
mod event;
mod exchange;
mod figure;
mod flight;
mod footwork;
mod guard;
mod hits;
mod impact;
mod input_buffer;
mod invariants;
mod knockback;
mod motion;
mod projectile;
mod ragdoll;
mod recovery;
mod rooftop;
mod rounds;
mod setup;
mod throws;
mod toppling;

use std::ops::Range;

use bytemuck::{Contiguous, Pod, Zeroable};

pub use active_move::ActiveMove;
pub use body::{Body, MANA_BAR, MAX_HP, MAX_MANA, State};
pub use event::{CounterHit, Event, EventId, EventKind, EventRing};
pub use figure::{Figure, SeenMove};
pub use impact::Tier;
pub use projectile::Projectile;
pub use ragdoll::Ragdoll;
pub use rooftop::{Rank, Roof, Run, VIEW_HALF_WIDTH_PX, Wave};
pub use rounds::{Outcome, Phase, Round};
pub use setup::{ARENA_WIDTH_PX, MatchSettings, Setup};

use crate::{input::Input, rng::Rng, ruleset::Ruleset, units::px};
use cast::{Cast, Crowd, Duel};

/// Two heroes and ten enemies. A duel uses the first two and never visits the rest.
pub const MAX_BODIES: usize = 12;
/// Nothing rises higher than this. It is far out of sight, and is there so that no ruleset, however
/// wild, can overflow a position.
const CEILING: i32 = px(2000);

/// Everything that a tick reads or writes. A snapshot is a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Fight {
    rng: Rng,
    seed: u32,
    /// Ticks simulated so far, which is also the number of the next.
    tick: u32,
    hit_stop_ticks: i32,
    body_count: u32,
    settings: MatchSettings,
    round: Round,
    /// All zeros in a duel.
    roof: Roof,
    bodies: [Body; MAX_BODIES],
    events: EventRing,
}

impl Fight {
    /// Simulates one tick, by the `rules` that the fight was set up with. Each phase is finished for
    /// every body before the next begins, so that no body gains by its index.
    pub fn step(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        let is_stopped = self.hit_stop_ticks > 0;
        self.step_unseen(rules, inputs);
        if !is_stopped && rules.tuning.flight.is_some() {
            self.trail_ragdolls(rules);
        }
    }

    /// The same, for a fight that nobody will see. Limbs that decide nothing are left as they are, so it
    /// plays alike and is quicker, but has another checksum.
    pub fn step_unseen(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        debug_assert!(self.is_played_by(rules), "a fight's indices mean nothing in other rules");
        if self.settings.is_rooftop() {
            self.step_roof(rules, inputs);
        } else {
            self.step_duel(rules, inputs);
        }
        self.tick += 1;
        if cfg!(debug_assertions) {
            self.assert_invariants(rules);
        }
    }

    fn step_duel(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        if self.begin_tick::<Duel>(rules, inputs) {
            self.simulate_bodies::<Duel>(rules);
            self.advance_round(rules);
        }
    }

    #[inline(never)]
    fn step_roof(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        if self.begin_tick::<Crowd>(rules, inputs) {
            self.steer_heroes(rules);
            self.steer_crowd(rules);
            self.simulate_bodies::<Crowd>(rules);
            self.topple_bystanders(rules);
            self.advance_run(rules);
        }
    }

    /// Does what goes on through hit-stop, and says whether the bodies move in this tick.
    fn begin_tick<C: Cast>(&mut self, rules: &Ruleset, inputs: [Input; 2]) -> bool {
        for body in C::bodies(self) {
            body.run_cooldowns();
            body.time_combo(rules);
        }
        self.read_inputs::<C>(rules, inputs);
        let is_stopped = self.hit_stop_ticks > 0;
        self.hit_stop_ticks -= i32::from(is_stopped);
        !is_stopped
    }

    fn simulate_bodies<C: Cast>(&mut self, rules: &Ruleset) {
        self.control_bodies::<C>(rules);
        self.move_bodies::<C>(rules);
        self.move_projectiles::<C>(rules);
        self.resolve_hits::<C>(rules);
        self.advance_throws::<C>(rules);
    }

    /// A hash of every byte of the state: the same on all platforms for the same fight.
    pub fn checksum(&self) -> u64 {
        xxhash_rust::xxh64::xxh64(bytemuck::bytes_of(self), 0)
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn hit_stop_ticks(&self) -> i32 {
        self.hit_stop_ticks
    }

    pub fn settings(&self) -> &MatchSettings {
        &self.settings
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// `None` in a duel.
    pub fn roof(&self) -> Option<&Roof> {
        self.settings.is_rooftop().then_some(&self.roof)
    }

    /// How many of the first bodies take inputs: two, or one hero alone.
    pub fn players(&self) -> usize {
        if self.settings.is_rooftop() { self.settings.heroes.into() } else { 2 }
    }

    /// The players' bodies, and then on the roof a slot for each enemy, which may be empty.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies[..self.body_count as usize]
    }

    pub fn events(&self) -> &EventRing {
        &self.events
    }

    /// The events of the tick just simulated.
    pub fn latest_events(&self) -> impl Iterator<Item = &Event> {
        self.events.since(self.tick.saturating_sub(1))
    }

    pub fn nearest_opponent(&self, body_index: usize) -> Option<&Body> {
        Crowd::nearest_opponent(self, body_index).map(|index| &self.bodies[index])
    }

    /// The index of the body that a player keeps an eye on. With no enemy on the roof, it is its own.
    pub(crate) fn watched_opponent(&self, body_index: usize) -> usize {
        if self.settings.is_rooftop() {
            Crowd::nearest_opponent(self, body_index).unwrap_or(body_index)
        } else {
            1 - body_index
        }
    }

    fn bodies_mut(&mut self) -> &mut [Body] {
        &mut self.bodies[..self.body_count as usize]
    }

    /// The bodies left standing on other teams than the one at `body_index`.
    pub fn opponents(&self, body_index: usize) -> impl Iterator<Item = &Body> {
        self.bodies().iter().filter(move |other| other.opposes(&self.bodies[body_index]))
    }

    fn body_indices(&self) -> Range<usize> {
        0..self.body_count as usize
    }

    fn record(&mut self, kind: EventKind, by: usize) {
        self.events.push(Event::new(kind, self.tick, by, &self.bodies[by]));
    }
}

/// Reads an enum back from the byte that `Pod` state keeps it in. The byte is always in range, and capping it
/// lets the compiler see so, which spares every reading of a state a check.
fn unpack<T: Contiguous<Int = u8>>(byte: u8) -> T {
    T::from_integer(byte.min(T::MAX_VALUE)).expect("the byte was written from this enum")
}
