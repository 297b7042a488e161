//! What each wave holds, how it is tightened, and how one leads to the next.

use bytemuck::Zeroable;

use super::{ENEMIES, HEROES, MAX_ENEMIES, VIEW_HALF_WIDTH_PX, crowd::EnemyAi};
use crate::{
    fight::{Body, Fight, State},
    ruleset::{Fighter, Ruleset, Tactic},
    units::px,
};

/// A wave, by its number. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wave(pub u16);

impl Wave {
    pub fn enemies(self, rules: &Ruleset, heroes: usize) -> u16 {
        let tuning = &rules.rooftop.waves;
        let alone = (self.number() + tuning.extra_enemies).min(tuning.most_enemies);
        (alone + alone * (heroes as i32 - 1) * tuning.partner_thirds / 3) as u16
    }

    /// A harasser's turn is besides these.
    pub fn attackers_at_once(self, rules: &Ruleset) -> usize {
        1 + rules
            .rooftop
            .waves
            .more_attackers_from
            .iter()
            .filter(|&&from| self.number() >= from)
            .count()
    }

    pub fn speed_percent(self, rules: &Ruleset) -> i32 {
        self.tightened_toward(rules, rules.rooftop.waves.most_speed_percent)
    }

    /// The share of tells and cooldowns that is left.
    pub fn delay_percent(self, rules: &Ruleset) -> i32 {
        self.tightened_toward(rules, rules.rooftop.waves.least_delay_percent)
    }

    pub(super) fn is_tightened(self, rules: &Ruleset) -> bool {
        self.number() >= rules.rooftop.waves.tightened_from
    }

    pub(super) fn flanks(self, rules: &Ruleset) -> bool {
        self.number() >= rules.rooftop.waves.flanking_from
    }

    /// The enemies that are first seen in it.
    pub fn newcomers(self, rules: &Ruleset) -> impl Iterator<Item = &Fighter> {
        let is_new = move |fighter: &&Fighter| {
            fighter.enemy.is_some_and(|enemy| enemy.from_wave == self.number())
        };
        rules.enemies().iter().filter(is_new)
    }

    fn number(self) -> i32 {
        self.0.into()
    }

    fn tightened_toward(self, rules: &Ruleset, limit_percent: i32) -> i32 {
        let tuning = &rules.rooftop.waves;
        let steps = (self.number() - tuning.tightened_from + 1).clamp(0, tuning.tightening_waves);
        100 + (limit_percent - 100) * steps / tuning.tightening_waves
    }
}

impl Fight {
    /// Standing, or yet to come.
    pub fn enemies_left(&self, rules: &Ruleset) -> usize {
        let to_come = self.roof.wave().enemies(rules, self.players()) - self.roof.arrivals;
        usize::from(to_come) + self.crowd().iter().filter(|enemy| enemy.hp > 0).count()
    }

    pub(super) fn begin_wave(&mut self, rules: &Ruleset, number: u16) {
        let (view_x, roof, tuning) = (self.roof.view_x, &mut self.roof, &rules.rooftop.waves);
        (roof.wave, roof.arrivals, roof.wait_ticks) = (number, 0, tuning.announcement_ticks as u16);
        (roof.wave_began_tick, roof.cleared_tick) = (self.tick, 0);
        let players = self.players();
        for fallen in self.bodies[..players].iter_mut().filter(|hero| hero.hp == 0) {
            *fallen = Body::new(fallen.fighter(rules), HEROES, view_x, 1);
            fallen.hp = fallen.hp.min(rules.rooftop.heroes.returning_hp);
            fallen.position.y = px(tuning.drop_height_px);
        }
    }

    pub(super) fn advance_wave(&mut self, rules: &Ruleset) {
        let wave = self.roof.wave();
        self.roof.wait_ticks = self.roof.wait_ticks.saturating_sub(1);
        let is_due = self.roof.wait_ticks == 0;
        if self.roof.cleared_tick().is_some() {
            if is_due {
                self.begin_wave(rules, wave.0.saturating_add(1));
            }
        } else if self.enemies_left(rules) == 0 {
            self.clear_wave(rules);
        } else if is_due && self.roof.arrivals < wave.enemies(rules, self.players()) {
            self.admit_enemy(rules);
        }
    }

    fn clear_wave(&mut self, rules: &Ruleset) {
        (self.roof.cleared_tick, self.roof.wait_ticks) =
            (self.tick, rules.rooftop.waves.lull_ticks as u16);
        self.roof.score_wave(rules);
        let healed = rules.rooftop.heroes.healed_hp_per_rank * self.roof.rank(rules) as i32;
        for body in self.bodies_mut() {
            body.remove_projectiles();
            if body.hp > 0 {
                body.hp = (body.hp + healed).min(body.fighter(rules).max_hp);
            }
        }
        if self.roof.wave == self.settings.last_wave {
            self.end_run(HEROES.into());
        }
    }

    fn admit_enemy(&mut self, rules: &Ruleset) {
        let Some(slot) = self.crowd().iter().position(|enemy| !enemy.is_present()) else { return };
        let (wave, fighter, tuning) =
            (self.roof.wave(), self.next_arrival(rules), &rules.rooftop.waves);
        // A wave comes from one side, so that at first a hero has only one way to look.
        let side = if wave.0 % 2 == 1 { 1 } else { -1 };
        let limit = self.settings.limit_x;
        let x = (self.roof.view_x + side * px(VIEW_HALF_WIDTH_PX + tuning.entrance_px))
            .clamp(-limit, limit);
        let mut enemy = Body::new(fighter, ENEMIES, x, -side as i8);
        // Where the roof ends too near the view to walk in from, it drops in from above.
        let drops_in = self.roof.has_in_view(x, -tuning.drop_within_px);
        enemy.position.y = if drops_in { px(tuning.drop_height_px) } else { 0 };
        enemy.delay_percent = wave.delay_percent(rules) as u8;
        // Its pips show only once it has been hurt.
        enemy.unhurt_ticks = i32::MAX;
        self.bodies[self.players() + slot] = enemy;
        self.roof.enemy_ai[slot] = EnemyAi::zeroed();
        (self.roof.arrivals, self.roof.wait_ticks) =
            (self.roof.arrivals + 1, tuning.arrival_gap_ticks as u16);
    }

    /// A wave's newcomers lead it. The rest are drawn by their frequencies.
    fn next_arrival<'r>(&mut self, rules: &'r Ruleset) -> &'r Fighter {
        if let Some(newcomer) = self.roof.wave().newcomers(rules).nth(self.roof.arrivals.into()) {
            return newcomer;
        }
        let total =
            rules.enemies().iter().map(|fighter| self.frequency_of(rules, fighter)).sum::<i32>();
        let mut roll = self.rng.below(total as u32) as i32;
        let chosen = rules.enemies().iter().find(|fighter| {
            roll -= self.frequency_of(rules, fighter);
            roll < 0
        });
        chosen.unwrap_or(&rules.enemies()[0])
    }

    /// Zero for an enemy that may not come now. A specialist comes only once in its first wave.
    fn frequency_of(&self, rules: &Ruleset, fighter: &Fighter) -> i32 {
        let (Some(enemy), wave) = (fighter.enemy, self.roof.wave().number()) else { return 0 };
        let is_alike = |other: &&Body| other.hp > 0 && other.fighter_index() == fighter.index;
        let standing = self.crowd().iter().filter(is_alike).count() as i32;
        let may_come = match enemy.tactic {
            Tactic::Bully | Tactic::Harass => {
                enemy.from_wave < wave && standing < rules.rooftop.waves.most_specialists
            }
            Tactic::Brawl | Tactic::Dart => enemy.from_wave <= wave,
        };
        if may_come { enemy.frequency } else { 0 }
    }

    /// A projectile belongs to its thrower's slot, which is therefore kept until it lands.
    pub(super) fn remove_fallen_enemies(&mut self, rules: &Ruleset) {
        let players = self.players();
        for enemy in &mut self.bodies[players..][..MAX_ENEMIES] {
            let is_spent = enemy.hp == 0
                && enemy.state() == State::Down
                && enemy.state_ticks >= rules.rooftop.waves.fallen_stay_ticks;
            if is_spent && enemy.projectiles().next().is_none() {
                *enemy = Body::absent(rules, ENEMIES);
            }
        }
    }
}

impl Body {
    /// For a fallen enemy, how long until it is cleared away.
    pub fn ticks_until_gone(&self, rules: &Ruleset) -> Option<i32> {
        let is_fallen =
            self.fighter(rules).is_enemy() && self.hp == 0 && self.state() == State::Down;
        is_fallen.then(|| (rules.rooftop.waves.fallen_stay_ticks - self.state_ticks).max(0))
    }
}
