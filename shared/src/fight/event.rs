//! What happened, kept inside the state so that it rolls back with it. The rules never read it.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::{ActiveMove, Body, Projectile, Tier, contacts::Contact, unpack};
use crate::{
    ruleset::{FighterIndex, MoveIndex, NamedCombo, Ruleset, Threat},
    units::Point,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Contiguous)]
#[repr(u8)]
pub enum EventKind {
    Attack,
    Hit,
    Block,
    /// A projectile reached the end of its range.
    Fade,
    /// The body named could no longer hold its block.
    GuardBreak,
    /// A charge reached its fullest.
    FullCharge,
    Overclock,
    Jump,
    Land,
    Dash,
    /// It came out of a launch in the air.
    Recover,
    WallBounce,
    /// A ragdoll struck the floor.
    Crash,
    /// The body named lost its last health.
    Knockout,
    /// The enemy named was knocked over by a flying body.
    Topple,
    /// The body named struck a shot back.
    Return,
    /// The enemy named blocked a move that it saw coming.
    Read,
    /// A throw has caught someone, who may still escape. If not, a hit follows.
    Grab,
    /// The body named broke out of a throw.
    ThrowEscape,
    Burst,
    /// An exchange is over, and stagger has sent the body named flying.
    Launch,
}

/// A hit on someone who is in the middle of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CounterHit {
    /// Before their move had finished striking.
    Counter,
    /// In their recovery.
    Punish,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    struct ContactFlags: u8 {
        const RETURNED_SHOT = 1 << 0;
        const THROW = 1 << 1;
        const COUNTER = 1 << 2;
        const PUNISH = 1 << 3;
        const PARRIED = 1 << 4;
    }
}

impl EventKind {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Hit => "hit",
            Self::Block => "block",
            Self::Fade => "fade",
            Self::GuardBreak => "guard_break",
            Self::FullCharge => "full_charge",
            Self::Overclock => "overclock",
            Self::Dash => "dash",
            Self::Recover => "recover",
            Self::WallBounce => "wall_bounce",
            Self::Crash => "crash",
            Self::Jump => "jump",
            Self::Land => "land",
            Self::Knockout => "ko",
            Self::Topple => "topple",
            Self::Return => "return",
            Self::Read => "read",
            Self::Grab => "grab",
            Self::ThrowEscape => "throw_escape",
            Self::Burst => "burst",
            Self::Launch => "launch",
        }
    }

    pub fn belongs_to_a_move(self) -> bool {
        matches!(self, Self::Attack | Self::Hit | Self::Block | Self::Fade | Self::FullCharge)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    pub tick: u32,
    /// When its move began or, for an event of no move, its own tick.
    cause_tick: u32,
    pub point: Point,
    pub launch_px_per_s: i16,
    /// For an event of no move, the last that its body made.
    pub move_index: MoveIndex,
    pub damage: u8,
    flags: ContactFlags,
    kind: u8,
    by: u8,
    target: u8,
    tier: u8,
    /// One more than the index of the named combo that it completed.
    combo: u8,
    direction: i8,
}

/// Names an event by its cause. A resimulation may move a hit by a tick or two, or give its slot
/// in the ring to another; it is still the same hit, and must not be shown twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventId {
    kind: EventKind,
    by: u8,
    target: u8,
    cause_tick: u32,
}

impl Event {
    pub(super) fn new(kind: EventKind, tick: u32, by: usize, body: &Body) -> Self {
        Self {
            tick,
            cause_tick: tick,
            point: body.position,
            move_index: body.active_move.index,
            kind: kind as u8,
            by: by as u8,
            target: by as u8,
            tier: Tier::Light as u8,
            direction: body.facing() as i8,
            ..Self::zeroed()
        }
    }

    pub(super) fn of_fade(tick: u32, by: usize, body: &Body, projectile: &Projectile) -> Self {
        let event = Self {
            move_index: projectile.origin,
            cause_tick: projectile.sent_by.began_tick,
            ..Self::new(EventKind::Fade, tick, by, body)
        };
        event.on(by, projectile.position, projectile.direction())
    }

    /// A hit, until [`Self::blocked`] says otherwise.
    pub(super) fn of_contact(tick: u32, contact: &Contact, victim: usize) -> Self {
        let mut flags = ContactFlags::empty();
        flags.set(ContactFlags::RETURNED_SHOT, contact.is_returned_shot());
        flags.set(ContactFlags::THROW, contact.threat == Threat::Throws);
        flags.set(ContactFlags::PARRIED, contact.riposte.is_some());
        let event = Self {
            tick,
            cause_tick: contact.active_move.began_tick,
            move_index: contact.attack.index,
            flags,
            kind: EventKind::Hit as u8,
            by: contact.attacker as u8,
            tier: Tier::Light as u8,
            ..Self::zeroed()
        };
        event.on(victim, contact.point, contact.direction)
    }

    pub(super) fn on(self, target: usize, point: Point, direction: i32) -> Self {
        Self { target: target as u8, point, direction: direction as i8, ..self }
    }

    /// Names it by the move that led to it, so that a rollback which moves it by a tick leaves it the same event.
    pub(super) fn caused_by(self, cause: ActiveMove) -> Self {
        Self { cause_tick: cause.began_tick, ..self }
    }

    pub(super) fn blocked(&mut self, chip: i32) {
        self.kind = EventKind::Block as u8;
        self.damage = chip as u8;
    }

    pub(super) fn landed(&mut self, damage: i32, speed: i32, tier: Tier, combo: Option<usize>) {
        self.damage = damage as u8;
        self.launch_px_per_s = speed as i16;
        self.tier = tier as u8;
        self.combo = combo.map_or(0, |index| index as u8 + 1);
    }

    pub(super) fn countered(&mut self, counter_hit: CounterHit) {
        self.flags |= if counter_hit == CounterHit::Counter {
            ContactFlags::COUNTER
        } else {
            ContactFlags::PUNISH
        };
    }

    pub fn id(&self) -> EventId {
        EventId { kind: self.kind(), by: self.by, target: self.target, cause_tick: self.cause_tick }
    }

    /// When its move began.
    pub fn cause_tick(&self) -> u32 {
        self.cause_tick
    }

    pub fn kind(&self) -> EventKind {
        unpack(self.kind)
    }

    /// The index of the body that did it.
    pub fn by(&self) -> usize {
        self.by.into()
    }

    /// The index of the body that it was done to.
    pub fn target(&self) -> usize {
        self.target.into()
    }

    /// The fighter that did it.
    pub fn fighter(&self) -> FighterIndex {
        self.move_index.fighter
    }

    pub fn move_name<'r>(&self, rules: &'r Ruleset) -> &'r str {
        if self.is_returned_shot() {
            &rules.returned_shot.name
        } else {
            &rules[self.move_index].name
        }
    }

    /// Whether its move struck a shot back, and the shot did this.
    pub fn is_returned_shot(&self) -> bool {
        self.flags.contains(ContactFlags::RETURNED_SHOT)
    }

    /// Whether it is the hit with which a throw lands.
    pub fn is_throw(&self) -> bool {
        self.flags.contains(ContactFlags::THROW)
    }

    /// Whether it is a block that a parry made.
    pub fn is_parried(&self) -> bool {
        self.flags.contains(ContactFlags::PARRIED)
    }

    pub fn counter_hit(&self) -> Option<CounterHit> {
        let counter = self.flags.contains(ContactFlags::COUNTER).then_some(CounterHit::Counter);
        counter.or(self.flags.contains(ContactFlags::PUNISH).then_some(CounterHit::Punish))
    }

    pub fn tier(&self) -> Tier {
        unpack(self.tier)
    }

    pub fn combo<'r>(&self, rules: &'r Ruleset) -> Option<&'r NamedCombo> {
        rules.named_combos.get(usize::from(self.combo).checked_sub(1)?)
    }

    /// The named combo's bonus, unless the damage curve has scaled this hit down.
    pub fn whole_bonus(&self, rules: &Ruleset) -> Option<i32> {
        let (bonus, attack) = (self.combo(rules)?.bonus, &rules[self.move_index]);
        let is_whole = i32::from(self.damage) >= attack.on_hit.damage + bonus;
        (is_whole || rules[self.fighter()].damage_curve(rules).is_none()).then_some(bonus)
    }

    /// The way that it travels: 1 to the right, -1 to the left.
    pub fn direction(&self) -> i32 {
        self.direction.into()
    }
}

/// The latest events. It holds more than fit in a rollback window and a slow frame together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct EventRing {
    events: [Event; EventRing::CAPACITY],
    pushed: u32,
}

impl EventRing {
    pub const CAPACITY: usize = 64;

    pub(super) fn push(&mut self, event: Event) {
        self.events[self.pushed as usize % Self::CAPACITY] = event;
        self.pushed += 1;
    }

    /// The events of `tick` and later, oldest first.
    pub fn since(&self, tick: u32) -> impl Iterator<Item = &Event> {
        let pushed = self.pushed as usize;
        let at = |number: usize| &self.events[number % Self::CAPACITY];
        let kept = pushed.saturating_sub(Self::CAPACITY)..pushed;
        let wanted = kept.rev().take_while(|&number| at(number).tick >= tick).count();
        (pushed - wanted..pushed).map(at)
    }
}
