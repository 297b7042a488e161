//! Advice for a punish that was missed, or a combo that was dropped.

use std::ops::Range;

use super::{
    Advice, LEAST_HP, LEAST_WINDOW_TICKS, MomentKind, REACTION_TICKS, Response,
    advice::{Script, TAP_TICKS},
    search::Rerun,
    survey::Incident,
};
use crate::{
    cpu::usual_cancel,
    fight::{EventKind, Fight},
    input::Input,
    ruleset::{Command, Move, MoveIndex},
    units::px,
};

/// A press may come this long before its player can act, as the input buffer keeps it.
const EARLY_TICKS: u32 = 9;
/// A move that is this far short is still tried, as the two may drift together.
const HOPEFUL_PX: i32 = 40;
/// A press that has not hit within this long of its move's startup has missed.
const PATIENCE_TICKS: u32 = 40;
/// A cancel is pressed this long after the hit before it, which leaves room to be early or late.
const CANCEL_AFTER_TICKS: u32 = 8;
const MOST_MOVES: usize = 4;
/// The outcome is read this long after the last hit, so that a late start still counts in full.
const SETTLE_TICKS: u32 = 24;

pub fn starts(incident: Incident) -> Range<u32> {
    let earliest = match incident.kind {
        MomentKind::MissedPunish => {
            // A move first shows once the tick in which it began is over.
            incident.tick.saturating_sub(EARLY_TICKS).max(incident.cause_tick + 1 + REACTION_TICKS)
        }
        _ => incident.tick + 1,
    };
    earliest.min(incident.last_tick)..incident.last_tick
}

/// Each strike or shot that is nearly in reach.
pub fn responses(rerun: Rerun) -> Vec<Response> {
    let Incident { side, tick, .. } = rerun.incident;
    let fight = rerun.state(tick).or(rerun.state(rerun.incident.last_tick));
    let Some(fight) = fight else { return Vec::new() };
    let (own, other) = (&fight.bodies()[side], &fight.bodies()[1 - side]);
    let is_worth_trying = |attack: &&Move| {
        attack.command().is_some_and(|command| !command.is_burst())
            && attack.on_hit.damage > 0
            && !attack.is_throw()
            && attack.is_aerial() == own.is_airborne()
            && fight.can_use(side, attack)
            && (other.position.x - own.position.x).abs() <= px(attack.range_px + HOPEFUL_PX)
    };
    let moves = own.fighter(rerun.rules()).moves.iter().filter(is_worth_trying);
    moves.map(|attack| Response::Attack(vec![attack.index])).collect()
}

pub fn try_response(rerun: Rerun, response: &Response, start: u32) -> Option<Advice> {
    let Response::Attack(moves) = response else { return None };
    let combo = combo_from(rerun, moves[0], start, MOST_MOVES)?;
    let is_punish = rerun.incident.kind == MomentKind::MissedPunish;
    if combo.continues_another == is_punish {
        return None;
    }
    let (window, until_tick) =
        (start..start + LEAST_WINDOW_TICKS, combo.last_hit_tick + SETTLE_TICKS);
    let (response, script) = combo.into_advice();
    let saved_hp = rerun.least_worth(&script, window.clone(), until_tick, LEAST_HP)?;
    if !has_lenient_links(rerun, &script, start, until_tick, saved_hp) {
        return None;
    }

    // The advice is also tried against each other thing that the opponent could have done, too late
    // for the player to react.
    let (side, real) = (1 - rerun.incident.side, rerun.survey.health_at(until_tick));
    let mut is_guess = false;
    for (answer, is_burst) in answers(rerun.state(start)?, rerun, side) {
        let left_hp = play_against(rerun, &script, start, until_tick, answer)?.bodies()[side].hp;
        // A burst escapes any combo, but costs the opponent mana, so it does not rule a punish out.
        if is_punish && !is_burst && left_hp >= i32::from(real[side]) {
            return None;
        }
        is_guess |= left_hp > i32::from(real[side]) - saved_hp;
    }
    Some(Advice { response, script, window, until_tick, saved_hp, is_guess })
}

/// Moves that each hit, and the presses that made them.
#[derive(Default)]
pub struct Combo {
    moves: Vec<MoveIndex>,
    presses: Vec<(u32, Input)>,
    last_hit_tick: u32,
    /// Its first hit came while the victim was still reeling from an earlier one.
    continues_another: bool,
}

impl Combo {
    pub fn into_advice(self) -> (Response, Script) {
        (Response::Attack(self.moves), Script(self.presses))
    }
}

/// Presses for `opener` on the tick `start`, and then for the usual cancel of each move that hits.
pub fn combo_from(rerun: Rerun, opener: MoveIndex, start: u32, most_moves: usize) -> Option<Combo> {
    let (rules, side, mut fight) = (rerun.rules(), rerun.incident.side, *rerun.state(start)?);
    let mut combo = Combo::default();
    let mut next = Some(&rules[opener]);
    while let Some(attack) = next.filter(|_| combo.moves.len() < most_moves) {
        let buttons = attack.command()?.without_jump().buttons(fight.bodies()[side].facing());
        let pressed_at = fight.tick() - start;
        if !press_until_hit(rerun, &mut fight, attack, buttons) {
            break;
        }
        combo.continues_another |=
            combo.moves.is_empty() && fight.bodies()[1 - side].combo_taken.hits > 1;
        combo.moves.push(attack.index);
        combo.presses.extend([(pressed_at, buttons), (pressed_at + TAP_TICKS, Input::NONE)]);
        combo.last_hit_tick = fight.tick();
        next = usual_cancel(rules, &fight, side).filter(|_| fight.bodies()[1 - side].hp > 0);
        (0..CANCEL_AFTER_TICKS).for_each(|_| rerun.step(&mut fight, Input::NONE, None));
    }
    (!combo.moves.is_empty()).then_some(combo)
}

/// Says whether the move hit, and then leaves the fight just after the hit.
fn press_until_hit(rerun: Rerun, fight: &mut Fight, attack: &Move, buttons: Input) -> bool {
    let (side, pressed_tick) = (rerun.incident.side, fight.tick());
    for ticks in 0..attack.active_ticks.start as u32 + PATIENCE_TICKS {
        rerun.step(fight, if ticks < TAP_TICKS { buttons } else { Input::NONE }, None);
        let mut own = fight.latest_events().filter(|event| event.by() == side);
        if let Some(contact) = own.find(|it| matches!(it.kind(), EventKind::Hit | EventKind::Block))
        {
            return contact.kind() == EventKind::Hit
                && contact.move_index == attack.index
                && contact.cause_tick() >= pressed_tick
                && ticks >= TAP_TICKS;
        }
    }
    false
}

/// Whether each press after the first may also come half a window early or late, with those that follow it.
fn has_lenient_links(
    rerun: Rerun,
    script: &Script,
    start: u32,
    until_tick: u32,
    saved_hp: i32,
) -> bool {
    let half = LEAST_WINDOW_TICKS as i32 / 2;
    let later_presses = (2..script.0.len()).step_by(2);
    later_presses.flat_map(|first| [(first, -half), (first, half)]).all(|(first, shift)| {
        let mut shifted = script.clone();
        shifted.0[first..]
            .iter_mut()
            .for_each(|(ticks, _)| *ticks = ticks.saturating_add_signed(shift));
        rerun.least_worth(&shifted, start..start + 1, until_tick, saved_hp).is_some()
    })
}

/// What the opponent could hold, and what they could press over and over, with whether that is a burst.
fn answers(fight: &Fight, rerun: Rerun, side: usize) -> Vec<([Input; 2], bool)> {
    let body = &fight.bodies()[side];
    let away = Input::toward(-body.facing());
    let held = [Input::BLOCK, Input::BLOCK | Input::CROUCH, Input::JUMP | away];
    let mut answers: Vec<_> = held.map(|held| ([held; 2], false)).into();
    let commands = body.fighter(rerun.rules()).moves.iter().filter_map(Move::command);
    let pressed = commands.filter(|command: &Command| !command.is_aerial());
    let pressed = pressed.map(|command| (command.buttons(body.facing()), command.is_burst()));
    for (buttons, is_burst) in pressed.chain([(Input::DASH | away, false)]) {
        let answer = ([buttons, Input::NONE], is_burst);
        if !answers.contains(&answer) {
            answers.push(answer);
        }
    }
    answers
}

/// Plays the script while the opponent alternates between the two inputs of `answer`, from one
/// reaction time before `start`.
fn play_against(
    rerun: Rerun,
    script: &Script,
    start: u32,
    until_tick: u32,
    answer: [Input; 2],
) -> Option<Fight> {
    let mut fight = *rerun.state(start.checked_sub(REACTION_TICKS)?)?;
    for tick in fight.tick()..until_tick {
        let own = match tick.checked_sub(start) {
            Some(ticks) => script.input_at(ticks),
            None => rerun.recorded(tick, rerun.incident.side),
        };
        rerun.step(&mut fight, own, Some(answer[tick as usize % 2]));
    }
    Some(fight)
}
