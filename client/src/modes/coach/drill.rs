//! SHOW ME and TRY IT: what to press and when, over the fight, and then how it went.

use bevy::prelude::*;
use clash_shared::review::Moment;

use super::{Attempt, Coach, review::return_to, words};
use crate::{
    Frame,
    hud::{Clearance, tip_area},
    input::Labels,
    layout::Layout,
    modes::{Mode, coach},
    net::Address,
    paint::{Rgba, Shape, columns},
    platform::PageAction,
    play::OfflineMatch,
    screens::{Action, Screen, is_playing, on_top, open},
    text::tr,
    theme::{self, caps, prose},
    ui::{Command, ROW_HEIGHT, Rows, Tone, Ui, panel},
};

pub fn plugin(app: &mut App) {
    let systems = (show_cue.run_if(is_playing), show_verdict.run_if(on_top(Screen::Verdict)));
    let has_drill = resource_exists::<Coach>.and_then(resource_exists::<OfflineMatch>);
    app.add_systems(Update, systems.run_if(has_drill).in_set(Frame::DrawScreen));
}

pub fn begin(moment: &Moment, is_demonstration: bool) -> impl FnOnce(&mut World) + use<> {
    let moment = moment.clone();
    move |world| coach::begin_drill(world, moment, is_demonstration)
}

fn show_cue(
    mut commands: Commands,
    (mut ui, labels): (Ui, Labels),
    (layout, mode, offline): (Res<Layout>, Res<Mode>, Res<OfflineMatch>),
    mut clearance: ResMut<Clearance>,
) {
    let Some(Attempt { drill, is_demonstration, .. }) = mode.drill() else { return };
    let (now, advice) = (offline.fight.tick(), &drill.moment.advice);
    if now >= offline.last_tick {
        commands.queue(open(Screen::Verdict));
    }
    let area = tip_area(&layout, layout.pick([70.0, 50.0, 74.0]));
    clearance.0 = area.max.y;
    panel(&mut ui.picture, area, 10.0, 0.88);
    let mut rows = Rows::new(area.inflate(-layout.pick([10.0, 6.0, 8.0])), 4.0);

    // The bar is the drill's time, and its thick stretch is when to begin.
    let (track, first_tick) = (rows.bottom(10.0), drill.start.tick());
    let at = |tick: u32| {
        let share = crate::ease::progress(tick as f32, first_tick as f32, offline.last_tick as f32);
        vec2(track.min.x + track.width() * share, track.center().y)
    };
    let faint = theme::BORDER.alpha(0.4).printed_as(Rgba::tone(0.3));
    ui.picture.draw(Shape::line(at(first_tick), at(offline.last_tick), 4.0).fill(faint));
    ui.picture
        .draw(Shape::line(at(advice.window.start), at(advice.window.end), 10.0).fill(theme::GOLD));
    ui.picture.draw_lined(Shape::circle(at(now), 6.0).fill(Rgba::WHITE.printed_as(Rgba::INK)), 1.5);

    let buttons = words::buttons(offline.timeline.rules(), &advice.response, &labels);
    let (words, color) = match (now >= advice.window.start, is_demonstration) {
        (true, _) => (tr!("drill-now", buttons = buttons), theme::GOLD),
        (false, true) => (tr!("drill-watch", buttons = buttons), theme::TEXT),
        (false, false) => (tr!("drill-get-ready", buttons = buttons), theme::TEXT),
    };
    ui.picture.caption(&words, rows.rest(), prose(layout.pick([21.0, 16.0, 16.0]), color));
    ui.announce(words);
}

fn show_verdict(
    mut commands: Commands,
    mut ui: Ui,
    (mode, coach, address): (Res<Mode>, Res<Coach>, Res<Address>),
) {
    let Some(Attempt { drill, is_demonstration, outcome_hp }) = mode.drill() else { return };
    let (moment, hp) = (&drill.moment, outcome_hp.unwrap_or(0));
    let (title, color) = match (is_demonstration, hp >= drill.goal_hp()) {
        (true, _) => (tr!("drill-shown"), theme::CYAN),
        (false, true) => (tr!("drill-passed"), theme::GREEN),
        (false, false) => (tr!("drill-failed"), theme::AMBER),
    };
    let mut rows = ui.titled_dialog(title, vec2(440.0, 2.0 * (ROW_HEIGHT + ui.gap()) + 110.0));
    let (others, main) = (rows.bottom(ROW_HEIGHT), rows.bottom(ROW_HEIGHT));
    let outcome = if moment.kind.is_defensive() {
        tr!("drill-saved", hp = hp.min(moment.lost_hp), goal = drill.goal_hp())
    } else {
        tr!("drill-dealt", hp = hp, goal = drill.goal_hp())
    };
    ui.picture.caption(&outcome, rows.top(26.0), caps(21.0, color));
    let rules = &coach.replay.setup.rules;
    let advice =
        format!("{} {}", words::what_happened(rules, moment), words::advice(rules, moment));
    ui.picture.caption(&advice, rows.rest(), prose(16.0, theme::TEXT));
    ui.announce(outcome);

    ui.focus.default_to("try");
    let label = if *is_demonstration { tr!("review-try-it") } else { tr!("drill-again") };
    if ui.button("try", label, main, Tone::Primary) || ui.focus.take(Command::Reset) {
        commands.queue(|world: &mut World| coach::repeat_drill(world, false));
    }
    let actions: [(_, Action); 2] = [
        (tr!("review"), return_to),
        (tr!("review-show-me"), |world| coach::repeat_drill(world, true)),
    ];
    let places: Vec<_> = columns(others, actions.len() + 1, 8.0).collect();
    for (&place, (label, act)) in places.iter().zip(actions) {
        if ui.button(label, label, place, Tone::Quiet) {
            commands.queue(act);
        }
    }
    let link = coach.replay.to_link(address.page());
    let copy =
        PageAction::Copy(format!("{link}&side={}&drill={}", moment.side + 1, moment.happened_tick));
    if let Some(is_copied) =
        ui.action_button("copy", tr!("lobby-copy"), places[2], Tone::Quiet, copy)
    {
        ui.toast(if is_copied { tr!("drill-copied") } else { tr!("link-not-copied") });
    }
    if ui.focus.take(Command::Back) {
        commands.queue(return_to);
    }
}
