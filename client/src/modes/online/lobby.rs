//! Where players meet: the link, their picks, the terms, and READY.

use clash_shared::room::{ClientMessage, Intent, MatchOptions, RoomCode, Seat};

use super::{
    Lobby,
    hints::hint,
    invitation::{Invitation, show_dots},
    name_of, night, options, pick, send_pick, set_score, tools,
};
use crate::{
    hud::{draw_controls, path_label},
    net::Transport,
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    let is_knocking = |room: Option<Res<Room>>| room.is_some_and(|room| room.is_knocking());
    app.add_screen::<Lobby, _>((
        show_door.run_if(is_knocking),
        show_lobby.run_if(not(is_knocking)),
    ));
}

/// The wait outside a locked room.
fn show_door(mut commands: Commands, mut ui: Ui) {
    let mut rows = ui.titled_dialog(tr!("notice-knock"), vec2(420.0, 150.0));
    ui.focus.default_to("back");
    if ui.back_button(tr!("back"), rows.bottom(ROW_HEIGHT)) {
        commands.queue(quit_to_menu);
    }
    show_dots(&mut ui, rows.bottom(20.0).center());
    ui.picture.caption(tr!("lobby-knocking"), rows.rest(), prose(18.0, theme::TEXT));
    ui.announce(tr!("lobby-knocking"));
}

#[derive(SystemParam)]
struct Connection<'w> {
    room: ResMut<'w, Room>,
    transport: Res<'w, Transport>,
    address: Res<'w, Address>,
}

#[derive(SystemParam)]
struct Fighters<'w> {
    roster: Res<'w, Roster>,
    cards: ResMut<'w, Cards>,
}

fn show_lobby(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    connection: Connection,
    mut settings: ParamSet<(ResMut<Settings>, Labels)>,
    Fighters { roster, mut cards }: Fighters,
    mut invitation: Local<Invitation>,
) {
    let Connection { mut room, transport, address } = connection;
    let inside =
        ui.dialog(layout.pick([vec2(780.0, 540.0), vec2(700.0, 350.0), vec2(420.0, 660.0)]));
    let mut rows = Rows::new(inside, layout.pick([11.0, 5.0, 8.0]));
    show_heading(&mut ui, rows.top(layout.pick([40.0, 24.0, 34.0])), &room, &transport);
    let ((hint, color), line) = (hint(&room, &roster), rows.top(layout.pick([18.0, 14.0, 30.0])));
    ui.picture.caption(&hint, line, prose(line.height().min(16.0), color));
    ui.name_screen(tr!("menu-online"));
    ui.announce(hint);
    invitation.show_link(&mut ui, rows.row(), &room);

    let [back, ready] = split(rows.bottom(layout.pick([56.0, ROW_HEIGHT, 54.0])), 0.3);
    let tools = tools::take_area(&mut rows, layout.form);
    let terms = rows.bottom(layout.pick([18.0, 12.0, 27.0]));
    // Until the room's record has been read, nobody knows its terms or can agree to them.
    let is_open = room.record_trouble().is_none() && !room.is_knocking();
    if let Some(options) = room.options().filter(|_| is_open) {
        let summary = options::summary(options, transport.settled_ping_ms(&room));
        let summary = set_score(&room).map(|score| score + "  ·  ").unwrap_or_default() + &summary;
        ui.picture.caption(&summary, terms, caps(terms.height().min(15.0), theme::GOLD));
    }

    // Whoever came by a link has not been past the menu, and may never have fought.
    if address.room().is_some() && !room.is_spectator() {
        let area = rows.bottom(layout.pick([22.0, 16.0, 34.0]));
        if let Some(options) = room.options() {
            draw_controls(&mut ui.picture, area, &settings.p1(), options.ruleset().buttons);
        }
    }
    let mut settings = settings.p0();

    if room.is_spectator() {
        for (side, area) in split(rows.rest(), 0.5).into_iter().enumerate() {
            match room.seat(side) {
                Some(seat) => show_seat(&mut ui, &mut cards, area, &room, seat, side),
                None => show_absent_seat(&mut ui, area, &room, side),
            }
        }
    } else {
        let [own, rival] = if layout.form == Form::Upright {
            let rival = rows.bottom(rows.rest().height() * 0.42);
            [rows.rest(), rival]
        } else {
            split(rows.rest(), 0.7)
        };
        if let Some(options) = options_to_pick_by(&room) {
            let heroes = if options.packs { &roster } else { options.ruleset() }.heroes();
            let shown = options.fighter_for(pick(&settings, &roster).fighter);
            settings.fighter =
                cards.pick(&mut ui, own, heroes, shown, None).unwrap_or(settings.fighter);
        } else {
            well(&mut ui.picture, own);
        }
        match room.opponent() {
            Some(seat) => show_seat(&mut ui, &mut cards, rival, &room, seat, 1),
            None if room.place().seconds_left.is_some() => {
                show_absent_seat(&mut ui, rival, &room, usize::from(room.own_side() == Some(0)))
            }
            None => invitation.show_empty_seat(&mut ui, rival, &room),
        }
    }
    tools::show(&mut commands, &mut ui, tools, &room, &roster, &mut settings);
    send_pick(&mut room, &settings, &roster);

    if ui.back_button(tr!("back"), back) {
        commands.queue(leave);
    }
    if room.is_spectator() {
        return show_waiting_choice(&mut commands, &mut ui, ready, &mut room);
    }
    ui.focus.default_to("ready");
    let is_ready = room.is_ready();
    let (label, tone) = if room.is_finding_path() {
        (tr!("call-connecting"), Tone::Selected)
    } else if is_ready {
        (tr!("lobby-waiting"), Tone::Selected)
    } else {
        (tr!("lobby-ready"), Tone::Primary)
    };
    if is_open && ui.button("ready", label, ready, tone) {
        room.set_ready(!is_ready);
    }
}

/// Somebody who has company is asked first, since Back is easily pressed once too often.
fn leave(world: &mut World) {
    if !world.resource::<Room>().has_company() {
        return quit_to_menu(world);
    }
    let (title, consequence) = (tr!("lobby-leave-title"), tr!("lobby-leave-consequence"));
    open(world, Question::new(title, consequence, tr!("lobby-leave"), walk_out));
}

/// The room's rules say who can be picked, so nobody is offered until they are known. A quick match's
/// room is new, and so offers what the player would propose.
fn options_to_pick_by(room: &Room) -> Option<MatchOptions> {
    let is_quick = room.code.as_ref().is_some_and(RoomCode::is_quick_match);
    room.options().or(room.choices.opening_options.filter(|_| is_quick))
}

fn is_on_roof(room: &Room) -> bool {
    room.options().is_some_and(|options| options.rooftop)
}

/// In READY's place, for somebody who has no seat.
fn show_waiting_choice(commands: &mut Commands, ui: &mut Ui, area: Rect, room: &mut Room) {
    let (place, is_live) =
        (room.place(), room.latest_match().is_some_and(|latest| latest.ending.is_none()));
    let [main, watch] = if is_live { split(area, 0.6) } else { [area; 2] };
    let (label, tone, message) =
        if room.night.roster.person(place.id).is_some_and(|own| own.may_enter) {
            (tr!("night-join-late"), Tone::Primary, ClientMessage::EnterTournament)
        } else if place.intent.is_to_play() {
            (tr!("night-sit-out"), Tone::Plain, ClientMessage::Intent(Intent::SitOut))
        } else {
            (tr!("night-join-queue"), Tone::Primary, ClientMessage::Intent(Intent::Queue))
        };
    if ui.button("intent", label, main, tone) {
        room.send(message);
    }
    if is_live && ui.button("watch", tr!("night-watch"), watch, Tone::Plain) {
        commands.queue(night::watch(place.table));
    }
}

/// An empty seat, which a tournament may be keeping for somebody.
fn show_absent_seat(ui: &mut Ui, area: Rect, room: &Room, side: usize) {
    let expected =
        room.night.roster.tables.get(room.place().table).and_then(|table| table.seats[side]);
    let words = expected.map_or(tr!("night-free-seat").into(), |id| {
        tr!("lobby-seat-away", name = room.name_of(id))
    });
    well(&mut ui.picture, area);
    ui.picture.caption(&words, area.inflate(-8.0), caps(16.0, theme::MUTED));
}

fn show_heading(ui: &mut Ui, row: Rect, room: &Room, transport: &Transport) {
    let (y, third) = (row.center().y, row.width() / 3.0 - 6.0);
    ui.picture.text(
        if is_on_roof(room) { tr!("menu-rooftop") } else { tr!("menu-online") },
        row.center(),
        display(row.height() * 1.1).fading_down_to(theme::CYAN).within(third),
    );
    let small = (row.height() * 0.6).min(17.0);
    if let Some(code) = &room.code {
        let label = ui.picture.text(
            tr!("lobby-code"),
            vec2(row.min.x, y),
            caps(small * 0.85, theme::MUTED).aligned(Align::Left),
        );
        let style =
            digits(small, theme::GOLD).aligned(Align::Left).within(third - label.width() - 6.0);
        ui.picture.text(&code.to_string(), vec2(label.max.x + 6.0, y), style);
    }
    let path = transport.settled_ping_ms(room).map(|_| path_label(transport)).unwrap_or_default();
    let ping = transport.ping_ms().map(|ms| format!("{ms} ms {path}").trim_end().into());
    let table = (room.night.roster.tables.len() > 1)
        .then(|| tr!("night-table", number = room.place().table + 1));
    let status = [table, ping].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let style = caps(small * 0.9, theme::GREEN).aligned(Align::Right);
    ui.picture.caption(&status, Rect { min: row.min.with_x(row.max.x - third), ..row }, style);
}

/// Somebody else's pick, facing the middle from `side`.
fn show_seat(ui: &mut Ui, cards: &mut Cards, area: Rect, room: &Room, seat: &Seat, side: usize) {
    let other = if is_on_roof(room) { tr!("partner") } else { tr!("opponent") };
    let nameless =
        if room.is_spectator() { [tr!("player-1"), tr!("player-2")][side] } else { other };
    let name = name_of(room, seat, nameless);
    let (caption, color) = match seat {
        Seat { away: true, .. } => (tr!("lobby-seat-away", name = name), theme::AMBER),
        Seat { ready: true, .. } => (tr!("lobby-seat-ready", name = name), theme::GREEN),
        _ => (tr!("lobby-seat-choosing", name = name), theme::MUTED),
    };
    well(&mut ui.picture, area);
    ui.picture.draw(Shape::rounded(area, 10.0).stroke(1.5).fill(if seat.ready {
        color
    } else {
        theme::PINK.alpha(0.5)
    }));
    let (fighter, caption_height) = (seat.pick.fighter, (area.height() * 0.22).clamp(24.0, 36.0));
    // A player-made fighter stands below its label.
    let top = area.min.y + if fighter.is_pack() { 24.0 } else { 4.0 };
    let stand = Rect::new(area.min.x, top, area.max.x, area.max.y - caption_height - 2.0);
    let facing_us =
        room.seat(0).filter(|_| room.is_spectator()).map_or(room.pick(), |seat| &seat.pick);
    if let Some(hero) = room.fighter(fighter) {
        let costume = match room.fighter(facing_us.fighter) {
            Some(first) if side == 1 => Costume::against(hero, first),
            _ => Costume::of(hero, false),
        };
        cards.show_seated(ui, stand, costume, side, None, if seat.away { 0.35 } else { 1.0 });
        if fighter.is_pack() {
            let words = format!("{} · {}", hero.name, tr!("packs-player-made")).to_uppercase();
            let top = rect(area.min.x + 6.0, area.min.y + 1.0, area.width() - 12.0, 28.0);
            ui.picture.caption(
                &words,
                top,
                caps(14.0, theme::GOLD).outlined(0.12, theme::NIGHT.printed_as(Rgba::PAPER)),
            );
        }
    }

    ui.announce(&caption);
    let at = vec2(area.center().x, area.max.y - caption_height * 0.52);
    let place = Rect::from_center_size(at, vec2(area.width() - 12.0, caption_height + 2.0));
    ui.picture.caption(&caption, place, caps(16.0, color));
}
