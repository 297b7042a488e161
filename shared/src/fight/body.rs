//! One fighter's share of the state, and what can be read from it.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::{
    ActiveMove, Projectile, Ragdoll,
    combo::{Chain, ComboTaken},
    cooldowns::OwnCooldowns,
    exchange::HeldLaunch,
    guard::GuardMeter,
    input_buffer::InputBuffer,
    unpack,
};
use crate::{
    input::Input,
    ruleset::{Fighter, FighterIndex, MAX_COUNTERS, Move, Reset, Ruleset},
    units::Point,
};

/// No fighter has more health than this.
pub const MAX_HP: i32 = 100;
/// One bar of mana, in the units that [`Body::mana`] counts.
pub const MANA_BAR: i32 = 10_000;
pub const MAX_MANA: i32 = 3 * MANA_BAR;

/// What a body is doing. Being in the air and crouching are separate: several states allow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum State {
    /// Standing, crouching, walking or jumping.
    Free,
    Blocking,
    Dashing,
    Attacking,
    /// Reeling from a hit, on the floor or lifted off it.
    Stunned,
    /// A ragdoll in flight.
    Launched,
    /// A ragdoll on the floor.
    Down,
    Rising,
    Rolling,
    /// An empty slot on the roof.
    Absent,
    /// It has caught someone with a throw, and is holding them or recovering from that.
    Throwing,
    /// Caught by a throw.
    Held,
    /// Back on the floor after attacking from the air.
    Landing,
}

impl State {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Blocking => "blocking",
            Self::Dashing => "dashing",
            Self::Attacking => "attacking",
            Self::Stunned => "stunned",
            Self::Launched => "launched",
            Self::Down => "down",
            Self::Rising => "rising",
            Self::Rolling => "rolling",
            Self::Absent => "absent",
            Self::Throwing => "throwing",
            Self::Held => "held",
            Self::Landing => "landing",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// The middle of the feet. Where its ragdoll carries it, that ragdoll's middle and lowest point.
    pub position: Point,
    /// Its own movement, and its rise and fall.
    pub velocity: Point,
    /// Knockback, which friction wears away whatever the body does meanwhile.
    pub slide: i32,
    pub hp: i32,
    pub mana: i32,
    /// Ticks since the state began, not counting hit-stop or a charge being held.
    pub state_ticks: i32,
    /// Until this has run out, no attack starts.
    pub cooldown_ticks: i32,
    pub(super) own_cooldowns: OwnCooldowns,
    /// Ticks in which it may not attack, because it was just hit or just blocked.
    pub lock_ticks: i32,
    /// What is left of its hit-stun or, while it blocks, its block-stun.
    pub stun_ticks: i32,
    /// Ticks since it was last hit or blocked one, hit-stop not counted.
    pub unhurt_ticks: i32,
    /// Training can make it fly as if it were hurt.
    pub(super) least_stagger: i32,
    /// The move under way, or else the last one. Before any, it is the fighter's first.
    pub active_move: ActiveMove,
    /// A shot in flight, and a trap. Either may not exist.
    pub(super) projectiles: [Projectile; 2],
    pub chain: Chain,
    pub combo_taken: ComboTaken,
    pub guard: GuardMeter,
    pub(super) input: InputBuffer,
    pub counters: [u8; MAX_COUNTERS],
    /// The bodies that the current move has already touched, a bit for each.
    pub(super) touched: u16,
    /// How fast a held direction takes it.
    pub(super) pace_px_per_s: i16,
    /// How long it has been running away, less the time since spent advancing.
    pub(super) retreat_ticks: u16,
    /// Ticks left in which it cannot be thrown.
    pub(super) throw_protection_ticks: u8,
    /// Ticks left in which its guard stops even what is unblockable.
    pub(super) guard_protection_ticks: u8,
    /// The share of its attack's tell and cooldown that an enemy still has.
    pub(super) delay_percent: u8,
    /// An enemy has read a string, and is answering it without flinching.
    pub(super) countering: u8,
    pub team: u8,
    /// Ticks left of being untouchable after recovering in the air.
    pub grace_ticks: u8,
    /// Ticks left in which it can Overclock the hit that it just landed.
    pub(super) overclock_window_ticks: u8,
    /// Ticks left in which a move would be an Overclock's follow-up.
    pub overclocked_ticks: u8,
    /// One more than the index of the body that last knocked it back.
    pushed_by: u8,
    fighter: FighterIndex,
    state: u8,
    crouching: u8,
    facing: i8,
    /// The side that its opponent was last seen on. It settles who gets a corner.
    pub(super) opponent_side: i8,
    /// How long it has been stunned or in block-stun, hit-stop included.
    pub helpless_ticks: u16,
    /// How long ago it jumped. It is counted only until it has control on the floor.
    pub(super) air_ticks: u8,
    /// It has attacked in this jump, and will take a moment to land.
    pub(super) must_land: u8,
    /// One more than the slot of the move that its current one cut short.
    pub(super) cut_short: u8,
    /// It is held by a throw, and has lost its chance to escape.
    pub(super) cannot_escape: u8,
    pub(super) held_launch: HeldLaunch,
    pub ragdoll: Ragdoll,
}

impl Body {
    pub(super) fn new(fighter: &Fighter, team: u8, x: i32, facing: i8) -> Self {
        let start = |index: usize| fighter.counters.get(index).map_or(0, |counter| counter.start);
        Self {
            position: Point { x, y: 0 },
            hp: fighter.max_hp,
            active_move: ActiveMove::new(&fighter.moves[0], 0),
            counters: std::array::from_fn(start),
            pace_px_per_s: fighter.walk_px_per_s as i16,
            delay_percent: 100,
            fighter: fighter.index,
            team,
            facing,
            opponent_side: facing,
            ..Self::zeroed()
        }
    }

    pub(super) fn absent(rules: &Ruleset, team: u8) -> Self {
        Self { hp: 0, state: State::Absent as u8, ..Self::new(&rules.enemies()[0], team, 0, 1) }
    }

    pub fn fighter_index(&self) -> FighterIndex {
        self.fighter
    }

    pub fn fighter<'r>(&self, rules: &'r Ruleset) -> &'r Fighter {
        &rules[self.fighter]
    }

    pub fn state(&self) -> State {
        unpack(self.state)
    }

    /// 1 when facing right, -1 when facing left.
    pub fn facing(&self) -> i32 {
        self.facing.into()
    }

    pub fn current_move<'r>(&self, rules: &'r Ruleset) -> Option<&'r Move> {
        (self.state() == State::Attacking).then(|| &rules[self.active_move.index])
    }

    /// Whether it is left standing, on another team than `other`.
    pub(super) fn opposes(&self, other: &Self) -> bool {
        self.team != other.team && self.hp > 0
    }

    pub fn is_present(&self) -> bool {
        self.state() != State::Absent
    }

    /// Whether an attack has begun, and cannot hit yet. For an enemy this is its tell.
    pub fn is_winding_up(&self, rules: &Ruleset) -> bool {
        self.current_move(rules).is_some_and(|attack| self.state_ticks < attack.active_ticks.start)
    }

    /// Whether it is holding a charged move back.
    pub fn is_charging(&self, rules: &Ruleset) -> bool {
        let charge = self.current_move(rules).and_then(|attack| attack.charge);
        charge.is_some_and(|charge| self.state_ticks == charge.hold_tick)
    }

    /// Which of its counters is above its start, as that of a stance is while the stance is held.
    pub fn raised_counter(&self, rules: &Ruleset) -> Option<usize> {
        let mut counters = self.fighter(rules).counters.iter().zip(self.counters);
        counters.position(|(counter, value)| value > counter.start)
    }

    pub fn is_countering(&self) -> bool {
        self.countering != 0
    }

    pub fn is_airborne(&self) -> bool {
        match self.state() {
            State::Launched => true,
            State::Down => false,
            _ => self.position.y > 0 || self.velocity.y > 0,
        }
    }

    pub fn is_crouching(&self) -> bool {
        self.crouching != 0
    }

    pub fn is_ragdoll(&self) -> bool {
        matches!(self.state(), State::Launched | State::Down)
    }

    /// Whether it can neither move nor block, through no choice of its own.
    pub fn is_stunned(&self) -> bool {
        matches!(
            self.state(),
            State::Stunned
                | State::Launched
                | State::Down
                | State::Rising
                | State::Rolling
                | State::Held
        )
    }

    pub fn is_getting_up(&self) -> bool {
        matches!(self.state(), State::Down | State::Rising | State::Rolling)
    }

    /// Ticks until it has control if nothing more happens, hit-stop and any fall not counted.
    pub fn busy_ticks(&self, rules: &Ruleset) -> i32 {
        let (recovery, throws) = (&rules.tuning.recovery, &rules.tuning.throws);
        let length = match self.state() {
            State::Attacking => rules[self.active_move.index].length_ticks,
            State::Dashing => rules.tuning.dash.ticks,
            State::Throwing | State::Held => throws.hold_ticks + throws.recovery_ticks,
            State::Down => self.stun_ticks + recovery.rise_ticks + 1,
            State::Landing => rules.tuning.footwork.landing_ticks,
            State::Rising => recovery.rise_ticks + 1,
            State::Rolling => recovery.roll_ticks + 1,
            _ if self.stun_ticks > 0 => return self.stun_ticks + 1,
            _ => return 0,
        };
        (length - self.state_ticks).max(0)
    }

    /// Whether it is busy with nothing, so that it follows its player's input.
    pub fn has_control(&self) -> bool {
        matches!(self.state(), State::Free | State::Blocking) && self.stun_ticks == 0
    }

    /// Whether it is falling from a hit whose stun is over, so that a press would give it control.
    pub fn can_recover(&self) -> bool {
        self.is_being_comboed() && self.is_airborne() && self.stun_ticks == 0
    }

    /// A percentage that grows with the square of the health lost, and makes hits throw it farther.
    pub fn stagger(&self, rules: &Ruleset) -> i32 {
        let max_hp = self.fighter(rules).max_hp;
        let lost_percent = (max_hp - self.hp) * 100 / max_hp;
        rules.tuning.impact.stagger_at(lost_percent).max(self.least_stagger)
    }

    /// The buttons that it held in the last tick.
    pub fn held(&self) -> Input {
        self.input.held
    }

    pub(super) fn enter(&mut self, state: State) {
        self.state = state as u8;
        self.state_ticks = 0;
        self.set_crouching(false);
    }

    pub(super) fn set_crouching(&mut self, crouching: bool) {
        self.crouching = crouching.into();
    }

    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = direction.signum() as i8;
        }
    }

    /// Sets it sliding, from a hit by the body at `pusher` or from its own recoil.
    pub(super) fn push(&mut self, slide: i32, pusher: Option<usize>) {
        self.slide = slide;
        self.pushed_by = pusher.map_or(0, |pusher| pusher as u8 + 1);
    }

    /// The body that last knocked it back, or that is holding it.
    pub fn pushed_by(&self) -> Option<usize> {
        usize::from(self.pushed_by).checked_sub(1)
    }

    pub(super) fn gain_mana(&mut self, amount: i32) {
        self.mana = (self.mana + amount).min(MAX_MANA);
    }

    /// Spends this much if it has it, and says whether it did.
    pub(super) fn spend_mana(&mut self, amount: i32) -> bool {
        let affordable = self.mana >= amount;
        self.mana -= if affordable { amount } else { 0 };
        affordable
    }

    pub(super) fn reset_counters(&mut self, rules: &Ruleset, cause: Reset) {
        for (counter, value) in self.fighter(rules).counters.iter().zip(&mut self.counters) {
            if counter.resets_on.contains(&cause) {
                *value = counter.start;
            }
        }
    }
}
