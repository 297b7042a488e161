//! The end of a duel: who won, the set's score, a few statistics, and REMATCH. The camera shows the
//! winner beside it.

use bevy::prelude::*;
use clash_shared::{
    arcade::STAGES,
    cpu::Level,
    fight::Fight,
    match_stats::{self, SideStats},
};

use super::{go_again, versus_card::player_name, watch_latest};
use crate::{
    Frame,
    director::{Encore, Finish, shows_result_card},
    hud::Banners,
    layout::Layout,
    library::backup::Reminder,
    modes::{
        Mode,
        arcade::ArcadeFight,
        coach::review,
        online, training,
        versus::{self, EarlierWins},
    },
    net::{OnlineMatch, Room},
    paint::{Align, Picture, Rgba, Shape, columns},
    parts::clip,
    platform,
    play::{Bout, BoutBegan, CurrentFight, OfflineMatch, Source},
    screens::{Action, Screen, on_top, pause},
    settings::Settings,
    text::{self, tr},
    theme::{self, caps, digits, display, prose},
    ui::{Command, ROW_HEIGHT, Rows, Tone, Ui, panel, split},
};

/// A loss is heavy if the CPU won every round, and ended with this much health.
const HEAVY_LOSS_HP: i32 = 60;
/// Statistics are dropped, from the last, if their lines would be shorter than this.
const LEAST_LINE_HEIGHT: f32 = 17.0;

pub fn plugin(app: &mut App) {
    let forget = |mut commands: Commands| commands.remove_resource::<Stats>();
    // Skipping the FINISH makes the card due in the middle of a frame, before anything has been counted.
    let shown = on_top(Screen::Fight).and_then(is_due).and_then(resource_exists::<Stats>);
    app.add_systems(Update, forget.run_if(on_message::<BoutBegan>).in_set(Frame::Direct))
        .add_systems(
            Update,
            count.run_if(is_due.and_then(not(resource_exists::<Stats>))).in_set(Frame::Observe),
        )
        .add_systems(Update, show_card.run_if(shown).in_set(Frame::DrawScreen));
}

pub fn is_due(
    mode: Option<Res<Mode>>,
    bout: Option<Res<Bout>>,
    fight: Option<Res<CurrentFight>>,
    finish: Option<Res<Finish>>,
) -> bool {
    finish.is_none()
        && mode
            .zip(bout)
            .zip(fight)
            .is_some_and(|((mode, bout), fight)| shows_result_card(&mode, &bout, &fight))
}

#[derive(Resource)]
struct Stats([SideStats; 2]);

fn count(
    mut commands: Commands,
    bout: Res<Bout>,
    offline: Option<Res<OfflineMatch>>,
    online: Option<Res<OnlineMatch>>,
) {
    let inputs_at = |tick| match (&offline, &online) {
        (Some(offline), _) => offline.timeline.inputs_at(tick),
        (_, online) => online.as_ref()?.inputs.get(tick),
    };
    commands.insert_resource(Stats(match_stats::of_duel(&bout.setup, (0..).map_while(inputs_at))));
}

/// A line that the room has no use for suggests a backup, since somebody who came by a link may never see the menu.
fn news(room: &Room, online: &OnlineMatch, reminder: &Reminder) -> Option<(String, Rgba)> {
    let suggests = online.side.is_some() && reminder.is_due();
    online::news(room, online)
        .or(suggests.then(|| (tr!("backup-suggestion-short").into(), theme::MUTED)))
}

fn show_card(
    mut commands: Commands,
    mut ui: Ui,
    (layout, banners, stats): (Res<Layout>, Banners, Res<Stats>),
    (bout, fight, encore): (Res<Bout>, Res<CurrentFight>, Option<Res<Encore>>),
    (room, online): (Option<Res<Room>>, Option<Res<OnlineMatch>>),
    (mode, earlier, reminder): (Res<Mode>, Option<Res<EarlierWins>>, Res<Reminder>),
) {
    let Some(headline) = banners.current(&bout, &fight) else { return };
    let (area, gap) = (layout.result_areas()[1], layout.pick([10.0, 5.0, 6.0]));
    panel(&mut ui.picture, area, 18.0, 1.0);
    ui.picture.texts.begin_dialog();
    ui.name_screen(&headline.title);
    ui.announce(format!("{} {}", headline.title, headline.line));
    let mut rows = Rows::new(area.inflate(-layout.pick([20.0, 10.0, 12.0])), gap);
    let title = rows.top(layout.pick([58.0, 40.0, 42.0]));
    ui.picture.text(
        &headline.title,
        title.center(),
        display(title.height() * 1.1).fading_down_to(theme::GOLD).within(title.width() - 10.0),
    );
    let (line, size) = (rows.top(layout.pick([20.0, 16.0, 16.0])), layout.pick([16.0, 13.0, 13.0]));
    match &*mode {
        Mode::Arcade(ArcadeFight { points: Some(points), .. }) => {
            ui.picture.caption(
                &tr!("arcade-stage-won", points = *points),
                line,
                caps(size + 3.0, theme::GREEN),
            );
        }
        Mode::Arcade(_) => {
            ui.picture.caption(tr!("arcade-stage-lost"), line, caps(size + 3.0, theme::PINK))
        }
        _ => ui.picture.caption(&headline.line, line, prose(size, theme::MUTED)),
    }

    let room = room.filter(|_| online.is_some());
    let is_seated = room.as_ref().is_some_and(|room| room.own_seat().is_some());
    let sequels: [(bool, _, Action); 6] = [
        (true, tr!("review"), review::open),
        (matches!(*mode, Mode::Versus), tr!("result-watch"), watch_latest),
        (room.is_some() && is_seated, tr!("result-change-fighter"), online::return_to_lobby),
        (room.is_some() && !is_seated, tr!("result-lobby"), online::return_to_lobby),
        (encore.is_some() && platform::can_record_clips(), tr!("result-save-clip"), clip::save),
        (true, tr!("menu"), pause::open),
    ];
    let sequels: Vec<_> = sequels.into_iter().filter(|&(is_offered, ..)| is_offered).collect();
    let last_row = rows.bottom(ROW_HEIGHT);
    let main_height = layout.pick([64.0, 52.0, 56.0]);
    if matches!(*mode, Mode::Arcade(_)) {
        ui.focus.default_to("next");
        if ui.button("next", tr!("course-next"), rows.bottom(main_height), Tone::Primary)
            | ui.focus.take(Command::Reset)
        {
            commands.queue(go_again);
        }
    } else if room.as_ref().map_or(!bout.is_watched(), |room| room.opponent().is_some()) {
        let row = rows.bottom(main_height);
        let is_rematch =
            !bout.is_watched() && room.as_ref().is_none_or(|room| room.faces_last_opponent());
        if offer_another(
            &mut ui,
            row,
            is_rematch,
            room.as_ref().is_some_and(|room| room.is_ready()),
        ) {
            commands.queue(go_again);
        }
    }
    if let Some(level) = heavy_loss_to(&mode, &bout, &fight) {
        offer_help(&mut commands, &mut ui, rows.bottom(ROW_HEIGHT), level);
    }
    for (place, &(_, label, act)) in columns(last_row, sequels.len(), gap).zip(&sequels) {
        if ui.button(label, label, place, Tone::Quiet) {
            commands.queue(act);
        }
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(pause::open);
    }

    let score = if let Some((room, online)) = room.as_ref().zip(online.as_ref()) {
        let (row, news) = (rows.bottom(16.0), news(room, online, &reminder));
        if let Some((words, color)) = news {
            ui.picture.text(&words, row.center(), caps(15.0, color).within(row.width()));
            ui.announce(words);
        }
        online::score_after(room, online)
    } else if let Mode::Arcade(stage) = &*mode {
        Some(format!("{}/{STAGES}", stage.run.stage + 1))
    } else {
        let winner = fight.result().and_then(|outcome| outcome.winner());
        let [own, other] = [0, 1].map(|side| {
            earlier.as_ref().map_or(0, |earlier| earlier.0[side]) + u16::from(winner == Some(side))
        });
        Some(tr!("result-set", own = own, other = other))
    };
    // The set's score gives one's own wins first, so the table has one's own side on the left.
    let sides = if bout.is_watched() { [0, 1] } else { [bout.own_side(), 1 - bout.own_side()] };
    let columns = sides.map(|side| {
        (player_name(&bout, online.as_deref(), side), theme::SIDES[side], stats.0[side])
    });
    draw_table(&mut ui.picture, rows.rest(), &score.unwrap_or_default(), &columns);
}

/// The CPU's level, if it has just beaten the player badly in Versus.
fn heavy_loss_to(mode: &Mode, bout: &Bout, fight: &Fight) -> Option<Level> {
    let (Mode::Versus, Source::Cpu(cpu)) = (mode, &bout.sources[1]) else { return None };
    (fight.round().wins[0] == 0 && fight.bodies()[1].hp >= HEAVY_LOSS_HP).then(|| cpu.level())
}

/// The lesson, and a rematch at the level below if there is one.
fn offer_help(commands: &mut Commands, ui: &mut Ui, row: Rect, level: Level) {
    let easier = Level::ALL.into_iter().rfind(|&other| other < level);
    let places: Vec<_> = columns(row, 1 + usize::from(easier.is_some()), 8.0).collect();
    if ui.button("lesson", tr!("result-take-lesson"), places[0], Tone::Plain) {
        commands.queue(training::enter_lesson);
    }
    let Some(easier) = easier else { return };
    let label = tr!("result-easier", level = text::level(easier).to_uppercase());
    if ui.button("easier", &label, places[1], Tone::Plain) {
        commands.queue(move |world: &mut World| {
            world.resource_mut::<Settings>().cpu_level = easier;
            versus::start(world);
        });
    }
}

/// Says whether the player asked for another match: against the same opponent, or against the next.
fn offer_another(ui: &mut Ui, row: Rect, is_rematch: bool, is_ready: bool) -> bool {
    let tone = if is_ready { Tone::Selected } else { Tone::Primary };
    ui.focus.default_to("rematch");
    if !is_rematch {
        return ui.button("rematch", tr!("lobby-ready"), row, tone) | ui.focus.take(Command::Reset);
    }
    let [rematch, reset] = split(row, 0.76);
    ui.button("rematch", tr!("result-rematch"), rematch, tone)
        | ui.pointer_button(tr!("reset"), reset)
        | ui.focus.take(Command::Reset)
}

fn draw_table(
    picture: &mut Picture,
    area: Rect,
    score: &str,
    sides: &[(String, Rgba, SideStats); 2],
) {
    let of_both = |read: fn(&SideStats) -> u32| sides.each_ref().map(|(_, _, stats)| read(stats));
    let lines = [
        (tr!("result-damage"), of_both(|stats| stats.damage)),
        (tr!("result-hits"), of_both(|stats| stats.hits)),
        (tr!("result-best-combo"), of_both(|stats| stats.best_combo)),
        (tr!("result-throws"), of_both(|stats| stats.throws)),
    ];
    let lines =
        &lines[..((area.height() / LEAST_LINE_HEIGHT - 1.3) as usize).clamp(1, lines.len())];
    let (mut rows, height) = (Rows::new(area, 0.0), area.height() / (lines.len() as f32 + 1.3));
    let heading = rows.top(height * 1.3);
    picture.text(
        score,
        heading.center(),
        caps(height * 0.95, theme::GOLD).within(area.width() * 0.3),
    );
    let edges = [(area.min.x + 4.0, Align::Left, 1.0), (area.max.x - 4.0, Align::Right, -1.0)];
    for ((name, color, _), (x, align, _)) in sides.iter().zip(edges) {
        picture.text(
            name,
            vec2(x, heading.center().y),
            caps(height * 0.75, *color).aligned(align).within(area.width() * 0.32),
        );
    }
    for &(label, values) in lines {
        let y = rows.top(height).center().y;
        picture.text(
            label,
            vec2(area.center().x, y),
            caps(height * 0.55, theme::MUTED).within(area.width() * 0.27),
        );
        for ((value, (_, color, _)), (x, align, inward)) in values.into_iter().zip(sides).zip(edges)
        {
            picture.text(
                &value.to_string(),
                vec2(x, y),
                digits(height * 0.66, theme::TEXT).aligned(align),
            );
            let (root, longest) =
                (vec2(x + inward * height * 1.6, y), area.width() * 0.32 - height * 1.6);
            let bar = |share: f32| {
                Shape::line(root, root + Vec2::X * inward * longest * share, height * 0.24)
            };
            picture.draw(bar(1.0).fill(theme::RAISED.printed_as(Rgba::tone(0.15))));
            if value > 0 {
                picture.draw(bar(value as f32 / values[0].max(values[1]) as f32).fill(*color));
            }
        }
    }
}
