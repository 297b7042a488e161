//! The menu over a fight. Offline it stops the clock; online the fight goes on behind it.

use crate::{input::Gesture, parts::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pause_when_focus_is_lost.in_set(Frame::Network))
        .add_screen::<PauseScreen, _>(choices.pipe(show_choices));
}

/// This also runs outside a fight, so that an old loss of focus does not pause the next fight as it
/// begins.
fn pause_when_focus_is_lost(
    mut commands: Commands,
    mut gestures: MessageReader<Gesture>,
    shown: OnScreen,
) {
    let losses =
        gestures.read().filter(|gesture| matches!(gesture, Gesture::FocusLost | Gesture::PadLost));
    if losses.count() > 0
        && let Some((bout, _)) = shown.get()
        && !bout.is_online()
        && bout.offline().clock.rate() > 0.0
        && bout.fight.result().is_none()
        && !bout.is_watched()
    {
        commands.queue(opening(PauseScreen));
    }
}

fn choices(world: &World) -> Vec<Offer> {
    let bout = world.resource::<Bout>();
    // These take the place of the pause menu, so that closing them resumes the fight.
    let resuming = |offer: Offer| Offer {
        act: Box::new(|world| {
            resume(world);
            (offer.act)(world);
        }),
        ..offer
    };
    let mut choices = vec![Offer::new(tr!("pause-resume"), resume)];
    choices.extend(bout.mode.tools().map(|act| resuming(Offer::new(tr!("pause-tools"), act))));
    choices.push(Offer::new(
        tr!("pause-move-list"),
        opening(MoveListScreen { side: bout.own_side(), page: 0 }),
    ));
    choices.push(Offer::new(tr!("menu-settings"), opening(SettingsScreen)));
    // Online, going again takes two, and the result offers it.
    if bout.mode.restart().is_some() && !bout.is_online() {
        choices.push(Offer::new(tr!("pause-restart"), ask_to_restart));
    }
    choices
        .extend(clip::offer(world).into_iter().chain(bout.mode.pause_offers(world)).map(resuming));
    choices.extend(way_back(world).filter(|_| !bout.mode.is_contest()));
    choices.push(Offer::new(tr!("pause-quit"), |world| {
        ask_before_ending(world, tr!("pause-quit"), walk_out)
    }));
    choices
}

fn show_choices(In(choices): In<Vec<Offer>>, mut commands: Commands, mut ui: Ui, bout: Res<Bout>) {
    let title = match bout.ended {
        None if bout.is_online() => tr!("pause-goes-on"),
        Some(_) if bout.setup.run.is_none() => tr!("pause-match-over"),
        _ => tr!("pause-paused"),
    };
    ui.focus.default_to(tr!("pause-resume"));
    for (area, offer) in ui.menu_dialog(title, choices.len()).into_iter().zip(choices) {
        let tone = if offer.id == tr!("pause-resume") { Tone::Primary } else { Tone::Plain };
        show_offer(&mut commands, &mut ui, area, offer, tone);
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(resume);
    }
}
