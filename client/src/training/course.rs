//! The lesson or the trial under way.

use bevy::prelude::*;
use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    training::{Exercise, Judge, LESSON, Trial, Verdict},
};

use super::TrainingRoom;
use crate::settings::Settings;

pub const LESSON_NAME: &str = "lesson";
/// How long an attempt plays out, once it is decided, before the next.
const AFTERMATH_TICKS: u32 = 140;

pub enum Course {
    /// With the number of exercises done.
    Lesson(usize),
    Trial(Box<Attempt>),
}

pub struct Attempt {
    pub trial: Trial,
    pub judge: Judge,
    /// How the last attempt that was decided went.
    pub last_verdict: Verdict,
    /// The inputs being shown, in place of the person's.
    pub demonstration: Option<Vec<Input>>,
    /// Time was turned back, so it does not count.
    is_spoilt: bool,
    ticks_decided: u32,
}

/// As it is listed among a player's completed courses.
pub fn progress_name(trial: &Trial) -> String {
    format!("{}/{}", trial.fighter, trial.name).to_lowercase()
}

impl Course {
    pub fn trial(trial: Trial, demonstrated: bool) -> Self {
        Self::Trial(Box::new(Attempt {
            trial,
            judge: default(),
            last_verdict: default(),
            demonstration: demonstrated.then(|| trial.demonstration()).flatten(),
            is_spoilt: false,
            ticks_decided: 0,
        }))
    }

    pub fn exercise(&self) -> Option<&'static Exercise> {
        if let Self::Lesson(done) = self { LESSON.get(*done) } else { None }
    }

    /// Begins another attempt, and gives the setup that it needs, if it has its own.
    pub(super) fn restart(&mut self) -> Option<Setup> {
        let Self::Trial(attempt) = self else { return None };
        attempt.demonstration.take_if(|_| attempt.ticks_decided > 0);
        (attempt.judge, attempt.is_spoilt, attempt.ticks_decided) = default();
        Some(attempt.trial.setup())
    }

    pub(super) fn spoil(&mut self) {
        if let Self::Trial(attempt) = self {
            attempt.is_spoilt = true;
        }
    }

    pub(super) fn inputs(&self, fight: &Fight, player: Input) -> [Input; 2] {
        let Self::Trial(attempt) = self else {
            return [
                player,
                self.exercise().map_or(Input::NONE, |exercise| (exercise.dummy)(fight)),
            ];
        };
        let shown = attempt
            .demonstration
            .as_ref()
            .map(|inputs| inputs.get(fight.tick() as usize).copied().unwrap_or_default());
        [shown.unwrap_or(player), attempt.trial.dummy_input(fight)]
    }

    pub(super) fn observe(&mut self, fight: &Fight) {
        let passed = self.exercise().is_some_and(|exercise| (exercise.is_done)(fight));
        match self {
            Self::Lesson(done) => *done += usize::from(passed),
            Self::Trial(attempt) => {
                attempt.judge.follow(&attempt.trial, fight);
                attempt.ticks_decided += u32::from(attempt.judge.verdict != Verdict::Undecided);
                if attempt.ticks_decided == 1
                    && attempt.demonstration.is_none()
                    && !attempt.is_spoilt
                {
                    attempt.last_verdict = attempt.judge.verdict;
                }
            }
        }
    }
}

/// Keeps what has been completed, and starts the next attempt.
pub(super) fn review(
    mut commands: Commands,
    room: Res<TrainingRoom>,
    mut settings: ResMut<Settings>,
) {
    let completed = match &room.course {
        Some(Course::Lesson(done)) => (*done == LESSON.len()).then(|| LESSON_NAME.into()),
        Some(Course::Trial(attempt)) => {
            if attempt.ticks_decided > AFTERMATH_TICKS {
                commands.queue(super::reset);
            }
            (attempt.last_verdict == Verdict::Completed).then(|| progress_name(&attempt.trial))
        }
        None => None,
    };
    if let Some(name) = completed.filter(|name| !settings.completed.contains(name)) {
        settings.completed.push(name);
    }
}
