//! One moment of a duel, set up to be shown with its advice or tried by a person.

use super::{Moment, REACTION_TICKS, advice::worth};
use crate::{
    fight::{Fight, Setup},
    input::Input,
    input_log::InputLog,
};

/// The recording plays for this long before the advice's window, so that the player can see it coming.
const LEAD_IN_TICKS: u32 = 180;
/// Another way of doing it may cost a little more, as a block does in chip damage.
const PASS_PERCENT: i32 = 75;

pub struct Drill {
    pub moment: Moment,
    /// Where every attempt begins.
    pub start: Fight,
    inputs: InputLog,
    /// The healths at the end of the moment, as it really went.
    real_health: [u8; 2],
    has_taken_over: bool,
}

impl Drill {
    pub fn new(setup: &Setup, inputs: &InputLog, moment: Moment) -> Self {
        let (mut fight, first_tick) =
            (Fight::new(setup), moment.advice.window.start.saturating_sub(LEAD_IN_TICKS));
        let mut start = fight;
        for tick_inputs in inputs.iter().take(moment.advice.until_tick as usize) {
            fight.step(&setup.rules, tick_inputs);
            if fight.tick() == first_tick {
                start = fight;
            }
        }
        let real_health = [0, 1].map(|side| fight.bodies()[side].hp as u8);
        Self { moment, start, inputs: inputs.clone(), real_health, has_taken_over: false }
    }

    /// From this tick on, the person's buttons count.
    pub fn handover_tick(&self) -> u32 {
        self.moment.advice.window.start.saturating_sub(REACTION_TICKS)
    }

    /// The tick on which a demonstration begins the advice.
    pub fn shown_tick(&self) -> u32 {
        self.moment.advice.window.start.midpoint(self.moment.advice.window.end)
    }

    /// Both sides' inputs in a demonstration.
    pub fn shown_inputs(&self, tick: u32) -> [Input; 2] {
        let advised = tick.checked_sub(self.shown_tick());
        self.with_own(tick, advised.map(|ticks| self.moment.advice.script.input_at(ticks)))
    }

    /// Both sides' inputs in an attempt. Until their first press, a person is left doing as the recording did. So the
    /// moment still comes about, and one who presses nothing fares as the recording did.
    pub fn tried_inputs(&mut self, tick: u32, pressed: Input) -> [Input; 2] {
        self.has_taken_over =
            tick >= self.handover_tick() && (self.has_taken_over || !pressed.is_empty());
        self.with_own(tick, self.has_taken_over.then_some(pressed))
    }

    fn with_own(&self, tick: u32, own: Option<Input>) -> [Input; 2] {
        let (mut inputs, side) = (self.inputs.get(tick).unwrap_or_default(), self.moment.side);
        inputs[side] = own.unwrap_or(inputs[side]);
        inputs
    }

    /// What the attempt was worth in health, once it is over.
    pub fn outcome(&self, fight: &Fight) -> Option<i32> {
        let Moment { side, kind, advice, .. } = &self.moment;
        (fight.tick() >= advice.until_tick)
            .then(|| worth(fight, self.real_health, *side, kind.is_defensive()).max(0))
    }

    /// The least outcome that passes.
    pub fn goal_hp(&self) -> i32 {
        (self.moment.advice.saved_hp * PASS_PERCENT + 99) / 100
    }
}
