//! Finds where a hitbox or a projectile meets a hurtbox.

use super::{ActiveMove, Body, Fight, State, active_move::MoveFlags};
use crate::{
    ruleset::{
        Guard, HitEffect, Move, MoveIndex, MoveKind, OnBlock, OnHit, Ruleset, Sends, Threat,
    },
    units::{Point, Rect},
};

/// All that applying a hit needs to know of the attacker. It is copied out, because a trade may have
/// changed the attacker by then.
#[derive(Clone, Copy)]
pub(super) struct Contact<'r> {
    pub attacker: usize,
    /// For a returned shot, this is the move that returned it.
    pub attack: &'r Move,
    pub active_move: ActiveMove,
    pub threat: Threat,
    /// The way that it sends its victim.
    pub direction: i32,
    pub point: Point,
    /// For a shot, the body that holds the projectile.
    pub thrower: Option<usize>,
    /// The move that the victim answers with, if it is parrying.
    pub riposte: Option<MoveIndex>,
    pub earns_mana: bool,
}

impl Contact<'_> {
    pub fn is_returned_shot(&self) -> bool {
        self.thrower.is_some_and(|thrower| thrower != self.attacker)
    }

    /// What it does if it lands, with its charge.
    pub fn on_hit(&self, rules: &Ruleset) -> OnHit {
        if self.is_returned_shot() {
            return rules.returned_shot.on_hit;
        }
        let uncharged = self.attack.on_hit;
        let Some(charge) = self.attack.charge else { return uncharged };
        let charged = |least, most| self.active_move.charged(rules, least, most);
        let is_paid = |_: &HitEffect| self.active_move.flags.contains(MoveFlags::PAID);
        OnHit {
            damage: charged(uncharged.damage, charge.full_damage),
            knockback_px_per_s: charged(
                uncharged.knockback_px_per_s,
                charge.full_knockback_px_per_s,
            ),
            effect: uncharged.effect.filter(is_paid),
            ..uncharged
        }
    }

    pub fn on_block(&self, rules: &Ruleset) -> OnBlock {
        if self.is_returned_shot() { rules.returned_shot.on_block } else { self.attack.on_block }
    }

    pub fn is_met_by_guard_of(&self, victim: &Body) -> bool {
        let wrong = if victim.is_crouching() { Guard::Standing } else { Guard::Crouching };
        victim.state() == State::Blocking
            && self.attack.guard != wrong
            && self.threat != Threat::Throws
            && !self.active_move.is_boosted()
    }
}

impl Fight {
    /// How the body at `source`, or its projectile, touches the one at `victim` on this tick.
    pub(super) fn contact<'r>(
        &self,
        rules: &'r Ruleset,
        source: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let contact = self.strike_contact(rules, source, victim);
        let contact = contact.or_else(|| self.shot_contact(rules, source, victim))?;
        let (attacker, target) = (&self.bodies[contact.attacker], &self.bodies[victim]);
        let is_behind = (target.position.x - attacker.position.x) * contact.direction < 0;
        let direction = match contact.on_hit(rules).sends {
            Sends::Backward => -contact.direction,
            Sends::Outward if is_behind => -contact.direction,
            Sends::Forward | Sends::Outward => contact.direction,
        };
        // In a crowd, a hero is hardly ever out of a combo.
        let earns_mana = self.settings.is_rooftop() || !self.is_in_combo(contact.attacker);
        Some(Contact { direction, earns_mana, ..contact })
    }

    fn strike_contact<'r>(
        &self,
        rules: &'r Ruleset,
        attacker: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let (striker, target) = (&self.bodies[attacker], &self.bodies[victim]);
        if striker.team == target.team || striker.touched & (1 << victim) != 0 {
            return None;
        }
        let attack = striker.current_move(rules)?;
        let threat =
            if matches!(attack.kind, MoveKind::Throw) { Threat::Throws } else { Threat::Strikes };
        let point =
            striker.hitboxes(rules).find_map(|hitbox| target.touched_at(rules, hitbox, threat))?;
        let riposte = target.track(rules, |own| &own.parries).next();
        Some(Contact {
            attacker,
            attack,
            active_move: striker.active_move,
            threat,
            direction: striker.facing(),
            point,
            thrower: None,
            riposte: riposte.filter(|_| threat == Threat::Strikes),
            earns_mana: false,
        })
    }

    fn shot_contact<'r>(
        &self,
        rules: &'r Ruleset,
        thrower: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let hitbox = self.bodies[thrower].projectile_hitbox(rules)?;
        let (projectile, target) = (&self.bodies[thrower].projectile, &self.bodies[victim]);
        let attacker = projectile.returned_by().unwrap_or(thrower);
        if self.bodies[attacker].team == target.team || projectile.touched & (1 << victim) != 0 {
            return None;
        }
        Some(Contact {
            attacker,
            attack: &rules[projectile.sent_by.index],
            active_move: projectile.sent_by,
            threat: Threat::Shots,
            direction: projectile.direction(),
            point: target.touched_at(rules, hitbox, Threat::Shots)?,
            thrower: Some(thrower),
            riposte: None,
            earns_mana: false,
        })
    }
}

impl Body {
    fn touched_at(&self, rules: &Ruleset, hitbox: Rect, threat: Threat) -> Option<Point> {
        let can_be_hit = self.is_touchable(rules) && self.is_exposed_to(rules, threat);
        self.hurtboxes(rules).find_map(|hurtbox| hurtbox.contact(hitbox)).filter(|_| can_be_hit)
    }

    /// Whether it could hit anything on this tick.
    pub(super) fn is_dangerous(&self, rules: &Ruleset) -> bool {
        self.projectile.exists() || self.hitboxes(rules).next().is_some()
    }
}
