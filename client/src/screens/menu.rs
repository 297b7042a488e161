//! The first screen: a fighter, a mode, and START FIGHT.

use crate::{library::backup::Reminder, net::Search, parts::prelude::*, store::Store};

pub fn plugin(app: &mut App) {
    app.add_screen::<MenuScreen, _>(purpose.pipe(show_menu));
}

/// What may be said in place of the line about the fighter and the mode.
#[derive(SystemParam)]
struct Notices<'w> {
    store: Res<'w, Store>,
    reminder: ResMut<'w, Reminder>,
    server: Res<'w, Server>,
    search: Option<Res<'w, Search>>,
}

/// Everything that can be chosen.
#[derive(SystemParam)]
struct Choices<'w> {
    screen: Top<'w, MenuScreen>,
    menu: Res<'w, Menu>,
    settings: ResMut<'w, Settings>,
    roster: Res<'w, Roster>,
    cards: ResMut<'w, Cards>,
}

fn purpose(world: &World) -> String {
    let chosen = world.resource::<Screens>().get::<MenuScreen>().map_or(0, |menu| menu.chosen);
    (world.resource::<Menu>().choices[chosen].purpose)(world)
}

fn show_menu(
    In(purpose): In<String>,
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    choices: Choices,
    notices: Notices,
) {
    let Choices { mut screen, menu, mut settings, roster, mut cards } = choices;
    let Notices { store, mut reminder, server, search } = notices;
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

    let (Lineup { rules, fighter, .. }, mut is_more_wanted) = (roster.lineup(&settings), false);
    if let Some(fighter) =
        cards.pick(&mut ui, rows.rest(), rules.heroes(), fighter.id, Some(&mut is_more_wanted))
    {
        settings.fighter = fighter;
        reminder.dismiss();
    }
    if is_more_wanted {
        commands.queue(opening(PacksScreen));
    }
    let is_offered = |choice: &MenuChoice| server.is_there || !choice.needs_server;
    if !is_offered(&menu.choices[screen.chosen]) {
        screen.chosen = 0;
    }
    let offered = Vec::from_iter(menu.choices.iter().enumerate().filter(|(_, it)| is_offered(it)));
    let across = offered.len().div_ceil(mode_rows);
    let places = (0..mode_rows).flat_map(|_| columns(modes.top(mode_height), across, gap));
    for (area, (index, choice)) in places.zip(offered) {
        let label = (choice.label)();
        if ui.button(label, label, area, Tone::selected_if(index == screen.chosen)) {
            screen.chosen = index;
            reminder.dismiss();
        }
    }
    let style = |color| prose(small - 1.5, color);
    if let Some(trouble) = &store.trouble {
        ui.picture.caption(trouble, caption, style(theme::AMBER));
    } else if reminder.is_spoken() {
        ui.picture.caption(tr!("backup-suggestion"), caption, style(theme::GOLD));
    } else {
        let lines = [text::of_rules(&fighter.plays_as).into(), purpose];
        draw_lines(&mut ui, caption, layout.form, &lines, style(theme::MUTED));
    }

    ui.focus.default_to("start");
    let choice = menu.choices[screen.chosen];
    if show_start(&mut commands, &mut ui, start, &screen, &server, search.is_some()) {
        reminder.dismiss();
        screen.last_room = None;
        commands.queue(choice.start);
    }
    show_small_buttons(&mut commands, &mut ui, more, &menu, choice);
    if reminder.is_due() {
        ui.mark(tr!("menu-settings"));
    }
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

/// Says whether START FIGHT was pressed. Beside it is the way back to a room that has just been left, or else quick
/// match.
fn show_start(
    commands: &mut Commands,
    ui: &mut Ui,
    mut area: Rect,
    screen: &MenuScreen,
    server: &Server,
    is_searching: bool,
) -> bool {
    if let Some(code) = &screen.last_room {
        let rejoin;
        [rejoin, area] = split(area, 0.47);
        if ui.button("rejoin", tr!("pause-back-to-lobby"), rejoin, Tone::Plain) {
            commands.trigger(EnterRoom(code.clone()));
        }
    } else if server.is_there || is_searching {
        let quick;
        [area, quick] = split(area, if area.width() > 500.0 { 0.68 } else { 0.54 });
        let label = if is_searching { tr!("search-looking") } else { tr!("lobby-quick") };
        let activity = server.activity.map(activity_words).unwrap_or_default();
        if ui.blank_button(
            "quick",
            format!("{label} {activity}").trim_end(),
            quick,
            Tone::selected_if(is_searching),
        ) {
            commands.trigger(FindOpponent);
        }
        let (middle, width) = (quick.center(), quick.width() - 12.0);
        // On a narrow button the counts take two lines.
        let is_narrow = ui.picture.text_width(&activity, prose(11.0, theme::MUTED)) > width * 1.2;
        let rise = if activity.is_empty() {
            0.0
        } else if is_narrow {
            13.0
        } else {
            8.0
        };
        ui.picture.text(label, middle - Vec2::Y * rise, caps(19.0, theme::TEXT).within(width));
        let color = if server.activity.is_some_and(|it| it.waiting > 0) {
            theme::GREEN
        } else {
            theme::MUTED
        };
        if is_narrow {
            let below = Rect::from_center_size(middle + Vec2::Y * 9.0, vec2(width, 28.0));
            ui.picture.caption(&activity, below, prose(11.0, color));
        } else {
            ui.picture.text(&activity, middle + Vec2::Y * 11.0, prose(12.5, color).within(width));
        }
    }
    ui.button("start", tr!("menu-start"), area, Tone::Primary)
}

fn show_small_buttons(
    commands: &mut Commands,
    ui: &mut Ui,
    row: Rect,
    menu: &Menu,
    choice: MenuChoice,
) {
    let mut offers = Vec::from_iter(choice.options.map(|act| Offer::new(tr!("menu-options"), act)));
    offers.push(Offer::new(tr!("menu-replays"), opening(ReplaysScreen::default())));
    offers.push(Offer::new(tr!("menu-settings"), opening(SettingsScreen)));
    offers.push(Offer::new(tr!("menu-about"), opening(AboutScreen)));
    offers.extend(menu.small_buttons.iter().map(|&(label, act)| Offer::new(label(), act)));
    for (area, offer) in columns(row, offers.len(), 5.0).zip(offers) {
        show_offer(commands, ui, area, offer, Tone::Quiet);
    }
}
