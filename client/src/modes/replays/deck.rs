//! The replay viewer's controls.

use bevy::prelude::*;
use clash_shared::units::TICKS_PER_SECOND;

use super::Viewer;
use crate::{
    Frame,
    layout::Form,
    modes::{Mode, coach::review, replays},
    net::Address,
    paint::{Align, Rgba, Shape, columns, rect},
    parts::{
        clip,
        study::{Study, choose_overlays, time},
    },
    platform::{self, PageAction},
    play::Clock,
    screens::{Action, Screen, close, is_playing, on_top, pause},
    settings::Overlays,
    text::{self, tr},
    theme::{self, digits, display},
    ui::{Command, ROW_HEIGHT, Rows, Tone, Tool, Ui},
};

/// How far left or right moves along the timeline.
const SKIP_TICKS: i32 = 2 * TICKS_PER_SECOND;

pub fn plugin(app: &mut App) {
    let shown = resource_exists::<Clock>.and_then(is_playing);
    let has_tools = on_top(Screen::Tools).and_then(resource_exists::<Clock>);
    app.add_systems(
        Update,
        (show_viewer.run_if(shown), show_tools.run_if(has_tools)).in_set(Frame::DrawScreen),
    );
}

fn show_tools(
    mut commands: Commands,
    mut ui: Ui,
    mut mode: ResMut<Mode>,
    mut overlays: ResMut<Overlays>,
) {
    let Some(viewer) = mode.viewer_mut() else { return };
    let mut sheet = ui.sheet(tr!("viewer-tools"), &mut (), &[((), tr!("training-display"))]);
    choose_overlays(&mut ui, &mut sheet, &mut overlays);
    let opponents = [(false, tr!("viewer-recording")), (true, tr!("the-cpu"))];
    ui.choice(tr!("viewer-against"), sheet.cell(), &mut viewer.against_cpu, &opponents);
    sheet.remark = Some(tr!("viewer-keys").into());
    if sheet.finish(&mut ui, None) || ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(close);
    }
}

pub fn minutes(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn show_viewer(
    mut commands: Commands,
    (mut ui, mut study): (Ui, Study),
    mode: Res<Mode>,
    address: Res<Address>,
) {
    let Some(viewer) = mode.viewer() else { return };
    let mut sky = Rows::new(study.sky(), 5.0);
    if ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(pause::open_tools);
    }
    if viewer.takeover.is_none() {
        show_deck(&mut commands, &mut ui, &mut study, viewer, &address);
        return study.show(&mut ui, sky, None);
    }
    let row = sky.top(ROW_HEIGHT);
    let actions: [(_, Action); 3] = [
        (tr!("viewer-retry"), replays::retry),
        (tr!("viewer-watch"), replays::watch_again),
        (tr!("pause-tools"), pause::open_tools),
    ];
    for (place, (label, act)) in actions.into_iter().enumerate() {
        if ui.pointer_button(
            label,
            rect(row.min.x + 61.0 * place as f32, row.min.y, 56.0, ROW_HEIGHT),
        ) {
            commands.queue(act);
        }
    }
    time::show(&mut ui, &mut study.clock, study.offline.fight.tick(), None, false);
    if study.clock.countdown_seconds > 0.0 {
        let style = display(study.layout.pick([64.0, 36.0, 40.0]))
            .fading_down_to(theme::CYAN)
            .outlined(0.05, theme::NIGHT);
        ui.picture.text(tr!("viewer-get-ready"), study.sky().center(), style);
    }
    let beside = (study.layout.form != Form::Upright)
        .then(|| Rect { min: row.min + Vec2::X * 190.0, ..row });
    study.show(&mut ui, sky, beside);
}

fn show_deck(
    commands: &mut Commands,
    ui: &mut Ui,
    study: &mut Study,
    viewer: &Viewer,
    address: &Address,
) {
    let (layout, gap) = (*study.layout, study.layout.pick([10.0, 3.0, 6.0]));
    let width = (layout.size.x - 12.0).min(980.0);
    let area = Rect::new(
        (layout.size.x - width) / 2.0,
        layout.floor_y,
        (layout.size.x + width) / 2.0,
        layout.size.y - gap - 1.0,
    );
    let mut rows = Rows::new(area, gap);
    let can_clip = viewer.ends_in_knockout && platform::can_record_clips();
    let players = study.offline.fight.players();
    let is_duel = viewer.replay.setup.run.is_none();
    let count = 8 + players + usize::from(can_clip) + usize::from(is_duel);
    let places: Vec<_> = if layout.form == Form::Upright {
        let [last, middle, first] = [(); 3].map(|()| rows.bottom(ROW_HEIGHT + 4.0));
        columns(first, 4, gap)
            .chain(columns(middle, 4, gap))
            .chain(columns(last, count - 8, gap))
            .collect()
    } else {
        columns(rows.bottom(layout.pick([52.0, ROW_HEIGHT, 0.0])), count, gap).collect()
    };
    show_timeline(ui, rows.bottom(layout.pick([ROW_HEIGHT, 32.0, ROW_HEIGHT])), study, viewer);

    let tick = study.offline.fight.tick();
    study.clock.frozen |= tick >= study.offline.last_tick;
    let was_frozen = study.clock.frozen;
    ui.focus.default_to("freeze");
    time::show(ui, &mut study.clock, tick, places.first_chunk().copied(), true);
    if tick >= study.offline.last_tick && was_frozen && !study.clock.frozen {
        study.clock.seek(0);
    }
    let mut places = places.into_iter().skip(4);
    let mut next = || places.next().expect("a place was made for each button");
    let pressed = |ui: &mut Ui, label, area| ui.button(label, label, area, Tone::Quiet);
    for (side, label) in
        [tr!("viewer-play-as-1"), tr!("viewer-play-as-2")].into_iter().take(players).enumerate()
    {
        if pressed(ui, label, next()) {
            commands.queue(move |world: &mut World| replays::take_over(world, side));
        }
    }
    if is_duel && pressed(ui, tr!("review"), next()) {
        commands.queue(review::open);
    }
    if pressed(ui, tr!("pause-tools"), next()) {
        commands.queue(pause::open_tools);
    }
    let copy = PageAction::Copy(viewer.link(address.page()).into());
    if let Some(is_copied) =
        ui.action_button(tr!("lobby-copy"), tr!("lobby-copy"), next(), Tone::Quiet, copy)
    {
        ui.toast(if is_copied { tr!("viewer-copied") } else { tr!("viewer-not-copied") });
    }
    if pressed(ui, tr!("viewer-save-file"), next()) {
        ui.toast(save(&(replays::file_stem(&viewer.replay) + ".clash"), &viewer.replay.to_bytes()));
    }
    if can_clip && pressed(ui, tr!("result-save-clip"), next()) {
        commands.queue(clip::save);
    }
    if pressed(ui, tr!("menu"), next()) {
        commands.queue(pause::open);
    }
}

fn show_timeline(ui: &mut Ui, area: Rect, study: &mut Study, viewer: &Viewer) {
    let (now, length) = (study.offline.fight.tick(), viewer.replay.inputs.ticks().max(1));
    let step = ui.slider(
        tr!("viewer-timeline"),
        area,
        [now.min(length), length].map(|ticks| ticks / TICKS_PER_SECOND as u32),
        &minutes(now.min(length)),
    );
    let track = Rect::from_center_size(area.center(), vec2(area.width() - 116.0, 6.0));
    let at = |tick: u32| {
        vec2(track.min.x + track.width() * (tick as f32 / length as f32).min(1.0), track.center().y)
    };
    let picture = &mut *ui.picture;
    picture.text(
        &minutes(now.min(length)),
        vec2(area.min.x + 10.0, area.center().y),
        digits(13.0, theme::TEXT).aligned(Align::Left),
    );
    picture.text(
        &minutes(length),
        vec2(area.max.x - 10.0, area.center().y),
        digits(13.0, theme::MUTED).aligned(Align::Right),
    );
    picture.draw(
        Shape::line(at(0), at(length), 6.0)
            .fill(theme::BORDER.alpha(0.4).printed_as(Rgba::tone(0.3))),
    );
    picture.draw(Shape::line(at(0), at(now), 6.0).fill_x(theme::BLUE, theme::CYAN));
    // Player 1's hits stand above the line and player 2's below, taller for more damage.
    for &(tick, team, damage) in &viewer.hits {
        let (side, color) = if team == 0 { (-1.0, theme::CYAN) } else { (1.0, theme::PINK) };
        let [root, tip] = [5.0, 6.0 + f32::from(damage.min(30)) * 0.28]
            .map(|height| at(tick) + Vec2::Y * side * height);
        picture.draw(Shape::line(root, tip, 2.0).fill(color));
    }
    picture.draw_lined(Shape::circle(at(now), 8.0).fill(Rgba::WHITE.printed_as(Rgba::RED)), 2.0);

    let dragged = ui
        .focus
        .drag_across(area)
        .map(|to| (crate::ease::progress(to.x, track.min.x, track.max.x) * length as f32) as u32);
    if let Some(tick) = dragged
        .or((step != 0).then(|| now.min(length).saturating_add_signed(step as i32 * SKIP_TICKS)))
    {
        study.clock.seek(tick);
    }
}

/// Saves a file for the player, and says how that went.
pub fn save(name: &str, bytes: &[u8]) -> String {
    platform::save_file(name, bytes)
        .map_or(tr!("viewer-not-saved").into(), |place| text::saved_to(&place))
}
