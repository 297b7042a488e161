//! How the connection is doing, in a line under the scoreboard.

use super::scoreboard;
use crate::{
    net::{OnlineMatch, Room, Transport, Via},
    play::Bout,
    ui::prelude::*,
};

/// Past these limits, a player can feel the lag.
const SLOW_PING_MS: u16 = 150;
const DEEP_ROLLBACK_TICKS: u32 = 12;

/// TURN is not called direct here, as that would suggest that the opponent sees one's address.
pub fn path_label(transport: &Transport) -> &'static str {
    match transport.via() {
        Via::Peer => tr!("hud-direct"),
        Via::Turn => "TURN",
        Via::WebSocket => tr!("hud-relay"),
    }
}

pub fn draw_connection(
    room: Res<Room>,
    transport: Res<Transport>,
    online: Res<OnlineMatch>,
    bout: Res<Bout>,
    layout: Res<Layout>,
    mut picture: ResMut<Picture>,
) {
    if !bout.is_online() {
        return;
    }
    let (ping_ms, rollback) = (transport.ping_ms(), online.stats.recent_rollback);
    let mut parts = Vec::new();
    if online.side.is_some() {
        parts.extend(ping_ms.map(|ms| (format!("{ms} ms"), ms > SLOW_PING_MS)));
        parts.push((tr!("hud-delay", ticks = online.terms.delay_ticks), false));
        parts.push((tr!("hud-rollback", ticks = rollback), rollback > DEEP_ROLLBACK_TICKS));
        parts.push((path_label(&transport).into(), false));
    }
    parts.extend(
        (room.spectators() > 0).then(|| (tr!("hud-watching", count = room.spectators()), false)),
    );
    parts.extend(room.is_reconnecting().then(|| (tr!("hud-no-server").into(), true)));

    let size = layout.pick([12.0, 11.0, 11.0]);
    let width_of =
        |picture: &Picture, text| picture.text_width(text, caps(size, theme::MUTED)) + size * 1.1;
    let width: f32 = parts.iter().map(|(text, _)| width_of(&picture, text)).sum();
    let middle = vec2(layout.size.x / 2.0, scoreboard::area(&layout).max.y + size * 1.25);
    panel(&mut picture, Rect::from_center_size(middle, vec2(width, size * 1.6)), size, 0.6);
    let mut left = middle.x - width / 2.0;
    for (text, is_poor) in &parts {
        let width = width_of(&picture, text);
        let style = caps(size, if *is_poor { theme::AMBER } else { theme::MUTED });
        picture.text(text, middle.with_x(left + width / 2.0), style);
        left += width;
    }
}
