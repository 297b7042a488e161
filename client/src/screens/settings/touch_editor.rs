//! Dragging the stick and the attack buttons to other places.

use crate::{
    hud::touch::{STICK, Thumbs, draw_round_button, draw_stick},
    input::Devices,
    parts::prelude::*,
    settings::TouchOffsets,
};

pub struct TouchEditor;

impl Screen for TouchEditor {}

pub fn plugin(app: &mut App) {
    app.add_screen::<TouchEditor, _>(show_editor);
}

/// A control that a pointer has hold of. The settings change only when it is let go.
#[derive(Clone, Copy)]
struct Drag {
    index: usize,
    /// Where the pointer came down, which tells it from the others.
    began_at: Vec2,
    /// Turning the phone leaves the control where it was.
    screen_size: Vec2,
    offsets: TouchOffsets,
}

fn show_editor(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    devices: Res<Devices>,
    mut settings: ResMut<Settings>,
    mut drag: Local<Option<Drag>>,
) {
    let is_upright = layout.form == Form::Upright;
    let mut stored =
        if is_upright { settings.touch_offsets_upright } else { settings.touch_offsets_sideways };
    let at_rest = Thumbs::moved_by(&layout, &stored);
    let grab = |(began_at, _)| {
        let index =
            at_rest.discs.iter().position(|disc| disc.middle.distance(began_at) <= disc.radius)?;
        Some(Drag { index, began_at, screen_size: layout.size, offsets: stored })
    };
    *drag = drag.or_else(|| devices.pointers.presses().find_map(grab));
    if let Some(held) = &mut *drag {
        if let Some((_, at)) =
            devices.pointers.presses().find(|&(began_at, _)| began_at == held.began_at)
        {
            let middle = at_rest.discs[held.index].middle + at - held.began_at;
            held.offsets = moved(&layout, stored, held.index, middle).unwrap_or(held.offsets);
            if held.screen_size != layout.size {
                held.offsets = stored;
            }
        } else {
            stored = held.offsets;
            *drag = None;
        }
    }

    let thumbs = Thumbs::moved_by(&layout, &drag.map_or(stored, |held| held.offsets));
    let width = (layout.size.x - 12.0).min(620.0);
    let height = if is_upright { 124.0 } else { ROW_HEIGHT + 16.0 };
    let area = rect((layout.size.x - width) / 2.0, 6.0, width, height);
    panel(&mut ui.picture, area, 12.0, 0.94);
    ui.picture.texts.begin_dialog();
    ui.name_screen(tr!("settings-move-buttons"));
    let [words, buttons] = Rows::new(area.inflate(-8.0), 6.0).halves(layout.form, 58.0, 0.56);
    ui.picture.caption(tr!("settings-editor-hint"), words, prose(14.0, theme::TEXT));
    let [restore, done] = split(buttons, 0.62);
    if ui.button("restore", tr!("restore-defaults"), restore, Tone::Quiet) {
        stored = default();
    }
    ui.focus.default_to("done");
    if ui.button("done", tr!("done"), done, Tone::Primary) || ui.focus.take(Command::Back) {
        *drag = None;
        commands.queue(close);
    }
    for (index, (button, disc)) in thumbs.buttons().enumerate() {
        let is_held = drag.is_some_and(|held| held.index == index);
        draw_round_button(&mut ui.picture, button, disc, is_held);
    }
    let rest = thumbs.discs[STICK].middle;
    draw_stick(&mut ui.picture, rest, None, thumbs.scale, Input::NONE, Input::all());

    let mut chosen = settings.clone();
    *(if is_upright {
        &mut chosen.touch_offsets_upright
    } else {
        &mut chosen.touch_offsets_sideways
    }) = stored;
    settings.set_if_neq(chosen);
}

/// The offsets that put one control at `middle`, unless it would lie on another there.
fn moved(
    layout: &Layout,
    mut offsets: TouchOffsets,
    index: usize,
    middle: Vec2,
) -> Option<TouchOffsets> {
    let usual = Thumbs::moved_by(layout, &default()).discs[index].middle;
    offsets[index] = (middle - usual).round().as_i16vec2().to_array();
    let Thumbs { discs, .. } = Thumbs::moved_by(layout, &offsets);
    (discs.iter().filter(|other| other.overlaps(discs[index])).count() == 1).then_some(offsets)
}
