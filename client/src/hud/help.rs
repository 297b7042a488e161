//! The strip at the bottom left that names the keys, and this fighter's moves.

use clash_shared::{
    input::Input,
    ruleset::{Command, Fighter},
};

use crate::{paint::SMALLEST_SIZE, play::Bout, settings::Action, ui::prelude::*};

/// Where the strip may go. The touch buttons keep out of it.
pub fn area(layout: &Layout) -> Rect {
    let wide_width = (layout.size.x - 560.0).clamp(500.0, 720.0);
    let (margin, width, height) = layout.pick([
        (16.0, wide_width, 62.0),
        (3.0, layout.size.x, 34.0),
        (6.0, layout.size.x, 66.0),
    ]);
    rect(margin, layout.size.y - margin - height, width.min(layout.size.x - 2.0 * margin), height)
}

/// A key, and what it does.
type Entry = (String, String);

/// All of one person's keys in few words. `person` is as in [`Labels::of`].
fn brief_entries(labels: &Labels, person: Option<usize>, offered: Input) -> Vec<Entry> {
    let uses = [
        (Input::DIRECTIONS, tr!("help-move")),
        (Input::JUMP | Input::CROUCH, tr!("help-jump-crouch")),
        (Input::BLOCK, tr!("help-block")),
        (Input::PUNCH | Input::KICK | Input::SPECIAL, tr!("help-attack")),
        (Input::HEAVY, tr!("help-heavy")),
        (Input::DASH, tr!("help-dash")),
        (Input::THROW, tr!("help-throw")),
    ];
    let used = uses.into_iter().filter(|&(buttons, _)| offered.contains(buttons));
    used.map(|(buttons, name)| (labels.of(person, buttons), name.into())).collect()
}

/// Two rows of them.
fn entries(
    labels: &Labels,
    fighter: &Fighter,
    offered: Input,
    two_people: bool,
) -> [Vec<Entry>; 2] {
    if two_people {
        return [0, 1].map(|person| {
            let mut row = brief_entries(labels, Some(person), offered);
            row[0].0 = format!("{}  {}", tr!("player-short", number = person + 1), row[0].0);
            row
        });
    }
    let moving = [
        (Input::DIRECTIONS, tr!("help-move")),
        (Input::JUMP, tr!("help-jump")),
        (Input::CROUCH, tr!("help-crouch")),
        (Input::BLOCK, tr!("help-block")),
        (Input::DASH, tr!("help-dash")),
    ];
    let attacks = [Command::PUNCH, Command::KICK, Command::SPECIAL, Command::HEAVY, Command::THROW];
    let attack = |command: Command| {
        let (name, button) =
            (text::of_rules(&fighter.usual_move(command)?.name).into_owned(), command.button);
        Some(match button {
            _ if labels.is_on_touch() => (text::button(button).into(), name),
            Input::HEAVY => (labels.of(None, button), tr!("help-heavy-move", name = name)),
            Input::THROW => (labels.of(None, button), tr!("help-throw").into()),
            _ => (labels.of(None, button), name),
        })
    };
    let moving = moving.into_iter().filter(|&(buttons, _)| offered.contains(buttons));
    let attacks = attacks.into_iter().filter(|command| offered.contains(command.button));
    let moving = moving.map(|(buttons, name)| (labels.of(None, buttons), name.into()));
    let pause = labels.of_action(Action::Pause).map(|key| (key, tr!("help-pause").into()));
    [
        moving.chain(pause).filter(|_| !labels.is_on_touch()).collect(),
        attacks.filter_map(attack).collect(),
    ]
}

pub fn draw_help(
    layout: Res<Layout>,
    labels: Labels,
    bout: Res<Bout>,
    mut picture: ResMut<Picture>,
) {
    // The stick and its buttons have their own labels, and cover the strip's place.
    let has_stick = layout.has_stick && labels.shows_touch_controls();
    if has_stick || bout.is_behind_menu || bout.is_watched() || bout.result().is_some() {
        return;
    }
    let fighter = bout.fight.bodies()[bout.own_side()].fighter(bout.rules());
    let entries = entries(&labels, fighter, bout.mode.buttons(bout.rules()), bout.has_two_people());
    let (area, padding) = (area(&layout), layout.pick([7.0, 1.0, 2.0]));
    let widths = |size| {
        entries
            .each_ref()
            .map(|row| row.iter().map(|entry| width_of(&picture, entry, size)).sum::<f32>())
    };
    let fits = |&size: &f32| widths(size).iter().all(|width| width + size <= area.width());
    let size = [14.0, 13.0, 12.0]
        .into_iter()
        .filter(|&size| size <= layout.pick([14.0, 11.0, 12.0]))
        .find(fits)
        .unwrap_or(SMALLEST_SIZE);

    // What does not fit on its row goes on to another, if there is room for one.
    let most_rows = ((area.height() - 2.0 * padding) / (size * 1.38)) as usize;
    let mut rows: Vec<(Vec<_>, f32)> = Vec::new();
    for (groups_left, group) in (0..entries.len()).rev().zip(&entries) {
        for (index, entry) in group.iter().enumerate() {
            let width = width_of(&picture, entry, size);
            let has_spare_row = rows.len() + groups_left < most_rows;
            match rows
                .last_mut()
                .filter(|(_, used)| index > 0 && used + width + size <= area.width())
            {
                Some((row, used)) => {
                    row.push(entry);
                    *used += width;
                }
                None if index == 0 || has_spare_row => rows.push((vec![entry], width)),
                None => {}
            }
        }
    }

    let row_height = (size * 1.7).min((area.height() - 2.0 * padding) / rows.len() as f32);
    let (widest, height) = (
        rows.iter().map(|&(_, width)| width).fold(0.0, f32::max),
        row_height * rows.len() as f32 + 2.0 * padding,
    );
    let strip = rect(area.min.x, area.max.y - height, widest + size, height);
    panel(&mut picture, strip, padding + 5.0, 1.0);
    for (index, (row, _)) in rows.into_iter().enumerate() {
        let pen = strip.min + vec2(0.8 * size, padding + row_height * (index as f32 + 0.5));
        draw_row(&mut picture, row, pen, size);
    }
}

/// The controls of the device in hand, for somebody who has not fought yet. Keys take two rows if they must.
pub fn draw_controls(picture: &mut Picture, area: Rect, labels: &Labels, offered: Input) {
    if labels.is_on_touch() {
        return picture.caption(tr!("help-by-touch"), area, prose(14.0, theme::TEXT));
    }
    let (entries, rows) =
        (brief_entries(labels, None, offered), (area.height() / 16.0).max(1.0) as usize);
    let width = |picture: &Picture, row: &[Entry], size| {
        row.iter().map(|entry| width_of(picture, entry, size)).sum::<f32>()
    };
    let rows: Vec<_> = entries.chunks(entries.len().div_ceil(rows)).collect();
    let fits = |&size: &f32| rows.iter().all(|row| width(picture, row, size) <= area.width());
    let size = [14.0, 13.0, 12.0].into_iter().find(fits).unwrap_or(SMALLEST_SIZE);
    for (index, row) in rows.iter().enumerate() {
        let y = area.min.y + area.height() * (index as f32 + 0.5) / rows.len() as f32;
        let left = area.center().x - (width(picture, row, size) - 0.75 * size) / 2.0;
        draw_row(picture, *row, vec2(left, y), size);
    }
}

fn draw_row<'a>(
    picture: &mut Picture,
    row: impl IntoIterator<Item = &'a Entry>,
    mut pen: Vec2,
    size: f32,
) {
    for entry @ (key, name) in row {
        let cap = rect(pen.x, pen.y - size * 0.62, cap_width(picture, key, size), size * 1.24);
        let face = theme::RAISED.mix(theme::BORDER, 0.3).printed_as(Rgba::PAPER);
        picture.draw_lined(Shape::rounded(cap, 3.5).fill(face), 1.0);
        picture.text(key, cap.center(), caps(size * 0.9, theme::TEXT));
        let style = prose(size, theme::MUTED).aligned(Align::Left);
        picture.text(name, vec2(cap.max.x + size * 0.35, pen.y), style);
        pen.x += width_of(picture, entry, size);
    }
}

fn cap_width(picture: &Picture, key: &str, size: f32) -> f32 {
    (picture.text_width(key, caps(size * 0.9, theme::TEXT)) + 0.7 * size).max(1.3 * size)
}

fn width_of(picture: &Picture, (key, name): &Entry, size: f32) -> f32 {
    cap_width(picture, key, size) + picture.text_width(name, prose(size, theme::MUTED)) + 1.1 * size
}
