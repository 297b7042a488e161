//! The room's tables, any of which can be watched.

use super::{TabView, stream_link::StreamLinkScreen};
use crate::{
    modes::online::{Lobby, titles::pairing_title},
    parts::prelude::*,
};

/// Shows a table: its match if it has one, or else its lobby.
pub fn watch(table: usize) -> impl FnOnce(&mut World) + Send {
    move |world: &mut World| {
        let room = world.resource::<Room>();
        if room.own_seat().is_some() && room.place().table != table {
            return crate::ui::toast(world, tr!("night-seated-cannot-watch"));
        }
        if room.own_seat().is_none() {
            net::forget_match(world);
            world.resource_mut::<Room>().watch(table);
        }
        back_to::<Lobby>(world);
    }
}

pub(super) fn show(view: &mut TabView) {
    let (roster, record) = (view.room.night.roster.clone(), view.room.night.record.clone());
    if view.room.is_owner() && view.footer_button("stream", tr!("stream-link")) {
        view.commands.queue(opening(StreamLinkScreen));
    }
    for (index, area) in view.list(roster.tables.len(), 380.0, tr!("lobby-reaching")) {
        let table = &roster.tables[index];
        let title = match table.seats.map(|seat| seat.map(|id| view.room.name_of(id))) {
            [Some(first), Some(second)] => {
                format!("{first}   {} – {}   {second}", table.wins[0], table.wins[1])
            }
            [Some(name), None] | [None, Some(name)] => name,
            [None, None] => tr!("night-free-table").into(),
        };
        let round = record
            .tournament
            .as_ref()
            .zip(table.pairing)
            .map(|(tournament, pairing)| pairing_title(tournament, Some(pairing)));
        let details: Vec<_> =
            [tr!("night-table", number = index + 1)].into_iter().chain(round).collect();
        let mark = if table.is_live { tr!("night-watch") } else { "" };
        let tile = Tile {
            title: &title,
            color: theme::TEXT,
            details: &details.join("  ·  "),
            mark: (mark, theme::PINK),
        };
        let tone = Tone::selected_if(view.room.place().table == index);
        if view.ui.blank_button(control_id(index), &tile.label(), area, tone) {
            view.commands.queue(watch(index));
        }
        tile.draw(&mut view.ui.picture, area);
    }
}
