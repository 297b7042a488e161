//! The buttons that an enemy holds, given what it intends.

use super::{Intent, Ring, RingPosition};
use crate::{
    fight::{Fight, VIEW_HALF_WIDTH_PX},
    input::Input,
    ruleset::{Guard, Ruleset, Tactic},
    units::px,
};

impl Fight {
    /// The buttons to hold, and the share of its speed to move at.
    pub(super) fn choose_input(
        &mut self,
        rules: &Ruleset,
        own: RingPosition,
        ring: &Ring,
    ) -> (Input, i32) {
        let (body, hero) = (&self.bodies[self.players() + own.slot], &self.bodies[own.hero]);
        let (toward, away, row) =
            (Input::toward(-own.side), Input::toward(own.side), own.row(ring));
        let stale_guard = self.guard_against_stale_move(rules, own);
        if !body.has_control() {
            // A guard is also how a body recovers in the air, and so escapes a juggle.
            return (stale_guard.unwrap_or(Input::NONE), 100);
        }
        let is_faced = hero.facing() == own.side || hero.is_airborne();
        let mut read_guard =
            || self.roof.habits[own.hero].guard(rules, body, hero, self.tick, (row == 0).into());
        if !body.is_airborne()
            && !body.is_countering()
            && let Some(guard) = stale_guard.or_else(|| is_faced.then(&mut read_guard)?)
        {
            return (guard, 0);
        }
        let is_in_view = self.roof.has_in_view(body.position.x, rules.rooftop.ring.in_view_by_px);
        match self.roof.enemy_ai[own.slot].intent() {
            Intent::Close if !is_in_view => {
                (Input::toward(self.roof.view_x - body.position.x), 100)
            }
            Intent::Close if own.distance_px > own.enemy.farthest_strike_px => (toward, 100),
            Intent::Close if own.distance_px < own.enemy.nearest_strike_px => {
                (away, rules.rooftop.ring.stalking_percent)
            }
            // Nobody winds up at a hero who is down, and would rise into the hit.
            Intent::Close if hero.is_ragdoll() || body.is_airborne() => (Input::NONE, 0),
            Intent::Close => (Input::PUNCH, 0),
            Intent::Retreat => (away, 100),
            intent @ (Intent::FlankLeft | Intent::FlankRight) => {
                let heading = if intent == Intent::FlankLeft { -1 } else { 1 };
                let leaps =
                    own.side != heading && own.distance_px < rules.rooftop.turns.flank_leap_px;
                (Input::toward(heading) | if leaps { Input::JUMP } else { Input::NONE }, 100)
            }
            Intent::Wait | Intent::Strike => self.hold_ring_position(rules, own, row),
        }
    }

    /// A pair that has been countered is forgotten. A stale move is not, for as long as it keeps coming.
    fn guard_against_stale_move(&self, rules: &Ruleset, own: RingPosition) -> Option<Input> {
        let (hero, tuning) = (&self.bodies[own.hero], &rules.rooftop.turns);
        let attack = Some(&rules[hero.active_move.index])
            .filter(|attack| self.is_stale(rules, own.hero, attack))?;
        let keeps_coming = self.tick - hero.active_move.began_tick
            < (attack.cooldown_ticks + tuning.stale_guard_ticks) as u32;
        let low = if attack.guard == Guard::Crouching { Input::CROUCH } else { Input::NONE };
        let is_wary =
            keeps_coming && own.distance_px < attack.range_px + tuning.stale_guard_margin_px;
        is_wary.then_some(Input::BLOCK | low)
    }

    fn hold_ring_position(&mut self, rules: &Ruleset, own: RingPosition, row: i32) -> (Input, i32) {
        let (x, tuning) = (self.crowd()[own.slot].position.x, &rules.rooftop.ring);
        let ai = &mut self.roof.enemy_ai[own.slot];
        if self.rng.below(tuning.sway_odds as u32) == 0 {
            ai.sway_px = (self.rng.below(2 * tuning.sway_px as u32) as i32 - tuning.sway_px) as i8;
        }
        let in_ring = tuning.distance_px + row * tuning.spacing_px;
        let wanted_px = match own.enemy.tactic {
            Tactic::Harass => tuning.harassers_distance_px,
            Tactic::Dart => in_ring.max(tuning.darters_distance_px),
            Tactic::Brawl | Tactic::Bully => in_ring,
        };
        let wanted =
            self.bodies[own.hero].position.x + own.side * px(wanted_px + i32::from(ai.sway_px));
        let reach = px(VIEW_HALF_WIDTH_PX - tuning.in_view_by_px - tuning.sets_off_beyond_px);
        let wanted = wanted.clamp(self.roof.view_x - reach, self.roof.view_x + reach);
        let off_px = (wanted - x) / px(1);
        let tolerance_px =
            if ai.is_walking != 0 { tuning.stops_within_px } else { tuning.sets_off_beyond_px };
        ai.is_walking = (off_px.abs() > tolerance_px).into();
        let hurries = -off_px * own.side > tuning.hurries_beyond_px;
        (
            Input::toward(off_px * i32::from(ai.is_walking)),
            if hurries { 100 } else { tuning.stalking_percent },
        )
    }
}
