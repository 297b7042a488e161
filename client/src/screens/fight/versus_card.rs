//! Introduces the two fighters before a match.

use clash_shared::cpu::Persona;

use crate::{
    input::{Devices, LocalInputs},
    parts::prelude::*,
};

const SLIDE_SECONDS: f32 = 0.28;

pub fn plugin(app: &mut App) {
    app.add_screen::<FightScreen, _>(
        (show_card, offer_skip).chain().run_if(resource_exists::<Bout>),
    );
}

/// Who is playing a side: their name if they gave one, or else what they are to this player.
pub fn player_name(bout: &Bout, side: usize) -> String {
    let role = match bout.sources[side] {
        _ if bout.is_watched() || bout.has_two_people() => [tr!("player-1"), tr!("player-2")][side],
        Source::Person(_) => tr!("you"),
        Source::Cpu(_) => tr!("cpu"),
        _ => tr!("opponent"),
    };
    bout.name_of(side).unwrap_or(role).into()
}

fn show_card(
    mut ui: Ui,
    bout: Res<Bout>,
    layout: Res<Layout>,
    settings: Res<Settings>,
    devices: Res<Devices>,
    mut cards: ResMut<Cards>,
) {
    let Some(age_seconds) = bout.versus_card else { return };
    let (size, whole) = (layout.size, ui.picture.bounds());
    ui.picture.draw(Shape::rect(whole.inflate(4.0)).fill(theme::NIGHT));
    let arriving = 1.0 - ease::out(progress(age_seconds, 0.0, SLIDE_SECONDS));
    let arriving = if settings.dials_in_force().zoom == 0 { 0.0 } else { arriving };
    let mut names = Vec::new();
    for (side, outward) in [-1.0, 1.0].into_iter().enumerate() {
        let fighter = &bout.rules()[bout.setup.fighters[side]];
        let mut player = player_name(&bout, side);
        match bout.sources[side].persona() {
            Some(&Persona::Level(level)) => {
                player += &format!(" · {}", text::level(level).to_uppercase())
            }
            Some(persona) => player.extend(persona.rating().map(|rating| format!(" · {rating}"))),
            None => {}
        }
        if fighter.id.is_pack() {
            player = format!("{player} · {}", tr!("packs-player-made").to_uppercase());
        }
        let (band, stand, words) = places(&layout, outward);
        let slid = Affine2::from_translation(Vec2::X * outward * arriving * size.x * 0.4);
        let color = theme::SIDES[side];
        let tint = |share| {
            theme::NIGHT.mix(color, share).printed_as([Rgba::tone(0.3), Rgba::RED.alpha(0.3)][side])
        };
        ui.picture.draw(Shape::quad(band).fill(tint(0.2)));
        for (corner, next) in band.into_iter().zip(band.into_iter().cycle().skip(1)) {
            let edge = Shape::line(corner, next, 2.5);
            ui.picture.draw(edge.fill(color.alpha(0.8).printed_as(Rgba::INK)));
        }
        let shifted =
            Rect { min: slid.transform_point2(stand.min), max: slid.transform_point2(stand.max) };
        let costume =
            Costume::in_fight(bout.rules(), &bout.fight, side).wearing(bout.colours[side]);
        cards.show_seated(&mut ui, shifted, costume, side, Some(age_seconds), 1.0);

        let (name, large) = (text::fighter_in_capitals(fighter), layout.pick([72.0, 42.0, 44.0]));
        let rim = theme::NIGHT.printed_as(Rgba::PAPER);
        ui.picture.text(
            &name,
            words.center() - Vec2::Y * large * 0.25,
            display(large).fading_down_to(color).outlined(0.05, rim).within(words.width()),
        );
        let is_own = matches!(bout.sources[side], Source::Person(_));
        let style = caps(large * 0.4, if is_own { theme::GOLD } else { theme::TEXT })
            .outlined(0.1, rim)
            .within(words.width());
        ui.picture.text(&player, words.center() + Vec2::Y * large * 0.52, style);
        names.push(format!("{name}, {player}"));
    }
    let style = display(layout.pick([130.0, 72.0, 76.0]))
        .fading_down_to(theme::GOLD)
        .outlined(0.06, theme::NIGHT.printed_as(Rgba::INK));
    ui.picture.text("VS", size * vec2(0.5, layout.pick([0.42, 0.4, 0.48])), style);
    let hint = if devices.is_on_touch { tr!("card-skip-touch") } else { tr!("card-skip-keys") };
    let style = prose(13.0, theme::MUTED).within(size.x - 180.0);
    ui.picture.text(hint, vec2(size.x / 2.0, size.y - 14.0), style);
    ui.announce(tr!("replays-against", first = &*names[0], second = &*names[1]));
}

fn offer_skip(
    mut commands: Commands,
    mut ui: Ui,
    mut bout: ResMut<Bout>,
    mut local_inputs: ResMut<LocalInputs>,
) {
    if bout.versus_card.is_none() {
        return;
    }
    let (size, whole) = (ui.picture.size, ui.picture.bounds());
    let corner = rect(size.x - 84.0, size.y - 6.0 - ROW_HEIGHT, 78.0, ROW_HEIGHT);
    let is_pressed = ui.pointer_button(tr!("finish-skip"), corner)
        || local_inputs.iter().any(|buttons| buttons.was_just_pressed());
    local_inputs.skip_to_present();
    if ui.focus.take(Command::Pause) || ui.focus.take(Command::Back) {
        commands.queue(opening(PauseScreen));
    } else if !is_pressed
        && ui.focus.take_click(whole).is_none()
        && !ui.focus.take(Command::Activate)
    {
        return;
    }
    bout.versus_card = None;
}

/// One side's slanted band, and the places in it for the figure and for the names.
fn places(layout: &Layout, outward: f32) -> ([Vec2; 4], Rect, Rect) {
    // Each is given for player 1, in shares of the screen.
    let (band, stand, words) = if layout.form == Form::Upright {
        (
            [(-0.05, 0.08), (1.05, 0.08), (1.05, 0.43), (-0.05, 0.515)],
            [(0.06, 0.16), (0.52, 0.43)],
            [(0.5, 0.2), (0.97, 0.32)],
        )
    } else {
        (
            [(-0.05, 0.06), (0.545, 0.06), (0.445, 0.9), (-0.05, 0.9)],
            [(0.08, 0.12), (0.42, 0.66)],
            [(0.04, 0.68), (0.43, 0.88)],
        )
    };
    // On a short screen the bands stop higher, to leave a row for SKIP.
    let size = layout.size.with_y(layout.size.y.min((layout.size.y - ROW_HEIGHT - 12.0) / 0.9));
    let turned = |(x, y): (f32, f32)| {
        size * if outward < 0.0 { vec2(x, y) } else { vec2(1.0 - x, 0.96 - y) }
    };
    let placed = |corners: [(f32, f32); 2]| {
        let [min, max] = corners.map(|(x, y)| {
            if layout.form == Form::Upright {
                turned((x, y))
            } else {
                turned((x, y)).with_y(y * size.y)
            }
        });
        Rect::from_corners(min, max)
    };
    (band.map(turned), placed(stand), placed(words))
}
