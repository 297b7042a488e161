//! What is drawn over Training and the replay viewer.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::text::tr;

/// Each is a line of the settings.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overlays {
    #[serde(rename = "show_boxes")]
    pub boxes: bool,
    #[serde(rename = "show_inputs")]
    pub inputs: bool,
    #[serde(rename = "show_hit_log")]
    pub hit_log: bool,
    #[serde(rename = "show_frame_meter")]
    pub meter: bool,
    #[serde(rename = "show_hit_sheet")]
    pub hit_sheet: bool,
    /// Training's toolbar has buttons for time, recording and saved states.
    #[serde(rename = "show_quick_bar")]
    pub quick_bar: bool,
    /// Numbers are in 60 Hz frames, and not ticks.
    #[serde(rename = "count_in_frames")]
    pub in_frames: bool,
}

impl Overlays {
    /// A number of ticks, in the chosen unit.
    pub fn count(self, ticks: i32) -> f32 {
        ticks as f32 / if self.in_frames { 2.0 } else { 1.0 }
    }

    pub fn unit(self) -> &'static str {
        if self.in_frames { tr!("study-frames") } else { tr!("study-ticks") }
    }
}
