//! A charge that was let go during a pause would fire on resuming, so the fight waits a moment for it to
//! be held again.

use crate::{input::LocalInputs, parts::prelude::*};

const WAIT_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Awaited>()
        .add_systems(Update, wait_for_charge.run_if(resource_exists::<Bout>).in_set(Frame::Network))
        .add_systems(Update, draw_prompt.run_if(is_playing).in_set(Frame::DrawToast));
}

/// The buttons that the fight is waiting for.
#[derive(Resource, Default)]
struct Awaited(Input);

fn wait_for_charge(
    mut bout: ResMut<Bout>,
    local_inputs: Res<LocalInputs>,
    mut awaited: ResMut<Awaited>,
    mut was_paused: Local<bool>,
) {
    if bout.is_online() {
        return awaited.0 = Input::NONE;
    }
    let let_go = bout.sources.iter().zip(bout.fight.bodies()).map(|(source, body)| match source {
        Source::Person(person) if body.is_charging(bout.rules()) => {
            (body.held() & Input::ATTACKS) - local_inputs[*person].held()
        }
        _ => Input::NONE,
    });
    let let_go: Input = let_go.collect();
    let clock = &mut bout.offline_mut().clock;
    let has_resumed = std::mem::replace(&mut *was_paused, clock.paused) && !clock.paused;
    if has_resumed && !let_go.is_empty() {
        (awaited.0, clock.countdown_seconds) = (let_go, WAIT_SECONDS);
    } else if !awaited.0.is_empty() && (let_go.is_empty() || clock.countdown_seconds == 0.0) {
        (awaited.0, clock.countdown_seconds) = (Input::NONE, 0.0);
    }
}

fn draw_prompt(mut ui: Ui, layout: Res<Layout>, awaited: Res<Awaited>) {
    let Some(button) = awaited.0.iter().next() else { return };
    let style = caps(layout.pick([36.0, 24.0, 24.0]), theme::GOLD)
        .outlined(0.1, theme::NIGHT)
        .within(layout.size.x - 24.0);
    let at = vec2(layout.size.x / 2.0, layout.hud_bottom.midpoint(layout.floor_y));
    let words = tr!("hud-keep-charging", button = text::button_in_capitals(button));
    ui.picture.text(&words, at, style);
}
