//! The replay viewer's controls.

use clash_shared::units::TICKS_PER_SECOND;

use super::viewer::{Tools, Viewer, retry, take_over, watch_again};
use crate::{
    director::Finish,
    modes::coach::ReviewScreen,
    parts::{
        prelude::*,
        study::{Study, choose_overlays, time},
    },
    play::Offline,
    settings::Overlays,
};

/// How far left or right moves along the timeline.
const SKIP_TICKS: i32 = 2 * TICKS_PER_SECOND;

pub fn plugin(app: &mut App) {
    app.add_screen::<Tools, _>(show_tools).add_systems(
        Update,
        show_viewer.run_if(is_playing.and_then(playing::<Viewer>)).in_set(Frame::DrawScreen),
    );
}

fn show_tools(
    mut commands: Commands,
    mut ui: Ui,
    mut bout: ResMut<Bout>,
    mut overlays: ResMut<Overlays>,
) {
    let Some(viewer) = bout.mode_as_mut::<Viewer>() else { return };
    let mut sheet = ui.sheet(tr!("viewer-tools"), &mut (), &[((), tr!("training-display"))]);
    choose_overlays(&mut ui, &mut sheet, &mut overlays);
    let opponents = [(false, tr!("viewer-recording")), (true, tr!("the-cpu"))];
    ui.choice(tr!("viewer-against"), sheet.cell(), &mut viewer.against_cpu, &opponents);
    sheet.remark = Some(tr!("viewer-keys").into());
    if sheet.finish(&mut ui, None) || ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(close);
    }
}

fn show_viewer(mut commands: Commands, mut ui: Ui, mut study: Study) {
    let mut sky = Rows::new(study.sky(), 5.0);
    if ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(opening(Tools));
    }
    if study.bout.mode.has_own_controls() {
        show_deck(&mut commands, &mut ui, &mut study);
        return study.show(&mut ui, sky, None);
    }
    let row = sky.top(ROW_HEIGHT);
    let actions: [(_, fn(&mut World)); 3] = [
        (tr!("viewer-retry"), retry),
        (tr!("viewer-watch"), watch_again),
        (tr!("pause-tools"), |world| nav::open(world, Tools)),
    ];
    for (place, (label, act)) in actions.into_iter().enumerate() {
        let area = rect(row.min.x + 61.0 * place as f32, row.min.y, 56.0, ROW_HEIGHT);
        if ui.pointer_button(label, area) {
            commands.queue(act);
        }
    }
    time::show(&mut ui, study.bout.offline_mut(), None, false);
    if study.clock().countdown_seconds > 0.0 {
        let style = display(study.layout.pick([64.0, 36.0, 40.0]))
            .fading_down_to(theme::CYAN)
            .outlined(0.05, theme::NIGHT);
        ui.picture.text(tr!("viewer-get-ready"), study.sky().center(), style);
    }
    let beside = (study.layout.form != Form::Upright)
        .then(|| Rect { min: row.min + Vec2::X * 190.0, ..row });
    study.show(&mut ui, sky, beside);
}

fn show_deck(commands: &mut Commands, ui: &mut Ui, study: &mut Study) {
    let Some(viewer) = study.bout.mode_as::<Viewer>() else { return };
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
    let players = study.bout.fight.players();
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
    let timeline = rows.bottom(layout.pick([ROW_HEIGHT, 32.0, ROW_HEIGHT]));
    let sought = show_timeline(ui, timeline, study.bout.fight.tick(), viewer);
    show_time(ui, study.bout.offline_mut(), places.first_chunk().copied(), sought);
    let Some(viewer) = study.bout.mode_as::<Viewer>() else { return };
    let mut places = places.into_iter().skip(4);
    let mut next = || places.next().expect("a place was made for each button");
    let pressed = |ui: &mut Ui, label, area| ui.button(label, label, area, Tone::Quiet);
    for (side, label) in
        [tr!("viewer-play-as-1"), tr!("viewer-play-as-2")].into_iter().take(players).enumerate()
    {
        if pressed(ui, label, next()) {
            commands.queue(move |world: &mut World| take_over(world, side));
        }
    }
    if is_duel && pressed(ui, tr!("review"), next()) {
        let replay = viewer.replay.clone();
        commands.queue(opening(ReviewScreen::of(replay, 0, None)));
    }
    if pressed(ui, tr!("pause-tools"), next()) {
        commands.queue(opening(Tools));
    }
    let news = [tr!("viewer-copied"), tr!("viewer-not-copied")];
    if ui.copy_button(tr!("lobby-copy"), next(), Tone::Quiet, viewer.link.clone(), news) {
        commands.queue(offer_short_link(viewer.link.clone()));
    }
    if pressed(ui, tr!("viewer-save-file"), next()) {
        let name = file_stem(&viewer.replay.setup) + ".clash";
        ui.toast(save_file(&name, &viewer.replay.to_bytes()));
    }
    if can_clip && pressed(ui, tr!("result-save-clip"), next()) {
        let tick = viewer.replay.inputs.ticks() + Finish::LIVE_TICKS - 4;
        study.clock().seek(tick);
        commands.queue(clip::cue);
    }
    if pressed(ui, tr!("menu"), next()) {
        commands.queue(opening(PauseScreen));
    }
}

/// The replay stops at its end, and PLAY then starts it again.
fn show_time(ui: &mut Ui, offline: &mut Offline, places: Option<[Rect; 4]>, sought: Option<u32>) {
    let is_at_end = offline.fight.tick() >= offline.last_tick;
    offline.clock.frozen |= is_at_end;
    ui.focus.default_to("freeze");
    time::show(ui, offline, places, true);
    if let Some(tick) = sought.or((is_at_end && !offline.clock.frozen).then_some(0)) {
        offline.clock.seek(tick);
    }
}

/// Returns the tick that the player has asked for.
fn show_timeline(ui: &mut Ui, area: Rect, now: u32, viewer: &Viewer) -> Option<u32> {
    let length = viewer.replay.inputs.ticks().max(1);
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
    let inside = area.inflate(-10.0);
    picture.text_left(&minutes(now.min(length)), inside, 0.0..0.5, digits(13.0, theme::TEXT));
    picture.text_right(&minutes(length), inside, 0.5..1.0, digits(13.0, theme::MUTED));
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
    dragged.or((step != 0).then(|| now.min(length).saturating_add_signed(step as i32 * SKIP_TICKS)))
}
