//! What screens and modes have in common, for each to import at once. It names no screen's or mode's module, so an
//! import of one of those is always written out, where `tests/layers.rs` sees it.

pub(crate) use clash_shared::{
    input::Input,
    replay::Replay,
    ruleset::{Fighter, Ruleset},
};

pub(crate) use super::{
    cards::{Cards, draw_portrait},
    clip, draw_title,
    list::{Tile, cells, control_id},
    offer_short_link, show_back, show_offer,
    terms::*,
    words::*,
    work,
};
pub(crate) use crate::{
    director::{OnScreen, has_results},
    library::{Career, Library, Lineup, Roster},
    nav::{self, *},
    net::{self, Address, Asked, OnlineMatch, Room, Server, name_or_tag, shown_name},
    play::{Action, Bout, Mode, Offer, Results, Source, playing},
    store::{self, Stored},
    ui::{self, prelude::*},
    view::{Costume, Figure},
};
