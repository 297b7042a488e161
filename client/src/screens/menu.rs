//! The first screen: a fighter, a mode, and START FIGHT.

use bevy::prelude::*;

use super::{Screen, cards::Cards, on_top, online, open, replays};
use crate::{
    Frame,
    layout::{Form, Layout},
    modes::{rooftop, training, versus},
    paint::columns,
    settings::{Heroes, Settings, Store},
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
}

const MODES: [(Choice, &str); 4] = [
    (Choice::Versus, "VERSUS"),
    (Choice::Training, "TRAINING"),
    (Choice::Online, "ONLINE"),
    (Choice::Rooftop, "ROOFTOP"),
];
const MORE: [(&str, Screen); 4] = [
    ("OPTIONS", Screen::Options),
    ("REPLAYS", Screen::Replays),
    ("SETTINGS", Screen::Settings),
    ("ABOUT", Screen::About),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_menu.run_if(on_top(Screen::Menu)).in_set(Frame::DrawScreen));
}

fn show_menu(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    store: Res<Store>,
    mut settings: ResMut<Settings>,
    mut cards: ResMut<Cards>,
    mut mode_index: Local<usize>,
) {
    let inside =
        ui.dialog(layout.pick([vec2(624.0, 548.0), vec2(600.0, 324.0), vec2(420.0, 490.0)]));
    ui.name_screen("CLASH CIRCUIT");
    let mut rows = Rows::new(inside, layout.pick([12.0, 7.0, 12.0]));
    let (title_size, small) = layout.pick([(78.0, 17.0), (38.0, 13.5), (54.0, 15.0)]);

    let title = display(title_size).fading_down_to(theme::CYAN).within(inside.width() - 12.0);
    ui.picture.text("CLASH CIRCUIT", rows.top(title_size * 0.82).center(), title);
    let tagline = rows.top(layout.pick([26.0, 14.0, 42.0]));
    let tagline_style = prose(small, theme::MUTED).within(inside.width());
    let tagline_at = vec2(tagline.center().x, tagline.min.y + small / 2.0);
    ui.picture.paragraph(
        "2D fighter with air juggles, unique move sets, and a training room.",
        tagline_at,
        tagline_style,
    );

    let (start, more) = if layout.form == Form::Short {
        let row = rows.bottom(46.0);
        (
            Rect { max: row.max - Vec2::X * 340.0, ..row },
            Rect { min: vec2(row.max.x - 330.0, row.min.y), ..row },
        )
    } else {
        let more = rows.bottom(44.0);
        (
            rows.bottom(58.0),
            Rect::from_center_size(more.center(), vec2(more.width().min(460.0), more.height())),
        )
    };
    let modes = rows.bottom(layout.pick([50.0, 44.0, 48.0]));
    let caption = rows.bottom(layout.pick([22.0, 13.0, 20.0]));

    if let Some(fighter) =
        cards.pick(&mut ui, rows.rest(), settings.rules().heroes(), settings.fighter)
    {
        settings.fighter = fighter;
    }
    for (index, (area, (_, label))) in
        columns(modes, MODES.len(), layout.pick([10.0, 10.0, 6.0])).zip(MODES).enumerate()
    {
        if ui.button(label, label, area, Tone::selected_if(index == *mode_index)) {
            *mode_index = index;
        }
    }
    let (mode, _) = MODES[*mode_index];
    let (remark, color) = match &store.trouble {
        Some(trouble) => (trouble.clone(), theme::AMBER),
        None => (
            format!(
                "{}  ·  {}{}",
                settings.fighter().plays_as,
                purpose(mode, &settings),
                if settings.classic_rules { " Classic rules." } else { "" }
            ),
            theme::MUTED,
        ),
    };
    ui.picture.text(&remark, caption.center(), prose(small - 1.5, color).within(caption.width()));

    ui.focus.default_to("start");
    if ui.button("start", "START FIGHT", start, Tone::Primary) {
        commands.queue(move |world: &mut World| match mode {
            Choice::Online => online::open_new_room(world, false),
            Choice::Rooftop if world.resource::<Settings>().heroes == Heroes::TwoOnline => {
                online::open_new_room(world, true)
            }
            Choice::Rooftop => rooftop::start(world),
            Choice::Training => training::enter(world),
            Choice::Versus => versus::start(world),
        });
    }
    for (area, (label, screen)) in columns(more, MORE.len(), 8.0).zip(MORE) {
        if ui.button(label, label, area, Tone::Quiet) {
            match screen {
                Screen::Options if mode == Choice::Rooftop => {
                    commands.queue(open(Screen::RooftopOptions))
                }
                Screen::Replays => commands.queue(replays::open_list),
                _ => commands.queue(open(screen)),
            }
        }
    }
}

fn purpose(mode: Choice, settings: &Settings) -> String {
    match mode {
        Choice::Versus if settings.two_people => {
            format!("Against player 2's {}.", settings.opponent())
        }
        Choice::Versus => {
            format!("Against the {}, on {}.", settings.opponent(), settings.cpu_level)
        }
        Choice::Training => "A dummy, a lesson and combo trials.".into(),
        Choice::Online => "Send a friend a link.".into(),
        Choice::Rooftop => match settings.heroes {
            Heroes::One => "Endless waves. OPTIONS adds a partner.".into(),
            Heroes::TwoHere => format!("Endless waves, with player 2's {}.", settings.partner()),
            Heroes::TwoOnline => "Endless waves, with a friend who opens your link.".into(),
        },
    }
}
