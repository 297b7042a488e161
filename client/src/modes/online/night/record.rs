//! What the room remembers: its standings, and its recent replays.

use clash_shared::room::{ClientMessage, ReplayEntry, Standing, export};

use super::{NightScreen, TabView};
use crate::{modes::replays, parts::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        play_fetched_replay.run_if(resource_exists::<Room>).in_set(Frame::Observe),
    );
}

pub(super) fn show_standings(view: &mut TabView) {
    let record = view.room.night.record.clone();
    if !record.standings.is_empty() && view.footer_button("csv", tr!("night-save-csv")) {
        let name = format!("standings-{}.csv", platform::date_at(platform::seconds_since_1970()));
        view.ui.toast(save_file(&name, export::standings(&record.standings).as_bytes()));
    }
    for (index, area) in view.list(record.standings.len(), 380.0, tr!("night-no-standings")) {
        let standing = &record.standings[index];
        let totals = tr!("night-won-lost", wins = standing.wins, losses = standing.losses);
        let details: Vec<_> = [totals].into_iter().chain(head_to_head(standing)).collect();
        let tile = Tile {
            title: &format!(
                "{}   {}",
                index + 1,
                shown_name(standing.id, &standing.name, standing.is_bot)
            ),
            color: if standing.id == view.room.place().id { theme::GOLD } else { theme::TEXT },
            details: &details.join("  ·  "),
            mark: (&standing.rating.to_string(), theme::CYAN),
        };
        well(&mut view.ui.picture, area);
        tile.draw(&mut view.ui.picture, area);
    }
}

/// `None` if the reader has never met this player.
pub fn head_to_head(standing: &Standing) -> Option<String> {
    let [own, other] = standing.head_to_head;
    (own + other > 0).then(|| tr!("night-head-to-head", own = own, other = other))
}

pub(super) fn show_replays(view: &mut TabView, replays: &[ReplayEntry], if_empty: &str) {
    for (index, area) in view.list(replays.len(), 380.0, if_empty) {
        let entry = &replays[index];
        let mut names = [0, 1]
            .map(|side| shown_name(entry.players[side], &entry.names[side], entry.bots[side]));
        let mut fighters = entry.fighters.map(text::fighter_with_id);
        names.rotate_left(usize::from(entry.winner == Some(1)));
        fighters.rotate_left(usize::from(entry.winner == Some(1)));
        let ([first, second], ago) = (names, time_since(entry.played_at));
        let title = match entry.winner {
            Some(_) => tr!("night-beat", winner = first, loser = second),
            None => tr!("replays-against", first = first, second = second),
        };
        let details = format!("{} – {}  ·  {ago}", fighters[0], fighters[1]);
        let tile =
            Tile { title: &title, color: theme::TEXT, details: &details, mark: ("", theme::CYAN) };
        if view.ui.blank_button(control_id(index), &tile.label(), area, Tone::Plain) {
            view.room.send(ClientMessage::GetReplay { number: entry.number });
        }
        tile.draw(&mut view.ui.picture, area);
    }
}

/// An answer that comes after the player has moved on is dropped, as it must not end a match.
fn play_fetched_replay(
    mut commands: Commands,
    mut ui: Ui,
    screens: Res<Screens>,
    mut room: ResMut<Room>,
) {
    match room.night.replay.take().filter(|_| screens.contains::<NightScreen>()) {
        Some(Some(text)) => commands.queue(move |world: &mut World| {
            if !world.contains_resource::<Bout>() {
                replays::watch(world, Replay::from_text(&text));
            }
        }),
        Some(None) => ui.toast(tr!("night-replay-gone")),
        None => {}
    }
}
