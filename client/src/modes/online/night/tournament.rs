//! The tournament's tab: its entries, then its bracket, and at last its podium.

use clash_shared::room::{ClientMessage, HostCommand, Tournament};

use super::{TabView, ask_then, bracket, entries, past};
use crate::{
    modes::online::titles::{format_name, up_next},
    parts::prelude::*,
};

pub(super) fn show(view: &mut TabView) {
    let (record, roster) = (view.room.night.record.clone(), view.room.night.roster.clone());
    let shows_entries =
        view.screen.wants_entries(view.room) || roster.entries.is_some() && !view.room.is_host();
    let Some(tournament) = record.tournament.as_ref().filter(|_| !shows_entries) else {
        return entries::show(view);
    };
    if tournament.champion().is_some() {
        return show_finished(view, tournament);
    }
    view.screen.is_starting_anew = false;
    let state = if tournament.is_paused {
        (tr!("night-paused"), theme::AMBER)
    } else {
        (format_name(tournament.format), theme::MUTED)
    };
    let next = up_next(&roster, tournament, None).unwrap_or_default();
    view.ui.announce(format!("{} {next}", state.0));
    bracket::show(view, tournament, Some(&roster), [state, (&next, theme::CYAN)]);

    if roster.person(view.room.place().id).is_some_and(|own| own.may_enter)
        && view.footer_button("join", tr!("night-join-late"))
    {
        view.room.send(ClientMessage::EnterTournament);
    }
    if !view.room.is_host() {
        return;
    }
    if roster.host_runs_tournament && view.footer_button("end", tr!("night-end")) {
        let words = [tr!("night-end-title"), tr!("night-end-consequence"), tr!("night-end")];
        view.commands.queue(ask_then(HostCommand::EndTournament, words));
    }
    let label = if tournament.is_paused { tr!("pause-resume") } else { tr!("night-pause") };
    if view.footer_button("pause", label) {
        view.room.command(HostCommand::PauseTournament(!tournament.is_paused));
    }
}

fn show_finished(view: &mut TabView, tournament: &Tournament) {
    let (record, roster) = (view.room.night.record.clone(), view.room.night.roster.clone());
    let other = if view.screen.shows_bracket {
        let heading = [(format_name(tournament.format), theme::MUTED), ("", theme::MUTED)];
        bracket::show(view, tournament, Some(&roster), heading);
        tr!("night-podium")
    } else {
        view.screen.podium.draw(view.ui, view.area, view.room, tournament);
        tr!("night-bracket")
    };
    view.screen.is_starting_anew =
        view.room.is_host() && view.footer_button("new", tr!("night-new-tournament"));
    view.screen.shows_bracket ^= view.footer_button("other", other);
    if let Some(night) = record.nights.iter().find(|night| night.number == tournament.number) {
        past::offer_results(view, tournament, night.ended_at);
    }
}
