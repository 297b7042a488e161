//! Finds a tick's hits, and only then applies them, so that two can trade.

use super::{
    ActiveMove, Body, Event, EventKind, Fight, MANA_BAR, MAX_BODIES, Phase, State, Tier,
    impact::{LETHAL_LAUNCH_PX_PER_S, launch_px_per_s},
};
use crate::{
    roster::{Class, FINISHER_HP, Guard, HALF_WIDTH_PX, HitEffect, Move, MoveId, RETURNED_STONE},
    units::{Point, px, px_per_s},
};

/// After a punch or kick, the victim may attack this long after the attacker can.
const TURN_KEPT_TICKS: i32 = 8;
const BLOCK_LOCK_PERCENT_OF_STUN: i32 = 60;
const STALE_DIVISOR: i32 = 3;
const DAMAGE_PER_CHIP: i32 = 8;
const GUARD_BREAK_STUN_TICKS: i32 = 84;
/// An Overclock may be pressed this late, after the hit's hit-stop.
const OVERCLOCK_CHANCE_TICKS: u8 = 4;
const MANA_PER_DAMAGE_GIVEN: i32 = MANA_BAR / 80;
const MANA_PER_DAMAGE_TAKEN: i32 = MANA_BAR / 80;

/// A hitbox that met a hurtbox, with all that is needed from the attacker: by the time it is
/// applied, a trade may have changed the attacker.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub attacker: usize,
    pub attack: &'static Move,
    pub active_move: ActiveMove,
    pub direction: i32,
    pub point: Point,
    /// The place of the body whose projectile it is.
    thrower: Option<usize>,
    earns_mana: bool,
}

impl Contact {
    pub fn effect(&self) -> Option<HitEffect> {
        self.attack.effect.filter(|_| self.attack.charge.is_none() || self.active_move.paid != 0)
    }

    fn is_met_by_guard_of(&self, victim: &Body) -> bool {
        let wrong = if victim.is_crouching() { Guard::Standing } else { Guard::Crouching };
        victim.state() == State::Blocking
            && self.active_move.move_id().guard() != wrong
            && !self.active_move.is_boosted()
    }
}

impl Fight {
    pub(super) fn resolve_hits(&mut self) {
        if self.round.phase() != Phase::Live || !self.bodies().iter().any(Body::is_dangerous) {
            return;
        }
        let mut contacts = [None; MAX_BODIES];
        for victim in self.body_indices() {
            contacts[victim] =
                self.body_indices().find_map(|attacker| self.contact(attacker, victim));
        }
        for (victim, contact) in self.body_indices().zip(&contacts) {
            if let Some(contact) = contact {
                self.apply(contact, victim);
            }
        }
    }

    fn contact(&self, body_index: usize, victim: usize) -> Option<Contact> {
        let (striker, target) = (&self.bodies[body_index], &self.bodies[victim]);
        let batter = striker.projectile.returned_by();
        if striker.team == target.team && batter.is_none() || !target.is_touchable() {
            return None;
        }
        let touches = |hitbox| target.hurtboxes().find_map(|hurtbox| hurtbox.contact(hitbox));
        let may_strike = striker.team != target.team && striker.touched & (1 << victim) == 0;
        let (attacker, point, active_move, direction, thrower) = match striker
            .hitboxes()
            .filter(|_| may_strike)
            .find_map(touches)
        {
            Some(point) => {
                (body_index, point, striker.active_move, striker.hit_direction(target), None)
            }
            None => {
                let attacker = Some(batter.unwrap_or(body_index))
                    .filter(|&by| self.bodies[by].team != target.team)?;
                let (point, projectile) =
                    (touches(striker.projectile_hitbox()?)?, &striker.projectile);
                (attacker, point, projectile.active_move, projectile.direction(), Some(body_index))
            }
        };
        let attack = if attacker == body_index {
            striker.fighter().get_move(active_move.move_id())
        } else {
            &RETURNED_STONE
        };
        // In a crowd, a hero is hardly ever out of a combo.
        let earns_mana = self.settings.is_rooftop() || !self.is_in_combo(attacker);
        Some(Contact { attacker, attack, active_move, direction, point, thrower, earns_mana })
    }

    fn apply(&mut self, contact: &Contact, victim: usize) {
        let is_first_victim = match contact.thrower {
            Some(thrower) => {
                let was_flying = self.bodies[thrower].projectile.direction() != 0;
                self.bodies[thrower].remove_projectile();
                was_flying
            }
            None => {
                let touched = &mut self.bodies[contact.attacker].touched;
                std::mem::replace(touched, *touched | 1 << victim) == 0
            }
        };
        let mut event =
            Event::new(EventKind::Hit, self.tick, contact.attacker, &self.bodies[contact.attacker])
                .of_move(contact.active_move)
                .by_returned_stone(
                    contact.thrower.is_some_and(|thrower| thrower != contact.attacker),
                )
                .on(victim, contact.point, contact.direction);

        let guarded = contact.is_met_by_guard_of(&self.bodies[victim]);
        let crushes_guard = contact.active_move.is_fully_charged()
            && !self.is_stale(contact.attacker, contact.active_move.move_id());
        let guard_broke = if guarded && !crushes_guard {
            self.block(contact, victim, &mut event)
        } else {
            self.apply_hit(contact, victim, is_first_victim, &mut event);
            guarded
        };
        self.bodies[victim].unhurt_ticks = 0;
        self.events.push(event);
        if self.settings.is_rooftop() {
            self.note_contact(&event, is_first_victim);
        } else {
            self.hit_stop_ticks = self.hit_stop_ticks.max(event.tier().hit_stop_ticks());
        }
        if guard_broke {
            self.record(EventKind::GuardBreak, victim);
        }
    }

    /// Says whether the blow wore the guard through.
    fn block(&mut self, contact: &Contact, body_index: usize, event: &mut Event) -> bool {
        let (blocker, attack) = (&mut self.bodies[body_index], contact.attack);
        let (damage, _) = attack.charged_for(contact.active_move.charge_ticks());
        let chip = (damage / DAMAGE_PER_CHIP).max(1).min(blocker.hp - 1);
        blocker.hp -= chip;
        blocker
            .push(px_per_s(attack.block_push_px_per_s) * contact.direction, Some(contact.attacker));
        // Locks run through hit-stop and this one should not, so it is added on.
        let lock = (attack.stun_ticks * BLOCK_LOCK_PERCENT_OF_STUN + 50) / 100;
        blocker.lock_ticks = blocker.lock_ticks.max(Tier::Light.hit_stop_ticks() + lock + 1);
        event.blocked(chip);

        let broken = blocker.guard.absorb(damage);
        if broken {
            blocker.enter(State::Stunned);
            blocker.stun_for(HitEffect::Stun, GUARD_BREAK_STUN_TICKS);
            blocker.input.forget();
        }
        broken
    }

    fn apply_hit(
        &mut self,
        contact: &Contact,
        body_index: usize,
        is_first_victim: bool,
        event: &mut Event,
    ) {
        let (attack, lowest_hp) = (contact.attack, i32::from(self.settings.is_training()));
        let is_stale = self.is_stale(contact.attacker, contact.active_move.move_id());
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, body_index]).expect("two places");

        let (own_damage, knockback) = attack.charged_for(contact.active_move.charge_ticks());
        let (own_damage, knockback) = if is_stale {
            (own_damage / STALE_DIVISOR, knockback / STALE_DIVISOR)
        } else {
            (own_damage, knockback)
        };
        let combo = if is_first_victim {
            attacker.chain.extend(attack.class)
        } else {
            attacker.chain.widen();
            None
        };
        let full_damage = own_damage + combo.map_or(0, |combo| combo.bonus());
        let scaled = victim.combo_taken.take_hit(if contact.active_move.is_boosted() {
            full_damage / 2
        } else {
            full_damage
        });
        let finishes =
            contact.active_move.move_id() == MoveId::Finisher && attack.damage == FINISHER_HP;
        let damage = if finishes { victim.hp.min(FINISHER_HP) } else { scaled };

        let speed = launch_px_per_s(knockback, victim);
        victim.hp = (victim.hp - damage).max(lowest_hp);
        let (speed, tier) = if victim.hp == 0 {
            (speed + LETHAL_LAUNCH_PX_PER_S, Tier::Lethal)
        } else {
            (speed, Tier::of_speed(speed))
        };

        if contact.earns_mana {
            attacker.gain_mana(own_damage * MANA_PER_DAMAGE_GIVEN);
            victim.gain_mana(own_damage * MANA_PER_DAMAGE_TAKEN);
        }
        attacker.overclock_chance_ticks = OVERCLOCK_CHANCE_TICKS;
        event.landed(damage, speed, tier, combo);
        if victim.is_armoured_against(tier) {
            return victim.combo_taken.end(true);
        }
        // Every stun is shorter than its move's cooldown, so alone it would hand the turn to
        // whoever was hit.
        if matches!(attack.class, Class::Punch | Class::Kick) {
            victim.lock_ticks = attacker.cooldown_ticks + TURN_KEPT_TICKS;
        }
        victim.knock_back(contact, speed, tier);
    }
}

impl Body {
    /// A quake reaches behind as well, and throws those there the other way.
    fn hit_direction(&self, target: &Self) -> i32 {
        let is_all_round = self
            .current_move()
            .is_some_and(|attack| attack.hitboxes[0].value.left < -px(HALF_WIDTH_PX));
        let is_behind = (target.position.x - self.position.x) * self.facing() < 0;
        if is_all_round && is_behind { -self.facing() } else { self.facing() }
    }

    fn is_dangerous(&self) -> bool {
        self.hitboxes().next().is_some() || self.projectile.direction() != 0
    }
}
