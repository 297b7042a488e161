//! The lesson or the trial under way.

use std::sync::Arc;

use clash_shared::{
    fight::{Fight, Setup},
    ruleset::Trial,
    training::{Exercise, Judge, PLAYER, Verdict, lesson},
};

use super::TrainingRoom;
use crate::parts::prelude::*;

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
    /// The player stepped back in time, so this attempt does not count.
    pub is_spoilt: bool,
    ticks_decided: u32,
}

/// As it is listed among a player's completed courses.
pub fn progress_key(rules: &Ruleset, trial: &Trial) -> String {
    format!("{}/{}", rules[trial.fighter].id, trial.id)
}

impl Course {
    pub fn trial(rules: &Arc<Ruleset>, trial: &Trial, demonstrated: bool) -> Self {
        Self::Trial(Box::new(Attempt {
            trial: trial.clone(),
            judge: default(),
            last_verdict: default(),
            demonstration: demonstrated.then(|| trial.demonstration(rules)).flatten(),
            is_spoilt: false,
            ticks_decided: 0,
        }))
    }

    fn exercise(&self, rules: &Ruleset, fight: &Fight) -> Option<&'static Exercise> {
        let Self::Lesson(done) = self else { return None };
        lesson(rules, fight.bodies()[PLAYER].fighter(rules)).nth(*done)
    }

    /// Begins another attempt, and gives the setup that it needs, if it has its own.
    pub(super) fn restart(&mut self, rules: &Arc<Ruleset>) -> Option<Setup> {
        let Self::Trial(attempt) = self else { return None };
        attempt.demonstration.take_if(|_| attempt.ticks_decided > 0);
        (attempt.judge, attempt.is_spoilt, attempt.ticks_decided) = default();
        Some(attempt.trial.setup(rules))
    }

    pub(super) fn spoil(&mut self) {
        if let Self::Trial(attempt) = self {
            attempt.is_spoilt = true;
        }
    }

    pub(super) fn inputs(&self, rules: &Ruleset, fight: &Fight, player: Input) -> [Input; 2] {
        let Self::Trial(attempt) = self else {
            let exercise = self.exercise(rules, fight);
            return [player, exercise.map_or(Input::NONE, |exercise| (exercise.dummy)(fight))];
        };
        let shown = attempt
            .demonstration
            .as_ref()
            .map(|inputs| inputs.get(fight.tick() as usize).copied().unwrap_or_default());
        [shown.unwrap_or(player), attempt.trial.dummy_input(rules, fight)]
    }

    pub(super) fn observe(&mut self, rules: &Ruleset, fight: &Fight) {
        let exercise = self.exercise(rules, fight);
        let passed = exercise.is_some_and(|exercise| (exercise.is_done)(rules, fight));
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
pub(super) fn review(mut commands: Commands, bout: Res<Bout>, mut settings: ResMut<Settings>) {
    let Some(room) = bout.mode_as::<TrainingRoom>() else { return };
    let completed = match &room.course {
        Some(Course::Lesson(done)) => {
            let fighter = &bout.rules()[bout.setup.fighters[PLAYER]];
            (*done == lesson(bout.rules(), fighter).count()).then(|| Settings::LESSON.into())
        }
        Some(Course::Trial(attempt)) => {
            if attempt.ticks_decided > AFTERMATH_TICKS {
                commands.queue(super::reset);
            }
            (attempt.last_verdict == Verdict::Completed)
                .then(|| progress_key(bout.rules(), &attempt.trial))
        }
        None => None,
    };
    if let Some(key) = completed.filter(|key| !settings.has_completed(key)) {
        settings.completed.push(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trial_that_the_first_release_stored_by_name_still_counts_as_done() {
        let rules = Ruleset::classic();
        let common = ["air rave", "power chain", "last word", "stunner", "overclock"];
        for (fighter, own) in [
            ("knight", ["crescent fall", "siege"]),
            ("ninja", ["moonrise", "shadow play"]),
            ("mage", ["updraught", "wildfire"]),
        ] {
            for (position, name) in common.iter().chain(&own).enumerate() {
                let settings =
                    Settings { completed: vec![format!("{fighter}/{name}")], ..default() };
                let trials = rules.heroes().iter().flat_map(|hero| &hero.trials);
                let done: Vec<_> = trials
                    .filter(|trial| settings.has_completed(&progress_key(rules, trial)))
                    .collect();
                assert_eq!(done, [&rules.hero(fighter).unwrap().trials[position]], "{name}");
            }
        }
    }
}
