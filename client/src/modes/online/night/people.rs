//! Who is in the room, and what each of them is doing.

use clash_shared::room::{Attendee, ClientMessage, HostCommand, Intent, Knock};

use super::{GAP, PersonScreen, TabView, emotes::Emotes};
use crate::parts::prelude::*;

/// When one knock takes the place of another, a press this soon was meant for the first.
const DEAF_SECONDS: f32 = 0.8;

pub(super) fn show(view: &mut TabView) {
    let mut rows = Rows::new(view.area, 2.0 * GAP);
    let place = view.room.place();
    let intents = [
        (Intent::Queue, tr!("night-play")),
        (Intent::SitOut, tr!("night-sit-out")),
        (Intent::Watch, tr!("night-watch-only")),
    ];
    for (area, (intent, label)) in columns(rows.bottom(ROW_HEIGHT), intents.len(), GAP).zip(intents)
    {
        if view.ui.button(label, label, area, Tone::selected_if(place.intent == intent)) {
            view.room.send(ClientMessage::Intent(intent));
        }
    }
    let roster = view.room.night.roster.clone();
    if let Some(knock) = roster.knocks.first().filter(|_| view.room.is_owner()) {
        show_knock(view, knock, roster.knocks.len() - 1, rows.row());
    }
    view.area = rows.rest();

    let mut people: Vec<_> = roster.people.iter().collect();
    people.sort_by_key(|person| {
        (roster.table_of(person.id).unwrap_or(usize::MAX), !person.intent.is_to_play())
    });
    for (index, area) in view.list(people.len(), 250.0, tr!("lobby-reaching")) {
        let person = people[index];
        let roles = [
            (person.id == place.id, tr!("night-you")),
            (roster.owner == Some(person.id), tr!("night-host")),
            (roster.host == Some(person.id) && roster.host != roster.owner, tr!("night-stand-in")),
        ];
        let roles: Vec<_> =
            roles.into_iter().filter(|&(has, _)| has).map(|(_, role)| role).collect();
        let (state, state_color) = state_of(view.room, person);
        let tile = Tile {
            title: &shown_name(person.id, &person.name, person.is_bot),
            color: if person.id == place.id { theme::GOLD } else { theme::TEXT },
            details: &roles.join("  ·  "),
            mark: (&state, state_color),
        };
        if view.ui.blank_button(control_id(index), &tile.label(), area, Tone::Plain) {
            view.commands.queue(opening(PersonScreen(person.id)));
        }
        tile.draw(&mut view.ui.picture, area);
    }
    if view.footer_button("emote", tr!("night-emote")) {
        view.commands.queue(opening(Emotes));
    }
}

/// Knocks are answered one at a time, in the order in which they came.
fn show_knock(view: &mut TabView, knock: &Knock, others: usize, row: Rect) {
    let deaf_seconds = match view.screen.knock {
        Some((shown, seconds)) if shown == knock.id => seconds - view.ui.elapsed(),
        Some(_) => DEAF_SECONDS,
        None => 0.0,
    };
    view.screen.knock = Some((knock.id, deaf_seconds));
    let more = if others > 0 { format!("  +{others}") } else { String::new() };
    let ([who, answers], name) = (split(row, 0.42), name_or_tag(knock.id, &knock.name));
    view.ui.picture.caption(
        &(tr!("night-knocks", name = name) + &more),
        who,
        caps(18.0, theme::AMBER),
    );
    let choices =
        [(false, tr!("night-turn-away"), Tone::Plain), (true, tr!("night-let-in"), Tone::Primary)];
    for (area, (lets_in, label, tone)) in columns(answers, 2, GAP).zip(choices) {
        if view.ui.button(label, label, area, tone) && deaf_seconds <= 0.0 {
            view.room.command(HostCommand::AnswerKnock { player: knock.id, lets_in });
        }
    }
}

pub fn state_of(room: &Room, person: &Attendee) -> (String, Rgba) {
    let roster = &room.night.roster;
    let is_in_tournament = roster.tables.iter().any(|table| table.pairing.is_some());
    let in_queue =
        roster.queue().position(|other| other.id == person.id).filter(|_| !is_in_tournament);
    match (roster.table_of(person.id), person.intent, in_queue) {
        _ if person.away => (tr!("night-away").into(), theme::AMBER),
        (Some(table), ..) if roster.tables[table].is_live => {
            (tr!("night-fighting").into(), theme::PINK)
        }
        (Some(table), ..) => (tr!("night-table", number = table + 1), theme::GREEN),
        (_, Intent::SitOut, _) => (tr!("night-sitting-out").into(), theme::MUTED),
        (_, Intent::Watch, _) => (tr!("night-watching").into(), theme::MUTED),
        (.., Some(0)) => (tr!("night-next").into(), theme::CYAN),
        (.., Some(place)) => (tr!("night-in-queue", number = place + 1), theme::CYAN),
        (.., None) => (tr!("night-waiting").into(), theme::MUTED),
    }
}
