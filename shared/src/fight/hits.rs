//! Finds a tick's hits, and only then applies them, so that two can trade.

use super::{
    Body, Event, EventKind, Fight, MANA_BAR, MAX_BODIES, Phase, State, Tier,
    impact::launch_px_per_s,
};
use crate::{
    roster::{Class, Move, MoveId},
    units::{Point, px_per_s},
};

const LIFT_PX_PER_S: i32 = 360;
/// A lifted body keeps this share of its launch speed, so that it stays within reach of a juggle.
const LIFT_DRIFT_PERCENT: i32 = 40;
const KNOCKOUT_FLIGHT_PX_PER_S: Point = Point { x: 620, y: 560 };
/// After a punch or kick, the victim may attack this long after the attacker can.
const TURN_KEPT_TICKS: i32 = 8;
const BLOCK_LOCK_PERCENT_OF_STUN: i32 = 60;
const DAMAGE_PER_CHIP: i32 = 8;
const MANA_PER_DAMAGE_GIVEN: i32 = MANA_BAR / 80;
const MANA_PER_DAMAGE_TAKEN: i32 = MANA_BAR / 100;

/// A hitbox that met a hurtbox, with all that is needed from the attacker: by the time it is
/// applied, a trade may have interrupted the move.
#[derive(Clone, Copy)]
struct Contact {
    attacker: usize,
    move_id: MoveId,
    move_began_tick: u32,
    thrown: bool,
    direction: i32,
    point: Point,
}

impl Fight {
    pub(super) fn resolve_hits(&mut self) {
        if self.round.phase() != Phase::Live || !self.bodies().iter().any(Body::is_dangerous) {
            return;
        }
        let mut contacts = [None; MAX_BODIES];
        for victim in self.places() {
            contacts[victim] = self.places().find_map(|attacker| self.contact(attacker, victim));
        }
        for (victim, contact) in self.places().zip(contacts) {
            if let Some(contact) = contact {
                self.apply(contact, victim);
            }
        }
    }

    fn contact(&self, attacker: usize, victim: usize) -> Option<Contact> {
        let (striker, target) = (&self.bodies[attacker], &self.bodies[victim]);
        if striker.team == target.team || !target.is_touchable() {
            return None;
        }
        let touches = |hitbox| target.hurtboxes().find_map(|hurtbox| hurtbox.contact(hitbox));
        if striker.touched & (1 << victim) == 0
            && let Some(point) = striker.hitboxes().find_map(touches)
        {
            return Some(Contact {
                attacker,
                move_id: striker.move_id(),
                move_began_tick: striker.move_began_tick,
                thrown: false,
                direction: striker.facing(),
                point,
            });
        }
        let projectile = &striker.projectile;
        striker.projectile_hitbox().and_then(touches).map(|point| Contact {
            attacker,
            move_id: projectile.move_id(),
            move_began_tick: projectile.move_began_tick,
            thrown: true,
            direction: projectile.direction(),
            point,
        })
    }

    fn apply(&mut self, contact: Contact, victim: usize) {
        let attacker = &mut self.bodies[contact.attacker];
        if contact.thrown {
            attacker.remove_projectile();
        } else {
            attacker.touched |= 1 << victim;
        }
        let attack = attacker.fighter().get_move(contact.move_id);
        let mut event = Event::new(EventKind::Hit, self.tick, contact.attacker, attacker)
            .of_move(contact.move_id, contact.move_began_tick)
            .on(victim, contact.point, contact.direction);

        if self.bodies[victim].state() == State::Blocking {
            self.block(contact, attack, victim, &mut event);
        } else {
            self.wound(contact, attack, victim, &mut event);
        }
        self.bodies[victim].unhurt_ticks = 0;
        self.hit_stop_ticks = self.hit_stop_ticks.max(event.tier().hit_stop_ticks());
        self.events.push(event);
    }

    fn block(&mut self, contact: Contact, attack: &Move, place: usize, event: &mut Event) {
        let blocker = &mut self.bodies[place];
        let chip = (attack.damage / DAMAGE_PER_CHIP).max(1).min(blocker.hp - 1);
        blocker.hp -= chip;
        let slide = px_per_s(attack.block_push_px_per_s) * contact.direction;
        blocker.push(slide, Some(contact.attacker));
        // Locks run through hit-stop and this one should not, so it is added on.
        let lock = (attack.stun_ticks * BLOCK_LOCK_PERCENT_OF_STUN + 50) / 100;
        blocker.lock_ticks = blocker.lock_ticks.max(Tier::Light.hit_stop_ticks() + lock + 1);
        event.blocked(chip);
    }

    fn wound(&mut self, contact: Contact, attack: &Move, place: usize, event: &mut Event) {
        let lowest_hp = i32::from(self.rules.is_training());
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, place]).expect("two places");

        let combo = attacker.chain.extend(attack.class);
        let damage = attack.damage + combo.map_or(0, |combo| combo.bonus());
        let speed = launch_px_per_s(attack.knockback_px_per_s, victim);
        victim.hp = (victim.hp - damage).max(lowest_hp);
        let tier = if victim.hp == 0 { Tier::Lethal } else { Tier::of_speed(speed) };

        if !victim.is_stunned() {
            attacker.gain_mana(attack.damage * MANA_PER_DAMAGE_GIVEN);
            victim.gain_mana(attack.damage * MANA_PER_DAMAGE_TAKEN);
        }
        // Every stun is shorter than its move's cooldown, so alone it would hand the turn to
        // whoever was hit.
        if matches!(attack.class, Class::Punch | Class::Kick) {
            victim.lock_ticks = attacker.cooldown_ticks + TURN_KEPT_TICKS;
        }
        victim.stun_ticks = attack.stun_ticks;
        victim.knock_back(contact, speed, tier);
        event.landed(damage, speed, tier, combo);
    }
}

impl Body {
    fn is_dangerous(&self) -> bool {
        self.state() == State::Attacking || self.projectile.direction() != 0
    }

    fn knock_back(&mut self, contact: Contact, speed_px_per_s: i32, tier: Tier) {
        let (state, flight) = if tier == Tier::Lethal {
            (State::Launched, KNOCKOUT_FLIGHT_PX_PER_S)
        } else if contact.move_id.is_aerial() || self.is_airborne() {
            self.juggles += 1;
            let drift = speed_px_per_s * LIFT_DRIFT_PERCENT / 100;
            (State::Stunned, Point { x: drift, y: LIFT_PX_PER_S })
        } else {
            (State::Stunned, Point { x: speed_px_per_s, y: 0 })
        };
        self.enter(state);
        self.face(-contact.direction);
        self.presses.forget();
        self.velocity = Point { x: 0, y: px_per_s(flight.y) };
        self.push(px_per_s(flight.x) * contact.direction, Some(contact.attacker));
    }
}
