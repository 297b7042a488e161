//! Tries each response to one incident at each time, a try in each step, and keeps the best.

use std::ops::{ControlFlow, Range};

use super::{
    Advice, Cause, Moment, REACTION_TICKS, Response,
    advice::{Script, worth},
    defence, offence,
    survey::{Incident, Survey},
};
use crate::{
    fight::{EventKind, Fight},
    input::Input,
    player::{DECISION_TICKS, SIGHT_TICKS},
    ruleset::Ruleset,
};

/// Starts are tried this far apart. One that works is then checked on every tick of its window.
const STRIDE_TICKS: usize = 3;
/// By this long after a hit, the forecast has taken it in.
const FELT_TICKS: u32 = SIGHT_TICKS + DECISION_TICKS;

pub struct Search {
    incident: Incident,
    /// The fight as it really went, from one reaction time before the first start until the last
    /// start.
    states: Vec<Fight>,
    /// Each response with a tick to begin it on. The next is last.
    tries: Vec<(Response, u32)>,
    best: Option<Advice>,
}

impl Search {
    pub fn new(survey: &Survey, incident: Incident) -> Self {
        let is_defensive = incident.kind.is_defensive();
        let starts =
            if is_defensive { defence::starts(incident) } else { offence::starts(incident) };
        let mut states = Vec::new();
        let ticks = starts.len() as u32 + REACTION_TICKS;
        survey.timeline.seek(starts.end, ticks, |fight| states.push(*fight));
        let rerun = Rerun { survey, incident, states: &states };
        let responses =
            if is_defensive { defence::responses(rerun) } else { offence::responses(rerun) };
        // Tries are popped from the end, so the latest start comes first. It gives the player the
        // most time to react.
        let tries = responses.into_iter().rev().flat_map(|response| {
            starts.clone().step_by(STRIDE_TICKS).map(move |start| (response.clone(), start))
        });
        Self { incident, tries: tries.collect(), states, best: None }
    }

    pub fn step(&mut self, survey: &Survey) -> ControlFlow<()> {
        let rerun = Rerun { survey, incident: self.incident, states: &self.states };
        let Some((response, start)) = self.tries.pop() else {
            self.best.iter_mut().for_each(|best| defence::widen_guess(rerun, best));
            return ControlFlow::Break(());
        };
        let found = if self.incident.kind.is_defensive() {
            defence::try_response(rerun, &response, start)
        } else {
            offence::try_response(rerun, &response, start)
        };
        if let Some(advice) = found {
            self.tries.retain(|(other, _)| *other != response);
            if self.best.as_ref().is_none_or(|best| {
                let merit = |advice| merit(rerun, advice);
                merit(&advice) > merit(best)
            }) {
                self.best = Some(advice);
            }
        }
        ControlFlow::Continue(())
    }

    pub fn into_moment(self, survey: &Survey) -> Option<Moment> {
        let (Incident { side, kind, cause, tick, attack, damage, .. }, advice) =
            (self.incident, self.best?);
        let mix = if advice.is_guess && kind.is_defensive() {
            survey.forecaster.mix(side, advice.window.start.midpoint(advice.window.end))
        } else {
            Vec::new()
        };
        let (lost_hp, chances) =
            (damage.max(advice.saved_hp), chances(survey, self.incident, advice.saved_hp));
        Some(Moment {
            side,
            kind,
            cause,
            happened_tick: tick,
            attack,
            lost_hp,
            chances,
            mix,
            advice,
        })
    }
}

/// The percentage chance of winning without an incident, and with it. `missed_hp` is what a lost chance would have done.
pub fn chances(survey: &Survey, incident: Incident, missed_hp: i32) -> [u8; 2] {
    let Incident { side, kind, tick, last_tick, .. } = incident;
    let forecasts = if kind.is_defensive() {
        [tick.saturating_sub(1), last_tick + FELT_TICKS].map(|tick| survey.forecaster.at(tick))
    } else {
        let real = survey.forecaster.at(tick + DECISION_TICKS);
        [real.after_damage(1 - side, missed_hp), real]
    };
    forecasts.map(|forecast| ((forecast.chance(side) + 5) / 10) as u8)
}

/// Ranks advice, in points of health. Advice that is certain, or that mends the cause, gets a few points more than it
/// saves.
fn merit(rerun: Rerun, advice: &Advice) -> i32 {
    use Response::*;
    let fit = match (rerun.incident.cause, &advice.response) {
        (_, EscapeThrow) => 9,
        (Cause::JumpIn, Attack(moves)) if rerun.rules()[moves[0]].beats_jumps() => 12,
        (
            Cause::TurnWasOver | Cause::WakeUpAttack | Cause::BlockedHigh | Cause::BlockedLow,
            Block | BlockLow,
        )
        | (Cause::OutOfRange | Cause::RiskyJump, StepBack)
        | (Cause::SlowerMove | Cause::JumpIn | Cause::BlockedTooLong, Attack(_)) => 8,
        // Beating a move is worth more than only stopping it, and moving off costs no guard.
        (_, Attack(_)) => 3,
        (_, StepBack | BackDash) => 2,
        _ => 0,
    };
    advice.saved_hp + fit + if advice.is_guess { 0 } else { 6 }
}

/// An incident, ready to be played again with other buttons.
#[derive(Clone, Copy)]
pub struct Rerun<'a> {
    pub survey: &'a Survey,
    pub incident: Incident,
    states: &'a [Fight],
}

impl<'a> Rerun<'a> {
    pub fn rules(self) -> &'a Ruleset {
        self.survey.rules()
    }

    /// The fight as it really was when `tick` began.
    pub fn state(self, tick: u32) -> Option<&'a Fight> {
        self.states.get(tick.checked_sub(self.states[0].tick())? as usize)
    }

    pub fn recorded(self, tick: u32, side: usize) -> Input {
        self.survey.inputs.get(tick).unwrap_or_default()[side]
    }

    /// One tick, in which the opponent does as they really did unless `other` says otherwise.
    pub fn step(self, fight: &mut Fight, own: Input, other: Option<Input>) {
        let side = self.incident.side;
        let mut inputs = [own; 2];
        inputs[1 - side] = other.unwrap_or_else(|| self.recorded(fight.tick(), 1 - side));
        fight.step(self.rules(), inputs);
    }

    /// Whether a script that begins on `start` leads to an event of this kind, by this side.
    pub fn brings_about(
        self,
        script: &Script,
        start: u32,
        until_tick: u32,
        wanted: (EventKind, usize),
    ) -> bool {
        self.state(start).copied().is_some_and(|mut fight| {
            (start..until_tick).any(|tick| {
                self.step(&mut fight, script.input_at(tick - start), None);
                fight.latest_events().any(|event| (event.kind(), event.by()) == wanted)
            })
        })
    }

    /// The least that a script is worth when it begins on any of `starts`, unless that is under `least_hp`.
    pub fn least_worth(
        self,
        script: &Script,
        starts: Range<u32>,
        until_tick: u32,
        least_hp: i32,
    ) -> Option<i32> {
        let (Incident { side, kind, .. }, real) =
            (self.incident, self.survey.health_at(until_tick));
        let hopeless_hp = i32::from(real[side]) + least_hp;
        let worth_from = |start: u32| {
            let mut fight = *self.state(start)?;
            for tick in start..until_tick {
                self.step(&mut fight, script.input_at(tick - start), None);
                if kind.is_defensive() && fight.bodies()[side].hp < hopeless_hp {
                    return None;
                }
            }
            Some(worth(&fight, real, side, kind.is_defensive())).filter(|&hp| hp >= least_hp)
        };
        // A start that is too late is the usual way to fail, so the last is tried first.
        starts.rev().try_fold(i32::MAX, |least, start| Some(least.min(worth_from(start)?)))
    }
}
