//! Finds a tick's hits, and only then applies them, so that two can trade.

use super::{
    Body, Event, EventKind, Fight, MANA_BAR, MAX_BODIES, Phase, State, Swing, Tier,
    impact::{LETHAL_LAUNCH_PX_PER_S, launch_px_per_s},
};
use crate::{
    roster::{Class, Control, FINISHER_HP, Guard, HALF_WIDTH_PX, Move, MoveId, RETURNED_STONE},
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
    pub swing: Swing,
    pub direction: i32,
    pub point: Point,
    /// The place of the body whose projectile it is.
    thrower: Option<usize>,
    earns_mana: bool,
}

impl Contact {
    pub fn control(&self) -> Option<Control> {
        self.attack.control.filter(|_| self.attack.charge.is_none() || self.swing.paid != 0)
    }

    fn is_met_by_guard_of(&self, victim: &Body) -> bool {
        let wrong = if victim.is_crouching() { Guard::Standing } else { Guard::Crouching };
        victim.state() == State::Blocking
            && self.swing.move_id().guard() != wrong
            && !self.swing.is_boosted()
    }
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
        for (victim, contact) in self.places().zip(&contacts) {
            if let Some(contact) = contact {
                self.apply(contact, victim);
            }
        }
    }

    fn contact(&self, place: usize, victim: usize) -> Option<Contact> {
        let (striker, target) = (&self.bodies[place], &self.bodies[victim]);
        let batter = striker.projectile.returned_by();
        if striker.team == target.team && batter.is_none() || !target.is_touchable() {
            return None;
        }
        let touches = |hitbox| target.hurtboxes().find_map(|hurtbox| hurtbox.contact(hitbox));
        let may_strike = striker.team != target.team && striker.touched & (1 << victim) == 0;
        let (attacker, point, swing, direction, thrower) =
            match striker.hitboxes().filter(|_| may_strike).find_map(touches) {
                Some(point) => (place, point, striker.swing, striker.blow_direction(target), None),
                None => {
                    let attacker = Some(batter.unwrap_or(place))
                        .filter(|&by| self.bodies[by].team != target.team)?;
                    let (point, projectile) =
                        (touches(striker.projectile_hitbox()?)?, &striker.projectile);
                    (attacker, point, projectile.swing, projectile.direction(), Some(place))
                }
            };
        let attack = if attacker == place {
            striker.fighter().get_move(swing.move_id())
        } else {
            &RETURNED_STONE
        };
        // In a crowd, a hero is hardly ever out of a combo.
        let earns_mana = self.rules.is_rooftop() || !self.is_in_combo(attacker);
        Some(Contact { attacker, attack, swing, direction, point, thrower, earns_mana })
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
                .of_move(contact.swing)
                .by_returned_stone(
                    contact.thrower.is_some_and(|thrower| thrower != contact.attacker),
                )
                .on(victim, contact.point, contact.direction);

        let guarded = contact.is_met_by_guard_of(&self.bodies[victim]);
        let crushes_guard = contact.swing.is_fully_charged()
            && !self.is_stale(contact.attacker, contact.swing.move_id());
        let guard_broke = if guarded && !crushes_guard {
            self.block(contact, victim, &mut event)
        } else {
            self.wound(contact, victim, is_first_victim, &mut event);
            guarded
        };
        self.bodies[victim].unhurt_ticks = 0;
        self.events.push(event);
        if self.rules.is_rooftop() {
            self.note_blow(&event, is_first_victim);
        } else {
            self.hit_stop_ticks = self.hit_stop_ticks.max(event.tier().hit_stop_ticks());
        }
        if guard_broke {
            self.record(EventKind::GuardBreak, victim);
        }
    }

    /// Says whether the blow wore the guard through.
    fn block(&mut self, contact: &Contact, place: usize, event: &mut Event) -> bool {
        let (blocker, attack) = (&mut self.bodies[place], contact.attack);
        let (damage, _) = attack.charged_for(contact.swing.charge_ticks());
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
            blocker.stun_for(Control::Stun, GUARD_BREAK_STUN_TICKS);
            blocker.presses.forget();
        }
        broken
    }

    fn wound(&mut self, contact: &Contact, place: usize, is_first_victim: bool, event: &mut Event) {
        let (attack, lowest_hp) = (contact.attack, i32::from(self.rules.is_training()));
        let is_stale = self.is_stale(contact.attacker, contact.swing.move_id());
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, place]).expect("two places");

        let (own_damage, knockback) = attack.charged_for(contact.swing.charge_ticks());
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
        let scaled = victim.ordeal.take_hit(if contact.swing.is_boosted() {
            full_damage / 2
        } else {
            full_damage
        });
        let finishes = contact.swing.move_id() == MoveId::Finisher && attack.damage == FINISHER_HP;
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
        if victim.shrugs_off(tier) {
            return victim.ordeal.end(true);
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
    fn blow_direction(&self, target: &Self) -> i32 {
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
