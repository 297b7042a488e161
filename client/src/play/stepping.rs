//! Steps an offline fight from its clock. The mode has a say in every tick's inputs.

use bevy::prelude::*;
use clash_shared::replay::{Replay, ReplayMetadata};

use super::{Bout, Driver, History, Offline};
use crate::{Frame, input::LocalInputs, platform};

pub fn plugin(app: &mut App) {
    let is_running = |bout: Res<Bout>| !bout.is_online() && bout.versus_card.is_none();
    let step =
        (seek, step_fight, conclude).chain().run_if(resource_exists::<Bout>.and_then(is_running));
    app.add_systems(Update, age_versus_card.run_if(resource_exists::<Bout>).in_set(Frame::Begin))
        .add_systems(Update, step.in_set(Frame::Simulate));
}

fn age_versus_card(time: Res<Time>, mut bout: ResMut<Bout>) {
    let age = bout.versus_card.map(|age| age + time.delta_secs());
    bout.versus_card = age.filter(|&age| age < Bout::VERSUS_CARD_SECONDS);
}

fn seek(mut bout: ResMut<Bout>, mut local_inputs: ResMut<LocalInputs>) {
    let Bout { driver: Driver::Offline(offline), history, sources, mode, .. } = &mut *bout else {
        return;
    };
    let Some(tick) = offline.clock.take_seek() else { return };
    history.forget();
    offline.fight = offline.timeline.seek(tick, History::TICKS - 1, |state| history.record(state));
    history.jumped_to = Some(offline.fight.tick());
    local_inputs.skip_to_present();
    for (side, source) in sources.iter_mut().enumerate() {
        source.forget_the_future(side);
    }
    mode.forget_the_future();
}

fn step_fight(time: Res<Time>, mut bout: ResMut<Bout>, mut local_inputs: ResMut<LocalInputs>) {
    let bout = &mut *bout;
    let Driver::Offline(offline) = &mut bout.driver else { return };
    let (Offline { fight, timeline, last_tick, clock }, rules) =
        (&mut **offline, &bout.setup.rules);
    if clock.paused || clock.countdown_seconds > 0.0 {
        local_inputs.skip_to_present();
    }
    for _ in 0..clock.ticks_due(time.delta_secs()).min(last_tick.saturating_sub(fight.tick())) {
        // A step forward retraces a step back, unless something has been pressed since.
        let retraced = timeline
            .inputs_at(fight.tick())
            .filter(|_| clock.frozen && !local_inputs[0].has_news());
        let inputs = retraced.unwrap_or_else(|| {
            let pressed =
                [0, 1].map(|side| bout.sources[side].input(rules, fight, side, &mut local_inputs));
            bout.mode.inputs(rules, fight, pressed)
        });
        timeline.step(fight, inputs);
        bout.history.record(fight);
        bout.mode.observe(rules, fight);
    }
    let late_ticks = Some(bout.mode.late_ticks()).filter(|&ticks| ticks > 0 && !clock.frozen);
    bout.fight =
        late_ticks.and_then(|ticks| offline.guessed(&bout.history, ticks)).unwrap_or(offline.fight);
    bout.confirmed_ticks = offline.fight.tick();
}

fn conclude(mut commands: Commands, bout: Res<Bout>) {
    if bout.mode.is_contest() && bout.result().is_some() && bout.ended.is_none() {
        let timeline = &bout.offline().timeline;
        let metadata = ReplayMetadata { played_at: platform::seconds_since_1970(), ..default() };
        let ticks = bout.fight.round().phase_began_tick + 1;
        let replay = Replay::of_timeline(bout.setup.clone(), metadata, timeline, ticks);
        let inputs = (0..).map_while(|tick| timeline.inputs_at(tick)).collect();
        commands.queue(|world: &mut World| Bout::conclude(world, replay, inputs));
    }
}
