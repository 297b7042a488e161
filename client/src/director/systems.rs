//! Chooses the scene for each frame, and has the director follow it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Director, Finish, Scene};
use crate::{
    Frame,
    play::{Bout, Driver},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    let systems =
        (clear.run_if(not(resource_exists::<Bout>)), direct.run_if(resource_exists::<Bout>));
    app.init_resource::<Director>()
        .init_resource::<Cutting>()
        .add_systems(Update, systems.in_set(Frame::Direct));
}

/// Decides between the live fight and its FINISH replay.
#[derive(Resource, Default)]
pub struct Cutting {
    /// The replay that is on screen. Taking it away skips it.
    pub finish: Option<Finish>,
    /// The match's FINISH, wound back, to be played again.
    pub encore: Option<Finish>,
    has_scene: bool,
    /// This result has had its replay, or has none.
    is_finished: bool,
    was_replaying: bool,
    /// The next jump is only the return to a fight that was set aside.
    is_resuming: bool,
}

impl Cutting {
    pub fn is_live(&self) -> bool {
        self.has_scene && self.finish.is_none()
    }

    pub fn resume(&mut self, encore: Option<Finish>) {
        (self.encore, self.is_resuming) = (encore, true);
    }

    fn follow(&mut self, bout: &Bout, jumped_to: Option<u32>, elapsed: f32) {
        let fight = &bout.fight;
        let is_due =
            Finish::is_due(fight) && fight.phase_or_wave_began_tick() < bout.confirmed_ticks;
        if jumped_to.is_some() {
            self.finish = None;
            self.encore.take_if(|_| !self.is_resuming);
        } else if let Some(finish) = &mut self.finish {
            finish.advance(elapsed);
        } else if is_due && !self.is_finished {
            self.finish = Finish::of(bout.rules(), fight, &bout.history);
            self.encore = self.finish.clone().filter(|finish| !finish.is_kill_cam);
        }
        self.finish.take_if(|finish| finish.states().is_none() || finish.is_kill_cam && !is_due);
        let landed_short = jumped_to.is_some() && jumped_to < Finish::due_tick(fight);
        (self.is_finished, self.is_resuming, self.has_scene) =
            (is_due && !landed_short, false, true);
    }
}

/// For the systems that run whether or not there is a fight.
#[derive(SystemParam)]
pub struct OnScreen<'w> {
    bout: Option<Res<'w, Bout>>,
    scene: Option<Res<'w, Scene>>,
}

impl OnScreen<'_> {
    pub fn get(&self) -> Option<(&Bout, &Scene)> {
        self.bout.as_deref().zip(self.scene.as_deref())
    }
}

fn clear(world: &mut World) {
    world.remove_resource::<Scene>();
    world.insert_resource(Cutting::default());
    world.insert_resource(Director::default());
}

fn direct(
    mut commands: Commands,
    time: Res<Time>,
    settings: Res<Settings>,
    mut bout: ResMut<Bout>,
    mut cutting: ResMut<Cutting>,
    mut director: ResMut<Director>,
    last_scene: Option<Res<Scene>>,
) {
    let (jumped_to, real_elapsed) = (bout.history.jumped_to.take(), time.delta_secs());
    let (rate, elapsed, known_ticks) = match &bout.driver {
        Driver::Offline(offline) => {
            (offline.clock.rate(), offline.clock.elapsed, offline.timeline.end())
        }
        Driver::Network => (1.0, real_elapsed, 0),
    };
    let same_scene = last_scene.filter(|scene| scene.rules == *bout.rules());
    if same_scene.is_none() {
        // The director's events hold indices, which would mean nothing in other rules.
        *director = default();
    }
    let mut scene =
        same_scene.map_or_else(|| Scene::of(bout.rules(), &bout.fight), |scene| scene.clone());

    cutting.follow(&bout, jumped_to, elapsed);
    scene.is_replayed = cutting.finish.is_some();
    let has_switched =
        std::mem::replace(&mut cutting.was_replaying, scene.is_replayed) != scene.is_replayed;
    let (shown, before) = match cutting.finish.as_ref().and_then(Finish::states) {
        Some((now, before)) => (now, Some(before)),
        None => (&bout.fight, bout.history.get(bout.fight.tick().wrapping_sub(1))),
    };
    let slowed = cutting.finish.as_ref().map_or(1.0, Finish::speed);
    scene.cut_to = jumped_to.or(has_switched.then_some(shown.tick()));
    (scene.speed, scene.confirmed_ticks) = (rate * slowed, bout.confirmed_ticks);
    scene.advance(shown, before, elapsed * slowed);

    // After a reset there is no such hit to scrub through.
    director.last_hit.take_if(|hit| hit.event.tick >= known_ticks);
    director.follow(&scene, &settings.dials_in_force(), real_elapsed);
    commands.insert_resource(scene);
}
