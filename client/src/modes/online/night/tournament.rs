//! The tournament's tab: starting one, and what is said above its bracket.

use clash_shared::room::{Format, HostCommand};

use super::{GAP, TabView, ask_then, bracket, rules};
use crate::{modes::online::titles::format_name, parts::prelude::*};

pub(super) fn show(view: &mut TabView) {
    let record = view.room.night.record.clone();
    let Some(tournament) = &record.tournament else { return show_setup(view) };
    let champion = tournament.champion().map(|seed| &tournament.entrants[seed]);
    let mut rows = Rows::new(view.area, 2.0);
    let height = if view.area.height() > 300.0 { 34.0 } else { 22.0 };
    let (words, style) = match champion {
        Some(entrant) => (
            tr!("night-champion", name = name_or_tag(entrant.id, &entrant.name)),
            display(height).fading_down_to(theme::GOLD),
        ),
        None if tournament.is_paused => (tr!("night-paused").into(), caps(17.0, theme::AMBER)),
        None => (format_name(tournament.format).into(), caps(17.0, theme::MUTED)),
    };
    view.ui.picture.text(&words, rows.top(height).center(), style.within(view.area.width()));
    view.ui.announce(words);
    view.area = rows.rest();
    bracket::show(view, tournament);

    if !view.room.is_host() {
        return;
    }
    let (label, consequence) = match champion {
        Some(_) => (tr!("night-new-tournament"), tr!("night-new-consequence")),
        None => (tr!("night-end"), tr!("night-end-consequence")),
    };
    if view.room.night.roster.host_runs_tournament && view.footer_button("end", label) {
        view.commands.queue(ask_then(
            HostCommand::EndTournament,
            [tr!("night-end-title"), consequence, label],
        ));
    }
    let label = if tournament.is_paused { tr!("pause-resume") } else { tr!("night-pause") };
    if champion.is_none() && view.footer_button("pause", label) {
        view.room.command(HostCommand::PauseTournament(!tournament.is_paused));
    }
}

fn show_setup(view: &mut TabView) {
    let roster = view.room.night.roster.clone();
    if let Some(host) = roster.host.filter(|_| !view.room.is_host()) {
        let words = tr!("night-no-tournament", name = view.room.name_of(host));
        return view.say_instead(&words);
    }
    let size = view.area.size().min(vec2(470.0, 4.0 * (ROW_HEIGHT + GAP) + 70.0));
    let mut rows = Rows::new(Rect::from_center_size(view.area.center(), size), GAP);
    let formats = [Format::DoubleElimination, Format::SingleElimination, Format::RoundRobin];
    let format = &mut view.screen.format;
    let formats = formats.map(|format| (format, format_name(format)));
    view.ui.choice(tr!("night-format"), rows.row(), format, &formats);
    let (format, mut house_rules) = (*format, roster.house_rules);
    rules::choose_sets_and_tables(view.ui, [(); 2].map(|()| rows.row()), &mut house_rules);
    rules::set_rules(view, house_rules);

    let start = rows.bottom(ROW_HEIGHT);
    let count = roster.people.iter().filter(|person| person.intent.is_to_play()).count();
    let can_start = (2..=format.max_entrants()).contains(&count);
    let words = if can_start {
        tr!("night-entrants", count = count)
    } else {
        tr!("night-entrants-needed", most = format.max_entrants())
    };
    let color = if can_start { theme::MUTED } else { theme::AMBER };
    view.ui.picture.caption(&words, rows.rest(), prose(15.0, color));
    if can_start && view.ui.button("start", tr!("night-start"), start, Tone::Primary) {
        view.room.command(HostCommand::StartTournament(format));
    }
}
