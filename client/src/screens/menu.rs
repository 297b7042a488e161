//! The first screen: a fighter, a mode, and START FIGHT.

use bevy::prelude::*;
use clash_shared::{
    arcade::{ArcadeRun, STAGES},
    ruleset::RulesVersion,
};

use super::{Screen, on_top, open};
use crate::{
    Frame,
    layout::{Form, Layout},
    library::backup::Reminder,
    modes::{
        arcade::{Arcade, ladder as arcade},
        daily::{board as daily, today},
        online,
        replays::list as replays,
        rooftop, training, versus,
    },
    paint::{TextStyle, columns},
    parts::cards::Cards,
    settings::{Heroes, Settings},
    store::Store,
    text::{self, tr},
    theme::{self, display, prose},
    ui::{Rows, Tone, Ui},
};

/// What START FIGHT starts.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Versus,
    Training,
    Online,
    Rooftop,
    Arcade,
    Daily,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_menu.run_if(on_top(Screen::Menu)).in_set(Frame::DrawScreen));
}

fn show_menu(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    (store, arcade, mut reminder): (Res<Store>, Res<Arcade>, ResMut<Reminder>),
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
    mut mode_index: Local<usize>,
) {
    let inside =
        ui.dialog(layout.pick([vec2(860.0, 580.0), vec2(760.0, 324.0), vec2(420.0, 650.0)]));
    ui.name_screen("CLASH CIRCUIT");
    let mut rows = Rows::new(inside, layout.pick([12.0, 7.0, 9.0]));
    let (title_size, small) = layout.pick([(78.0, 17.0), (38.0, 13.5), (54.0, 15.0)]);

    let title = display(title_size).fading_down_to(theme::CYAN).within(inside.width() - 12.0);
    ui.picture.text("CLASH CIRCUIT", rows.top(title_size * 0.82).center(), title);
    let tagline = rows.top(layout.pick([26.0, 14.0, 42.0]));
    ui.picture.caption(tr!("tagline"), tagline, prose(small, theme::MUTED));

    let (start, more) = if layout.form == Form::Short {
        let row = rows.bottom(46.0);
        (
            Rect { max: row.max - Vec2::X * 430.0, ..row },
            Rect { min: vec2(row.max.x - 420.0, row.min.y), ..row },
        )
    } else {
        let more = rows.bottom(44.0);
        (
            rows.bottom(58.0),
            Rect::from_center_size(more.center(), vec2(more.width().min(580.0), more.height())),
        )
    };
    let (mode_rows, gap) = (layout.pick([1, 1, 2]), layout.pick([10.0, 8.0, 6.0]));
    let mode_height = layout.pick([50.0, 44.0, 44.0]);
    let mut modes = Rows::new(rows.bottom((mode_height + gap) * mode_rows as f32 - gap), gap);
    let caption = rows.bottom(layout.pick([22.0, 13.0, 34.0]));

    let (heroes, mut is_more_wanted) = (settings.rules().heroes(), false);
    if let Some(fighter) =
        cards.pick(&mut ui, rows.rest(), heroes, settings.fighter().id, Some(&mut is_more_wanted))
    {
        settings.fighter = fighter;
        reminder.dismiss();
    }
    if is_more_wanted {
        commands.queue(open(Screen::Packs));
    }
    let choices = [
        (Choice::Versus, tr!("menu-versus")),
        (Choice::Training, tr!("menu-training")),
        (Choice::Online, tr!("menu-online")),
        (Choice::Rooftop, tr!("menu-rooftop")),
        (Choice::Arcade, tr!("menu-arcade")),
        (Choice::Daily, tr!("menu-daily")),
    ];
    let places = (0..mode_rows)
        .flat_map(|_| columns(modes.top(mode_height), choices.len() / mode_rows, gap));
    for (index, (area, (_, label))) in places.zip(choices).enumerate() {
        if ui.button(label, label, area, Tone::selected_if(index == *mode_index)) {
            *mode_index = index;
            reminder.dismiss();
        }
    }
    let (mode, _) = choices[*mode_index];
    let style = |color| prose(small - 1.5, color);
    if let Some(trouble) = &store.trouble {
        ui.picture.caption(trouble, caption, style(theme::AMBER));
    } else if reminder.is_spoken() {
        ui.picture.caption(tr!("backup-suggestion"), caption, style(theme::GOLD));
    } else {
        let lines = about_choices(mode, &settings, arcade.run);
        draw_lines(&mut ui, caption, layout.form, &lines, style(theme::MUTED));
    }

    ui.focus.default_to("start");
    if ui.button("start", tr!("menu-start"), start, Tone::Primary) {
        reminder.dismiss();
        commands.queue(move |world: &mut World| start_mode(world, mode));
    }
    show_small_buttons(&mut commands, &mut ui, more, mode);
    if reminder.is_due() {
        ui.mark(tr!("menu-settings"));
    }
}

/// A line about the fighter, and one about the mode.
fn about_choices(mode: Choice, settings: &Settings, run: Option<ArcadeRun>) -> [String; 2] {
    let is_classic = settings.rules_choice.version() == RulesVersion::CLASSIC;
    let rules = if is_classic && !matches!(mode, Choice::Arcade | Choice::Daily) {
        tr!("menu-classic")
    } else {
        ""
    };
    [
        text::of_rules(&settings.fighter().plays_as).into(),
        format!("{} {rules}", purpose(mode, settings, run)),
    ]
}

fn draw_lines(ui: &mut Ui, area: Rect, form: Form, lines: &[String; 2], style: TextStyle) {
    if form == Form::Upright {
        let mut rows = Rows::new(area, 0.0);
        for line in lines {
            ui.picture.caption(line.trim_end(), rows.top(area.height() / 2.0), style);
        }
    } else {
        ui.picture.caption(lines.join("  ·  ").trim_end(), area, style);
    }
}

fn start_mode(world: &mut World, mode: Choice) {
    match mode {
        Choice::Online => online::open_new_room(world, false),
        Choice::Rooftop if world.resource::<Settings>().heroes == Heroes::TwoOnline => {
            online::open_new_room(world, true)
        }
        Choice::Rooftop => rooftop::start(world),
        Choice::Training => training::enter(world),
        Choice::Versus => versus::start(world),
        Choice::Arcade => arcade::open(world),
        Choice::Daily => daily::open_today(world),
    }
}

fn show_small_buttons(commands: &mut Commands, ui: &mut Ui, row: Rect, mode: Choice) {
    let options = if mode == Choice::Rooftop { Screen::RooftopOptions } else { Screen::Options };
    let screens = [
        (tr!("menu-options"), options),
        (tr!("menu-replays"), Screen::Replays),
        (tr!("menu-settings"), Screen::Settings),
        (tr!("menu-about"), Screen::About),
        (tr!("menu-lesson"), Screen::Fight),
    ];
    for (area, (label, screen)) in columns(row, screens.len(), 5.0).zip(screens) {
        if ui.button(label, label, area, Tone::Quiet) {
            match screen {
                Screen::Replays => commands.queue(replays::open_list),
                Screen::Fight => commands.queue(training::enter_lesson),
                _ => commands.queue(open(screen)),
            }
        }
    }
}

fn purpose(mode: Choice, settings: &Settings, run: Option<ArcadeRun>) -> String {
    match mode {
        Choice::Versus if settings.two_people => {
            tr!("menu-against-person", fighter = text::fighter(settings.opponent()))
        }
        Choice::Versus => {
            tr!(
                "menu-against-cpu",
                fighter = text::fighter(settings.opponent()),
                level = text::level(settings.cpu_level)
            )
        }
        Choice::Arcade => match run
            .filter(|run| run.has_begun() && !run.is_cleared())
            .and_then(|run| Some((run, settings.roster.fighter(&run.fighter)?)))
        {
            Some((run, fighter)) => tr!(
                "menu-arcade-resume",
                fighter = text::fighter(fighter),
                stage = run.stage + 1,
                stages = STAGES
            ),
            None => tr!("menu-arcade-purpose").into(),
        },
        Choice::Daily => tr!("menu-daily-purpose", twist = daily::twist_words(today().twist())[0]),
        Choice::Training => tr!("menu-training-purpose").into(),
        Choice::Online => tr!("menu-online-purpose").into(),
        Choice::Rooftop => match settings.heroes {
            Heroes::One => tr!("menu-rooftop-alone").into(),
            Heroes::TwoHere => {
                tr!("menu-rooftop-here", fighter = text::fighter(settings.partner()))
            }
            Heroes::TwoOnline => tr!("menu-rooftop-online").into(),
        },
    }
}
