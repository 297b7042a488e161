//! Flows of screens, tested on the whole game with no window. Each test has a [`Player`], who knows only
//! what a person could see and do.

// What the tests are written with.
mod fighting;
mod player;
mod rooms;
mod server;
mod shown;

mod arcade;
mod backups;
mod coach;
mod daily;
mod fit;
mod lobby_terms;
mod monkey;
mod night;
mod offline;
mod online;
mod presses;
mod replays;
mod returning;
mod rivals;
mod rooftop;
mod server_life;
mod settings;
mod storing;
mod throws;
mod thumbs;
mod training;
mod weekly;

use bevy::{
    input::keyboard::KeyCode::{
        self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Comma, ControlLeft, Digit5, Digit6,
        Digit7, Enter, Escape, KeyA, KeyC, KeyD, KeyF, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyO, KeyP,
        KeyQ, KeyR, KeyS, KeyT, KeyU, KeyW, Period, Quote, Space, Tab,
    },
    math::{Rect, Vec2, vec2},
    utils::default,
};
use clash_shared::{replay::Replay, units};
use serde_json::{Value, json};

use crate::platform::{PageEvent, PointerAction};
use fighting::toward;
use player::{HOME, Player};
use rooms::{begin_match, finish_match, play_match, together};
use server::{Server, Visitor};
use shown::Shown;

const TICKS_PER_SECOND: u32 = units::TICKS_PER_SECOND as u32;

/// A Mage against a Knight, which ends in a K.O.
fn sample_replay() -> Replay {
    Replay::from_bytes(include_bytes!("../../../../shared/tests/replays/duel.clash")).unwrap()
}
