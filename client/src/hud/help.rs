//! The strip at the bottom left that names the keys, and this fighter's moves.

use bevy::prelude::*;
use clash_shared::{
    input::Input,
    ruleset::{Command, Fighter},
};

use crate::{
    input::Labels,
    layout::{Form, Layout},
    paint::{Align, Picture, Rgba, Shape, rect},
    play::{Bout, CurrentFight},
    settings::Action,
    theme::{self, caps, prose},
    ui::panel,
};

/// Where the strip may go. The touch buttons keep out of it.
pub fn area(layout: &Layout) -> Rect {
    let (margin, width, height) =
        layout.pick([(16.0, 520.0, 62.0), (4.0, layout.size.x, 20.0), (6.0, layout.size.x, 42.0)]);
    rect(margin, layout.size.y - margin - height, width.min(layout.size.x - 2.0 * margin), height)
}

/// Two rows of keys, each with what it does.
fn entries(labels: &Labels, fighter: &Fighter, two_people: bool) -> [Vec<(String, String)>; 2] {
    let (sideways, attack) =
        (Input::LEFT | Input::RIGHT, Input::PUNCH | Input::KICK | Input::SPECIAL);
    if two_people {
        let uses = [
            (sideways, "Move"),
            (Input::JUMP | Input::CROUCH, "Jump, crouch"),
            (Input::BLOCK, "Block"),
            (attack, "Attack"),
            (Input::HEAVY, "Heavy"),
            (Input::DASH, "Dash"),
            (Input::THROW, "Throw"),
        ];
        return [0, 1].map(|person| {
            let used = uses.into_iter().filter(|&(buttons, _)| {
                buttons != Input::THROW || fighter.usual_move(Command::THROW).is_some()
            });
            let mut row: Vec<_> = used
                .map(|(buttons, name)| (labels.of(Some(person), buttons), name.into()))
                .collect();
            row[0].0.insert_str(0, ["P1  ", "P2  "][person]);
            row
        });
    }
    let moving = [
        (sideways, "Move"),
        (Input::JUMP, "Jump"),
        (Input::CROUCH, "Crouch"),
        (Input::BLOCK, "Block"),
        (Input::DASH, "Dash"),
    ];
    let attacks = [Command::PUNCH, Command::KICK, Command::SPECIAL, Command::HEAVY, Command::THROW];
    let attack = |command: Command| {
        let (name, button) = (fighter.usual_move(command)?.name.to_string(), command.button);
        Some(match button {
            _ if labels.is_on_touch() => (button.to_string(), name),
            Input::HEAVY => (labels.of(None, button), format!("Heavy: {name}")),
            Input::THROW => (labels.of(None, button), "Throw".into()),
            _ => (labels.of(None, button), name),
        })
    };
    let moving = moving.into_iter().map(|(buttons, name)| (labels.of(None, buttons), name.into()));
    let pause = labels.of_action(Action::Pause).map(|key| (key, "Pause".into()));
    [
        moving.chain(pause).filter(|_| !labels.is_on_touch()).collect(),
        attacks.into_iter().filter_map(attack).collect(),
    ]
}

pub fn draw_help(
    (layout, labels): (Res<Layout>, Labels),
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    mut picture: ResMut<Picture>,
) {
    if bout.is_watched() || bout.result(&fight).is_some() {
        return;
    }
    let entries = entries(
        &labels,
        fight.bodies()[bout.own_side()].fighter(bout.rules()),
        bout.has_two_people(),
    );
    let entries = entries
        .each_ref()
        .map(|row| row.iter().map(|(key, name)| (&**key, &**name)).collect::<Vec<_>>());
    let mut rows =
        if layout.form == Form::Short { vec![entries.concat()] } else { entries.to_vec() };
    rows.retain(|row| !row.is_empty());
    let (area, padding) = (area(&layout), layout.pick([7.0, 1.0, 3.0]));
    let row_height = (area.height() - 2.0 * padding) / rows.len() as f32;

    // Widths are measured in ems, so that the type can be sized to fit.
    let (key_style, name_style) = (
        |size: f32| caps(size * 0.9, theme::TEXT),
        |size| prose(size, theme::MUTED).aligned(Align::Left),
    );
    let key_ems = |picture: &Picture, key| (picture.text_width(key, key_style(1.0)) + 0.7).max(1.3);
    let entry_ems = |picture: &Picture, (key, name)| {
        key_ems(picture, key) + picture.text_width(name, name_style(1.0)) + 1.2
    };
    let widest = rows
        .iter()
        .map(|row| row.iter().map(|&entry| entry_ems(&picture, entry)).sum())
        .fold(0.0, f32::max)
        + 0.8;
    let size = (area.width() / widest).min(layout.pick([14.0, 11.0, 12.0]));

    panel(
        &mut picture,
        rect(area.min.x, area.min.y, widest * size, area.height()),
        padding + 5.0,
        0.72,
    );
    for (index, row) in rows.into_iter().enumerate() {
        let mut pen = area.min + vec2(0.8 * size, padding + row_height * (index as f32 + 0.5));
        for (key, name) in row {
            let cap = rect(pen.x, pen.y - size * 0.65, key_ems(&picture, key) * size, size * 1.3);
            let face = theme::RAISED.mix(theme::BORDER, 0.3).printed_as(Rgba::PAPER);
            picture.draw_lined(Shape::rounded(cap, 3.5).fill(face), 1.0);
            picture.text(key, cap.center(), key_style(size));
            picture.text(name, vec2(cap.max.x + size * 0.35, pen.y), name_style(size));
            pen.x += entry_ems(&picture, (key, name)) * size;
        }
    }
}
