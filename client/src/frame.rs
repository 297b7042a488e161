//! The order of a frame.

use bevy::prelude::*;

/// Input comes first and drawing last, so that a press shows in the same one.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    Begin,
    Input,
    Network,
    Simulate,
    /// Choosing the scene, and staging its events.
    Direct,
    /// Reading what the simulation and the director did.
    Observe,
    DrawStage,
    DrawHud,
    /// Dimming the fight under a menu.
    DrawShade,
    DrawScreen,
    DrawToast,
    End,
}
