//! What lies over the fight itself: the cards before and after it, the touch controls, and RESET and MENU.

mod finish;
mod first_fight;
mod result_card;
mod resume;
mod versus_card;

use crate::{
    director::{Cutting, Finish},
    hud::{banner, touch::TouchControls},
    input::TouchTargets,
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    let has_controls = |bout: Res<Bout>, cutting: Res<Cutting>| {
        bout.versus_card.is_none() && (cutting.finish.is_some() || !has_results(&bout))
    };
    app.add_plugins((
        first_fight::plugin,
        result_card::plugin,
        resume::plugin,
        versus_card::plugin,
    ))
    .add_systems(Update, withdraw_touch_controls.in_set(Frame::DrawShade))
    .add_screen::<FightScreen, _>(
        show_controls.run_if(resource_exists::<Bout>.and_then(has_controls)),
    );
}

/// Clears the touch targets. Whatever draws the controls in this frame adds them again.
fn withdraw_touch_controls(mut targets: ResMut<TouchTargets>) {
    *targets = default();
}

fn show_controls(
    mut commands: Commands,
    mut ui: Ui,
    mut touch: TouchControls,
    mut frame: finish::Letterbox,
    labels: Labels,
    bout: Res<Bout>,
) {
    let (is_decided, restart) = (bout.result().is_some(), bout.mode.restart());
    let is_landing = is_decided && Finish::is_landing(&bout.fight) && !bout.mode.has_own_controls();
    let can_reset = restart.is_some() && !bout.is_watched();
    let banner = banner(&bout, &labels);
    if let Some(banner) = &banner {
        ui.announce(format!("{} {}", banner.title, banner.line));
    }
    let tapped = match banner.filter(|_| frame.cutting.finish.is_some() || is_landing) {
        Some(headline) => frame.show(&mut ui, headline, is_decided && can_reset),
        None if bout.mode.has_own_controls() => None,
        None if bout.is_watched() => touch.show(&mut ui, Input::NONE, false),
        None => touch.show(&mut ui, bout.mode.buttons(bout.rules()), can_reset),
    };
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));
    match restart {
        _ if pause => commands.queue(opening(PauseScreen)),
        Some(restart) if reset && !bout.is_at_stake() => {
            frame.cutting.finish = None;
            commands.queue(restart);
        }
        // Only the touch button restarts a fight in progress. The key lies among the attacks, so a
        // slip would stop the fight.
        Some(_) if tapped == Some(Command::Reset) => commands.queue(ask_to_restart),
        _ => {}
    }
}
