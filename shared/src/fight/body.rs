//! One fighter's share of the state, and what can be read from it.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::{Projectile, combo::Chain, presses::Presses, unpack};
use crate::{
    roster::{Fighter, HALF_WIDTH_PX, Move, MoveId, at_tick},
    units::{Point, Rect, px},
};

pub const MAX_HP: i32 = 100;
/// One bar of mana, in the units that [`Body::mana`] counts.
pub const MANA_BAR: i32 = 10_000;
pub const MAX_MANA: i32 = 3 * MANA_BAR;

const STANDING_HEIGHT_PX: i32 = 118;
/// After this many lifts a body is untouchable until it stands.
const MAX_JUGGLES: u8 = 5;

/// What a body is doing. Being in the air is separate: most states can happen there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum State {
    /// Standing, walking or jumping.
    Free,
    Blocking,
    Attacking,
    /// Reeling from a hit, on the floor or lifted off it.
    Stunned,
    /// Sent flying, with no footing to land on.
    Launched,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// The middle of the feet.
    pub position: Point,
    /// Its own movement, and its rise and fall.
    pub velocity: Point,
    /// Knockback, which friction wears away whatever the body does meanwhile.
    pub slide: i32,
    pub hp: i32,
    pub mana: i32,
    /// Ticks since the state began, hit-stop not counted.
    pub state_ticks: i32,
    pub cooldown_ticks: i32,
    /// Ticks in which it may not attack, because it was just hit or just blocked.
    pub lock_ticks: i32,
    pub stun_ticks: i32,
    /// Ticks since it was last hit or blocked one, hit-stop not counted.
    pub unhurt_ticks: i32,
    /// The fight's tick when its latest move began.
    pub move_began_tick: u32,
    pub projectile: Projectile,
    pub chain: Chain,
    pub(super) presses: Presses,
    /// The bodies that the current move has already touched, a bit for each.
    pub(super) touched: u16,
    pub team: u8,
    pub juggles: u8,
    pushed_by: u8,
    fighter: u8,
    state: u8,
    move_id: u8,
    facing: i8,
    /// The side that its opponent was last seen on. It settles who gets a corner.
    pub(super) opponent_side: i8,
    padding: [u8; 2],
}

impl Body {
    pub(super) fn new(fighter: Fighter, team: u8, x: i32, facing: i8) -> Self {
        Self {
            position: Point { x, y: 0 },
            hp: MAX_HP,
            fighter: fighter as u8,
            team,
            facing,
            opponent_side: facing,
            ..Self::zeroed()
        }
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
        unpack(self.move_id)
    }

    pub fn current_move(&self) -> Option<&'static Move> {
        (self.state() == State::Attacking).then(|| self.fighter().get_move(self.move_id()))
    }

    pub fn is_airborne(&self) -> bool {
        self.position.y > 0 || self.velocity.y > 0
    }

    /// Whether it can neither move nor block, through no choice of its own.
    pub fn is_stunned(&self) -> bool {
        matches!(self.state(), State::Stunned | State::Launched | State::Down)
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
        let lost_percent = (MAX_HP - self.hp) * 100 / MAX_HP;
        lost_percent * lost_percent / 30
    }

    pub fn is_touchable(&self) -> bool {
        self.hp > 0 && self.juggles < MAX_JUGGLES && self.state() != State::Down
    }

    pub fn hitboxes(&self) -> impl Iterator<Item = Rect> {
        let track = self.current_move().map_or(&[][..], |attack| attack.hitboxes);
        at_tick(track, self.state_ticks).map(|hitbox| self.place(hitbox))
    }

    pub fn hurtboxes(&self) -> impl Iterator<Item = Rect> {
        let half_width = px(HALF_WIDTH_PX);
        let trunk =
            Rect { left: -half_width, right: half_width, bottom: 0, top: px(STANDING_HEIGHT_PX) };
        let limbs = self.current_move().map_or(&[][..], |attack| attack.hurtboxes);
        [trunk].into_iter().chain(at_tick(limbs, self.state_ticks)).map(|rect| self.place(rect))
    }

    fn place(&self, rect: Rect) -> Rect {
        rect.placed(self.position, self.facing())
    }

    pub(super) fn enter(&mut self, state: State) {
        self.state = state as u8;
        self.state_ticks = 0;
    }

    pub(super) fn begin_move(&mut self, id: MoveId, tick: u32) {
        self.enter(State::Attacking);
        self.move_id = id as u8;
        self.move_began_tick = tick;
        self.touched = 0;
        self.cooldown_ticks = self.fighter().get_move(id).cooldown_ticks;
    }

    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = direction.signum() as i8;
        }
    }

    /// Sets it sliding, from a blow by the body at `place` or from its own recoil.
    pub(super) fn push(&mut self, slide: i32, place: Option<usize>) {
        self.slide = slide;
        self.pushed_by = place.map_or(0, |place| place as u8 + 1);
    }

    pub(super) fn pushed_by(&self) -> Option<usize> {
        usize::from(self.pushed_by).checked_sub(1)
    }

    pub(super) fn gain_mana(&mut self, amount: i32) {
        self.mana = (self.mana + amount).min(MAX_MANA);
    }
}
