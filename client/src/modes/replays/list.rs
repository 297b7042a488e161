//! The list of recent replays, and the opening of one from a file or a link.

use bevy::prelude::*;
use bevy_window::FileDragAndDrop;
use clash_shared::{
    daily::Claim,
    fight::Outcome,
    replay::{BadReplay, MAX_BYTES, Replay},
};

use super::deck::minutes;
use crate::{
    Frame,
    library::{Library, backup},
    modes::{
        Mode,
        coach::review,
        daily::{DailyBests, board as daily},
        online::night,
        replays,
    },
    net::{KeyLink, Room},
    paint::{Align, columns},
    platform::{self, PageAction},
    screens::{
        Screen, Screens, close, on_top,
        question::{Question, ask_before_ending},
        quit_to_menu, settings,
    },
    text::{self, tr},
    theme::{self, caps, prose},
    ui::{self, Command, ROW_HEIGHT, Tone, Ui},
};

const ROW_IDS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

pub fn plugin(app: &mut App) {
    app.init_resource::<ReplayList>()
        .add_systems(Update, open_files.in_set(Frame::End))
        .add_systems(Update, show_list.run_if(on_top(Screen::Replays)).in_set(Frame::DrawScreen));
}

#[derive(Resource, Default)]
struct ReplayList {
    page: usize,
    refusal: Option<String>,
    link: String,
}

/// Ends whatever is being played, and shows the list at the page where it was left.
pub fn open_list(world: &mut World) {
    quit_to_menu(world);
    world.resource_mut::<Library>().refresh();
    let mut list = world.resource_mut::<ReplayList>();
    *list = ReplayList { page: list.page, ..default() };
    world.resource_mut::<Screens>().open(Screen::Replays);
}

/// Plays a replay, or says why it cannot be played without ending anything.
pub fn watch(world: &mut World, replay: Result<Replay, BadReplay>) {
    let Err(refusal) = replay.and_then(|replay| replays::watch(world, replay)) else { return };
    refuse(world, text::bad_replay(refusal));
}

fn refuse(world: &mut World, refusal: String) {
    if world.contains_resource::<Mode>() {
        return ui::toast(world, refusal);
    }
    if world.resource::<Screens>().shown() != Screen::Replays {
        open_list(world);
    }
    world.resource_mut::<ReplayList>().refusal = Some(refusal);
}

/// Takes a replay from a file or a link, which may also name a drill or a daily run's score. The
/// replay is stored at once, so it is not lost if the player declines to open it.
fn receive(world: &mut World, bytes: &[u8], link: &str) {
    let replay =
        match Replay::from_file(bytes, None).and_then(|replay| replay.play().map(|_| replay)) {
            Ok(replay) => replay,
            refused => return watch(world, refused),
        };
    let claim = Claim::from_link(link, &replay);
    if let Some(Err(refusal)) = claim.as_ref().map(Claim::check) {
        return refuse(world, text::bad_claim(refusal).into());
    }
    world.resource_mut::<Library>().keep(&replay);
    if let Some(claim) = &claim {
        world.resource_mut::<DailyBests>().update(|bests| bests.keep_challenge(claim));
    }
    let drill = review::drill_in_link(link, &replay);
    let answer = if claim.is_some() || drill.is_some() {
        tr!("replays-open-it")
    } else {
        tr!("replays-watch-it")
    };
    let act = |world: &mut World| match (claim, drill) {
        (Some(claim), _) => daily::open(world, claim.day, None),
        (None, Some(open_drill)) => open_drill(world),
        (None, None) => watch(world, Ok(replay)),
    };
    match world.get_resource::<Mode>() {
        _ if world.contains_resource::<Room>() => ui::toast(world, tr!("replays-kept-for-later")),
        Some(Mode::Training(_)) => {
            let consequence = tr!("replays-leaves-training");
            Question {
                title: tr!("replays-leave-training").into(),
                consequence,
                answer,
                act: Box::new(act),
            }
            .ask(world);
        }
        _ => ask_before_ending(world, answer, act),
    }
}

fn open_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            platform::open_dropped(path_buf);
        }
    }
    if let Some(opened) = platform::take_opened(backup::MAX_BYTES + 1) {
        commands.queue(move |world: &mut World| {
            if settings::is_meant_as_backup(world, &opened.text) {
                return settings::offer_backup(world, &opened);
            }
            let bytes = opened.bytes.get(..=MAX_BYTES).unwrap_or(&opened.bytes);
            match KeyLink::from_link(&opened.text) {
                Some(link) => night::offer_key(world, link),
                None => receive(world, bytes, &opened.text),
            }
        });
    }
}

fn show_list(
    mut commands: Commands,
    mut ui: Ui,
    library: Res<Library>,
    mut list: ResMut<ReplayList>,
) {
    let per_page =
        (((ui.picture.size.y - 190.0) / (ROW_HEIGHT + 10.0)) as usize).clamp(1, ROW_IDS.len());
    let mut rows = ui.titled_dialog(
        tr!("menu-replays"),
        vec2(680.0, (per_page + 2) as f32 * (ROW_HEIGHT + ui.gap()) + 30.0),
    );
    let (buttons, field, line) =
        (rows.bottom(ROW_HEIGHT), rows.bottom(ROW_HEIGHT), rows.bottom(30.0));
    let pages: Vec<_> = library.entries.chunks(per_page).collect();
    list.page %= pages.len().max(1);
    if pages.is_empty() {
        ui.picture.caption(tr!("replays-empty"), rows.rest(), prose(18.0, theme::MUTED));
    }
    ui.focus.default_to(if pages.is_empty() { "back" } else { ROW_IDS[0] });
    for (entry, id) in pages.get(list.page).into_iter().copied().flatten().zip(ROW_IDS) {
        let (entry, row) = (entry.replay(), rows.top(ROW_HEIGHT));
        let [title, result, details] = entry.as_ref().map_or_else(
            |refusal| [tr!("replays-unreadable").into(), default(), text::bad_replay(*refusal)],
            describe,
        );
        if ui.blank_button(id, &format!("{title}, {result}, {details}"), row, Tone::Plain) {
            let entry = entry.clone();
            commands.queue(move |world: &mut World| watch(world, entry));
        }
        let (left, right, y) = (row.min.x + 12.0, row.max.x - 12.0, row.center().y);
        let won = ui.picture.text(
            &result,
            vec2(right, y),
            caps(16.0, theme::GOLD).aligned(Align::Right).within(row.width() * 0.3),
        );
        let room = won.min.x - left - 8.0;
        ui.picture.text(
            &title,
            vec2(left, y - 8.0),
            caps(17.0, theme::TEXT).aligned(Align::Left).within(room),
        );
        ui.picture.text(
            &details,
            vec2(left, y + 10.0),
            prose(13.0, theme::MUTED).aligned(Align::Left).within(room),
        );
    }
    let trouble = list.refusal.clone().or(library.trouble.clone());
    let (words, color) =
        trouble.map_or((tr!("replays-hint").into(), theme::MUTED), |words| (words, theme::AMBER));
    ui.picture.caption(&words, line, prose(14.0, color));
    ui.announce(words);
    let before = list.link.clone();
    let is_entered = ui.text_field(tr!("replays-field"), field, &mut list.link, 2 * MAX_BYTES);
    // A link that is pasted, and not typed a letter at a time, needs no Enter.
    let is_pasted = list.link != before
        && list.link.len().abs_diff(before.len()) != 1
        && Replay::from_link(&list.link).is_some();
    let typed = (is_entered || is_pasted).then(|| list.link.clone());

    let mut places = columns(
        buttons,
        1 + usize::from(platform::CAN_PICK_FILES) + usize::from(pages.len() > 1),
        8.0,
    );
    if places.next().is_some_and(|area| ui.back_button(tr!("back"), area)) {
        commands.queue(close);
    }
    if platform::CAN_PICK_FILES
        && let Some(area) = places.next()
    {
        ui.action_button("open", tr!("replays-open"), area, Tone::Plain, PageAction::PickFile);
    }
    let label = tr!("page-of", page = list.page + 1, pages = pages.len());
    list.page +=
        usize::from(places.next().is_some_and(|area| ui.button("page", &label, area, Tone::Plain)));
    let pasted = ui.focus.take(Command::Paste).then(platform::pasted_text).flatten();
    if let Some(link) = typed.or(pasted) {
        commands.queue(move |world: &mut World| receive(world, link.as_bytes(), &link));
    }
}

/// Who fought, who won, and when.
fn describe(replay: &Replay) -> [String; 3] {
    let [first, second] = [0, 1].map(|side| {
        let (fighter, name) = (
            text::fighter_in_capitals(&replay.setup.rules[replay.setup.fighters[side]]),
            &*replay.metadata.names[side],
        );
        if name.is_empty() { fighter } else { format!("{name} ({fighter})") }
    });
    let result = match replay.result {
        Some(Outcome::P1) if replay.setup.run.is_some() => tr!("replays-cleared"),
        Some(_) if replay.setup.run.is_some() => tr!("roof-run-over"),
        Some(Outcome::P1) => tr!("replays-p1-wins"),
        Some(Outcome::P2) => tr!("replays-p2-wins"),
        Some(Outcome::Draw) => tr!("call-draw"),
        None => tr!("replays-unfinished"),
    };
    let ago = time_since(replay.metadata.played_at);
    let (title, mode) = match replay.setup.run {
        Some(run) if run.has_partner => {
            (tr!("replays-with", first = first, second = second), tr!("hud-rooftop"))
        }
        Some(_) => (first, tr!("hud-rooftop")),
        None => (
            tr!("replays-against", first = first, second = second),
            if replay.metadata.online { tr!("hud-online") } else { tr!("hud-versus") },
        ),
    };
    [title, result.into(), format!("{mode}  ·  {}  ·  {ago}", minutes(replay.inputs.ticks()))]
}

pub fn time_since(seconds_since_1970: u64) -> String {
    match platform::seconds_since_1970().saturating_sub(seconds_since_1970) / 60 {
        0 => tr!("replays-just-now").into(),
        minutes @ ..120 => tr!("replays-minutes-ago", count = minutes),
        minutes @ ..2880 => tr!("replays-hours-ago", count = minutes / 60),
        minutes => tr!("replays-days-ago", count = minutes / 1440),
    }
}
