//! Training's toolbar and keys.

use super::{Start, TrainingRoom, course_panel, tools};
use crate::{
    library::packs::Packs,
    parts::{
        prelude::*,
        study::{Study, time},
    },
};

pub fn plugin(app: &mut App) {
    let shown = (show_toolbar, handle_keys).run_if(is_playing.and_then(playing::<TrainingRoom>));
    app.add_systems(Update, shown.in_set(Frame::DrawScreen));
}

fn show_toolbar(
    mut commands: Commands,
    mut ui: Ui,
    mut study: Study,
    settings: Res<Settings>,
    labels: Labels,
    packs: Res<Packs>,
) {
    let rules = study.bout.rules().clone();
    let mut sky = Rows::new(study.sky(), 5.0);
    let (row, gap) = (sky.top(ROW_HEIGHT), study.layout.pick([5.0, 2.0, 0.0]));
    let (width, mut left) = (study.layout.pick([56.0, ROW_HEIGHT, ROW_HEIGHT]), row.min.x);
    let mut next = || {
        left += width + gap;
        rect(left - width - gap, row.min.y, width, ROW_HEIGHT)
    };
    if ui.pointer_button(tr!("pause-tools"), next()) || ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(opening(tools::Tools));
    }
    let is_wanted = study.overlays.quick_bar || study.clock().frozen || study.clock().speed != 1.0;
    let places = is_wanted.then(|| std::array::from_fn(|_| next()));
    time::show(&mut ui, study.bout.offline_mut(), places, false);
    let Some(room) = study.bout.mode_as::<TrainingRoom>() else { return };
    if let Some(course) = &room.course {
        course_panel::show_buttons(&mut commands, &mut ui, &rules, course, &mut next);
    } else if study.overlays.quick_bar || room.is_recording() {
        if ui.pointer_button(
            if room.is_recording() { tr!("training-stop") } else { tr!("training-rec") },
            next(),
        ) {
            commands.queue(|world: &mut World| super::room(world).toggle_recording());
        }
        if study.overlays.quick_bar && ui.pointer_button(tr!("training-save"), next()) {
            commands.queue(super::save_state);
        }
        if study.overlays.quick_bar
            && room.has_saved_state()
            && ui.pointer_button(tr!("training-load"), next())
        {
            commands.queue(super::load_state);
        }
    }

    let mut beside = (study.layout.form != Form::Upright)
        .then(|| Rect { min: vec2(left + 6.0, row.min.y), ..row });
    if room.course.is_some() || room.is_recording() {
        let (is_wide, top) = (study.layout.form == Form::Wide, beside.take());
        let area = top.unwrap_or_else(|| sky.top(ROW_HEIGHT + 18.0));
        let area = if is_wide {
            Rect::from_center_size(
                vec2(study.sky().center().x.max(area.min.x + 330.0), area.min.y + 37.0),
                vec2(660.0_f32.min(area.width()), 74.0),
            )
        } else {
            area
        };
        if is_wide {
            sky.top(25.0);
        }
        panel(&mut ui.picture, area, 10.0, 0.82);
        match &room.course {
            Some(course) => {
                let setup = &study.bout.setup;
                course_panel::draw(&mut ui.picture, area, setup, course, &settings, &labels)
            }
            None => draw_recording(&mut ui, area, room),
        }
    }
    if let Some(trouble) = &packs.trouble {
        // Beside the toolbar the meter would hang down over it.
        beside = None;
        let area = sky.top(study.layout.pick([56.0, 50.0, 84.0]));
        panel(&mut ui.picture, area, 10.0, 0.94);
        ui.picture.caption(trouble, area.inflate(-6.0), prose(17.0, theme::AMBER));
        ui.announce(trouble);
    }
    study.show(&mut ui, sky, beside);
}

fn draw_recording(ui: &mut Ui, area: Rect, room: &TrainingRoom) {
    let slot = room.recordings.recording_slot().unwrap_or_default() + 1;
    let words = match room.recordings.ticks_recorded() {
        Some(ticks @ 1..) => tr!("training-recording", slot = slot, time = tools::seconds(ticks)),
        _ => tr!("training-about-to-record", slot = slot),
    };
    ui.picture.caption(&words, area.inflate(-6.0), caps(area.height() * 0.3, theme::PINK));
}

fn handle_keys(mut commands: Commands, mut ui: Ui, mut bout: ResMut<Bout>) {
    let Some(room) = bout.mode_as_mut::<TrainingRoom>() else { return };
    let mut asked = |tool| ui.focus.take(Command::Tool(tool));
    for (tool, start) in [
        (Tool::ResetLeft, Start::Left),
        (Tool::ResetMiddle, Start::Middle),
        (Tool::ResetRight, Start::Right),
    ] {
        if asked(tool) {
            room.options.start = start;
            commands.queue(super::reset);
        }
    }
    if asked(Tool::SaveState) {
        commands.queue(super::save_state);
    }
    if asked(Tool::LoadState) {
        commands.queue(super::load_state);
    }
    if asked(Tool::Record) {
        room.toggle_recording();
    }
}
