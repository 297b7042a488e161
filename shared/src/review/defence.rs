//! Advice for a hit that was taken.

use std::ops::Range;

use super::{
    Advice, LEAST_WINDOW_TICKS, MomentKind, REACTION_TICKS, Response,
    advice::{Script, TAP_TICKS},
    offence,
    search::Rerun,
    survey::Incident,
};
use crate::{fight::EventKind, input::Input};

/// Far enough back to take in the player's own move, if that is what was punished.
const LOOK_BACK_TICKS: u32 = 110;
/// A throw can still be escaped after it has caught.
const LOOK_AHEAD_TICKS: u32 = 24;
/// The outcome is read this long after the last hit, so that a hit which is only delayed still counts.
const SETTLE_TICKS: u32 = 30;
/// Advice must save this much of what was lost.
const LEAST_SAVED_PERCENT: i32 = 60;
const WIDEST_WINDOW_TICKS: u32 = 32;

pub fn starts(incident: Incident) -> Range<u32> {
    let ahead = if incident.kind == MomentKind::WasThrown { LOOK_AHEAD_TICKS } else { 1 };
    incident.tick.saturating_sub(LOOK_BACK_TICKS)..incident.tick + ahead
}

pub fn responses(rerun: Rerun) -> Vec<Response> {
    let mut responses = vec![
        Response::Block,
        Response::BlockLow,
        Response::StepBack,
        Response::Jump,
        Response::BackDash,
        Response::Duck,
    ];
    if rerun.incident.kind == MomentKind::WasThrown {
        responses.push(Response::EscapeThrow);
    }
    responses.extend(offence::responses(rerun));
    responses
}

pub fn try_response(rerun: Rerun, response: &Response, start: u32) -> Option<Advice> {
    let Incident { side, cause_tick, last_tick, damage, .. } = rerun.incident;
    let seen = rerun.state(start.checked_sub(REACTION_TICKS)?)?;
    let (own, other) = (&rerun.state(start)?.bodies()[side], &seen.bodies()[1 - side]);
    // A move that is being charged can still be let go at any time.
    let is_committed = cause_tick < seen.tick()
        && other.current_move(rerun.rules()).is_none_or(|attack| attack.charge.is_none());
    let hold = |buttons| (response.clone(), Script(vec![(0, buttons)]));
    let tap = |buttons| (response.clone(), Script(vec![(0, buttons), (TAP_TICKS, Input::NONE)]));
    let away = Input::toward(-own.facing());
    let (response, script) = match response {
        Response::Block => hold(Input::BLOCK),
        Response::BlockLow => hold(Input::BLOCK | Input::CROUCH),
        Response::Duck => hold(Input::CROUCH),
        Response::StepBack => hold(away),
        Response::EscapeThrow => tap(Input::THROW),
        Response::Jump => tap(Input::JUMP),
        Response::BackDash => tap(Input::DASH | away),
        Response::Attack(moves) => offence::combo_from(rerun, moves[0], start, 1)?.into_advice(),
    };
    let (window, until_tick) = (start..start + LEAST_WINDOW_TICKS, last_tick + SETTLE_TICKS);
    let least_hp = damage * LEAST_SAVED_PERCENT / 100;
    let saved_hp = rerun.least_worth(&script, window.clone(), until_tick, least_hp)?.min(damage);
    let advice = Advice { response, script, window, until_tick, saved_hp, is_guess: !is_committed };
    is_the_reason(rerun, &advice, start, least_hp).then_some(advice)
}

/// Whether the advice works by doing what it is called, and not by luck: a block must meet the blow, an escape must
/// break the throw, and a dodge must do better than standing still.
fn is_the_reason(rerun: Rerun, advice: &Advice, start: u32, least_hp: i32) -> bool {
    let Advice { response, script, until_tick, .. } = advice;
    let side = rerun.incident.side;
    let brings_about = |kind| rerun.brings_about(script, start, *until_tick, kind);
    let idling_works = || {
        rerun.least_worth(&Script(Vec::new()), start..start + 1, *until_tick, least_hp).is_some()
    };
    match response {
        Response::Block | Response::BlockLow => brings_about((EventKind::Block, 1 - side)),
        Response::EscapeThrow => brings_about((EventKind::ThrowEscape, side)),
        Response::Jump => brings_about((EventKind::Jump, side)) && !idling_works(),
        Response::BackDash => brings_about((EventKind::Dash, side)) && !idling_works(),
        Response::Duck => !idling_works(),
        Response::StepBack | Response::Attack(_) => true,
    }
}

/// Moves the start of a guess's window as early as the advice still works, since a guess does not
/// wait for anything to be seen.
pub fn widen_guess(rerun: Rerun, advice: &mut Advice) {
    let Advice { script, window, until_tick, saved_hp, .. } = advice;
    let is_timed = matches!(advice.response, Response::Attack(_));
    let works = |&start: &u32| {
        rerun.least_worth(script, start..start + 1, *until_tick, *saved_hp).is_some()
    };
    if advice.is_guess && !is_timed {
        let earlier = (window.end.saturating_sub(WIDEST_WINDOW_TICKS)..window.start).rev();
        window.start = earlier.take_while(works).last().unwrap_or(window.start);
    }
}
