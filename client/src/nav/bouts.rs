//! Fights on the stack. A replay or a drill visits: it lies over what was there, which is as it was on return.

use bevy::prelude::*;

use super::{Screen, Screens, back_to, stack::truncate};
use crate::{
    director::{Cutting, Finish},
    play::{Bout, Offer},
    text::tr,
};

/// The screen of the [`Bout`].
#[derive(Default)]
pub struct FightScreen {
    is_visit: bool,
    /// The fight that the visit interrupted, and its FINISH replay.
    set_aside: Option<(Bout, Option<Finish>)>,
}

impl Screen for FightScreen {
    const NAME: Option<&str> = Some("fight");
}

impl FightScreen {
    pub(super) fn close(self, world: &mut World) {
        Bout::end(world);
        if let Some((bout, encore)) = self.set_aside {
            bout.begin(world);
            world.resource_mut::<Cutting>().resume(encore);
        }
    }
}

/// Shows `bout`, in place of any that is on screen.
pub fn play(world: &mut World, bout: Bout) {
    if world.resource::<Screens>().contains::<FightScreen>() {
        resume(world);
    } else {
        world.resource_mut::<Screens>().push(FightScreen::default());
    }
    bout.begin(world);
}

/// Shows `bout` over whatever is on screen.
pub fn visit(world: &mut World, bout: Bout) {
    let encore = world.resource_mut::<Cutting>().encore.take();
    let set_aside = Bout::end(world).map(|bout| (bout, encore));
    world.resource_mut::<Screens>().push(FightScreen { is_visit: true, set_aside });
    bout.begin(world);
}

/// Closes the menus over the fight.
pub fn resume(world: &mut World) {
    back_to::<FightScreen>(world);
}

/// Ends the fight on screen, and goes back to whatever is under it.
pub fn close_fight(world: &mut World) {
    if let Some(place) = world.resource::<Screens>().place_of::<FightScreen>() {
        truncate(world, place);
    }
}

pub fn close_local_fights(world: &mut World) {
    while world.get_resource::<Bout>().is_some_and(|bout| !bout.is_online()) {
        close_fight(world);
    }
}

pub fn close_visits(world: &mut World) {
    while world
        .resource_mut::<Screens>()
        .get_mut::<FightScreen>()
        .is_some_and(|fight| fight.is_visit)
    {
        close_fight(world);
    }
}

/// The button that leaves the fight on screen for the screen that it was opened from, if that has one.
pub fn way_back(world: &World) -> Option<Offer> {
    let screens = world.resource::<Screens>();
    let place = screens.place_of::<FightScreen>()?;
    let set_aside = &screens.stack[place].screen.downcast_ref::<FightScreen>()?.set_aside;
    let is_over_result = screens.stack[place - 1].screen.is::<FightScreen>()
        && set_aside.as_ref().is_some_and(|(bout, _)| bout.ended.is_some());
    let label = if is_over_result {
        tr!("pause-back-to-result")
    } else {
        (screens.stack[place - 1].way_back)()?
    };
    Some(Offer::new(label, close_fight))
}

pub fn is_match_at_stake(world: &World) -> bool {
    world.get_resource().is_some_and(Bout::is_at_stake)
}

/// A run condition: the live fight is on screen, with nothing over it.
pub fn is_playing(screens: Res<Screens>, cutting: Res<Cutting>) -> bool {
    screens.is_on::<FightScreen>() && cutting.is_live()
}
