//! The list of recent replays, and the opening of one from a file or a link.

use bevy::{prelude::*, window::FileDragAndDrop};
use clash_shared::{
    fight::Outcome,
    replay::{BadReplay, MAX_BYTES, Replay},
};

use super::{Screen, go_to, leave_for, viewer::minutes};
use crate::{
    Frame,
    modes::replays::{self, Library},
    net::OnlineMatch,
    paint::{Align, columns},
    platform,
    theme::{self, caps, prose},
    ui::{Command, ROW_HEIGHT, Tone, Ui},
};

const ROW_IDS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

pub fn plugin(app: &mut App) {
    app.init_resource::<ReplayList>()
        .add_systems(OnEnter(Screen::Replays), |mut library: ResMut<Library>| library.refresh())
        .add_systems(Update, open_files.in_set(Frame::End))
        .add_systems(Update, show_list.run_if(in_state(Screen::Replays)).in_set(Frame::DrawScreen));
}

#[derive(Resource, Default)]
struct ReplayList {
    page: usize,
    refusal: Option<BadReplay>,
}

pub fn open(world: &mut World, replay: Result<Replay, BadReplay>) {
    world.insert_resource(ReplayList::default());
    if let Err(refusal) = replay.and_then(|replay| replays::watch(world, replay)) {
        leave_for(world, Screen::Replays);
        world.resource_mut::<ReplayList>().refusal = Some(refusal);
    }
}

fn open_files(
    (mut commands, mut ui): (Commands, Ui),
    mut drops: MessageReader<FileDragAndDrop>,
    online: Option<Res<OnlineMatch>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            platform::open_dropped(path_buf);
        }
    }
    let Some(bytes) = platform::take_opened(MAX_BYTES + 1) else { return };
    if online.is_some_and(|online| online.ending.is_none()) {
        ui.toast("A replay cannot be opened during an online match.");
    } else {
        commands.queue(move |world: &mut World| open(world, Replay::from_file(&bytes, None)));
    }
}

fn show_list(
    mut commands: Commands,
    mut ui: Ui,
    library: Res<Library>,
    mut list: ResMut<ReplayList>,
) {
    let per_page =
        (((ui.picture.size.y - 140.0) / (ROW_HEIGHT + 10.0)) as usize).clamp(1, ROW_IDS.len());
    let mut rows = ui.titled_dialog(
        "REPLAYS",
        vec2(680.0, (per_page + 1) as f32 * (ROW_HEIGHT + ui.gap()) + 30.0),
    );
    let (buttons, line) = (rows.bottom(ROW_HEIGHT), rows.bottom(30.0));
    let pages: Vec<_> = library.entries.chunks(per_page).collect();
    list.page %= pages.len().max(1);
    if pages.is_empty() {
        ui.picture.caption(
            "Every match that you play is kept here.",
            rows.rest(),
            prose(18.0, theme::MUTED),
        );
    }
    ui.focus.default_to(if pages.is_empty() { "back" } else { ROW_IDS[0] });
    for (entry, id) in pages.get(list.page).into_iter().copied().flatten().zip(ROW_IDS) {
        let row = rows.top(ROW_HEIGHT);
        if ui.blank_button(id, row, Tone::Plain) {
            let entry = entry.clone();
            commands.queue(move |world: &mut World| open(world, entry));
        }
        let [title, result, details] = entry
            .as_ref()
            .map_or_else(|refusal| ["UNREADABLE".into(), default(), refusal.to_string()], describe);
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
    let trouble =
        list.refusal.map(|refusal| refusal.to_string()).or(library.trouble().map(String::from));
    let (words, color) = trouble.map_or(
        ("Drop a .clash file here, or paste a replay's link.".into(), theme::MUTED),
        |words| (words, theme::AMBER),
    );
    ui.picture.caption(&words, line, prose(14.0, color));

    let mut places = columns(
        buttons,
        1 + usize::from(platform::CAN_PICK_FILES) + usize::from(pages.len() > 1),
        8.0,
    );
    if places.next().is_some_and(|area| ui.back_button("BACK", area)) {
        commands.insert_resource(ReplayList::default());
        commands.queue(go_to(Screen::Menu));
    }
    if platform::CAN_PICK_FILES
        && places.next().is_some_and(|area| ui.button("open", "OPEN A FILE", area, Tone::Plain))
    {
        platform::pick_file();
    }
    let label = format!("PAGE {} OF {}", list.page + 1, pages.len());
    list.page +=
        usize::from(places.next().is_some_and(|area| ui.button("page", &label, area, Tone::Plain)));
    if let Some(text) = ui.focus.take(Command::Paste).then(platform::pasted_text).flatten() {
        commands
            .queue(move |world: &mut World| open(world, Replay::from_file(text.as_bytes(), None)));
    }
}

/// Who fought, who won, and when.
fn describe(replay: &Replay) -> [String; 3] {
    let [first, second] = [0, 1].map(|side| {
        let (fighter, name) = (
            replay.setup.rules[replay.setup.fighters[side]].name.to_uppercase(),
            &*replay.metadata.names[side],
        );
        if name.is_empty() { fighter } else { format!("{name} ({fighter})") }
    });
    let result = match replay.result {
        Some(Outcome::P1) if replay.setup.run.is_some() => "CLEARED",
        Some(_) if replay.setup.run.is_some() => "RUN OVER",
        Some(Outcome::P1) => "P1 WINS",
        Some(Outcome::P2) => "P2 WINS",
        Some(Outcome::Draw) => "DRAW",
        None => "UNFINISHED",
    };
    let ago = match platform::seconds_since_1970().saturating_sub(replay.metadata.played_at) / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    };
    let (title, mode) = match replay.setup.run {
        Some(run) if run.has_partner => (format!("{first}  with  {second}"), "Rooftop"),
        Some(_) => (first, "Rooftop"),
        None => (
            format!("{first}  vs  {second}"),
            if replay.metadata.online { "Online" } else { "Versus" },
        ),
    };
    [title, result.into(), format!("{mode}  ·  {}  ·  {ago}", minutes(replay.inputs.ticks()))]
}
