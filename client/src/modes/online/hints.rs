//! The line that tells somebody in a lobby what is happening, and what to do.

use clash_shared::room::{Ending, Intent, Name, RecordTrouble, RoomCode, Tournament};

use crate::parts::prelude::*;

pub fn hint(room: &Room, roster: &Roster) -> (String, Rgba) {
    let (calm, urgent) = (theme::MUTED, theme::AMBER);
    let seconds_left = room.place().seconds_left;
    let (words, color) = match room.opponent() {
        _ if room.is_reconnecting() => (tr!("lobby-reconnecting"), urgent),
        _ if let Some(cause) = room.record_trouble() => match cause {
            RecordTrouble::Unreachable => (tr!("lobby-record-unreachable"), urgent),
            RecordTrouble::Unreadable => (tr!("lobby-record-unreadable"), urgent),
        },
        _ if !room.is_connected() => (tr!("lobby-reaching"), calm),
        _ if room.is_spectator() && room.is_in_another_tab() => (tr!("lobby-second-tab"), urgent),
        _ if room.night.roster.is_unsaved && seconds_left.is_none() => {
            (tr!("lobby-unsaved"), urgent)
        }
        _ if let Some(knock) = room
            .night
            .roster
            .knocks
            .first()
            .filter(|_| room.is_owner() && seconds_left.is_none()) =>
        {
            return (tr!("lobby-knock", name = name_or_tag(knock.id, &knock.name)), urgent);
        }
        _ if let Some(own) =
            room.night.roster.entries.iter().flatten().find(|own| own.id == room.place().id) =>
        {
            if own.is_in {
                (tr!("lobby-entered"), theme::GREEN)
            } else {
                (tr!("lobby-not-entered"), urgent)
            }
        }
        _ if room.night.roster.person(room.place().id).is_some_and(|own| own.may_enter) => {
            (tr!("lobby-late-place"), urgent)
        }
        _ if room.is_spectator() => {
            return (while_unseated(room), if room.place().was_skipped { urgent } else { calm });
        }
        _ if room.is_finding_path() => (tr!("lobby-finding-path"), theme::GREEN),
        _ if let Some(seconds) = seconds_left => {
            return if room.is_ready() {
                (tr!("lobby-their-timer", seconds = seconds), calm)
            } else {
                (tr!("lobby-your-timer", seconds = seconds), urgent)
            };
        }
        Some(seat) if seat.away => (tr!("lobby-stepped-out"), urgent),
        Some(seat) if seat.pick.fighter.is_pack() => (tr!("lobby-player-made"), urgent),
        _ if let Some(pack) = roster
            .pack(room.pick().fighter)
            .filter(|_| room.options().is_some_and(|options| !options.packs)) =>
        {
            return (tr!("packs-not-allowed", name = pack.name()), urgent);
        }
        _ if let Some(seat) = room.own_seat().filter(|seat| is_numbered(&seat.pick.name, room)) => {
            return (tr!("lobby-numbered", name = &*seat.pick.name), calm);
        }
        Some(_) if has_forfeited(room) && was_run(room) => (tr!("lobby-left-run"), urgent),
        Some(_) if has_forfeited(room) => (tr!("lobby-forfeited"), urgent),
        Some(_) if room.code.as_ref().is_some_and(RoomCode::is_quick_match) => {
            (tr!("lobby-pick-quick"), calm)
        }
        Some(_) => (tr!("lobby-pick"), calm),
        None if room.night.is_crowded() => (tr!("lobby-nobody-free"), calm),
        None if room.opponent_left() => (tr!("lobby-opponent-left"), urgent),
        None => (tr!("lobby-send-link"), calm),
    };
    (words.into(), color)
}

pub fn while_unseated(room: &Room) -> String {
    let (place, tournament) = (room.place(), room.night.record.tournament.as_ref());
    match (place.intent, tournament.filter(|tournament| tournament.is_running())) {
        (_, Some(tournament)) if is_still_in(room, tournament) => {
            if place.was_skipped { tr!("lobby-missed-set") } else { tr!("lobby-set-to-come") }
                .into()
        }
        _ if place.was_skipped => tr!("lobby-skipped").into(),
        (Intent::SitOut, _) => tr!("lobby-sitting-out").into(),
        (Intent::Watch, _) => tr!("lobby-only-watching").into(),
        (_, Some(_)) => tr!("lobby-tournament-is-on").into(),
        _ => match room.place_in_queue() {
            Some(1) => tr!("lobby-you-are-next").into(),
            Some(number) => tr!("lobby-in-queue", number = number),
            None => tr!("lobby-seats-taken").into(),
        },
    }
}

/// Whether the room has put a number after this player's name. As they type, its copy of the name
/// is behind for a moment, which is why any difference will not do.
fn is_numbered(shown: &Name, room: &Room) -> bool {
    let wanted = &room.pick().name;
    shown != wanted
        && shown
            .rsplit_once(' ')
            .is_some_and(|(stem, number)| wanted.starts_with(stem) && number.parse::<u32>().is_ok())
}

fn is_still_in(room: &Room, tournament: &Tournament) -> bool {
    tournament.seed_of(room.place().id).is_some_and(|seed| tournament.has_set_to_play(seed))
}

/// Whether the player forfeited their last match. The lobby says so, because a reload loses the
/// usual notice.
pub fn has_forfeited(room: &Room) -> bool {
    let place = room.place();
    place.own_match.is_some_and(|own| {
        matches!(own.ending, Some(Ending::Forfeit(seat)) if own.refereed.players.get(seat) == Some(&place.id))
    })
}

/// A run for two has no winner, so leaving one forfeits nothing.
pub fn was_run(room: &Room) -> bool {
    room.place().own_match.is_some_and(|own| own.terms.options.rooftop)
}
