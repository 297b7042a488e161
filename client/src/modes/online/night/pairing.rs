//! One pairing of the bracket: how it stands, a way to watch it, and the host's corrections.

use clash_shared::room::{HostCommand, PairingState, Reason, Tournament};

use super::{PairingScreen, ask_then, watch};
use crate::{
    modes::online::titles::{pairing_title, side_name},
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_screen::<PairingScreen, _>(show_pairing);
}

fn show_pairing(
    mut commands: Commands,
    mut ui: Ui,
    chosen: Top<PairingScreen>,
    mut room: ResMut<Room>,
) {
    let (pairing, record) = (chosen.0, room.night.record.clone());
    let found = record.tournament.as_ref().and_then(|tournament| {
        Some((
            tournament,
            tournament.states().get(pairing).copied().filter(|state| state.seeds().is_some())?,
        ))
    });
    let Some((tournament, state)) = found else { return commands.queue(close) };
    let names = state.sides.map(|side| side_name(tournament, side));
    let table = room.night.roster.tables.iter().position(|table| table.pairing == Some(pairing));
    let is_allowed = [Some(0), Some(1), None].map(|winner| {
        room.is_host() && room.night.roster.host_may_correct(tournament, pairing, winner)
    });
    let (may_correct, gap) = (is_allowed.contains(&true), ui.gap());
    let height = 60.0
        + ROW_HEIGHT
        + 2.0 * gap
        + if may_correct { 36.0 + ROW_HEIGHT + 2.0 * gap } else { 0.0 };
    let mut rows = ui.titled_dialog(&pairing_title(tournament, Some(pairing)), vec2(460.0, height));

    let sides = tr!("replays-against", first = &names[0], second = &names[1]);
    ui.picture.caption(&sides, rows.top(26.0), caps(22.0, theme::TEXT));
    ui.picture.caption(
        &status(tournament, &state, &names, table),
        rows.top(34.0),
        prose(16.0, theme::GOLD),
    );

    let mut correction = None;
    if may_correct {
        for (side, area) in columns(rows.row(), 2, gap).enumerate() {
            let tone = Tone::selected_if(state.result.is_some_and(|result| result.winner == side));
            if is_allowed[side]
                && ui.button(
                    ["first", "second"][side],
                    &tr!("night-give-to", name = &names[side]),
                    area,
                    tone,
                )
                && tone == Tone::Plain
            {
                correction = Some(Some(side));
            }
        }
        let style = prose(14.0, theme::MUTED);
        ui.picture.caption(tr!("night-correction-remark"), rows.top(36.0), style);
    }
    let can_undo = is_allowed[2] && state.result.is_some();
    let places: Vec<_> =
        columns(rows.bottom(ROW_HEIGHT), 1 + usize::from(can_undo || table.is_some()), gap)
            .collect();
    ui.focus.default_to("back");
    show_back(&mut commands, &mut ui, places[0]);
    if can_undo && ui.button("again", tr!("night-play-again"), places[1], Tone::Plain) {
        correction = Some(None);
    }
    if let Some(table) = table.filter(|_| !can_undo)
        && ui.button("watch", tr!("night-watch"), places[1], Tone::Plain)
    {
        commands.queue(watch(table));
    }
    if let Some(winner) = correction {
        let command = HostCommand::Correct { pairing, winner };
        commands.queue(close);
        if state.result.is_some() {
            commands.queue(ask_then(
                command,
                [tr!("night-correct-title"), tr!("night-correction-remark"), tr!("night-correct")],
            ));
        } else if tournament.score_of(pairing) != [0, 0]
            || table.is_some_and(|table| room.night.roster.tables[table].is_live)
        {
            let words =
                [tr!("night-call-off-title"), tr!("night-call-off-consequence"), tr!("night-end")];
            commands.queue(ask_then(command, words));
        } else {
            room.command(command);
        }
    }
}

fn status(
    tournament: &Tournament,
    state: &PairingState,
    names: &[String; 2],
    table: Option<usize>,
) -> String {
    let Some(result) = state.result else {
        return table.map_or(tr!("night-not-played").into(), |table| {
            tr!("night-at-table", number = table + 1)
        });
    };
    let name = &names[result.winner];
    match result.reason {
        Reason::Played => tr!(
            "night-won-set",
            name = name,
            own = result.wins[result.winner],
            other = result.wins[1 - result.winner]
        ),
        Reason::NoShow if tournament.withdrawn.contains(&result.seeds[1 - result.winner]) => {
            tr!("night-withdrawn", name = name)
        }
        Reason::NoShow => tr!("night-walkover", name = name),
        Reason::Corrected => tr!("night-given", name = name),
    }
}
