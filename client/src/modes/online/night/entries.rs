//! Before a tournament: who is in it and in what order, which the host can change, and its terms.

use std::time::Duration;

use clash_shared::room::{Entry, Format, HostCommand};

use super::{GAP, NightScreen, TabView, rules};
use crate::{modes::online::titles::format_name, parts::prelude::*};

/// If the room has not done as it was asked by then, it is asked again.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(1);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tell_room.run_if(resource_exists::<Room>).in_set(Frame::End));
}

/// The room takes entries, and stops its ready timers, for as long as its host has the list open.
fn tell_room(
    screens: Res<Screens>,
    time: Res<Time<Real>>,
    mut room: ResMut<Room>,
    mut told: Local<Option<(bool, Duration)>>,
) {
    let is_open = screens.get::<NightScreen>().is_some_and(|screen| screen.wants_entries(&room));
    let is_due = told
        .is_none_or(|(was_open, at)| was_open != is_open || at + ASK_AGAIN_AFTER <= time.elapsed());
    if room.is_host() && is_open != room.night.roster.entries.is_some() && is_due {
        room.command(HostCommand::TakeEntries(is_open));
        *told = Some((is_open, time.elapsed()));
    }
}

pub(super) fn show(view: &mut TabView) {
    let roster = view.room.night.roster.clone();
    if let Some(host) = roster.host.filter(|_| !view.room.is_host() && roster.entries.is_none()) {
        return view.say_instead(&tr!("night-no-tournament", name = view.room.name_of(host)));
    }
    let entries = roster.entries.as_deref().unwrap_or_default();
    if view.room.is_host() {
        let terms;
        [terms, view.area] =
            Rows::new(view.area, GAP).halves(view.form, 4.0 * (ROW_HEIGHT + GAP) - GAP, 0.4);
        show_terms(
            view,
            terms,
            roster.entries.is_some().then(|| entries.iter().filter(|it| it.is_in).count()),
        );
    }
    let mut rows = Rows::new(view.area, 4.0);
    let remark =
        if view.room.is_host() { tr!("night-entries-remark") } else { tr!("night-entries-shown") };
    let line = rows.top(if view.form == Form::Upright { 30.0 } else { 18.0 });
    view.ui.picture.caption(remark, line, prose(14.0, theme::MUTED));
    view.area = rows.rest();
    for (index, area) in view.list(entries.len(), 250.0, tr!("lobby-reaching")) {
        show_entry(view, entries, index, area);
    }
}

/// `count` is `None` until the room has sent its list.
fn show_terms(view: &mut TabView, area: Rect, count: Option<usize>) {
    let mut rows = Rows::new(area, GAP);
    let formats = [Format::DoubleElimination, Format::SingleElimination, Format::RoundRobin];
    let formats = formats.map(|format| (format, format_name(format)));
    view.ui.choice(tr!("night-format"), rows.row(), &mut view.screen.format, &formats);
    let (format, mut house_rules) = (view.screen.format, view.room.night.roster.house_rules);
    rules::choose_sets_and_tables(view.ui, [(); 2].map(|()| rows.row()), &mut house_rules);
    rules::set_rules(view, house_rules);

    let (start, Some(count)) = (rows.row(), count) else { return };
    if !(2..=format.max_entrants()).contains(&count) {
        let words = tr!("night-entrants-needed", most = format.max_entrants());
        return view.ui.picture.caption(&words, start, prose(15.0, theme::AMBER));
    }
    if view.ui.button("start", tr!("night-start"), start, Tone::Primary) {
        view.room.command(HostCommand::StartTournament(format));
    }
    if rows.rest().height() > 20.0 {
        view.ui.picture.caption(
            &tr!("night-entrants", count = count),
            rows.top(22.0),
            prose(15.0, theme::MUTED),
        );
    }
}

fn show_entry(view: &mut TabView, entries: &[Entry], index: usize, mut area: Rect) {
    let (Entry { id: player, is_in }, is_host) = (entries[index], view.room.is_host());
    let name = view.room.name_of(player);
    let up = Rect { min: area.min.with_x(area.max.x - ROW_HEIGHT), ..area };
    if is_host {
        area.max.x = up.min.x - 3.0;
    }
    let seed = entries[..=index].iter().filter(|entry| entry.is_in).count();
    let tile = Tile {
        title: &name,
        color: if is_in { theme::TEXT } else { theme::MUTED },
        details: "",
        mark: if is_in {
            (&tr!("night-seed", number = seed), theme::GREEN)
        } else {
            (tr!("night-not-in"), theme::AMBER)
        },
    };
    if !is_host {
        well(&mut view.ui.picture, area);
    } else if view.ui.blank_button(
        control_id(2 * index),
        &tile.label(),
        area,
        Tone::selected_if(is_in),
    ) {
        view.room.command(HostCommand::Enter { player, is_in: !is_in });
    }
    tile.draw(&mut view.ui.picture, area);
    let Some(above) = index.checked_sub(1).filter(|_| is_host) else { return };
    if view.ui.blank_button(
        control_id(2 * index + 1),
        &tr!("night-seed-higher", name = &name),
        up,
        Tone::Quiet,
    ) {
        view.room.command(HostCommand::Seed { player, before: Some(entries[above].id) });
        // The keyboard goes with them, so that another press moves them again.
        view.ui.focus.move_to(control_id(2 * above + usize::from(above > 0)));
    }
    let corners =
        [vec2(0.0, -6.0), vec2(8.0, 5.0), vec2(-8.0, 5.0)].map(|corner| up.center() + corner);
    view.ui.picture.draw(Shape::triangle(corners).fill(theme::CYAN));
}
