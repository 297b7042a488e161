//! Passes on each of the fight's events once, however often a rollback simulates it again, and
//! including one that only a rollback reveals.

use std::collections::VecDeque;

use bevy::prelude::*;
use clash_shared::fight::{Event, EventId, EventRing, Fight};

use crate::{
    Frame,
    play::{BoutBegan, CurrentFight},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(
        Update,
        send_cues.run_if(resource_exists::<CurrentFight>).in_set(Frame::Observe),
    );
}

/// An event that has not been shown before.
#[derive(Message)]
pub struct Cue(pub Event);

#[derive(Default)]
pub struct Shown(VecDeque<EventId>);

impl Shown {
    /// The ring's events, and as many again that were shown and then rolled away.
    const CAPACITY: usize = 2 * EventRing::CAPACITY;
    /// Longer than the deepest rollback and the longest frame together.
    const LOOK_BACK_TICKS: u32 = 120;

    fn fresh<'a>(&'a mut self, fight: &'a Fight) -> impl Iterator<Item = Event> + 'a {
        let recent = fight.events().since(fight.tick().saturating_sub(Self::LOOK_BACK_TICKS));
        recent.copied().filter(|event| {
            let fresh = !self.0.contains(&event.id());
            if fresh {
                self.0.truncate(Self::CAPACITY - 1);
                self.0.push_front(event.id());
            }
            fresh
        })
    }
}

pub fn send_cues(
    fight: Res<CurrentFight>,
    mut began: MessageReader<BoutBegan>,
    mut shown: Local<Shown>,
    mut cues: MessageWriter<Cue>,
) {
    if began.read().count() > 0 {
        *shown = Shown::default();
    }
    cues.write_batch(shown.fresh(&fight).map(Cue));
}

#[cfg(test)]
mod tests {
    use clash_shared::{
        fight::{EventKind::*, Setup},
        input::Input,
        roster::Fighter::*,
        units::px,
    };

    use super::*;

    /// Eighty ticks of an orb on its way to someone who holds `defence`.
    fn orb_into(defence: Input) -> Fight {
        let mut fight = Fight::new(&Setup::versus([Mage, Knight], 1).with_gap(px(200)));
        (0..80).for_each(|_| fight.step([Input::SPECIAL, defence]));
        fight
    }

    #[test]
    fn a_rollback_repeats_nothing_and_misses_nothing() {
        let mut shown = Shown::default();
        let mut kinds =
            |fight: Fight| shown.fresh(&fight).map(|event| event.kind()).collect::<Vec<_>>();
        assert_eq!(kinds(orb_into(Input::NONE)), [Attack, Hit]);
        assert_eq!(kinds(orb_into(Input::LEFT)), [], "the same hit, on an earlier tick");
        assert_eq!(kinds(orb_into(Input::BLOCK)), [Block]);
    }
}
