//! Keeps every match on this device, lists them, and plays one back.

mod deck;
mod list;
mod loading;
mod viewer;

use clash_shared::replay::BadReplay;

use crate::{parts::prelude::*, play::Concluded};

pub use loading::{Loaded, is_long, load};
pub use viewer::{Viewer, view};

pub fn plugin(app: &mut App) {
    app.add_plugins(deck::plugin)
        .add_screen::<ReplaysScreen, _>(list::show_list)
        .add_screen::<loading::Loading, _>(loading::show_loading)
        .add_observer(keep);
}

fn keep(_: On<Concluded>, bout: Res<Bout>, mut library: ResMut<Library>) {
    if let Some(replay) = bout.replay() {
        library.keep(replay);
    }
}

/// WATCH REPLAY, once the contest on screen has ended.
pub fn offer(world: &World) -> Option<Offer> {
    world.resource::<Bout>().ended.as_ref()?;
    Some(Offer::new(tr!("result-watch"), |world| {
        match world.resource::<Bout>().replay().cloned() {
            Some(replay) => watch(world, Ok(replay)),
            None => ui::toast(world, tr!("result-too-long")),
        }
    }))
}

/// Plays a replay over whatever is on screen, or says why it cannot be played.
pub fn watch(world: &mut World, replay: Result<Replay, BadReplay>) {
    load(world, replay, view);
}

/// The refusal stays in view in the list, unless opening that would end something.
pub fn refuse(world: &mut World, refusal: String) {
    if is_engaged(world) {
        return ui::toast(world, refusal);
    }
    if !world.resource::<Screens>().is_on::<ReplaysScreen>() {
        open_list(world);
    }
    if let Some(list) = world.resource_mut::<Screens>().get_mut::<ReplaysScreen>() {
        list.refusal = Some(refusal);
    }
}

fn open_list(world: &mut World) {
    quit_to_menu(world);
    open(world, ReplaysScreen::default());
}
