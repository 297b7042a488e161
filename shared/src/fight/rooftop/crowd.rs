//! The enemies' minds. They hold the same buttons as anyone, wait in a ring, and take turns.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::MAX_ENEMIES;
use crate::{
    fight::{Body, Event, EventKind, Fight, Phase, State, unpack},
    input::Input,
    roster::{Enemy, Guard, Tactic},
    units::{px, px_per_s},
};

const RING_PX: i32 = 165;
const RING_SPACING_PX: i32 = 58;
const DARTERS_RING_PX: i32 = 300;
const THROWERS_RING_PX: i32 = 400;
const SWAY_PX: i32 = 24;
/// In each tick, one waiting enemy in this many shifts its place in the ring.
const SWAY_ODDS: u32 = 130;
/// It sets off when its place is the first of these away, and stops within the second.
const RESTLESS_PX: [i32; 2] = [22, 5];
const HURRY_FROM_PX: i32 = 110;
/// Backing away is slow, so that a hero who gives chase always catches up.
const STALKING_PERCENT: i32 = 42;
/// A body's width, and a little more.
const IN_VIEW_BY_PX: i32 = 34;

const TURN_GAP_TICKS: i32 = 36;
/// A turn that has not led to an attack by now goes to somebody else.
const TURN_TICKS: u16 = 260;
const RETREAT_TICKS: u16 = 70;
const FLANK_TICKS: u16 = 300;
const LEAP_FROM_PX: i32 = 128;
const ROOM_BEHIND_PX: i32 = 170;
/// A repeated move is guarded against for this long after its cooldown, this far outside its range.
const STALE_TICKS: u32 = 110;
const WARY_PX: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
enum Intent {
    Wait,
    /// It has a turn, and is getting into range.
    Close,
    /// It still has the turn, until its attack is over.
    Strike,
    Retreat,
    FlankLeft,
    FlankRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Brain {
    intent_ticks: u16,
    intent: u8,
    is_walking: u8,
    sway_px: i8,
    padding: [u8; 3],
}

impl Brain {
    fn intent(&self) -> Intent {
        unpack(self.intent)
    }

    fn intend(&mut self, intent: Intent) {
        (self.intent, self.intent_ticks) = (intent as u8, 0);
    }

    fn has_turn(&self) -> bool {
        matches!(self.intent(), Intent::Close | Intent::Strike)
    }
}

/// How one enemy stands toward the hero nearest to it.
#[derive(Clone, Copy)]
struct Standing {
    /// Its place among the enemies.
    slot: usize,
    enemy: &'static Enemy,
    hero: usize,
    /// The hero's side that it is on: 1 for the right.
    side: i32,
    distance_px: i32,
}

type Ring = [Option<Standing>; MAX_ENEMIES];

impl Standing {
    fn throws(&self) -> bool {
        self.enemy.tactic == Tactic::Harass
    }

    /// Those who share its hero and one side of them.
    fn queue(self, ring: &Ring, side: i32) -> impl Iterator<Item = &Standing> {
        ring.iter()
            .flatten()
            .filter(move |other| other.hero == self.hero && other.side == side && !other.throws())
    }

    /// How many are between it and its hero.
    fn row(self, ring: &Ring) -> i32 {
        let is_ahead =
            |other: &&Self| (other.distance_px, other.slot) < (self.distance_px, self.slot);
        self.queue(ring, self.side).filter(is_ahead).count() as i32
    }
}

impl Body {
    /// A counter follows its hero through the tell. It can be blocked, but not hopped over.
    fn track(&mut self, own: Standing) {
        self.face(-own.side);
        if own.distance_px > own.enemy.strikes_from_px[1] {
            self.push(-own.side * px_per_s(self.fighter().data().walk_px_per_s), None);
        }
    }
}

impl Fight {
    pub(in crate::fight) fn steer_crowd(&mut self) {
        let ring: Ring = std::array::from_fn(|slot| self.standing(slot));
        (0..MAX_ENEMIES).for_each(|slot| self.reconsider(slot, ring[slot]));
        self.roof.turn_gap_ticks = self.roof.turn_gap_ticks.saturating_sub(1);
        self.hand_out_turn(&ring, false);
        self.hand_out_turn(&ring, true);
        self.send_round_behind(&ring);
        for slot in 0..MAX_ENEMIES {
            let (input, pace_percent) =
                ring[slot].map_or((Input::NONE, 0), |own| self.act(own, &ring));
            let speed_percent = self.roof.wave().speed_percent() * pace_percent / 100;
            let body = self.enemy_mut(slot);
            body.pace_px_per_s = (body.fighter().data().walk_px_per_s * speed_percent / 100) as i16;
            body.presses.command(input);
            if let Some(own) = ring[slot].filter(|_| body.is_countering() && body.is_winding_up()) {
                body.track(own);
            }
        }
    }

    /// Enemies guard only against what they have read, so a block earns a counter.
    pub(super) fn answer_block(&mut self, blow: &Event) {
        if self.crowd().iter().all(|enemy| !enemy.is_countering()) {
            self.bodies[blow.target()].countering = 1;
            self.roof.brains[blow.target() - self.players()].intent_ticks = 0;
            self.record(EventKind::Read, blow.target());
        }
    }

    fn enemy_mut(&mut self, slot: usize) -> &mut Body {
        &mut self.bodies[self.players() + slot]
    }

    fn standing(&self, slot: usize) -> Option<Standing> {
        let body = Some(&self.crowd()[slot])
            .filter(|body| body.hp > 0 && self.round.phase() == Phase::Live)?;
        let offsets = self.heroes().iter().enumerate().filter(|(_, hero)| hero.hp > 0);
        let offsets = offsets.map(|(place, hero)| (place, body.position.x - hero.position.x));
        let (hero, offset) = offsets.min_by_key(|(_, offset)| offset.abs())?;
        let side = if offset < 0 { -1 } else { 1 };
        Some(Standing {
            slot,
            enemy: body.fighter().enemy()?,
            hero,
            side,
            distance_px: offset.abs() / px(1),
        })
    }

    fn reconsider(&mut self, slot: usize, standing: Option<Standing>) {
        let (body, brain) =
            (&mut self.bodies[self.rules.heroes as usize + slot], &mut self.roof.brains[slot]);
        brain.intent_ticks = brain.intent_ticks.saturating_add(1);
        let (is_attacking, ticks) = (body.state() == State::Attacking, brain.intent_ticks);
        let Some(own) = standing.filter(|_| !body.is_stunned()) else {
            body.countering = 0;
            return brain.intend(Intent::Wait);
        };
        let is_round = |side| own.side == side && !body.is_airborne() || ticks > FLANK_TICKS;
        let next = match brain.intent() {
            Intent::Close if is_attacking => Intent::Strike,
            Intent::Close if ticks > TURN_TICKS => Intent::Wait,
            Intent::Strike if !is_attacking && own.enemy.tactic == Tactic::Dart => Intent::Retreat,
            Intent::Strike if !is_attacking => Intent::Wait,
            Intent::Retreat if ticks > RETREAT_TICKS => Intent::Wait,
            Intent::FlankLeft if is_round(-1) => Intent::Wait,
            Intent::FlankRight if is_round(1) => Intent::Wait,
            unchanged => unchanged,
        };
        let has_struck = is_attacking && !body.is_winding_up();
        if has_struck || !is_attacking && ticks > TURN_TICKS {
            body.countering = 0;
        }
        if next != brain.intent() {
            brain.intend(next);
        }
    }

    /// The turn goes to a counter first, and then to whoever has waited longest and nearest.
    fn hand_out_turn(&mut self, ring: &Ring, among_throwers: bool) {
        let (wave, brains) = (self.roof.wave(), &self.roof.brains);
        let rivals = || ring.iter().flatten().filter(|own| own.throws() == among_throwers);
        let is_ready = |own: &&Standing| {
            let body = &self.crowd()[own.slot];
            brains[own.slot].intent() == Intent::Wait
                && body.has_control()
                && !body.is_airborne()
                && (body.attack_wait_ticks() == 0 && body.projectile.direction() == 0
                    || body.is_countering())
                && self.roof.has_in_view(body.position.x, 0)
        };
        let claim = |own: &&Standing| {
            let waited = i32::from(brains[own.slot].intent_ticks.min(600));
            (self.crowd()[own.slot].is_countering(), waited - own.distance_px)
        };
        let Some(next) = rivals().filter(is_ready).max_by_key(claim) else { return };
        let (allowed, is_counter) =
            (if among_throwers { 1 } else { wave.attackers_at_once() }, claim(&next).0);
        if rivals().filter(|own| brains[own.slot].has_turn()).count() >= allowed {
            let dawdler = rivals().find(|own| brains[own.slot].intent() == Intent::Close);
            let Some(dawdler) = dawdler.filter(|_| is_counter) else { return };
            self.roof.brains[dawdler.slot].intend(Intent::Wait);
        } else if self.roof.turn_gap_ticks > 0 && !is_counter {
            return;
        }
        self.roof.brains[next.slot].intend(Intent::Close);
        self.roof.turn_gap_ticks = (TURN_GAP_TICKS * wave.delay_percent() / 100) as u8;
    }

    /// One at a time, from the fuller side.
    fn send_round_behind(&mut self, ring: &Ring) {
        let is_flanking =
            |brain: &Brain| matches!(brain.intent(), Intent::FlankLeft | Intent::FlankRight);
        if !self.roof.wave().flanks() || self.roof.brains.iter().any(is_flanking) {
            return;
        }
        let should_go = |own: &&Standing| {
            let behind = self.bodies[own.hero].position.x - own.side * px(ROOM_BEHIND_PX);
            matches!(own.enemy.tactic, Tactic::Brawl | Tactic::Dart)
                && own.distance_px < DARTERS_RING_PX
                && self.roof.brains[own.slot].intent() == Intent::Wait
                && self.crowd()[own.slot].state() == State::Free
                && behind.abs() < self.rules.limit_x()
                && own.queue(ring, own.side).count() >= own.queue(ring, -own.side).count() + 2
        };
        if let Some(own) = ring.iter().flatten().filter(should_go).min_by_key(|own| own.distance_px)
        {
            self.roof.brains[own.slot].intend(if own.side > 0 {
                Intent::FlankLeft
            } else {
                Intent::FlankRight
            });
        }
    }

    /// The buttons to hold, and the share of its speed to move at.
    fn act(&mut self, own: Standing, ring: &Ring) -> (Input, i32) {
        let (body, hero) =
            (&self.bodies[self.rules.heroes as usize + own.slot], &self.bodies[own.hero]);
        let (toward, away, row) =
            (Input::toward(-own.side), Input::toward(own.side), own.row(ring));
        let stale_guard = self.guard_against_stale_move(own);
        if !body.has_control() {
            // A guard is also how a body recovers in the air, and so escapes a juggle.
            return (stale_guard.unwrap_or(Input::NONE), 100);
        }
        let is_faced = hero.facing() == own.side || hero.is_airborne();
        let mut read_guard =
            || self.roof.habits[own.hero].guard(body, hero, self.tick, (row == 0).into());
        if !body.is_airborne()
            && !body.is_countering()
            && let Some(guard) = stale_guard.or_else(|| is_faced.then(&mut read_guard)?)
        {
            return (guard, 0);
        }
        let is_in_view = self.roof.has_in_view(body.position.x, IN_VIEW_BY_PX);
        let [nearest, farthest] = own.enemy.strikes_from_px;
        match self.roof.brains[own.slot].intent() {
            Intent::Close if !is_in_view => {
                (Input::toward(self.roof.view_x - body.position.x), 100)
            }
            Intent::Close if own.distance_px > farthest => (toward, 100),
            Intent::Close if own.distance_px < nearest => (away, STALKING_PERCENT),
            // Nobody winds up at a hero who is down, and would rise into the blow.
            Intent::Close if hero.is_ragdoll() || body.is_airborne() => (Input::NONE, 0),
            Intent::Close => (Input::PUNCH, 0),
            Intent::Retreat => (away, 100),
            intent @ (Intent::FlankLeft | Intent::FlankRight) => {
                let heading = if intent == Intent::FlankLeft { -1 } else { 1 };
                let leaps = own.side != heading && own.distance_px < LEAP_FROM_PX;
                (Input::toward(heading) | if leaps { Input::JUMP } else { Input::NONE }, 100)
            }
            Intent::Wait | Intent::Strike => self.keep_place(own, row),
        }
    }

    /// A pair that has been countered is forgotten. A stale move is not, for as long as it keeps coming.
    fn guard_against_stale_move(&self, own: Standing) -> Option<Input> {
        let hero = &self.bodies[own.hero];
        let id = Some(hero.move_id()).filter(|&id| self.is_stale(own.hero, id))?;
        let attack = hero.fighter().get_move(id);
        let keeps_coming =
            self.tick - hero.swing.began_tick < attack.cooldown_ticks as u32 + STALE_TICKS;
        let low = if id.guard() == Guard::Crouching { Input::CROUCH } else { Input::NONE };
        let is_wary = keeps_coming && own.distance_px < attack.range_px() + WARY_PX;
        is_wary.then_some(Input::BLOCK | low)
    }

    fn keep_place(&mut self, own: Standing, row: i32) -> (Input, i32) {
        let brain = &mut self.roof.brains[own.slot];
        if self.rng.below(SWAY_ODDS) == 0 {
            brain.sway_px = (self.rng.below(2 * SWAY_PX as u32) as i32 - SWAY_PX) as i8;
        }
        let in_ring = RING_PX + row * RING_SPACING_PX;
        let wanted_px = match own.enemy.tactic {
            Tactic::Harass => THROWERS_RING_PX,
            Tactic::Dart => in_ring.max(DARTERS_RING_PX),
            Tactic::Brawl | Tactic::Bully => in_ring,
        };
        let wanted =
            self.bodies[own.hero].position.x + own.side * px(wanted_px + i32::from(brain.sway_px));
        let reach = px(super::VIEW_HALF_WIDTH_PX - IN_VIEW_BY_PX - RESTLESS_PX[0]);
        let wanted = wanted.clamp(self.roof.view_x - reach, self.roof.view_x + reach);
        let off_px =
            (wanted - self.bodies[self.rules.heroes as usize + own.slot].position.x) / px(1);
        brain.is_walking = (off_px.abs() > RESTLESS_PX[usize::from(brain.is_walking)]).into();
        let hurries = -off_px * own.side > HURRY_FROM_PX;
        (
            Input::toward(off_px * i32::from(brain.is_walking)),
            if hurries { 100 } else { STALKING_PERCENT },
        )
    }
}
