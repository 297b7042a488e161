//! The ghosts that this device keeps: the player's own, and those that were sent to them.

use serde::{Deserialize, Serialize};

use crate::{
    store::{File, Format, Part, Tally},
    text::tr,
};

/// With the player's own, that makes three pages.
pub const MOST_KEPT: usize = 35;

/// Each ghost is kept as its text, so that one from a later version stays whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shelf {
    pub own: Option<String>,
    /// Oldest first.
    pub kept: Vec<String>,
}

impl File for Shelf {
    const NAME: &str = "ghosts.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] =
        &[Part { title: || tr!("backup-part-ghosts"), merge: Self::merge }];
}

impl Shelf {
    /// Gives its place among those that are kept, unless there is no room for it.
    pub fn keep(&mut self, ghost: String) -> Option<usize> {
        self.merge(Self { own: None, kept: vec![ghost.clone()] }, &mut Tally::default());
        self.kept.iter().position(|kept| *kept == ghost)
    }

    /// A backup's own ghost is kept beside the others if the device has one already.
    fn merge(&mut self, Self { mut own, kept }: Self, tally: &mut Tally) {
        if self.own.is_none() && own.is_some() && tally.count(true) {
            self.own = own.take();
        }
        let offered = kept.into_iter().chain(own.filter(|own| Some(own) != self.own.as_ref()));
        tally.add_new(&mut self.kept, offered, |kept, _| kept.len() < MOST_KEPT);
    }
}
