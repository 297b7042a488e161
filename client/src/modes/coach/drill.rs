//! SHOW ME and TRY IT: what to press and when, over the fight, and then how it went.

use clash_shared::{
    fight::Fight,
    review::{Drill, Moment},
};

use super::{ReviewScreen, words};
use crate::{hud::tip_area, layout::Covered, parts::prelude::*};

/// A drill plays on for this long after it is decided, so that its last hit can be seen.
const AFTERMATH_TICKS: u32 = 50;
const GET_READY_SECONDS: f32 = 0.8;
const DEMONSTRATION_SPEED: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_screen::<Verdict, _>(show_verdict).add_systems(
        Update,
        show_cue.run_if(is_playing.and_then(playing::<Attempt>)).in_set(Frame::DrawScreen),
    );
}

/// One showing of a drill, or one try at it.
struct Attempt {
    replay: Replay,
    drill: Drill,
    is_demonstration: bool,
    /// What it was worth in health, once it is decided.
    outcome_hp: Option<i32>,
}

/// How it went.
struct Verdict;

impl Screen for Verdict {}

impl Mode for Attempt {
    fn name(&self) -> &'static str {
        tr!("hud-drill")
    }

    fn is_contest(&self) -> bool {
        false
    }

    fn inputs(&mut self, _: &Ruleset, fight: &Fight, pressed: [Input; 2]) -> [Input; 2] {
        self.outcome_hp = self.outcome_hp.or(self.drill.outcome(fight));
        if self.is_demonstration {
            self.drill.shown_inputs(fight.tick())
        } else {
            self.drill.tried_inputs(fight.tick(), pressed[self.drill.moment.side])
        }
    }

    fn restart(&self) -> Option<Action> {
        Some(Box::new(repeat(self.is_demonstration)))
    }
}

fn bout_for(replay: Replay, moment: Moment, is_demonstration: bool) -> Bout {
    let (setup, drill) = (replay.setup.clone(), Drill::new(&replay.setup, &replay.inputs, moment));
    let (start, last_tick) = (drill.start, drill.moment.advice.until_tick + AFTERMATH_TICKS);
    let mut sources = [(); 2].map(|()| Source::Recorded(replay.inputs.clone()));
    if !is_demonstration {
        sources[drill.moment.side] = Source::Person(0);
    }
    let mut bout =
        Bout::local(Attempt { replay, drill, is_demonstration, outcome_hp: None }, setup, sources);
    bout.start_over(start);
    let offline = bout.offline_mut();
    (offline.last_tick, offline.clock.countdown_seconds) = (last_tick, GET_READY_SECONDS);
    offline.clock.speed = if is_demonstration { DEMONSTRATION_SPEED } else { 1.0 };
    Bout { has_rounds: false, announces_start: false, ..bout }
}

pub fn begin(
    replay: &Replay,
    moment: &Moment,
    is_demonstration: bool,
) -> impl FnOnce(&mut World) + use<> {
    let bout = bout_for(replay.clone(), moment.clone(), is_demonstration);
    move |world| visit(world, bout)
}

/// Begins the drill on screen again.
fn repeat(is_demonstration: bool) -> impl FnOnce(&mut World) {
    move |world| {
        if let Some(Attempt { replay, drill, .. }) = world.resource::<Bout>().mode_as() {
            nav::play(world, bout_for(replay.clone(), drill.moment.clone(), is_demonstration));
        }
    }
}

fn show_cue(
    mut commands: Commands,
    mut ui: Ui,
    labels: Labels,
    layout: Res<Layout>,
    bout: Res<Bout>,
    mut covered: ResMut<Covered>,
) {
    let Some(Attempt { drill, is_demonstration, .. }) = bout.mode_as() else { return };
    let offline = bout.offline();
    let (now, advice) = (offline.fight.tick(), &drill.moment.advice);
    if now >= offline.last_tick {
        commands.queue(opening(Verdict));
    }
    let area = tip_area(&layout, layout.pick([70.0, 50.0, 74.0]));
    covered.down_to = area.max.y;
    panel(&mut ui.picture, area, 10.0, 0.88);
    let mut rows = Rows::new(area.inflate(-layout.pick([10.0, 6.0, 8.0])), 4.0);

    // The bar is the drill's time, and its thick stretch is when to begin.
    let (track, first_tick) = (rows.bottom(10.0), drill.start.tick());
    let track = Rect::from_center_size(track.center(), track.size() - Vec2::X * 12.0);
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
    bout: Res<Bout>,
    address: Res<Address>,
    screens: Res<Screens>,
) {
    let Some(Attempt { replay, drill, is_demonstration, outcome_hp }) = bout.mode_as() else {
        return;
    };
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
    let rules = &replay.setup.rules;
    let advice =
        format!("{} {}", words::what_happened(rules, moment), words::advice(rules, moment));
    ui.picture.caption(&advice, rows.rest(), prose(16.0, theme::TEXT));
    ui.announce(outcome);

    ui.focus.default_to("try");
    let label = if *is_demonstration { tr!("review-try-it") } else { tr!("drill-again") };
    if ui.button("try", label, main, Tone::Primary) || ui.focus.take(Command::Reset) {
        commands.queue(repeat(false));
    }
    let places: Vec<_> = columns(others, 3, 8.0).collect();
    let back = if screens.contains::<ReviewScreen>() { tr!("review") } else { tr!("back") };
    let offers = [Offer::new(back, close_fight), Offer::new(tr!("review-show-me"), repeat(true))];
    for (&area, offer) in places.iter().zip(offers) {
        show_offer(&mut commands, &mut ui, area, offer, Tone::Quiet);
    }
    let link = replay.to_link(address.page());
    let link = format!("{link}&side={}&drill={}", moment.side + 1, moment.happened_tick);
    let news = [tr!("drill-copied"), tr!("link-not-copied")];
    if ui.copy_button("copy", places[2], Tone::Quiet, link.clone(), news) {
        commands.queue(offer_short_link(link));
    }
    if ui.focus.take(Command::Back) {
        commands.queue(close_fight);
    }
}
