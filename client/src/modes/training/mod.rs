//! The training room: what the dummy is told to do, where a reset puts everyone, and saved states.

mod course;
mod course_panel;
mod stored;
mod toolbar;
mod tools;

use std::collections::VecDeque;

use clash_shared::{
    cpu::{Cpu, Level},
    fight::{Fight, Setup},
    ruleset::Id,
    training::{Behaviour, DUMMY, Recordings},
    units::px,
};
use serde::{Deserialize, Serialize};

use crate::{library::packs::RosterChanged, parts::prelude::*};
use course::Course;

pub fn plugin(app: &mut App) {
    let purpose = |world: &World| with_rules(tr!("menu-training-purpose"), world.resource());
    let options: fn(&mut World) = |world| open(world, tools::Partner);
    MenuChoice {
        label: || tr!("menu-training"),
        purpose,
        start: enter,
        options: Some(options),
        needs_server: false,
    }
    .add_to(app);
    app.world_mut()
        .resource_mut::<Menu>()
        .small_buttons
        .push((|| tr!("menu-lesson"), enter_lesson));
    store::add::<stored::Kept>(app);
    let upkeep = (apply_practice, course::review, stored::save).run_if(playing::<TrainingRoom>);
    app.add_plugins((toolbar::plugin, tools::plugin))
        .add_observer(follow_roster)
        .add_systems(Update, upkeep.in_set(Frame::Network));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// As a match begins.
    #[default]
    Apart,
    /// Close together, with the dummy in that corner or the middle.
    Left,
    Middle,
    Right,
}

impl Start {
    fn places_px(self) -> [i32; 2] {
        match self {
            Self::Apart => [-240, 240],
            Self::Left => [-398, -458],
            Self::Middle => [-30, 30],
            Self::Right => [398, 458],
        }
    }
}

/// A reset leaves these as they are, and they are stored under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The dummy is this one of Rooftop's enemies, and not a fighter.
    pub enemy: Option<Id>,
    pub behaviour: Behaviour,
    /// The CPU plays the dummy, at this level.
    pub cpu: Option<Level>,
    pub stagger: u16,
    /// Every opening on the dummy is a counter-hit.
    pub is_countered: bool,
    pub keeps_mana_spent: bool,
    pub start: Start,
    pub sides_swapped: bool,
    pub delay_ticks: u8,
    pub rollback_ticks: u8,
}

#[derive(Default)]
pub struct TrainingRoom {
    pub options: Options,
    pub recordings: Recordings,
    pub course: Option<Course>,
    cpu: Option<Box<Cpu>>,
    /// The person's inputs, on their way through the delay.
    delayed: VecDeque<Input>,
    saved: Option<Box<Saved>>,
    /// The room as storage was last given it.
    stored: stored::Kept,
}

#[derive(Clone)]
struct Saved {
    fight: Fight,
    enemy: Option<Id>,
    cpu: Option<Box<Cpu>>,
    recordings: Recordings,
}

/// Opens the room as it was last left.
pub fn enter(world: &mut World) {
    let room = stored::load(world);
    let setup = setup(Lineup::of(world), room.options);
    let bout = Bout::local(room, setup, [Source::Person(0), Source::Dummy]);
    nav::play(world, Bout { has_rounds: false, ..bout });
}

/// Training plays by the settings' rules, so it begins again with the new ones.
fn follow_roster(_: On<RosterChanged>, mut commands: Commands) {
    commands.queue(|world: &mut World| {
        if is_on_screen(world) {
            enter(world);
            world.resource_mut::<Bout>().announces_start = false;
        }
    });
}

pub fn enter_lesson(world: &mut World) {
    enter(world);
    begin_course(world, Some(Course::Lesson(0)));
}

pub fn is_on_screen(world: &World) -> bool {
    world.get_resource::<Bout>().is_some_and(|bout| bout.mode_as::<TrainingRoom>().is_some())
}

fn room(world: &mut World) -> &mut TrainingRoom {
    world.resource_mut::<Bout>().into_inner().mode_as_mut().expect("only Training has these tools")
}

fn setup(Lineup { rules, fighter, opponent, .. }: Lineup, options: Options) -> Setup {
    let mut start_x = options.start.places_px().map(px);
    start_x.rotate_left(options.sides_swapped.into());
    let enemy = rules.enemies().iter().find(|enemy| Some(enemy.id) == options.enemy);
    Setup {
        start_x,
        ..Setup::training(
            rules,
            [fighter.index, enemy.unwrap_or(opponent).index],
            fastrand::u32(..),
        )
    }
}

/// Puts everyone back at the start, of the room or of the trial.
pub fn reset(world: &mut World) {
    let rules = world.resource::<Bout>().rules().clone();
    let room = room(world);
    room.forget_the_future();
    room.recordings.rewind();
    let (options, trial_setup) =
        (room.options, room.course.as_mut().and_then(|course| course.restart(&rules)));
    // The lesson needs a dummy that can do all that a fighter can.
    let options = Options { enemy: options.enemy.filter(|_| room.course.is_none()), ..options };
    let setup = trial_setup.unwrap_or_else(|| setup(Lineup::of(world), options));
    // The backdrop follows the seed, and should not change at every try.
    let seed = world.resource::<Bout>().setup.seed;
    go_on_from(world, Fight::new(&Setup { seed, ..setup }));
    world.resource_mut::<Bout>().offline_mut().clock.frozen = false;
}

pub fn save_state(world: &mut World) {
    let fight = world.resource::<Bout>().offline().fight;
    let room = room(world);
    if room.course.is_none() {
        room.saved = Some(Box::new(Saved {
            fight,
            enemy: room.options.enemy,
            cpu: room.cpu.clone(),
            recordings: room.recordings.clone(),
        }));
        ui::toast(world, tr!("training-state-saved"));
    } else {
        ui::toast(world, tr!("training-state-refused"));
    }
}

pub fn load_state(world: &mut World) {
    let room = room(world);
    let Some(saved) = room.saved.clone().filter(|_| room.course.is_none()) else { return };
    room.forget_the_future();
    (room.cpu, room.options.enemy) = (saved.cpu, saved.enemy);
    room.recordings.resume(&saved.recordings);
    go_on_from(world, saved.fight);
}

pub fn begin_course(world: &mut World, course: Option<Course>) {
    let room = room(world);
    room.recordings.stop_recording();
    room.course = course;
    reset(world);
}

fn go_on_from(world: &mut World, fight: Fight) {
    let mut bout = world.resource_mut::<Bout>();
    bout.start_over(fight);
    bout.announces_start = false;
}

/// Applies the room's options to the fight. Inputs alone could not reproduce such a change, so the
/// timeline starts again from it.
fn apply_practice(mut bout: ResMut<Bout>) {
    let Some(room) = bout.mode_as::<TrainingRoom>() else { return };
    let (mut fight, rules) = (bout.offline().fight, bout.rules());
    match room.course {
        Some(Course::Trial(_)) => return,
        Some(Course::Lesson(_)) => fight.set_practice(rules, 0, true),
        None => fight.set_practice(rules, room.options.stagger, !room.options.keeps_mana_spent),
    }
    fight.set_dummy_countered(room.course.is_none() && room.options.is_countered);
    if fight != bout.offline().fight {
        bout.start_over(fight);
    }
}

impl TrainingRoom {
    pub fn has_saved_state(&self) -> bool {
        self.saved.is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.recordings.ticks_recorded().is_some()
    }

    pub fn toggle_recording(&mut self) {
        if self.is_recording() {
            self.recordings.stop_recording();
        } else if self.course.is_none() {
            self.recordings.start_recording();
        }
    }

    fn own_input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        self.cpu.take_if(|cpu| Some(cpu.persona()) != self.options.cpu.map(Into::into).as_ref());
        let Some(level) = self.options.cpu else {
            return self.options.behaviour.input(rules, fight);
        };
        self.cpu
            .get_or_insert_with(|| Box::new(Cpu::new(DUMMY, level, fastrand::u64(..))))
            .input(rules, fight)
    }
}

impl Mode for TrainingRoom {
    fn name(&self) -> &'static str {
        tr!("hud-training")
    }

    fn is_contest(&self) -> bool {
        false
    }

    fn shows_pack_errors(&self) -> bool {
        true
    }

    fn late_ticks(&self) -> u32 {
        self.options.rollback_ticks.into()
    }

    fn restart(&self) -> Option<Action> {
        Some(Box::new(reset))
    }

    fn tools(&self) -> Option<Action> {
        Some(Box::new(opening(tools::Tools)))
    }

    fn inputs(&mut self, rules: &Ruleset, fight: &Fight, [pressed, _]: [Input; 2]) -> [Input; 2] {
        if self.is_recording() {
            self.recordings.record(fight, pressed);
            return [Input::NONE, pressed];
        }
        self.delayed.push_front(pressed);
        self.delayed.resize(usize::from(self.options.delay_ticks) + 1, Input::NONE);
        let player = self.delayed.pop_back().unwrap_or(pressed);
        match &self.course {
            Some(course) => course.inputs(rules, fight, player),
            None => [
                player,
                self.recordings.play(fight).unwrap_or_else(|| self.own_input(rules, fight)),
            ],
        }
    }

    fn observe(&mut self, rules: &Ruleset, fight: &Fight) {
        self.course.iter_mut().for_each(|course| course.observe(rules, fight));
    }

    fn forget_the_future(&mut self) {
        self.cpu = None;
        self.delayed.clear();
        self.course.iter_mut().for_each(Course::spoil);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::training_fight;

    #[test]
    fn a_press_comes_out_after_the_chosen_delay() {
        let (rules, fight) = training_fight(["knight", "ninja"], 480);
        for delay_ticks in [0, 1, 5] {
            let mut room =
                TrainingRoom { options: Options { delay_ticks, ..default() }, ..default() };
            let pressed = [Input::KICK].into_iter().chain([Input::NONE; 9]);
            let out: Vec<_> =
                pressed.map(|pressed| room.inputs(rules, &fight, [pressed; 2])[0]).collect();
            assert_eq!(out.iter().position(|input| !input.is_empty()), Some(delay_ticks.into()));
        }
    }

    #[test]
    fn a_recording_goes_to_the_slot_in_which_it_began() {
        let ((rules, fight), mut room) =
            (training_fight(["knight", "ninja"], 480), TrainingRoom::default());
        room.recordings.restore_slot(1, [Input::JUMP].into_iter());
        room.toggle_recording();
        room.inputs(rules, &fight, [Input::KICK; 2]);
        room.recordings.chosen = 1;
        room.toggle_recording();
        assert_eq!([0, 1].map(|slot| room.recordings.slot(slot)), [[Input::KICK], [Input::JUMP]]);
    }
}
