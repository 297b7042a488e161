//! The training room's logic: the dummy, its recordings, the frame meter, the lesson and the trials.
//! All of it only reads the fight and presses buttons.

mod demonstration;
mod dummy;
mod lesson;
mod meter;
mod recordings;
mod trials;

pub use dummy::{Behaviour, Guarding, Reply, Stance};
pub use lesson::{Exercise, lesson};
pub use meter::{Advantage, Cell, Meter};
pub use recordings::{Playback, Recordings, SLOTS};
pub use trials::{Judge, Verdict};

/// The indices of the person's body and of the dummy's.
pub const PLAYER: usize = 0;
pub const DUMMY: usize = 1;
