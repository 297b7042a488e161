//! Finds what a player nearly always does on the same occasion, which an opponent can learn.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    fight::{EventKind, Fight, Phase, State},
    input::Input,
    ruleset::Ruleset,
};

/// What a player begins within this long of being free to act is their choice for the occasion.
const CHOICE_TICKS: u32 = 24;
const LEAST_TIMES: u32 = 4;
const LEAST_PERCENT: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HabitOccasion {
    /// Getting up from the floor.
    Knockdown,
    /// Having blocked an attack.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HabitAction {
    Jumped,
    Attacked,
    Threw,
    Dashed,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Habit {
    pub after: HabitOccasion,
    pub action: HabitAction,
    pub times: u32,
    pub out_of: u32,
}

#[derive(Default)]
pub(super) struct HabitCounter {
    /// The occasion whose choice is awaited, and how long the player has been free to make it.
    watched: Option<(HabitOccasion, u32)>,
    /// `None` counts the occasions on which nothing was chosen.
    choices: BTreeMap<(HabitOccasion, Option<HabitAction>), u32>,
}

impl HabitCounter {
    pub fn follow(&mut self, rules: &Ruleset, fight: &Fight, side: usize) {
        let body = &fight.bodies()[side];
        if fight.round().phase() != Phase::Live {
            return self.watched = None;
        }
        for event in fight.latest_events() {
            match (event.kind(), event.by() == side) {
                (EventKind::Jump, true) => self.count(Some(HabitAction::Jumped)),
                (EventKind::Dash, true) => self.count(Some(HabitAction::Dashed)),
                (EventKind::Attack, true) if rules[event.move_index].is_throw() => {
                    self.count(Some(HabitAction::Threw))
                }
                (EventKind::Attack, true) => self.count(Some(HabitAction::Attacked)),
                (EventKind::Hit | EventKind::Grab, false) => self.count_waiting(body.held()),
                (EventKind::Block, false) => {
                    self.count_waiting(body.held());
                    self.watched = Some((HabitOccasion::Block, 0));
                }
                _ => {}
            }
        }
        if body.state() == State::Down {
            self.watched = Some((HabitOccasion::Knockdown, 0));
        } else if let Some((_, free_ticks)) = &mut self.watched {
            *free_ticks += u32::from(body.has_control() && fight.hit_stop_ticks() == 0);
            if *free_ticks > CHOICE_TICKS {
                self.count_waiting(body.held());
            }
        }
    }

    /// An occasion on which the player was never free to act is not counted.
    fn count_waiting(&mut self, held: Input) {
        self.watched.take_if(|(_, free_ticks)| *free_ticks == 0);
        self.count(held.contains(Input::BLOCK).then_some(HabitAction::Blocked));
    }

    fn count(&mut self, action: Option<HabitAction>) {
        if let Some((occasion, _)) = self.watched.take() {
            *self.choices.entry((occasion, action)).or_default() += 1;
        }
    }

    pub fn found(&self) -> Vec<Habit> {
        let habits = self.choices.iter().filter_map(|(&(after, action), &times)| {
            let alike = self.choices.iter().filter(|((occasion, _), _)| *occasion == after);
            let out_of = alike.map(|(_, times)| times).sum();
            Some(Habit { after, action: action?, times, out_of })
        });
        // Blocking again after a block is ordinary play, and is not reported as a habit.
        let ordinary = (HabitOccasion::Block, HabitAction::Blocked);
        let is_usual = |habit: &Habit| {
            habit.times >= LEAST_TIMES && habit.times * 100 >= habit.out_of * LEAST_PERCENT
        };
        habits.filter(|habit| (habit.after, habit.action) != ordinary).filter(is_usual).collect()
    }
}
