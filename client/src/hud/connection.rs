//! How the connection is doing, in a line under the scoreboard.

use bevy::prelude::*;
use clash_wire::Path;

use super::scoreboard;
use crate::{
    layout::Layout,
    net::{OnlineMatch, Room, Transport},
    paint::Picture,
    theme::{self, digits},
    ui::panel,
};

/// Past these, a player can feel it.
const SLOW_PING_MS: u16 = 150;
const DEEP_ROLLBACK_TICKS: u32 = 12;

pub fn path_label(path: Path) -> &'static str {
    match path {
        Path::Direct => "DIRECT",
        Path::Relay => "RELAY",
    }
}

pub fn draw_connection(
    (room, transport, online): (Res<Room>, Res<Transport>, Res<OnlineMatch>),
    layout: Res<Layout>,
    mut picture: ResMut<Picture>,
) {
    let (ping_ms, rollback) = (transport.ping_ms(), online.stats.recent_rollback);
    let mut parts = Vec::new();
    if online.side.is_some() {
        parts.extend(ping_ms.map(|ms| (format!("{ms} ms"), ms > SLOW_PING_MS)));
        parts.push((format!("DELAY {}", online.terms.delay_ticks), false));
        parts.push((format!("ROLLBACK {rollback}"), rollback > DEEP_ROLLBACK_TICKS));
        parts.push((path_label(transport.wire().path()).into(), false));
    }
    parts.extend(
        (room.lobby.spectators > 0).then(|| (format!("{} WATCHING", room.lobby.spectators), false)),
    );
    parts.extend(room.is_reconnecting().then(|| ("NO SERVER".into(), true)));

    let size = layout.pick([12.0, 9.5, 10.0]);
    let width_of =
        |picture: &Picture, text| picture.text_width(text, digits(size, theme::MUTED)) + size * 1.3;
    let width: f32 = parts.iter().map(|(text, _)| width_of(&picture, text)).sum();
    let middle = vec2(layout.size.x / 2.0, scoreboard::area(&layout).max.y + size * 1.25);
    panel(&mut picture, Rect::from_center_size(middle, vec2(width, size * 1.6)), size, 0.6);
    let mut left = middle.x - width / 2.0;
    for (text, is_poor) in &parts {
        let width = width_of(&picture, text);
        picture.text(
            text,
            middle.with_x(left + width / 2.0),
            digits(size, if *is_poor { theme::AMBER } else { theme::MUTED }),
        );
        left += width;
    }
}
