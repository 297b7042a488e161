//! Takes a replay from a file or a link, which may also name a drill or a daily run's score. A link may instead hold a
//! player's key, or a ghost.

use clash_shared::{daily::Claim, ghost::Ghost};

use super::{coach, daily, online, replays, rivals, training};
use crate::{net::KeyLink, parts::prelude::*, platform::Opened};

pub fn plugin(app: &mut App) {
    app.add_observer(|received: On<Received>, mut commands: Commands| {
        let opened = received.0.clone();
        commands.queue(move |world: &mut World| receive(world, &opened));
    });
}

/// The replay is stored at once, so it is not lost if the player declines to open it.
fn receive(world: &mut World, Opened { bytes, text: link }: &Opened) {
    if let Some(key) = KeyLink::from_link(link) {
        return online::offer_key(world, key);
    }
    if let Some(ghost) = Ghost::from_link(link) {
        return rivals::receive_ghost(world, ghost);
    }
    let replay =
        match Replay::from_file(bytes, None).and_then(|replay| replay.play().map(|_| replay)) {
            Ok(replay) => replay,
            refused => return replays::watch(world, refused),
        };
    let claim = Claim::from_link(link, &replay);
    if let Some(Err(refusal)) = claim.as_ref().map(Claim::check) {
        return replays::refuse(world, text::bad_claim(refusal).into());
    }
    world.resource_mut::<Library>().keep(&replay);
    let (answer, show): (_, Action) = match (claim, coach::drill_in_link(link, &replay)) {
        (Some(claim), _) => (tr!("replays-open-it"), daily::accept(world, &claim)),
        (None, Some(review)) => (tr!("replays-open-it"), Box::new(opening(review))),
        (None, None) => {
            (tr!("replays-watch-it"), Box::new(|world| replays::watch(world, Ok(replay))))
        }
    };
    if world.contains_resource::<Room>() {
        return ui::toast(world, tr!("replays-kept-for-later"));
    }
    // One visit takes the place of another, so that links cannot pile them up.
    close_visits(world);
    if !training::is_on_screen(world) && !is_match_at_stake(world) {
        return show(world);
    }
    let leave = |world: &mut World| {
        quit_to_menu(world);
        show(world);
    };
    if training::is_on_screen(world) {
        let (title, consequence) = (tr!("replays-leave-training"), tr!("replays-leaves-training"));
        open(world, Question::new(title, consequence, answer, leave));
    } else {
        ask_before_ending(world, answer, leave);
    }
}
