//! What the rest of the game asks of a mode.

use std::{any::Any, borrow::Cow};

use bevy::prelude::*;
use clash_shared::{fight::Fight, input::Input, ruleset::Ruleset};

use super::Bout;
use crate::{paint::Rgba, text::tr};

/// What a button does.
pub type Action = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// A button that a mode puts on a screen.
pub struct Offer {
    /// It stays the same when the label changes, so that the button keeps the focus.
    pub id: &'static str,
    pub label: Cow<'static, str>,
    pub act: Action,
}

impl Offer {
    pub fn new(label: &'static str, act: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        Self { id: label, label: label.into(), act: Box::new(act) }
    }
}

/// A mode's part of the screen that ends a contest.
#[derive(Default)]
pub struct Results {
    /// In place of the line that says how to go again.
    pub verdict: Option<(String, Rgba)>,
    /// Over the statistics, such as the set's score.
    pub score: String,
    pub news: Option<(String, Rgba)>,
    /// The large button.
    pub next: Option<Offer>,
    /// That button has been pressed, and the opponent has yet to press theirs.
    pub is_waiting: bool,
    /// A row for what suits this result, such as the lesson after a heavy loss.
    pub help: Vec<Offer>,
    /// The small buttons.
    pub others: Vec<Offer>,
}

/// What a [`Bout`] is for. The defaults are those of a plain match on this device.
pub trait Mode: Any + Send + Sync {
    /// As the scoreboard shows it.
    fn name(&self) -> &'static str;

    /// Whether it is played for a result: it ends on a card, leaves a replay, and is not left without a question.
    fn is_contest(&self) -> bool {
        true
    }

    /// Whether it draws controls of its own, in place of the touch buttons.
    fn has_own_controls(&self) -> bool {
        false
    }

    /// Whether it keeps a refused pack's error in view, for somebody who is editing the pack.
    fn shows_pack_errors(&self) -> bool {
        false
    }

    /// The buttons that mean anything to the player.
    fn buttons(&self, rules: &Ruleset) -> Input {
        rules.buttons
    }

    /// A line for the HUD of a run, such as the score to beat.
    fn goal(&self) -> Option<String> {
        None
    }

    /// Both sides' inputs for an offline fight's next tick, given those of its sources.
    fn inputs(&mut self, _: &Ruleset, _: &Fight, pressed: [Input; 2]) -> [Input; 2] {
        pressed
    }

    /// Sees an offline fight after each tick.
    fn observe(&mut self, _: &Ruleset, _: &Fight) {}

    /// Called after a seek, so that nothing is remembered of the ticks that were undone.
    fn forget_the_future(&mut self) {}

    /// Player 2's inputs are shown this many ticks late, to imitate rollback.
    fn late_ticks(&self) -> u32 {
        0
    }

    /// What RESET and RESTART do, if they are offered now.
    fn restart(&self) -> Option<Action> {
        None
    }

    /// What the player loses by leaving before the result.
    fn cost_of_leaving(&self, bout: &Bout) -> &'static str {
        if bout.setup.run.is_some() {
            tr!("question-run-not-kept")
        } else {
            tr!("question-no-result")
        }
    }

    /// Opens its sheet of tools, if it has one.
    fn tools(&self) -> Option<Action> {
        None
    }

    /// Its own buttons in the pause menu.
    fn pause_offers(&self, _: &World) -> Vec<Offer> {
        Vec::new()
    }

    /// Called once, in the frame in which a contest gets its result.
    fn conclude(&mut self, _: &mut World) {}

    fn results(&self, _: &World) -> Results {
        Results {
            next: self.restart().map(|act| Offer::new(tr!("result-rematch"), act)),
            ..default()
        }
    }
}

/// The mode of an online match until the game takes it up. A client with no window never does.
pub(super) struct Unclaimed;

impl Mode for Unclaimed {
    fn name(&self) -> &'static str {
        ""
    }
}
