//! Where players meet: the link, their picks, the terms, and READY.

use bevy::prelude::*;
use clash_shared::room::{Ending, Name, Seat};

use super::{
    enter, invitation::Invitation, join, name_of, open_new_room, options, pick, set_score,
};
use crate::{
    Frame,
    hud::path_label,
    layout::{Form, Layout},
    net::{Destination, Room, Transport},
    paint::{Align, Shape, columns, rect},
    screens::{Screen, cards::Cards, on_top, open, quit_to_menu},
    settings::Settings,
    theme::{self, caps, digits, display, prose},
    ui::{ROW_HEIGHT, Rows, Tone, Ui, split, well},
    view::Costume,
};

pub fn plugin(app: &mut App) {
    let in_lobby = on_top(Screen::Lobby).and_then(resource_exists::<Room>);
    app.add_systems(Update, show_lobby.run_if(in_lobby).in_set(Frame::DrawScreen));
}

fn show_lobby(
    mut commands: Commands,
    mut ui: Ui,
    (layout, transport): (Res<Layout>, Res<Transport>),
    mut room: ResMut<Room>,
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
    mut invitation: Local<Invitation>,
) {
    let inside =
        ui.dialog(layout.pick([vec2(780.0, 510.0), vec2(700.0, 350.0), vec2(420.0, 660.0)]));
    let mut rows = Rows::new(inside, layout.pick([11.0, 5.0, 8.0]));
    show_heading(&mut ui, rows.top(layout.pick([40.0, 24.0, 34.0])), &room, &transport);
    let ((hint, color), line) = (hint(&room), rows.top(layout.pick([18.0, 14.0, 18.0])));
    ui.picture.text(
        hint,
        line.center(),
        prose(line.height().min(16.0), color).within(line.width()),
    );
    ui.name_screen("ONLINE");
    ui.announce(hint);
    invitation.show_link(&mut ui, rows.top(ROW_HEIGHT), &room);

    let [back, ready] = split(rows.bottom(layout.pick([56.0, ROW_HEIGHT, 54.0])), 0.3);
    let tools = tool_areas(&mut rows, layout.form);
    let terms = rows.bottom(layout.pick([18.0, 12.0, 16.0]));
    let summary = options::summary(room.lobby.options, transport.ping_ms());
    let summary = set_score(&room).map(|score| score + "  ·  ").unwrap_or_default() + &summary;
    ui.picture.text(
        &summary,
        terms.center(),
        caps(terms.height().min(15.0), theme::GOLD).within(terms.width()),
    );

    if room.is_spectator() {
        for (side, area) in split(rows.rest(), 0.5).into_iter().enumerate() {
            room.lobby.seats[side]
                .iter()
                .for_each(|seat| show_seat(&mut ui, &mut cards, area, &room, seat, side));
        }
    } else {
        let [own, rival] = if layout.form == Form::Upright {
            let rival = rows.bottom(rows.rest().height() * 0.5);
            [rows.rest(), rival]
        } else {
            split(rows.rest(), 0.7)
        };
        settings.fighter = cards
            .pick(&mut ui, own, room.lobby.options.ruleset().heroes(), settings.fighter)
            .unwrap_or(settings.fighter);
        match room.opponent() {
            Some(seat) => show_seat(&mut ui, &mut cards, rival, &room, seat, 1),
            None => invitation.show_empty_seat(&mut ui, rival, &room),
        }
    }
    show_tools(&mut commands, &mut ui, tools, &room, &mut settings);
    room.set_pick(pick(&settings));

    if ui.back_button("BACK", back) {
        commands.queue(quit_to_menu);
    }
    if room.is_spectator() {
        ui.picture.text("YOU ARE WATCHING", ready.center(), caps(19.0, theme::MUTED));
        return;
    }
    ui.focus.default_to("ready");
    let is_ready = room.is_ready();
    let (label, tone) = if is_ready {
        ("WAITING… PRESS TO CANCEL", Tone::Selected)
    } else {
        ("READY", Tone::Primary)
    };
    if ui.button("ready", label, ready, tone) {
        room.set_ready(!is_ready, transport.ping_ms());
    }
}

fn show_heading(ui: &mut Ui, row: Rect, room: &Room, transport: &Transport) {
    let (y, third) = (row.center().y, row.width() / 3.0 - 6.0);
    ui.picture.text(
        if room.lobby.options.rooftop { "ROOFTOP" } else { "ONLINE" },
        row.center(),
        display(row.height() * 1.1).fading_down_to(theme::CYAN).within(third),
    );
    let small = (row.height() * 0.6).min(17.0);
    if let Some(code) = &room.code {
        let label = ui.picture.text(
            "CODE",
            vec2(row.min.x, y),
            caps(small * 0.85, theme::MUTED).aligned(Align::Left),
        );
        let style =
            digits(small, theme::GOLD).aligned(Align::Left).within(third - label.width() - 6.0);
        ui.picture.text(&code.to_string(), vec2(label.max.x + 6.0, y), style);
    }
    let ping =
        transport.ping_ms().map(|ms| format!("{ms} ms {}", path_label(transport.wire().path())));
    let watching =
        (room.lobby.spectators > 0).then(|| format!("{} WATCHING", room.lobby.spectators));
    let status = [watching, ping].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    ui.picture.text(
        &status,
        vec2(row.max.x, y),
        caps(small * 0.9, theme::GREEN).aligned(Align::Right).within(third),
    );
}

fn hint(room: &Room) -> (&'static str, crate::paint::Rgba) {
    let (calm, urgent) = (theme::MUTED, theme::AMBER);
    match room.opponent() {
        _ if room.is_reconnecting() => ("The server is not answering. Reconnecting…", urgent),
        _ if room.code.is_none() => ("Looking for an opponent…", calm),
        _ if !room.is_connected() => ("Reaching the server…", calm),
        _ if room.is_spectator() => {
            ("Both seats are taken. You will watch, and get the next free one.", calm)
        }
        Some(seat) if seat.away => {
            ("Your opponent has stepped out. Their seat is held for a while.", urgent)
        }
        Some(_) if has_forfeited(room) => {
            ("You forfeited the last match by leaving it. Press READY for another.", urgent)
        }
        Some(_) => ("Pick a fighter. The match starts when you are both ready.", calm),
        None if room.opponent_left => ("Your opponent left. The link still works.", urgent),
        None => ("Send this link to a friend.", calm),
    }
}

/// After a reload there is no notice to say so.
fn has_forfeited(room: &Room) -> bool {
    let ending = room.lobby.latest_match.and_then(|latest| latest.ending);
    matches!(ending, Some(Ending::Forfeit(seat)) if Some(seat) == room.lobby.your_seat)
}

fn tool_areas(rows: &mut Rows, form: Form) -> Vec<Rect> {
    if form == Form::Upright {
        let lower = rows.bottom(ROW_HEIGHT);
        [rows.bottom(ROW_HEIGHT), lower].into_iter().flat_map(|row| split(row, 0.5)).collect()
    } else {
        columns(rows.bottom(ROW_HEIGHT), 4, 10.0).collect()
    }
}

fn show_tools(
    commands: &mut Commands,
    ui: &mut Ui,
    areas: Vec<Rect>,
    room: &Room,
    settings: &mut Settings,
) {
    if ui.text_field("Your name", areas[0], &mut settings.online_name, Name::MAX_CHARS) {
        ui.focus.move_to("ready");
    }
    if room.own_seat().is_some() && ui.button("options", "MATCH OPTIONS", areas[1], Tone::Quiet) {
        commands.queue(open(Screen::RoomOptions));
    }
    if ui.button("join", "JOIN BY CODE", areas[2], Tone::Quiet) {
        commands.queue(join::open);
    }
    let is_looking = room.code.is_none();
    if ui.button(
        "quick",
        if is_looking { "STOP LOOKING" } else { "QUICK MATCH" },
        areas[3],
        Tone::Quiet,
    ) {
        commands.queue(move |world: &mut World| {
            if is_looking {
                open_new_room(world, false)
            } else {
                enter(world, Destination::QuickMatch)
            }
        });
    }
}

/// Somebody else's pick, facing the middle from `side`.
fn show_seat(ui: &mut Ui, cards: &mut Cards, area: Rect, room: &Room, seat: &Seat, side: usize) {
    let (status, color) = match seat {
        Seat { away: true, .. } => ("AWAY", theme::AMBER),
        Seat { ready: true, .. } => ("IS SET", theme::GREEN),
        _ => ("IS CHOOSING", theme::MUTED),
    };
    well(&mut ui.picture, area);
    ui.picture.draw(Shape::rounded(area, 10.0).stroke(1.5).fill(if seat.ready {
        color
    } else {
        theme::PINK.alpha(0.5)
    }));
    let (fighter, caption_height) = (seat.pick.fighter, (area.height() * 0.22).clamp(24.0, 36.0));
    let stand =
        rect(area.min.x, area.min.y + 4.0, area.width(), area.height() - caption_height - 6.0);
    let facing_us = room.lobby.seats[0]
        .as_ref()
        .filter(|_| room.is_spectator())
        .map_or(room.pick(), |seat| &seat.pick);
    if let Ok(hero) = room.lobby.options.ruleset().hero(&fighter) {
        let costume = Costume::of(hero, side == 1 && fighter == facing_us.fighter);
        cards.show_seated(ui, stand, costume, side, if seat.away { 0.35 } else { 1.0 });
    }

    let other = if room.lobby.options.rooftop { "PARTNER" } else { "OPPONENT" };
    let nameless = if room.is_spectator() { ["PLAYER 1", "PLAYER 2"][side] } else { other };
    let caption = format!("{} {status}", name_of(seat, nameless));
    ui.announce(&caption);
    let at = vec2(area.center().x, area.max.y - caption_height * 0.52);
    ui.picture.text(&caption, at, caps(16.0, color).within(area.width() - 12.0));
}
