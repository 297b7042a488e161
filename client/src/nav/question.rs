//! Asks before something is ended that cannot be brought back.

use bevy::prelude::*;

use super::{Screen, open, resume};
use crate::{
    play::{Action, Bout},
    text::tr,
};

pub struct Question {
    pub title: String,
    pub consequence: &'static str,
    /// The label of the button that goes ahead.
    pub answer: &'static str,
    /// It is taken when that button is pressed.
    pub act: Option<Action>,
}

impl Screen for Question {}

impl Question {
    pub fn new(
        title: impl Into<String>,
        consequence: &'static str,
        answer: &'static str,
        act: impl FnOnce(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self { title: title.into(), consequence, answer, act: Some(Box::new(act)) }
    }
}

/// Does `act` at once, unless a match or a run is at stake.
pub fn ask_before_ending(
    world: &mut World,
    answer: &'static str,
    act: impl FnOnce(&mut World) + Send + Sync + 'static,
) {
    let Some(bout) = world.get_resource::<Bout>().filter(|bout| bout.is_at_stake()) else {
        return act(world);
    };
    let title =
        if bout.setup.run.is_some() { tr!("question-end-run") } else { tr!("question-end-match") };
    open(world, Question::new(title, bout.mode.cost_of_leaving(bout), answer, act));
}

pub fn ask_to_restart(world: &mut World) {
    ask_before_ending(world, tr!("pause-restart"), |world| {
        resume(world);
        if let Some(restart) = world.resource::<Bout>().mode.restart() {
            restart(world);
        }
    });
}
