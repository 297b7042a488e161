//! The record of what a frame has written, and where.

use std::ops::Range;

use bevy::prelude::*;

/// How some text came out.
#[derive(Clone, Copy)]
pub struct Written {
    /// The box of the letters themselves.
    pub ink: Rect,
    pub size: f32,
    /// It did not fit the room that it was given.
    pub is_cut_off: bool,
}

impl Written {
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            ink: self.ink.union(other.ink),
            size: self.size.min(other.size),
            is_cut_off: self.is_cut_off || other.is_cut_off,
        }
    }
}

/// Every measure here is in CSS pixels.
#[derive(Default)]
pub struct ShownTexts {
    letters: String,
    entries: Vec<(Range<usize>, Rect, Written)>,
    /// How many had been written when a dialog began. Those belong to the fight behind it.
    pub behind_dialog: Option<usize>,
}

impl ShownTexts {
    /// Each text with its place, which for a control's label is the whole control.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Rect, Written)> {
        self.entries
            .iter()
            .map(|(range, place, written)| (&self.letters[range.clone()], *place, *written))
    }

    pub fn begin_dialog(&mut self) {
        self.behind_dialog = Some(self.entries.len());
    }

    pub(super) fn push(&mut self, text: &str, place: Rect, written: Written) {
        let start = self.letters.len();
        self.letters.push_str(text);
        self.entries.push((start..self.letters.len(), place, written));
    }

    pub(super) fn clear(&mut self) {
        self.letters.clear();
        self.entries.clear();
        self.behind_dialog = None;
    }
}
