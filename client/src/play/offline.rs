//! Steps a fight that is all on this device.

use bevy::prelude::*;
use clash_shared::{
    cpu::Cpu,
    fight::{Fight, Setup},
    input::Input,
    timeline::Timeline,
};

use super::{Bout, Clock, CurrentFight, History, Mode, People, Source};
use crate::{Frame, settings::Settings, training::TrainingRoom};

pub fn plugin(app: &mut App) {
    let systems = (seek, step_fight).chain().run_if(resource_exists::<Clock>);
    app.add_systems(Update, systems.in_set(Frame::Simulate));
}

/// The fight as it really is, and all that led to it.
#[derive(Resource)]
pub struct Tape {
    /// [`CurrentFight`] is the same, unless Training is imitating rollback.
    pub fight: Fight,
    pub timeline: Timeline,
    /// It runs no farther than this.
    pub last_tick: u32,
}

impl Tape {
    /// Goes on from `fight`, as if nothing had come before it.
    pub fn start_over(world: &mut World, fight: Fight) {
        let timeline = Timeline::starting_at(world.resource::<Bout>().rules(), &fight);
        world.insert_resource(Self { fight, timeline, last_tick: u32::MAX });
        world.insert_resource(CurrentFight(fight));
        world.resource_mut::<History>().restart(&fight);
    }

    /// What would be on screen if player 2's inputs came this late, and were guessed to go on.
    fn guessed(&self, history: &History, late_ticks: u32) -> Option<Fight> {
        let known = self.fight.tick().saturating_sub(late_ticks).max(self.timeline.start());
        let mut guess = *history.get(known)?;
        let last_heard = guess.bodies()[1].held();
        for tick in known..self.fight.tick() {
            guess.step(self.timeline.rules(), [self.timeline.inputs_at(tick)?[0], last_heard]);
        }
        Some(guess)
    }
}

pub fn begin_offline(world: &mut World, mode: Mode, setup: Setup, sources: [Source; 2]) {
    let fight = Fight::new(&setup);
    Bout::begin(world, mode, setup, sources);
    Tape::start_over(world, fight);
    world.insert_resource(Clock::default());
}

/// Starts Versus, as the settings describe it.
pub fn start_versus(world: &mut World) {
    let (settings, seed) = (world.resource::<Settings>(), fastrand::u32(..));
    let setup = Setup {
        rounds_to_win: settings.rounds_to_win.get(),
        round_seconds: Some(settings.round_seconds).filter(|&seconds| seconds > 0),
        ..Setup::versus(settings.rules(), settings.pairing(), seed)
    };
    let cpu = || Source::Cpu(Box::new(Cpu::new(1, settings.cpu_level, seed.into())));
    let opponent = if settings.two_people { Source::Person(1) } else { cpu() };
    begin_offline(world, Mode::Versus, setup, [Source::Person(0), opponent]);
}

fn seek(
    (mut clock, mut tape, mut history): (ResMut<Clock>, ResMut<Tape>, ResMut<History>),
    (mut bout, mut people): (ResMut<Bout>, ResMut<People>),
    room: Option<ResMut<TrainingRoom>>,
) {
    let Some(tick) = clock.seek_to.take() else { return };
    history.forget();
    tape.fight = tape.timeline.seek(tick, History::TICKS - 1, |state| history.record(state));
    history.jumped_to = Some(tape.fight.tick());
    people.skip_to_present();
    for (side, source) in bout.sources.iter_mut().enumerate() {
        source.forget_the_future(side);
    }
    if let Some(mut room) = room {
        room.forget_the_future();
    }
}

fn step_fight(
    (time, mut clock): (Res<Time>, ResMut<Clock>),
    (mut tape, mut history): (ResMut<Tape>, ResMut<History>),
    (mut bout, mut shown): (ResMut<Bout>, ResMut<CurrentFight>),
    mut people: ResMut<People>,
    mut room: Option<ResMut<TrainingRoom>>,
) {
    if clock.paused || clock.countdown_seconds > 0.0 {
        people.skip_to_present();
    }
    let Tape { fight, timeline, last_tick } = &mut *tape;
    let Bout { setup: Setup { rules, .. }, sources, .. } = &mut *bout;
    for _ in 0..clock.ticks_due(time.delta_secs()).min(last_tick.saturating_sub(fight.tick())) {
        // A step forward retraces a step back, unless something has been pressed since.
        let retraced =
            timeline.inputs_at(fight.tick()).filter(|_| clock.frozen && !people[0].has_news());
        let inputs: [Input; 2] = retraced.unwrap_or_else(|| {
            let inputs = [0, 1].map(|side| sources[side].input(rules, fight, side, &mut people));
            room.as_mut().map_or(inputs, |room| room.inputs(rules, fight, inputs[0]))
        });
        timeline.step(fight, inputs);
        history.record(fight);
        room.iter_mut().for_each(|room| room.observe(rules, fight));
    }
    let late_ticks =
        room.map(|room| room.options.rollback_ticks).filter(|&ticks| ticks > 0 && !clock.frozen);
    shown.0 =
        late_ticks.and_then(|ticks| tape.guessed(&history, ticks.into())).unwrap_or(tape.fight);
    bout.confirmed_ticks = tape.fight.tick();
}

#[cfg(test)]
mod tests {
    use clash_shared::fight::State;

    use super::*;
    use crate::play::training_fight;

    #[test]
    fn imitated_rollback_hides_the_start_of_the_dummys_move_and_none_of_the_players() {
        let (rules, fight) = training_fight(["knight", "ninja"], 480);
        let mut tape =
            Tape { fight, timeline: Timeline::starting_at(rules, &fight), last_tick: u32::MAX };
        let mut history = History::default();
        history.record(&fight);
        for tick in 1..=10 {
            tape.timeline.step(&mut tape.fight, [Input::KICK; 2]);
            history.record(&tape.fight);
            let guess = tape.guessed(&history, 6).unwrap();
            assert_eq!(guess.bodies()[0], tape.fight.bodies()[0]);
            assert_eq!(guess.bodies()[1].state() == State::Attacking, tick > 6);
            assert_eq!(guess == tape.fight, tick > 6);
        }
    }
}
