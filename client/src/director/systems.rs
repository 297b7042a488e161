//! Chooses the scene for each frame, and has the director follow it.

use bevy::prelude::*;

use super::{Director, Encore, Finish, Scene};
use crate::{
    Frame,
    play::{Bout, Clock, CurrentFight, History, OfflineMatch},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Director>().add_systems(Update, direct.in_set(Frame::Direct));
}

/// What decides between the live fight and its FINISH replay.
#[derive(Default)]
struct Cutting {
    /// This result has had its replay, or has none.
    is_finished: bool,
    was_replaying: bool,
}

fn direct(world: &mut World, mut cutting: Local<Cutting>) {
    let Some(&CurrentFight(fight)) =
        world.get_resource().filter(|_| world.contains_resource::<Bout>())
    else {
        world.remove_resource::<Finish>();
        world.remove_resource::<Encore>();
        world.remove_resource::<Scene>();
        return world.insert_resource(Director::default());
    };
    let real_elapsed = world.resource::<Time>().delta_secs();
    let (rate, elapsed) = world
        .get_resource::<Clock>()
        .map_or((1.0, real_elapsed), |clock| (clock.rate(), clock.elapsed));
    let confirmed_ticks = world.resource::<Bout>().confirmed_ticks;
    let jumped_to = world.resource_mut::<History>().jumped_to.take();
    let rules = world.resource::<Bout>().rules().clone();
    let mut scene = world
        .remove_resource::<Scene>()
        .filter(|scene| scene.rules == rules)
        .unwrap_or_else(|| {
            // The director's events hold indices, which would mean nothing in other rules.
            world.insert_resource(Director::default());
            Scene::of(&rules, &fight)
        });
    let mut finish = world.remove_resource::<Finish>().filter(|_| jumped_to.is_none());

    let is_due = Finish::is_due(&fight) && fight.phase_or_wave_began_tick() < confirmed_ticks;
    if jumped_to.is_some() {
        world.remove_resource::<Encore>();
    } else if let Some(finish) = &mut finish {
        finish.advance(elapsed);
    } else if is_due && !cutting.is_finished {
        finish = Finish::of(&rules, &fight, world.resource());
        if let Some(finish) = finish.as_ref().filter(|finish| !finish.is_kill_cam) {
            world.insert_resource(Encore(finish.clone()));
        }
    }
    finish.take_if(|finish| finish.states().is_none() || finish.is_kill_cam && !is_due);

    let history = world.resource::<History>();
    let replayed = finish.as_ref().and_then(Finish::states);
    let live_before = || history.get(fight.tick().wrapping_sub(1));
    let (shown, before) =
        replayed.map_or((&fight, live_before()), |(now, before)| (now, Some(before)));
    let switched = cutting.was_replaying != finish.is_some();
    let landed_short = jumped_to.is_some() && jumped_to < Finish::due_tick(&fight);
    *cutting = Cutting { is_finished: is_due && !landed_short, was_replaying: finish.is_some() };
    scene.cut_to = jumped_to.or(switched.then_some(shown.tick()));
    let slowed = finish.as_ref().map_or(1.0, Finish::speed);
    scene.speed = rate * slowed;
    scene.confirmed_ticks = confirmed_ticks;
    scene.is_replayed = finish.is_some();
    scene.advance(shown, before, elapsed * slowed);

    let dials = world.resource::<Settings>().dials_in_force();
    let known_ticks =
        world.get_resource::<OfflineMatch>().map_or(0, |offline| offline.timeline.end());
    let mut director = world.resource_mut::<Director>();
    // After a reset there is no such hit to scrub through.
    director.last_hit.take_if(|hit| hit.event.tick >= known_ticks);
    director.follow(&scene, &dials, real_elapsed);
    world.insert_resource(scene);
    if let Some(finish) = finish {
        world.insert_resource(finish);
    }
}
