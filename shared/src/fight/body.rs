//! One fighter's share of the state, and what can be read from it.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::{
    Projectile, Ragdoll, combo::Chain, guard::GuardMeter, input_buffer::InputBuffer,
    knockback::ComboTaken, unpack,
};
use crate::{
    input::Input,
    roster::{FULL_CHARGE_TICKS, Fighter, HALF_WIDTH_PX, Move, MoveId, at_tick},
    units::{Point, Rect, px},
};

pub const MAX_HP: i32 = 100;
/// One bar of mana, in the units that [`Body::mana`] counts.
pub const MANA_BAR: i32 = 10_000;
pub const MAX_MANA: i32 = 3 * MANA_BAR;

const STANDING_HEIGHT_PX: i32 = 118;
/// Below every standing punch.
const CROUCHING_HEIGHT_PX: i32 = 72;
/// A launched body is hit in a square this far each way from its middle.
const TUMBLING_REACH_PX: i32 = 32;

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
    /// An empty place on the roof.
    Absent,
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
        }
    }
}

/// How the latest move was made, beyond which move it is. A projectile carries its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ActiveMove {
    /// The fight's tick when it began.
    pub began_tick: u32,
    move_id: u8,
    pub(super) charge_ticks: u8,
    /// A bar was spent on its full charge.
    pub(super) paid: u8,
    /// It follows an Overclock.
    pub(super) boosted: u8,
}

impl ActiveMove {
    pub fn move_id(&self) -> MoveId {
        unpack(self.move_id)
    }

    pub fn charge_ticks(&self) -> i32 {
        self.charge_ticks.into()
    }

    pub fn is_fully_charged(&self) -> bool {
        self.charge_ticks() >= FULL_CHARGE_TICKS
    }

    pub fn is_boosted(&self) -> bool {
        self.boosted != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// The middle of the feet; for a ragdoll, its middle and its lowest point.
    pub position: Point,
    /// Its own movement, and its rise and fall.
    pub velocity: Point,
    /// Knockback, which friction wears away whatever the body does meanwhile.
    pub slide: i32,
    pub hp: i32,
    pub mana: i32,
    /// Ticks since the state began, not counting hit-stop or a charge being held.
    pub state_ticks: i32,
    pub cooldown_ticks: i32,
    /// Ticks in which it may not attack, because it was just hit or just blocked.
    pub lock_ticks: i32,
    pub stun_ticks: i32,
    /// Ticks since it was last hit or blocked one, hit-stop not counted.
    pub unhurt_ticks: i32,
    /// Training can make it fly as if it were hurt.
    pub(super) least_stagger: i32,
    pub active_move: ActiveMove,
    pub projectile: Projectile,
    pub chain: Chain,
    pub combo_taken: ComboTaken,
    pub guard: GuardMeter,
    pub(super) input: InputBuffer,
    /// The bodies that the current move has already touched, a bit for each.
    pub(super) touched: u16,
    /// How fast a held direction takes it.
    pub(super) pace_px_per_s: i16,
    /// The share of its attack's tell and cooldown that an enemy still has.
    pub(super) delay_percent: u8,
    /// An enemy has read a string, and is answering it without flinching.
    pub(super) countering: u8,
    pub team: u8,
    /// Ticks left of being untouchable after recovering in the air.
    pub grace_ticks: u8,
    /// Ticks left in which it can Overclock the hit that it just landed.
    pub(super) overclock_chance_ticks: u8,
    /// Ticks left in which a move would be an Overclock's follow-up.
    pub overclocked_ticks: u8,
    pushed_by: u8,
    fighter: u8,
    state: u8,
    crouching: u8,
    facing: i8,
    /// The side that its opponent was last seen on. It settles who gets a corner.
    pub(super) opponent_side: i8,
    pub ragdoll: Ragdoll,
}

impl Body {
    pub(super) fn new(fighter: Fighter, team: u8, x: i32, facing: i8) -> Self {
        Self {
            position: Point { x, y: 0 },
            hp: fighter.max_hp(),
            pace_px_per_s: fighter.data().walk_px_per_s as i16,
            delay_percent: 100,
            fighter: fighter as u8,
            team,
            facing,
            opponent_side: facing,
            ..Self::zeroed()
        }
    }

    pub(super) fn absent(team: u8) -> Self {
        Self { hp: 0, state: State::Absent as u8, ..Self::new(Fighter::Grunt, team, 0, 1) }
    }

    pub fn is_present(&self) -> bool {
        self.state() != State::Absent
    }

    pub fn is_enemy(&self) -> bool {
        self.fighter().enemy().is_some()
    }

    /// Whether an attack has begun, and cannot hit yet. For an enemy this is its tell.
    pub fn is_winding_up(&self) -> bool {
        self.current_move().is_some_and(|attack| self.state_ticks < attack.active_ticks().start)
    }

    pub fn is_countering(&self) -> bool {
        self.countering != 0
    }

    pub fn fighter(&self) -> Fighter {
        unpack(self.fighter)
    }

    pub fn state(&self) -> State {
        unpack(self.state)
    }

    /// 1 when facing right, -1 when facing left.
    pub fn facing(&self) -> i32 {
        self.facing.into()
    }

    /// The move under way, or else the last one.
    pub fn move_id(&self) -> MoveId {
        self.active_move.move_id()
    }

    pub fn current_move(&self) -> Option<&'static Move> {
        (self.state() == State::Attacking).then(|| self.fighter().get_move(self.move_id()))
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

    /// Whether it is holding a charged move back.
    pub fn is_charging(&self) -> bool {
        let charge = self.current_move().and_then(|attack| attack.charge);
        charge.is_some_and(|charge| self.state_ticks == charge.hold_tick)
    }

    /// Whether it can neither move nor block, through no choice of its own.
    pub fn is_stunned(&self) -> bool {
        matches!(
            self.state(),
            State::Stunned | State::Launched | State::Down | State::Rising | State::Rolling
        )
    }

    /// Whether it is busy with nothing, so that it obeys its player.
    pub fn has_control(&self) -> bool {
        matches!(self.state(), State::Free | State::Blocking)
    }

    /// Ticks until neither cooldown nor a lock forbids an attack.
    pub fn attack_wait_ticks(&self) -> i32 {
        self.cooldown_ticks.max(self.lock_ticks)
    }

    /// A percentage that grows with the square of the health lost, and makes hits throw it farther.
    pub fn stagger(&self) -> i32 {
        let max_hp = self.fighter().max_hp();
        let lost_percent = (max_hp - self.hp) * 100 / max_hp;
        (lost_percent * lost_percent / 30).max(self.least_stagger)
    }

    /// The buttons that it held in the last tick.
    pub fn held(&self) -> Input {
        self.input.held
    }

    pub fn is_touchable(&self) -> bool {
        let getting_up = matches!(self.state(), State::Down | State::Rising | State::Rolling);
        self.hp > 0 && !getting_up && self.grace_ticks == 0 && !self.combo_taken.is_spent()
    }

    pub fn hitboxes(&self) -> impl Iterator<Item = Rect> {
        let track = self.current_move().map_or(&[][..], |attack| attack.hitboxes);
        at_tick(track, self.state_ticks).map(|hitbox| self.to_arena(hitbox))
    }

    pub fn hurtboxes(&self) -> impl Iterator<Item = Rect> {
        let sized = |pixels: i32| px(pixels * self.fighter().size_percent() / 100);
        let (half_width, bottom, top) = match self.state() {
            State::Launched => {
                let (middle, reach) =
                    (self.ragdoll.middle_y() - self.position.y, px(TUMBLING_REACH_PX));
                (reach, middle - reach, middle + reach)
            }
            _ if self.is_crouching() => (px(HALF_WIDTH_PX), 0, sized(CROUCHING_HEIGHT_PX)),
            _ => (px(HALF_WIDTH_PX), 0, sized(STANDING_HEIGHT_PX)),
        };
        let trunk = Rect { left: -half_width, right: half_width, bottom, top };
        let limbs = self.current_move().map_or(&[][..], |attack| attack.hurtboxes);
        [trunk].into_iter().chain(at_tick(limbs, self.state_ticks)).map(|rect| self.to_arena(rect))
    }

    fn to_arena(&self, rect: Rect) -> Rect {
        rect.placed(self.position, self.facing())
    }

    pub(super) fn enter(&mut self, state: State) {
        self.state = state as u8;
        self.state_ticks = 0;
        self.set_crouching(false);
    }

    pub(super) fn set_crouching(&mut self, crouching: bool) {
        self.crouching = crouching.into();
    }

    pub(super) fn begin_move(&mut self, id: MoveId, began_tick: u32) {
        self.enter(State::Attacking);
        self.set_crouching(id.stays_low());
        let boosted = u8::from(std::mem::take(&mut self.overclocked_ticks) > 0);
        self.active_move =
            ActiveMove { began_tick, move_id: id as u8, boosted, ..ActiveMove::zeroed() };
        let attack = self.fighter().get_move(id);
        self.cooldown_ticks = attack.cooldown_ticks;
        if self.delay_percent < 100 {
            let spared = |ticks: i32| ticks * i32::from(100 - self.delay_percent) / 100;
            self.state_ticks = spared(attack.active_ticks().start);
            self.cooldown_ticks -= spared(attack.cooldown_ticks);
        }
        (self.touched, self.overclock_chance_ticks) = (0, 0);
        // Nobody attacks from safety.
        (self.grace_ticks, self.combo_taken) = (0, ComboTaken::zeroed());
    }

    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = direction.signum() as i8;
        }
    }

    /// Sets it sliding, from a blow by the body at `body_index` or from its own recoil.
    pub(super) fn push(&mut self, slide: i32, body_index: Option<usize>) {
        self.slide = slide;
        self.pushed_by = body_index.map_or(0, |body_index| body_index as u8 + 1);
    }

    pub(super) fn pushed_by(&self) -> Option<usize> {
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
}
