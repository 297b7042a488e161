//! Under an online result: who wants another match, or who is next.

use super::{hints, name_of};
use crate::parts::prelude::*;

pub fn news(room: &Room, online: &OnlineMatch) -> Option<(String, Rgba)> {
    let seconds_left = room.seconds_to_be_ready();
    let (words, color) = what_is_next(room, online)
        .or(seconds_left.map(|_| (tr!("rematch-others-wait").into(), theme::AMBER)))
        .or(room.night.roster.is_unsaved.then(|| (tr!("lobby-unsaved").into(), theme::AMBER)))?;
    Some((seconds_left.map_or(words.clone(), |seconds| format!("{words}  ·  {seconds}")), color))
}

fn what_is_next(room: &Room, online: &OnlineMatch) -> Option<(String, Rgba)> {
    match (online.side, room.own_seat(), room.opponent()) {
        (_, None, _) if room.is_connected() => Some((hints::while_unseated(room), theme::MUTED)),
        _ if room.is_finding_path() => Some((tr!("call-connecting").into(), theme::GREEN)),
        (Some(side), _, None) => about_opponent(room, online, side),
        (Some(side), ..) if room.faces_last_opponent() => about_opponent(room, online, side),
        (_, _, Some(next)) => {
            Some((tr!("rematch-next", name = name_of(room, next, tr!("opponent"))), theme::GREEN))
        }
        (None, seat, None) => seat.map(|_| (tr!("rematch-seat-is-yours").into(), theme::GREEN)),
    }
}

fn about_opponent(room: &Room, online: &OnlineMatch, side: usize) -> Option<(String, Rgba)> {
    let is_run = online.terms.options.rooftop;
    let other = if is_run { tr!("rematch-your-partner") } else { tr!("rematch-your-opponent") };
    let opponent = match room.opponent() {
        _ if !room.is_connected() => {
            return Some((tr!("rematch-needs-server").into(), theme::AMBER));
        }
        Some(seat) if !seat.away => seat,
        None if room
            .night
            .roster
            .person(online.players[1 - side])
            .is_some_and(|person| !person.away) =>
        {
            return Some((tr!("rematch-no-opponent").into(), theme::MUTED));
        }
        _ => return Some((tr!("rematch-left", name = other), theme::AMBER)),
    };
    let (name, fighter) = (name_of(room, opponent, other), opponent.pick.fighter);
    let new_hero = room.fighter(fighter).filter(|_| fighter != online.terms.fighters[1 - side]);
    let has_new_terms = room.options() != Some(online.terms.options);
    let mut words = match opponent.ready {
        _ if room.is_ready() => return Some((tr!("rematch-waiting", name = name), theme::GREEN)),
        true if is_run => tr!("rematch-run-wanted", name = name),
        true => tr!("rematch-wanted", name = name),
        false if new_hero.is_some() || has_new_terms => tr!("rematch-would-play", name = name),
        false => return None,
    };
    if let Some(hero) = new_hero {
        words = tr!("rematch-as-fighter", news = words, fighter = text::fighter_in_capitals(hero));
    }
    Some((if has_new_terms { tr!("rematch-new-terms", news = words) } else { words }, theme::GREEN))
}
