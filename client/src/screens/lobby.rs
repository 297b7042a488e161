//! Where two players meet: the link, their picks, and READY.

use bevy::prelude::*;
use clash_shared::room::{Refusal, RoomCode, Seat};

use super::{Screen, cards::Cards, go_to, leave_for, notice};
use crate::{
    Frame,
    layout::{Form, Layout},
    net::{Address, Room, Trouble},
    paint::{Shape, rect},
    platform,
    settings::Settings,
    theme::{self, caps, digits, prose},
    ui::{ROW_HEIGHT, Rows, Tone, Ui, split},
    view::Costume,
};

/// How long the copy button says how it went.
const COPIED_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    let in_lobby = in_state(Screen::Lobby).and_then(resource_exists::<Room>);
    app.add_systems(Startup, accept_invitation)
        .add_systems(Update, show_lobby.run_if(in_lobby).in_set(Frame::DrawScreen));
}

pub fn open_new_room(world: &mut World) {
    enter(world, RoomCode::from_random(platform::unguessable_bits()));
}

fn accept_invitation(world: &mut World) {
    match world.resource::<Address>().room() {
        Some(Ok(code)) => enter(world, code),
        Some(Err(_)) => notice::announce(world, Trouble::Refused(Refusal::BadCode)),
        None => {}
    }
}

fn enter(world: &mut World, code: RoomCode) {
    leave_for(world, Screen::Lobby);
    platform::show_room(Some(code.to_string()));
    let room = Room::join(world.resource(), code, world.resource::<Settings>().fighter);
    world.insert_resource(room);
}

/// What the copy button last said, and until when.
#[derive(Default)]
struct Copied(&'static str, f32);

fn show_lobby(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    mut room: ResMut<Room>,
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
    mut copied: Local<Copied>,
) {
    let size = layout.pick([vec2(700.0, 350.0), vec2(640.0, 290.0), vec2(420.0, 450.0)]);
    let mut rows = ui.titled_dialog("ONLINE", size);
    show_invitation(&mut ui, &mut rows, &room, &mut copied);

    let [back, ready] = split(rows.bottom(layout.pick([56.0, 46.0, 54.0])), 0.3);
    let [own, rival] = if layout.form == Form::Upright {
        let rival = rows.bottom(130.0);
        [rows.rest(), rival]
    } else {
        split(rows.rest(), 0.7)
    };
    if let Some(fighter) = cards.pick(&mut ui, own, room.choice.fighter) {
        settings.fighter = fighter;
        room.choose(Seat { fighter, ready: false });
    }
    show_rival(&mut ui, &mut cards, rival, &room);

    if ui.back_button("BACK", back) {
        commands.queue(go_to(Screen::Menu));
    }
    ui.focus.default_to("ready");
    let is_ready = room.choice.ready;
    let (label, tone) = if is_ready {
        ("WAITING… PRESS TO CANCEL", Tone::Selected)
    } else {
        ("READY", Tone::Primary)
    };
    if ui.button("ready", label, ready, tone) {
        room.set_ready(!is_ready);
    }
}

fn show_invitation(ui: &mut Ui, rows: &mut Rows, room: &Room, copied: &mut Copied) {
    let hint = match (&room.invite, room.opponent) {
        (None, _) => "Reaching the server…",
        (_, Some(_)) => "Pick a fighter. The match starts when you are both ready.",
        _ if room.opponent_left => "Your opponent left. The link still works.",
        _ => "Send this link to a friend.",
    };
    let line = rows.top(16.0);
    let color = if room.opponent_left { theme::AMBER } else { theme::MUTED };
    ui.picture.text(hint, line.center(), prose(16.0, color).within(line.width()));

    let [field, button] = split(rows.top(ROW_HEIGHT), 0.76);
    ui.picture.draw(Shape::rounded(field, 10.0).fill(theme::NIGHT));
    ui.picture.draw(Shape::rounded(field, 10.0).stroke(1.0).fill(theme::BORDER.alpha(0.45)));
    let Some(invite) = &room.invite else { return };
    ui.picture.text(invite, field.center(), digits(17.0, theme::CYAN).within(field.width() - 16.0));
    let label = if ui.seconds() < copied.1 { copied.0 } else { "COPY LINK" };
    if ui.button("copy", label, button, Tone::Plain) {
        *copied = Copied(
            if platform::copy_text(invite) { "COPIED" } else { "CANNOT COPY" },
            ui.seconds() + COPIED_SECONDS,
        );
    }
}

fn show_rival(ui: &mut Ui, cards: &mut Cards, area: Rect, room: &Room) {
    let ready = room.opponent.is_some_and(|seat| seat.ready);
    let frame = Shape::rounded(area, 10.0);
    ui.picture.draw(frame.fill(theme::NIGHT.alpha(0.6)));
    ui.picture.draw(frame.stroke(1.5).fill(if ready {
        theme::GREEN
    } else {
        theme::PINK.alpha(0.5)
    }));
    let caption_at = vec2(area.center().x, area.max.y - 16.0);
    let caption = |color| caps(16.0, color).within(area.width() - 12.0);

    let Some(Seat { fighter, .. }) = room.opponent else {
        for dot in [-1.0, 0.0, 1.0] {
            let pulse = 0.55 + 0.45 * (ui.seconds() * 4.0 - dot).sin();
            ui.picture.draw(
                Shape::circle(area.center() + vec2(dot * 20.0, -10.0), 5.0)
                    .fill(theme::PINK.alpha(pulse)),
            );
        }
        ui.picture.text("WAITING FOR A FRIEND", caption_at, caption(theme::MUTED));
        return;
    };
    let stand = rect(area.min.x, area.min.y + 4.0, area.width(), area.height() - 38.0);
    cards.show_rival(ui, stand, Costume::of(fighter, fighter == room.choice.fighter));
    let (words, color) = if ready {
        ("OPPONENT IS SET", theme::GREEN)
    } else {
        ("OPPONENT IS CHOOSING", theme::MUTED)
    };
    ui.picture.text(words, caption_at, caption(color));
}
