//! A few set phrases, so that a room can be friendly with nothing to moderate.

use clash_shared::room::{ClientMessage, Emote};

use crate::parts::prelude::*;

const BUBBLE_HEIGHT: f32 = 32.0;

pub fn plugin(app: &mut App) {
    let bubbles = draw_bubbles.run_if(resource_exists::<Room>);
    app.add_screen::<Emotes, _>(show_choices)
        .add_systems(Update, bubbles.after(Frame::DrawScreen).before(Frame::DrawToast));
}

pub struct Emotes;

impl Screen for Emotes {}

fn words(emote: Emote) -> &'static str {
    match emote {
        Emote::GoodLuck => tr!("emote-good-luck"),
        Emote::GoodGame => tr!("emote-good-game"),
        Emote::Nice => tr!("emote-nice"),
        Emote::Wow => tr!("emote-wow"),
        Emote::Oops => tr!("emote-oops"),
        Emote::OneMoment => tr!("emote-one-moment"),
    }
}

fn show_choices(
    mut commands: Commands,
    mut ui: Ui,
    mut room: ResMut<Room>,
    mut settings: ResMut<Settings>,
) {
    use Emote::*;
    let emotes = [GoodLuck, GoodGame, Nice, Wow, Oops, OneMoment];
    let places = ui.menu_dialog(tr!("night-emote"), emotes.len() + 2);
    ui.focus.default_to(words(GoodLuck));
    for (&area, emote) in places.iter().zip(emotes) {
        if ui.button(words(emote), words(emote), area, Tone::Plain) {
            room.send(ClientMessage::Emote(emote));
            commands.queue(close);
        }
    }
    let label = if settings.show_emotes { tr!("night-mute") } else { tr!("night-unmute") };
    settings.show_emotes ^= ui.button("mute", label, places[emotes.len()], Tone::Quiet);
    show_back(&mut commands, &mut ui, places[emotes.len() + 1]);
}

fn draw_bubbles(
    mut ui: Ui,
    room: Res<Room>,
    shown: OnScreen,
    layout: Res<Layout>,
    screens: Res<Screens>,
    settings: Res<Settings>,
) {
    let is_fighting = shown.get().is_some_and(|(bout, _)| bout.is_at_stake());
    if is_fighting || !settings.show_emotes {
        return;
    }
    let top = if screens.is_on::<FightScreen>() { layout.hud_bottom + 26.0 } else { 8.0 };
    for (row, &(from, emote, age)) in room.night.emotes.iter().enumerate() {
        let line = tr!("emote-said", name = room.name_of(from), words = words(emote));
        let style = caps(17.0, theme::GOLD).within(layout.size.x - 48.0);
        let width = ui.picture.text_width(&line, style).min(layout.size.x - 48.0) + 28.0;
        let middle = vec2(layout.size.x / 2.0, top + (BUBBLE_HEIGHT + 4.0) * (row as f32 + 0.5));
        ui.picture.faded((0.2 + age.as_secs_f32() / 0.15).min(1.0), |picture| {
            let bubble = Rect::from_center_size(middle, vec2(width, BUBBLE_HEIGHT));
            panel(picture, bubble, BUBBLE_HEIGHT / 2.0, 1.0);
            picture.text(&line, middle, style);
        });
        ui.announce(line);
    }
}
