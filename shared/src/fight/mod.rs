//! The whole state of a fight, and the tick that advances it.

mod actions;
mod attacks;
mod body;
mod combo;
mod event;
mod guard;
mod hits;
mod impact;
mod input_buffer;
mod knockback;
mod motion;
mod projectile;
mod ragdoll;
mod recovery;
mod rooftop;
mod rounds;
mod setup;
mod toppling;

use std::ops::Range;

use bytemuck::{Contiguous, Pod, Zeroable};

pub use body::{ActiveMove, Body, MANA_BAR, MAX_HP, MAX_MANA, State};
pub use combo::NamedCombo;
pub use event::{Event, EventId, EventKind, EventRing};
pub use guard::GUARD_DAMAGE;
pub use impact::Tier;
pub use projectile::Projectile;
pub use ragdoll::Ragdoll;
pub use recovery::{RISE_TICKS, ROLL_TICKS};
pub use rooftop::{Rank, Roof, Run, VIEW_HALF_WIDTH_PX, Wave};
pub use rounds::{Outcome, Phase, Round};
pub use setup::{ARENA_WIDTH_PX, MatchSettings, RULES_VERSION, Setup};

use crate::{input::Input, rng::Rng};

/// Two heroes and ten enemies. A duel uses the first two places and never visits the rest.
pub const MAX_BODIES: usize = 12;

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
    /// Simulates one tick. Each phase is finished for every body before the next begins, so that
    /// no body gains by its place in the array.
    pub fn step(&mut self, inputs: [Input; 2]) {
        self.run_cooldowns();
        self.read_inputs(inputs);
        if self.hit_stop_ticks > 0 {
            self.hit_stop_ticks -= 1;
        } else if self.settings.is_rooftop() {
            self.steer_heroes();
            self.steer_crowd();
            self.simulate_bodies();
            self.topple_bystanders();
            self.advance_run();
        } else {
            self.simulate_bodies();
            self.advance_round();
        }
        self.tick += 1;
    }

    fn simulate_bodies(&mut self) {
        self.control_bodies();
        self.move_bodies();
        self.move_projectiles();
        self.resolve_hits();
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

    /// The players' bodies, and then on the roof a place for each enemy, which may be empty.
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
        self.opponents(body_index)
            .min_by_key(|other| (other.position.x - self.bodies[body_index].position.x).abs())
    }

    fn bodies_mut(&mut self) -> &mut [Body] {
        &mut self.bodies[..self.body_count as usize]
    }

    /// The bodies left standing on other teams than the one at `body_index`.
    pub fn opponents(&self, body_index: usize) -> impl Iterator<Item = &Body> {
        let team = self.bodies[body_index].team;
        self.bodies().iter().filter(move |other| other.team != team && other.hp > 0)
    }

    fn body_indices(&self) -> Range<usize> {
        0..self.body_count as usize
    }

    fn record(&mut self, kind: EventKind, by: usize) {
        self.events.push(Event::new(kind, self.tick, by, &self.bodies[by]));
    }
}

/// Reads an enum back from the byte that `Pod` state keeps it in.
fn unpack<T: Contiguous<Int = u8>>(byte: u8) -> T {
    T::from_integer(byte).expect("the byte was written from this enum")
}
