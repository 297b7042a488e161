//! A fight that keeps its inputs, so that whatever a search finds can be shown as a replay.

use std::sync::Arc;

use clash_shared::{
    fight::{Event, EventKind, Fight, Setup},
    input::Input,
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    ruleset::{Fighter, Ruleset},
    training::{Behaviour, Guarding},
    units::px,
};

use crate::attempts::PLACES;

/// Time to look at the screen, before the replay begins and after it has made its point.
const PAUSE_TICKS: u32 = 90;

#[derive(Clone)]
pub struct Recording {
    setup: Setup,
    pub fight: Fight,
    inputs: InputLog,
}

impl Recording {
    pub fn new(setup: Setup) -> Self {
        let mut recording = Self { fight: Fight::new(&setup), setup, inputs: InputLog::default() };
        recording.pause();
        recording
    }

    /// The fighter as player 1 against its rival, who has no mana, mid-screen and with the rival in a corner.
    pub fn starts(rules: &Arc<Ruleset>, fighter: &Fighter, mana: i32) -> [Self; 2] {
        let versus = Setup::versus(rules, [fighter.index, fighter.rival], 1);
        PLACES.map(|(_, x)| {
            Self::new(Setup { start_x: x.map(px), start_mana: [mana, 0], ..versus.clone() })
        })
    }

    pub fn rules(&self) -> &Ruleset {
        &self.setup.rules
    }

    pub fn step(&mut self, inputs: [Input; 2]) {
        self.fight.step(&self.setup.rules, inputs);
        self.inputs.push(inputs, 1);
    }

    /// What player 2 holds to block at the right height, or to recover in the air.
    pub fn guard(&self) -> Input {
        let defender = &self.fight.bodies()[1];
        if defender.can_recover() {
            // Recovering takes a fresh press.
            return Input::DASH - defender.held();
        }
        let behaviour = Behaviour { guarding: Guarding::Always, ..Behaviour::default() };
        behaviour.input(self.rules(), &self.fight) | Input::BLOCK
    }

    /// Player 1's event of this kind in the latest tick, if there was one.
    pub fn latest(&self, kind: EventKind) -> Option<Event> {
        self.fight.latest_events().find(|event| event.kind() == kind && event.by() == 0).copied()
    }

    pub fn into_replay(mut self) -> Replay {
        self.pause();
        Replay::new(self.setup, ReplayMetadata::default(), self.inputs)
    }

    fn pause(&mut self) {
        (0..PAUSE_TICKS).for_each(|_| self.step([Input::NONE; 2]));
    }
}
