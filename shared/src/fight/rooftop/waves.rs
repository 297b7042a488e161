//! What each wave holds, how it is tightened, and how one leads to the next.

use bytemuck::Zeroable;

use super::{ENEMIES, HEROES, MAX_ENEMIES, VIEW_HALF_WIDTH_PX, crowd::EnemyAi};
use crate::{
    fight::{Body, Fight, MAX_HP, State},
    roster::{Fighter, Tactic},
    units::px,
};

const FIRST_TIGHTENED: i32 = 3;
/// The ramp reaches its limits in this many waves.
const RAMP_STEPS: i32 = 10;
const MOST_SPEED_PERCENT: i32 = 140;
const LEAST_DELAY_PERCENT: i32 = 78;
const FIRST_FLANKING: u16 = 4;

const ANNOUNCEMENT_TICKS: u16 = 110;
const ARRIVAL_GAP_TICKS: u16 = 44;
/// Long enough for the kill-cam, and a breath after it.
const LULL_TICKS: u16 = 360;
/// At most this many Brutes stand at once, and as many Throwers.
const MOST_SPECIALISTS: usize = 2;
const FALLEN_STAY_TICKS: i32 = 130;
/// Enemies come from just outside the view, or where the roof ends there, from above.
const ENTRANCE_PX: i32 = VIEW_HALF_WIDTH_PX + 110;
const DROP_PX: i32 = 430;
/// Clearing a wave heals this much for each rank above the lowest.
const HEALED_BY_RANK_HP: i32 = 8;
const RETURNING_HP: i32 = 50;

/// A wave, by its number. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wave(pub u16);

impl Wave {
    pub fn enemies(self, heroes: usize) -> u16 {
        let alone = self.0.saturating_add(2).min(40);
        alone + alone * (heroes as u16 - 1) * 2 / 3
    }

    /// A Thrower's turn is besides these.
    pub fn attackers_at_once(self) -> usize {
        match self.0 {
            ..3 => 1,
            3..7 => 2,
            7.. => 3,
        }
    }

    pub fn speed_percent(self) -> i32 {
        self.ramped(MOST_SPEED_PERCENT)
    }

    /// The share of tells and cooldowns that is left.
    pub fn delay_percent(self) -> i32 {
        self.ramped(LEAST_DELAY_PERCENT)
    }

    pub(super) fn is_tightened(self) -> bool {
        i32::from(self.0) >= FIRST_TIGHTENED
    }

    pub(super) fn flanks(self) -> bool {
        self.0 >= FIRST_FLANKING
    }

    /// The enemies that are first seen in it.
    pub fn newcomers(self) -> impl Iterator<Item = Fighter> {
        let is_new =
            move |fighter: &Fighter| fighter.enemy().is_some_and(|enemy| enemy.from_wave == self.0);
        Fighter::ENEMIES.into_iter().filter(is_new)
    }

    fn ramped(self, limit_percent: i32) -> i32 {
        let steps = (i32::from(self.0) - FIRST_TIGHTENED + 1).clamp(0, RAMP_STEPS);
        100 + (limit_percent - 100) * steps / RAMP_STEPS
    }
}

impl Fight {
    /// Standing, or yet to come.
    pub fn enemies_left(&self) -> usize {
        let to_come = self.roof.wave().enemies(self.players()) - self.roof.arrivals;
        usize::from(to_come) + self.crowd().iter().filter(|enemy| enemy.hp > 0).count()
    }

    pub(super) fn begin_wave(&mut self, number: u16) {
        let (view_x, roof) = (self.roof.view_x, &mut self.roof);
        (roof.wave, roof.arrivals, roof.wait_ticks) = (number, 0, ANNOUNCEMENT_TICKS);
        (roof.wave_began_tick, roof.cleared_tick) = (self.tick, 0);
        let players = self.players();
        for fallen in self.bodies[..players].iter_mut().filter(|hero| hero.hp == 0) {
            *fallen = Body::new(fallen.fighter(), HEROES, view_x, 1);
            (fallen.hp, fallen.position.y) = (RETURNING_HP, px(DROP_PX));
        }
    }

    pub(super) fn advance_wave(&mut self) {
        let wave = self.roof.wave();
        self.roof.wait_ticks = self.roof.wait_ticks.saturating_sub(1);
        let is_due = self.roof.wait_ticks == 0;
        if self.roof.cleared_tick().is_some() {
            if is_due {
                self.begin_wave(wave.0.saturating_add(1));
            }
        } else if self.enemies_left() == 0 {
            self.clear_wave();
        } else if is_due && self.roof.arrivals < wave.enemies(self.players()) {
            self.admit_enemy();
        }
    }

    fn clear_wave(&mut self) {
        (self.roof.cleared_tick, self.roof.wait_ticks) = (self.tick, LULL_TICKS);
        self.roof.score_wave();
        let healed = HEALED_BY_RANK_HP * self.roof.rank() as i32;
        for body in self.bodies_mut() {
            body.remove_projectile();
            if body.hp > 0 {
                body.hp = (body.hp + healed).min(MAX_HP);
            }
        }
        if self.roof.wave == self.settings.last_wave {
            self.end_run(HEROES.into());
        }
    }

    fn admit_enemy(&mut self) {
        let Some(slot) = self.crowd().iter().position(|enemy| !enemy.is_present()) else { return };
        let (wave, fighter) = (self.roof.wave(), self.next_arrival());
        // A wave comes from one side, so that at first a hero has only one way to look.
        let side = if wave.0 % 2 == 1 { 1 } else { -1 };
        let limit = self.settings.limit_x();
        let x = (self.roof.view_x + side * px(ENTRANCE_PX)).clamp(-limit, limit);
        let mut enemy = Body::new(fighter, ENEMIES, x, -side as i8);
        enemy.position.y = if self.roof.has_in_view(x, -100) { px(DROP_PX) } else { 0 };
        enemy.delay_percent = wave.delay_percent() as u8;
        // Its pips show only once it has been hurt.
        enemy.unhurt_ticks = i32::MAX;
        self.bodies[self.players() + slot] = enemy;
        self.roof.enemy_ai[slot] = EnemyAi::zeroed();
        (self.roof.arrivals, self.roof.wait_ticks) = (self.roof.arrivals + 1, ARRIVAL_GAP_TICKS);
    }

    /// A wave's newcomers lead it.
    fn next_arrival(&mut self) -> Fighter {
        let wave = self.roof.wave();
        if let Some(newcomer) = wave.newcomers().nth(self.roof.arrivals.into()) {
            return newcomer;
        }
        let frequencies = Fighter::ENEMIES.map(|fighter| {
            let standing = self
                .crowd()
                .iter()
                .filter(|other| other.hp > 0 && other.fighter() == fighter)
                .count();
            let enemy = fighter.enemy().filter(|enemy| match enemy.tactic {
                _ if enemy.from_wave > wave.0 => false,
                Tactic::Bully | Tactic::Harass => {
                    standing < MOST_SPECIALISTS && enemy.from_wave < wave.0
                }
                Tactic::Brawl | Tactic::Dart => true,
            });
            enemy.map_or(0, |enemy| enemy.frequency)
        });
        let mut roll = self.rng.below(frequencies.iter().sum());
        let chosen = frequencies.iter().position(|&frequency| {
            let is_it = roll < frequency;
            roll = roll.saturating_sub(frequency);
            is_it
        });
        Fighter::ENEMIES[chosen.unwrap_or(0)]
    }

    /// A stone belongs to its thrower's place, which is therefore kept until it lands.
    pub(super) fn remove_fallen_enemies(&mut self) {
        let players = self.players();
        for enemy in &mut self.bodies[players..][..MAX_ENEMIES] {
            let is_spent = enemy.hp == 0
                && enemy.state() == State::Down
                && enemy.state_ticks >= FALLEN_STAY_TICKS;
            if is_spent && enemy.projectile.direction() == 0 {
                *enemy = Body::absent(ENEMIES);
            }
        }
    }
}

impl Body {
    /// For a fallen enemy, how long until it is cleared away.
    pub fn ticks_until_gone(&self) -> Option<i32> {
        let is_fallen = self.is_enemy() && self.hp == 0 && self.state() == State::Down;
        is_fallen.then(|| (FALLEN_STAY_TICKS - self.state_ticks).max(0))
    }
}
