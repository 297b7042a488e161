//! Everything that plays and is not a person: the CPU, a network, a script or an outside program.
//!
//! A [`Player`] is never shown the fight. It gets a [`View`] of the past, and what it asks for is pressed by
//! [`Hands`] that are no quicker than a person's. `docs/learning.md` gives these limits.

mod description;
mod hands;
mod past;
mod seat;
mod view;

pub use description::MoveDescription;
pub use hands::{Hands, MAX_CHANGES_PER_SECOND, Stroke};
pub use past::LOOK_TICKS;
pub use seat::Seat;
pub use view::View;

use crate::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    ruleset::Ruleset,
};

/// A player decides once in this many ticks.
pub const DECISION_TICKS: u32 = 8;
/// A decision knows the opponent as they were this long before it.
pub const SIGHT_TICKS: u32 = 32;
/// It knows its own body as it was this long before, and so whether it has hit, been hit or been grabbed.
pub const TOUCH_TICKS: u32 = 20;

pub trait Player: Send {
    /// The buttons for the [`DECISION_TICKS`] that begin at [`View::tick`].
    fn decide(&mut self, view: &View) -> Stroke;

    /// Called once, when its match has a result.
    fn finish(&mut self, _result: Outcome) {}

    /// Whether it needs [`View::fight`], which costs a copy of the fight every few ticks.
    fn simulates(&self) -> bool {
        false
    }
}

impl Player for Box<dyn Player> {
    fn decide(&mut self, view: &View) -> Stroke {
        (**self).decide(view)
    }

    fn finish(&mut self, result: Outcome) {
        (**self).finish(result);
    }

    fn simulates(&self) -> bool {
        (**self).simulates()
    }
}

/// A player in its seat, which is what a fight asks for buttons. A clone plays on just as it would.
#[derive(Clone)]
pub struct Controller<P = Box<dyn Player>> {
    seat: Seat,
    player: P,
}

impl<P: Player> Controller<P> {
    /// `seed` settles which of its presses come late.
    pub fn seating(player: P, side: usize, seed: u64) -> Self {
        let seat = Seat::new(side, seed);
        Self { seat: if player.simulates() { seat.keeping_fights() } else { seat }, player }
    }

    pub fn player(&self) -> &P {
        &self.player
    }

    /// The buttons to hold in the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let tick = fight.tick();
        if tick.is_multiple_of(DECISION_TICKS) {
            let stroke = self.seat.view(rules, tick).map(|view| self.player.decide(&view));
            self.seat.play(tick, stroke.unwrap_or_default());
        }
        self.seat.input(rules, fight)
    }

    /// Tells the player the fight's result, if it has one.
    pub fn finish(&mut self, fight: &Fight) {
        if let Some(result) = fight.result() {
            self.player.finish(result);
        }
    }
}

/// Plays a fight to its result, or for as long as a log can hold, and shows it to `watch` after each tick.
/// A side with no controller presses nothing.
pub fn play_out<P: Player>(
    setup: &Setup,
    controllers: &mut [Controller<P>],
    mut watch: impl FnMut(&Fight),
) -> (Fight, InputLog) {
    let (rules, mut fight, mut log) = (&*setup.rules, Fight::new(setup), InputLog::default());
    while fight.result().is_none() {
        let inputs = [0, 1].map(|side| {
            controllers.get_mut(side).map_or(Input::NONE, |playing| playing.input(rules, &fight))
        });
        if !log.push(inputs, 1) {
            break;
        }
        fight.step(rules, inputs);
        watch(&fight);
    }
    controllers.iter_mut().for_each(|controller| controller.finish(&fight));
    (fight, log)
}
