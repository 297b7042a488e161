//! What a network remembers from one decision to the next.

use super::{Action, ActionKind, Observation, kit::Kit};
use crate::{
    fight::State,
    player::{Stroke, View},
};

pub(super) const HABITS: usize = 6;
/// The share of a habit that the opponent has at every moment.
pub(super) const ALWAYS: i32 = 1 << 12;
/// A habit is a running mean over about this many decisions, which is eight seconds.
const HABIT_DECISIONS: i32 = 128;

#[derive(Clone, Default)]
pub struct Mind {
    /// Its own fighter's, and its opponent's.
    kits: Option<Box<[Kit; 2]>>,
    memory: Memory,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    /// The last two actions that changed its buttons, newest first. It cannot feel what the newest did yet.
    pub changes: [Action; 2],
    pub decisions_since_change: u32,
    /// How much of the time the opponent has lately been doing each of a few things.
    pub habits: [i32; HABITS],
}

impl Mind {
    /// Call it at every decision. It gives nothing just after a change of buttons, when they are simply held:
    /// hands cannot keep up a change at every decision, and not choosing saves a third of the arithmetic.
    #[inline]
    pub fn observe(&mut self, view: &View) -> Option<Observation> {
        self.memory.note(view);
        (self.memory.decisions_since_change > 1).then(|| self.observation(view))
    }

    /// In place of [`Self::observe`], for an agent that chooses at every decision.
    #[inline]
    pub fn observe_always(&mut self, view: &View) -> Observation {
        self.memory.note(view);
        self.observation(view)
    }

    fn observation(&mut self, view: &View) -> Observation {
        let fighters = [view.own.fighter, view.opponent.fighter];
        self.kits.take_if(|kits| kits.each_ref().map(|kit| kit.fighter) != fighters);
        let describe = || Box::new(fighters.map(|fighter| Kit::of(&view.rules[fighter])));
        Observation::of(view, self.kits.get_or_insert_with(describe), &self.memory)
    }

    /// The last two actions that changed its buttons, newest first, and how many decisions ago the newest was.
    pub fn changes(&self) -> ([Action; 2], u32) {
        (self.memory.changes, self.memory.decisions_since_change)
    }

    /// What `action` comes to now. Keeping a walk or a guard is the same as choosing it again.
    pub fn kind_of(&self, action: Action) -> ActionKind {
        let held = self.memory.changes[0];
        match action.kind() {
            ActionKind::Keep if held == Action::KEEP => ActionKind::Wait,
            ActionKind::Keep if held.kind().is_stance() => held.kind(),
            kind => kind,
        }
    }

    pub fn act(&mut self, view: &View, action: Action) -> Stroke {
        let (stroke, memory) = (action.stroke(view), &mut self.memory);
        if stroke != view.hands.hold() {
            (memory.changes, memory.decisions_since_change) = ([action, memory.changes[0]], 0);
        }
        stroke
    }
}

impl Memory {
    fn note(&mut self, view: &View) {
        let opponent = view.opponent;
        let attack = opponent.attack.map(|attack| &view.rules[attack.index]);
        let is_free = opponent.state == State::Free;
        let seen = [
            opponent.state == State::Blocking,
            opponent.is_crouching,
            opponent.is_airborne && (is_free || attack.is_some()),
            attack.is_some(),
            attack.is_some_and(|attack| attack.is_throw()),
            is_free && opponent.velocity.x * view.toward() > 0,
        ];
        for (habit, is_seen) in self.habits.iter_mut().zip(seen) {
            *habit += (i32::from(is_seen) * ALWAYS - *habit).div_euclid(HABIT_DECISIONS);
        }
        self.decisions_since_change = self.decisions_since_change.saturating_add(1);
    }
}
