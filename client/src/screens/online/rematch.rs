//! Under an online result: the set's score, and who wants another.

use bevy::prelude::*;

use super::{name_of, set_score};
use crate::{
    layout::Layout,
    net::{OnlineMatch, Room},
    paint::{Picture, Rgba},
    theme::{self, caps},
};

/// Writes downward from `at`, and returns where it got to.
pub fn draw_rematch(
    picture: &mut Picture,
    layout: &Layout,
    mut at: Vec2,
    room: &Room,
    online: &OnlineMatch,
) -> Vec2 {
    let size = layout.pick([24.0, 16.0, 18.0]);
    let style = |color| caps(size, color).outlined(0.1, theme::NIGHT).within(layout.size.x - 24.0);
    let score = set_score(room).map(|score| (score, theme::GOLD));
    for (words, color) in score.into_iter().chain(news(room, online)) {
        picture.text(&words, at, style(color));
        at.y += size * 1.2;
    }
    at
}

pub fn news(room: &Room, online: &OnlineMatch) -> Option<(String, Rgba)> {
    let Some(side) = online.side else {
        return room.own_seat().map(|_| ("A SEAT IS YOURS, IN THE LOBBY".into(), theme::GREEN));
    };
    let (other, again) = if online.terms.options.rooftop {
        ("YOUR PARTNER", "TO GO AGAIN")
    } else {
        ("YOUR OPPONENT", "A REMATCH")
    };
    let opponent = match room.opponent() {
        _ if !room.is_connected() => {
            return Some(("A REMATCH NEEDS THE SERVER. RECONNECTING…".into(), theme::AMBER));
        }
        Some(seat) if !seat.away => seat,
        _ => return Some((format!("{other} LEFT"), theme::AMBER)),
    };
    let (name, fighter) = (name_of(opponent, other), opponent.pick.fighter);
    let changes = [
        (fighter != online.terms.fighters[1 - side])
            .then(|| format!(" AS THE {}", fighter.to_string().to_uppercase())),
        (room.lobby.options != online.terms.options).then(|| ", ON NEW TERMS".into()),
    ];
    let words = match changes.into_iter().flatten().collect::<String>() {
        _ if room.is_ready() => format!("WAITING FOR {name}…"),
        changes if opponent.ready => format!("{name} WANTS {again}{changes}"),
        changes if !changes.is_empty() => format!("{name} WOULD PLAY NEXT{changes}"),
        _ => return None,
    };
    Some((words, theme::GREEN))
}
