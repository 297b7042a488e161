//! Steps an offline fight from its clock. The mode has a say in every tick's inputs.

use bevy::prelude::*;
use clash_shared::{fight::Setup, input::Input};

use super::{Bout, Clock, CurrentFight, History, OfflineMatch, VersusCard};
use crate::{Frame, input::LocalInputs, modes::Mode};

pub fn plugin(app: &mut App) {
    let systems = (seek, step_fight)
        .chain()
        .run_if(resource_exists::<Clock>.and_then(not(resource_exists::<VersusCard>)));
    app.add_systems(Update, systems.in_set(Frame::Simulate));
}

fn seek(
    (mut clock, mut offline, mut history): (ResMut<Clock>, ResMut<OfflineMatch>, ResMut<History>),
    (mut bout, mut local_inputs): (ResMut<Bout>, ResMut<LocalInputs>),
    mut mode: ResMut<Mode>,
) {
    let Some(tick) = clock.take_seek() else { return };
    history.forget();
    offline.fight = offline.timeline.seek(tick, History::TICKS - 1, |state| history.record(state));
    history.jumped_to = Some(offline.fight.tick());
    local_inputs.skip_to_present();
    for (side, source) in bout.sources.iter_mut().enumerate() {
        source.forget_the_future(side);
    }
    if let Some(room) = mode.training_mut() {
        room.forget_the_future();
    }
}

fn step_fight(
    (time, mut clock): (Res<Time>, ResMut<Clock>),
    (mut offline, mut history): (ResMut<OfflineMatch>, ResMut<History>),
    (mut bout, mut shown): (ResMut<Bout>, ResMut<CurrentFight>),
    mut local_inputs: ResMut<LocalInputs>,
    mut mode: ResMut<Mode>,
) {
    if clock.paused || clock.countdown_seconds > 0.0 {
        local_inputs.skip_to_present();
    }
    let OfflineMatch { fight, timeline, last_tick } = &mut *offline;
    let Bout { setup: Setup { rules, .. }, sources, .. } = &mut *bout;
    for _ in 0..clock.ticks_due(time.delta_secs()).min(last_tick.saturating_sub(fight.tick())) {
        // A step forward retraces a step back, unless something has been pressed since.
        let retraced = timeline
            .inputs_at(fight.tick())
            .filter(|_| clock.frozen && !local_inputs[0].has_news());
        let inputs: [Input; 2] = retraced.unwrap_or_else(|| {
            let inputs =
                [0, 1].map(|side| sources[side].input(rules, fight, side, &mut local_inputs));
            mode.inputs(rules, fight, inputs)
        });
        timeline.step(fight, inputs);
        history.record(fight);
        mode.training_mut().into_iter().for_each(|room| room.observe(rules, fight));
    }
    let late_ticks = mode
        .training()
        .map(|room| room.options.rollback_ticks)
        .filter(|&ticks| ticks > 0 && !clock.frozen);
    shown.0 = late_ticks
        .and_then(|ticks| offline.guessed(&history, ticks.into()))
        .unwrap_or(offline.fight);
    bout.confirmed_ticks = offline.fight.tick();
}
