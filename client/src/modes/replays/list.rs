//! The list of recent replays.

use clash_shared::{fight::Outcome, ghost::Ghost, replay::MAX_BYTES};

use super::watch;
use crate::{parts::prelude::*, platform::Opened};

const ROW_IDS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

pub fn show_list(
    mut commands: Commands,
    mut ui: Ui,
    mut library: ResMut<Library>,
    mut list: Top<ReplaysScreen>,
) {
    if list.screens.seconds_shown == 0.0 {
        library.refresh();
    }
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
        let (entry, row) = (entry.replay(), rows.row());
        let [title, result, details] = entry.as_ref().map_or_else(
            |refusal| [tr!("replays-unreadable").into(), default(), text::bad_replay(*refusal)],
            describe,
        );
        if ui.blank_button(id, &format!("{title}, {result}, {details}"), row, Tone::Plain) {
            let entry = entry.clone();
            commands.queue(move |world: &mut World| watch(world, entry));
        }
        let style = caps(16.0, theme::GOLD).aligned(Align::Right).within(row.width() * 0.3);
        let won = ui.picture.text(&result, vec2(row.max.x - 12.0, row.center().y), style);
        draw_title(&mut ui.picture, row, won.min.x, &title, theme::TEXT, &details);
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
        && (Replay::from_link(&list.link).is_some() || Ghost::from_link(&list.link).is_some());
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
        commands.trigger(Received(Opened { bytes: link.clone().into_bytes(), text: link }));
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
    let (title, mode) = match replay.setup.run {
        Some(run) if run.has_partner => {
            (tr!("replays-with", first = first, second = second), tr!("hud-rooftop"))
        }
        Some(_) => (first, tr!("hud-rooftop")),
        None => (
            tr!("replays-against", first = first, second = second),
            if replay.metadata.online { tr!("hud-online") } else { tr!("replays-duel") },
        ),
    };
    // The lab gives its replays no date.
    let ago = Some(replay.metadata.played_at).filter(|&at| at > 0).map(time_since);
    let details =
        Vec::from_iter([mode.into(), minutes(replay.inputs.ticks())].into_iter().chain(ago));
    [title, result.into(), details.join("  ·  ")]
}
