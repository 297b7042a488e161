//! What is true after every tick, whatever the ruleset and the inputs. Debug builds check it, so
//! every test that plays a fight does too.

use super::{Body, CEILING, Fight, MAX_MANA, Phase, State};
use crate::ruleset::Ruleset;

impl Fight {
    pub(super) fn assert_invariants(&self, rules: &Ruleset) {
        assert!(self.hit_stop_ticks >= 0, "hit-stop counts down to zero and no further");
        assert!(
            self.round.wins.iter().all(|&wins| wins <= self.settings.rounds_to_win),
            "no round is played once the match is won"
        );
        assert_eq!(
            self.round.outcome().is_some(),
            matches!(self.round.phase(), Phase::RoundOver | Phase::MatchOver),
            "a round has an outcome exactly when it is over"
        );
        for body in self.bodies() {
            body.assert_resources(rules);
            body.assert_move(rules);
            assert!(
                body.position.x.abs() <= self.settings.limit_x,
                "a body stays between the walls"
            );
            assert!(
                (0..=CEILING).contains(&body.position.y),
                "a body stays above the floor and below the ceiling"
            );
            let holder = body.pushed_by().map(|holder| self.bodies[holder].state());
            assert!(
                body.state() != State::Held || holder == Some(State::Throwing),
                "a held body has someone holding it, or it would never be let go"
            );
            assert_eq!(body.facing().abs(), 1, "a body faces left or right");
        }
    }
}

impl Body {
    fn assert_resources(&self, rules: &Ruleset) {
        let fighter = self.fighter(rules);
        assert!((0..=fighter.max_hp).contains(&self.hp), "health stays between none and full");
        assert!(
            self.hp > 0 || self.is_ragdoll() || !self.is_present(),
            "a body with no health never stands, because the hit that took the last of it launched it"
        );
        assert!((0..=MAX_MANA).contains(&self.mana), "mana is spent only when it is there");
        assert!(self.guard.damage_left(rules) > 0, "a guard that wears through starts again whole");
        assert!(
            fighter
                .counters
                .iter()
                .zip(self.counters)
                .all(|(counter, value)| value <= counter.most),
            "a counter stops at its most"
        );
        assert!(
            i32::from(self.combo_taken.damage) <= rules.tuning.combo.max_damage
                && i32::from(self.combo_taken.hits) <= rules.tuning.combo.max_hits,
            "a body whose combo budget is spent cannot be hit"
        );
    }

    fn assert_move(&self, rules: &Ruleset) {
        assert!(
            self.state() != State::Attacking
                || self.state_ticks < rules[self.active_move.index].length_ticks,
            "a move ends after its length"
        );
        assert!(
            self.cooldown_ticks >= 0 && self.lock_ticks >= 0 && self.stun_ticks >= 0,
            "waits count down to zero and no further"
        );
        assert!(
            self.projectiles().all(|projectile| projectile.shot(rules).is_some()),
            "a projectile comes from a move that shoots, or it would never fly or fade"
        );
    }
}
