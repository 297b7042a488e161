//! The buttons that an enemy holds, given what it intends.

use super::{DARTERS_RING_PX, Intent, Ring, RingPosition};
use crate::{
    fight::{Fight, VIEW_HALF_WIDTH_PX},
    input::Input,
    roster::{Guard, Tactic},
    units::px,
};

const RING_PX: i32 = 165;
const RING_SPACING_PX: i32 = 58;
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
const LEAP_FROM_PX: i32 = 128;
/// A repeated move is guarded against for this long after its cooldown, this far outside its range.
const STALE_TICKS: u32 = 110;
const WARY_PX: i32 = 60;

impl Fight {
    /// The buttons to hold, and the share of its speed to move at.
    pub(super) fn choose_input(&mut self, own: RingPosition, ring: &Ring) -> (Input, i32) {
        let (body, hero) = (&self.bodies[self.players() + own.slot], &self.bodies[own.hero]);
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
        match self.roof.enemy_ai[own.slot].intent() {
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
            Intent::Wait | Intent::Strike => self.hold_ring_position(own, row),
        }
    }

    /// A pair that has been countered is forgotten. A stale move is not, for as long as it keeps coming.
    fn guard_against_stale_move(&self, own: RingPosition) -> Option<Input> {
        let hero = &self.bodies[own.hero];
        let id = Some(hero.move_id()).filter(|&id| self.is_stale(own.hero, id))?;
        let attack = hero.fighter().get_move(id);
        let keeps_coming =
            self.tick - hero.active_move.began_tick < attack.cooldown_ticks as u32 + STALE_TICKS;
        let low = if id.guard() == Guard::Crouching { Input::CROUCH } else { Input::NONE };
        let is_wary = keeps_coming && own.distance_px < attack.range_px() + WARY_PX;
        is_wary.then_some(Input::BLOCK | low)
    }

    fn hold_ring_position(&mut self, own: RingPosition, row: i32) -> (Input, i32) {
        let x = self.crowd()[own.slot].position.x;
        let ai = &mut self.roof.enemy_ai[own.slot];
        if self.rng.below(SWAY_ODDS) == 0 {
            ai.sway_px = (self.rng.below(2 * SWAY_PX as u32) as i32 - SWAY_PX) as i8;
        }
        let in_ring = RING_PX + row * RING_SPACING_PX;
        let wanted_px = match own.enemy.tactic {
            Tactic::Harass => THROWERS_RING_PX,
            Tactic::Dart => in_ring.max(DARTERS_RING_PX),
            Tactic::Brawl | Tactic::Bully => in_ring,
        };
        let wanted =
            self.bodies[own.hero].position.x + own.side * px(wanted_px + i32::from(ai.sway_px));
        let reach = px(VIEW_HALF_WIDTH_PX - IN_VIEW_BY_PX - RESTLESS_PX[0]);
        let wanted = wanted.clamp(self.roof.view_x - reach, self.roof.view_x + reach);
        let off_px = (wanted - x) / px(1);
        ai.is_walking = (off_px.abs() > RESTLESS_PX[usize::from(ai.is_walking)]).into();
        let hurries = -off_px * own.side > HURRY_FROM_PX;
        (
            Input::toward(off_px * i32::from(ai.is_walking)),
            if hurries { 100 } else { STALKING_PERCENT },
        )
    }
}
