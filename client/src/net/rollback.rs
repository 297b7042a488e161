//! Has bevy_ggrs save, load and step a player's fight.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ggrs::{
    ConfirmedFrameCount, GgrsPlugin, GgrsSchedule, MaxPredictionWindow, PlayerInputs, ReadInputs,
    RollbackApp, RollbackFrameCount, RollbackFrameRate, RunGgrsSystems, SaveWorld,
    SaveWorldSystems,
};
use clash_session::{GgrsConfig, GgrsSession, Phase, ticks_per_second};
use clash_shared::fight::Fight;

use super::{Online, OnlineMatch, has_online_bout};
use crate::{input::LocalInputs, play::Bout};

type Session = bevy_ggrs::Session<GgrsConfig>;

/// The fight as bevy_ggrs saves, loads and steps it. The bout is given a copy after each step.
#[derive(Resource, Clone, Copy, Deref, DerefMut)]
struct Predicted(Fight);

pub fn plugin(app: &mut App) {
    let is_playing = |online: Res<OnlineMatch>| online.phase() == Phase::Playing;
    let is_playing = resource_exists::<Session>.and_then(is_playing);
    let reviewing = (review, follow_bout.run_if(has_online_bout));
    app.add_plugins(GgrsPlugin::<GgrsConfig>::new(Update))
        .configure_sets(Update, RunGgrsSystems.run_if(is_playing).in_set(Online::Step))
        .init_resource::<RollbackFrameRate>()
        .rollback_resource_with_copy::<Predicted>()
        // The checksum is over the fight's bytes, because one made with `Hash` would differ between
        // 32-bit and 64-bit targets.
        .checksum_resource::<Predicted>(|fight| fight.checksum())
        .add_systems(SaveWorld, keep_snapshots_deep.before(SaveWorldSystems::Snapshot))
        .add_systems(ReadInputs, offer_input)
        .add_systems(GgrsSchedule, step_fight)
        .add_systems(
            Update,
            reviewing.chain().run_if(resource_exists::<Session>).in_set(Online::Review),
        );
}

/// The last session is only dropped, as asking GGRS to disconnect a player can panic.
pub fn replace_session(world: &mut World, session: Option<GgrsSession>) {
    world.remove_resource::<Session>();
    if let Some(session) = session {
        world.insert_resource(Session::P2P(session));
        world.insert_resource(Predicted(world.resource::<Bout>().fight));
        // bevy_ggrs resets these only if it runs with no session.
        world.insert_resource(RollbackFrameCount(0));
        world.insert_resource(ConfirmedFrameCount(-1));
    }
}

/// bevy_ggrs trims its snapshots to the prediction window, and GGRS may ask for one more than that.
/// When it is not told the window it keeps 60.
fn keep_snapshots_deep(world: &mut World) {
    world.remove_resource::<MaxPredictionWindow>();
}

fn offer_input(
    mut commands: Commands,
    mut online: ResMut<OnlineMatch>,
    mut bout: ResMut<Bout>,
    mut local_inputs: ResMut<LocalInputs>,
    fight: Res<Predicted>,
) {
    let side = bout.own_side();
    let Bout { setup, sources, .. } = &mut *bout;
    let take_input = || sources[side].input(&setup.rules, &fight, side, &mut local_inputs);
    let input = online.offer_input(fight.tick(), take_input);
    commands.insert_resource(bevy_ggrs::LocalInputs::<GgrsConfig>(HashMap::from([(side, input)])));
}

fn step_fight(
    inputs: Res<PlayerInputs<GgrsConfig>>,
    mut online: ResMut<OnlineMatch>,
    mut fight: ResMut<Predicted>,
    mut bout: ResMut<Bout>,
) {
    online.step(&mut fight, [inputs[0].0, inputs[1].0]);
    bout.history.record(&fight);
    bout.fight = **fight;
}

fn review(
    time: Res<Time<Real>>,
    confirmed: Res<ConfirmedFrameCount>,
    mut session: ResMut<Session>,
    mut online: ResMut<OnlineMatch>,
    mut rate: ResMut<RollbackFrameRate>,
) {
    let Session::P2P(ggrs) = &mut *session else { return };
    online.review(ggrs, confirmed.0, time.delta());
    rate.0 = rate_to_ask_for(ggrs.frames_ahead());
}

/// The match waits for the bout's versus card, and the bout's result for the match's confirmed ticks.
fn follow_bout(session: Res<Session>, mut online: ResMut<OnlineMatch>, mut bout: ResMut<Bout>) {
    if let (Session::P2P(ggrs), None) = (&*session, bout.versus_card) {
        online.get_ready(ggrs);
    }
    bout.confirmed_ticks = bout.confirmed_ticks.max(online.confirmed_ticks);
}

/// bevy_ggrs makes each tick a tenth longer whenever this side is ahead, however slightly. The
/// session has already allowed for the lead, so that is undone by asking for a tenth more ticks.
fn rate_to_ask_for(ticks_ahead: i32) -> usize {
    let wanted = ticks_per_second(ticks_ahead) as usize;
    if ticks_ahead > 0 { (wanted * 11).div_ceil(10) } else { wanted }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rate_makes_up_for_the_slowing_of_a_side_that_is_ahead() {
        let rates = [-4, -3, -1, 0, 1, 3, 4].map(super::rate_to_ask_for);
        assert_eq!(rates, [128, 123, 123, 120, 131, 131, 120]);
    }
}
