//! A fight that is all on this device.

use std::sync::Arc;

use clash_shared::{fight::Fight, ruleset::Ruleset, timeline::Timeline};

use super::{Clock, History};

/// The fight as it really is, and all that led to it.
pub struct Offline {
    /// The one on screen is the same, unless the mode is imitating rollback.
    pub fight: Fight,
    pub timeline: Timeline,
    /// It runs no farther than this.
    pub last_tick: u32,
    pub clock: Clock,
}

impl Offline {
    pub fn starting_at(rules: &Arc<Ruleset>, fight: Fight) -> Self {
        let timeline = Timeline::starting_at(rules, &fight);
        Self { fight, timeline, last_tick: u32::MAX, clock: Clock::default() }
    }

    /// What would be on screen if player 2's inputs came this late, and were guessed to go on.
    pub fn guessed(&self, history: &History, late_ticks: u32) -> Option<Fight> {
        let known = self.fight.tick().saturating_sub(late_ticks).max(self.timeline.start());
        let mut guess = *history.get(known)?;
        let last_heard = guess.bodies()[1].held();
        for tick in known..self.fight.tick() {
            guess.step(self.timeline.rules(), [self.timeline.inputs_at(tick)?[0], last_heard]);
        }
        Some(guess)
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::{fight::State, input::Input};

    use super::*;
    use crate::play::training_fight;

    #[test]
    fn imitated_rollback_hides_the_start_of_the_dummys_move_and_none_of_the_players() {
        let (rules, fight) = training_fight(["knight", "ninja"], 480);
        let mut offline = Offline::starting_at(rules, fight);
        let mut history = History::default();
        history.record(&fight);
        for tick in 1..=10 {
            offline.timeline.step(&mut offline.fight, [Input::KICK; 2]);
            history.record(&offline.fight);
            let guess = offline.guessed(&history, 6).unwrap();
            assert_eq!(guess.bodies()[0], offline.fight.bodies()[0]);
            assert_eq!(guess.bodies()[1].state() == State::Attacking, tick > 6);
            assert_eq!(guess == offline.fight, tick > 6);
        }
    }
}
