//! Passes on each of the fight's events once, however often a rollback simulates it again, and
//! including one that only a rollback reveals.

use std::collections::VecDeque;

use clash_shared::fight::{Event, EventId, EventKind, EventRing, Fight};

#[derive(Default)]
pub struct Cues {
    passed: VecDeque<EventId>,
}

impl Cues {
    /// The ring's events, and as many again that were passed on and then rolled away.
    const CAPACITY: usize = 2 * EventRing::CAPACITY;
    /// Longer than the deepest rollback and the longest frame together.
    const LOOK_BACK_TICKS: u32 = 120;

    /// A K.O. waits until it is confirmed.
    pub fn fresh(&mut self, fight: &Fight, confirmed_ticks: u32) -> Vec<Event> {
        let recent = fight.events().since(fight.tick().saturating_sub(Self::LOOK_BACK_TICKS));
        let is_due =
            |event: &&Event| event.kind() != EventKind::Knockout || event.tick < confirmed_ticks;
        let is_fresh = |event: &&Event| {
            let fresh = !self.passed.contains(&event.id());
            if fresh {
                self.passed.truncate(Self::CAPACITY - 1);
                self.passed.push_front(event.id());
            }
            fresh
        };
        recent.filter(is_due).filter(is_fresh).copied().collect()
    }
}
