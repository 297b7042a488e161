//! One person: their record, and what the host can do about them.

use clash_shared::room::{HostCommand, PlayerId};

use super::{PersonScreen, ask_then, people::state_of};
use crate::parts::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_screen::<PersonScreen, _>(show_person);
}

fn show_person(
    mut commands: Commands,
    mut ui: Ui,
    chosen: Top<PersonScreen>,
    mut room: ResMut<Room>,
) {
    let (id, roster) = (chosen.0, room.night.roster.clone());
    let Some(person) = roster.person(id) else { return commands.queue(close) };
    let actions = if room.is_host() { host_actions(&room, id) } else { Vec::new() };
    let height = 84.0 + (actions.len().div_ceil(2) + 1) as f32 * (ROW_HEIGHT + ui.gap());
    let mut rows = ui.titled_dialog(&room.name_of(id), vec2(420.0, height));

    let (state, color) = state_of(&room, person);
    ui.picture.caption(&state, rows.top(20.0), caps(17.0, color));
    let standing = room.night.record.standings.iter().find(|standing| standing.id == id);
    let mut lines = vec![standing.map_or(tr!("night-no-matches").into(), |standing| {
        tr!("night-rated", rating = standing.rating, wins = standing.wins, losses = standing.losses)
    })];
    lines.extend(standing.and_then(super::record::head_to_head));
    ui.picture.caption(&lines.join("  ·  "), rows.top(44.0), prose(16.0, theme::TEXT));

    let [if_removed, if_made_host] = if room.is_owner() {
        [tr!("night-remove-consequence"), tr!("night-host-consequence")]
    } else {
        [tr!("night-stand-in-remove-consequence"), tr!("night-stand-in-consequence")]
    };
    let gap = ui.gap();
    for actions in actions.chunks(2) {
        for (area, &(label, command)) in columns(rows.row(), actions.len(), gap).zip(actions) {
            match command {
                _ if !ui.button(label, label, area, Tone::Plain) => {}
                HostCommand::Remove(_) => commands
                    .queue(ask_then(command, [tr!("night-remove-title"), if_removed, label])),
                HostCommand::Enter { is_in: false, .. } => commands.queue(ask_then(
                    command,
                    [tr!("night-withdraw-title"), tr!("night-withdraw-consequence"), label],
                )),
                HostCommand::MakeHost(_) => commands
                    .queue(ask_then(command, [tr!("night-host-title"), if_made_host, label])),
                _ => room.command(command),
            }
        }
    }
    ui.focus.default_to("back");
    show_back(&mut commands, &mut ui, rows.bottom(ROW_HEIGHT));
}

fn host_actions(room: &Room, player: PlayerId) -> Vec<(&'static str, HostCommand)> {
    let queue: Vec<_> = room.night.roster.queue().map(|person| person.id).collect();
    let mut actions = Vec::new();
    if let Some(place) = queue.iter().position(|&id| id == player).filter(|_| queue.len() > 1) {
        let move_before =
            |index: usize| HostCommand::Move { player, before: queue.get(index).copied() };
        actions.push((tr!("night-move-up"), move_before(place.saturating_sub(1))));
        actions.push((tr!("night-move-down"), move_before(place + 2)));
    }
    let (roster, tournament) = (&room.night.roster, room.night.record.tournament.as_ref());
    if let Some(tournament) = tournament.filter(|tournament| tournament.champion().is_none()) {
        let is_fighting = roster.table_of(player).is_some_and(|table| roster.tables[table].is_live);
        let is_in = match tournament.seed_of(player) {
            None => roster.has_late_place.then_some(true),
            Some(seed) if tournament.withdrawn.contains(&seed) => Some(true),
            Some(seed) => {
                (roster.host_runs_tournament && !is_fighting && tournament.has_set_to_play(seed))
                    .then_some(false)
            }
        };
        let label = |is_in| if is_in { tr!("night-enter") } else { tr!("night-withdraw") };
        actions.extend(is_in.map(|is_in| (label(is_in), HostCommand::Enter { player, is_in })));
    }
    if player != room.place().id && Some(player) != room.night.roster.owner {
        actions.push((tr!("night-make-host"), HostCommand::MakeHost(player)));
        actions.push((tr!("night-remove"), HostCommand::Remove(player)));
    }
    actions
}
