//! `clash-lab review`: what the game's REVIEW shows, for a terminal or a script.

use std::io::Write;

use anyhow::ensure;
use clash_shared::{
    review::{
        Cause, Habit, HabitAction, HabitOccasion, Moment, MomentKind, Play, Response, Review,
        SideReview,
    },
    ruleset::{Id, Ruleset},
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::replay::Args;

/// Scripts are written against these: only ever add to them.
#[derive(Serialize)]
struct Report<'a> {
    fighters: [Id; 2],
    ticks: u32,
    /// Both healths at the start, and at each tick that begins with another.
    health: Vec<(usize, [u8; 2])>,
    /// The percentage chance that player 1 wins, at every eighth tick and at the end.
    win_percents: Vec<f32>,
    sides: [SideReport<'a>; 2],
    moments: Vec<MomentReport>,
}

#[derive(Serialize)]
struct SideReport<'a> {
    #[serde(flatten)]
    counts: &'a SideReview,
    damage_per_opening: u32,
}

#[derive(Serialize)]
struct MomentReport {
    tick: u32,
    side: &'static str,
    kind: MomentKind,
    cause: Cause,
    /// The chance of winning without it, and with it.
    win_percents: [u8; 2],
    /// For a guess, what a strong player does there, in percent.
    mix: Vec<(Play, u32)>,
    response: &'static str,
    happened_tick: u32,
    window_ticks: usize,
    until_tick: u32,
    lost_hp: i32,
    saved_hp: i32,
    guess: bool,
    inputs: Vec<Hold>,
    advice: String,
}

/// The buttons to hold from this tick on.
#[derive(Serialize)]
struct Hold {
    tick: u32,
    buttons: Vec<String>,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (replay, _) = args.read()?;
    ensure!(replay.setup.run.is_none(), "only a duel can be reviewed, and this is a Rooftop run");
    let (rules, review) = (&replay.setup.rules, Review::of(&replay.setup, &replay.inputs));
    if args.json {
        let mut health: Vec<_> = review.health.iter().copied().enumerate().collect();
        health.dedup_by_key(|(_, health)| *health);
        let report = Report {
            fighters: replay.setup.fighters.map(|fighter| rules[fighter].id),
            ticks: replay.inputs.ticks(),
            health,
            win_percents: review.chances.iter().map(|&chance| f32::from(chance) / 10.0).collect(),
            sides: review.sides.each_ref().map(|counts| SideReport {
                counts,
                damage_per_opening: counts.damage_per_opening(),
            }),
            moments: review.moments.iter().map(|moment| report_of(rules, moment)).collect(),
        };
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    for (side, counts) in review.sides.iter().enumerate() {
        let SideReview { openings, punishes_taken, punishes_missed, .. } = counts;
        writeln!(out, "Player {}, the {}", side + 1, rules[replay.setup.fighters[side]])?;
        writeln!(out, "  Openings: {openings}, with {} damage each", counts.damage_per_opening())?;
        writeln!(out, "  Punishes: {punishes_taken} taken, {punishes_missed} missed")?;
        writeln!(out, "  Throws escaped: {} of {}", counts.throws_escaped, counts.throws_faced)?;
        for habit in &counts.habits {
            writeln!(out, "  {}", habit_sentence(habit))?;
        }
        for moment in review.moments_of(side) {
            let seconds = moment.happened_tick / TICKS_PER_SECOND as u32;
            writeln!(out, "  {}:{:02}  {}", seconds / 60, seconds % 60, sentences(rules, moment))?;
        }
    }
    Ok(())
}

fn report_of(rules: &Ruleset, moment: &Moment) -> MomentReport {
    let (advice, tick) = (&moment.advice, moment.advice.window.start);
    let holds = advice.script.0.iter().map(|&(after, input)| Hold {
        tick: tick + after,
        buttons: input.iter().map(|button| button.to_string()).collect(),
    });
    MomentReport {
        tick,
        side: ["p1", "p2"][moment.side],
        kind: moment.kind,
        cause: moment.cause,
        win_percents: moment.chances,
        mix: moment.mix.clone(),
        response: names(&advice.response).0,
        happened_tick: moment.happened_tick,
        window_ticks: advice.window.len(),
        until_tick: advice.until_tick,
        lost_hp: moment.lost_hp,
        saved_hp: advice.saved_hp,
        guess: advice.is_guess,
        inputs: holds.collect(),
        advice: sentences(rules, moment),
    }
}

fn habit_sentence(&Habit { after, action, times, out_of }: &Habit) -> String {
    let action = match action {
        HabitAction::Jumped => "jumped",
        HabitAction::Attacked => "attacked",
        HabitAction::Threw => "threw",
        HabitAction::Dashed => "dashed",
        HabitAction::Blocked => "blocked",
    };
    let occasions = if after == HabitOccasion::Knockdown { "knockdowns" } else { "blocks" };
    format!("You {action} after {times} of {out_of} {occasions}.")
}

fn sentences(rules: &Ruleset, moment: &Moment) -> String {
    let (attack, lost, saved) =
        (&rules[moment.attack].name, moment.lost_hp, moment.advice.saved_hp);
    let what_happened = match moment.kind {
        MomentKind::WasHit => format!("{attack} opened you up, for {lost} damage."),
        MomentKind::WasThrown => format!("You were thrown, for {lost} damage."),
        MomentKind::WasPunished => format!("Your {attack} was punished, for {lost} damage."),
        MomentKind::MissedPunish => format!("Their {attack} left them open."),
        MomentKind::DroppedCombo => format!("Your combo stopped at {attack}."),
    };
    let response = match &moment.advice.response {
        Response::Attack(moves) => {
            moves.iter().map(|&attack| &*rules[attack].name).collect::<Vec<_>>().join(" into ")
        }
        other => names(other).1.into(),
    };
    let gain = if moment.kind.is_defensive() {
        format!("saved {saved} health")
    } else {
        format!("done {saved} more damage")
    };
    let mix = moment.mix.iter().map(|&(play, percent)| format!("{} {percent}%", verb(play)));
    let verdict = match (moment.advice.is_guess, Vec::from_iter(mix).join(", ")) {
        (false, _) => {
            "It was a mistake: you could see it in time, and they had no other answer.".into()
        }
        (true, mix) if mix.is_empty() => {
            "It was a guess: they could have done something else.".into()
        }
        (true, mix) => format!("It was a guess. A strong player {mix}."),
    };
    let ([without, with], why) = (moment.chances, why(moment.cause));
    format!(
        "{why}{what_happened} {response} would have {gain}. {verdict} Your chance fell from {without}% to {with}%."
    )
}

/// In JSON, and at the start of a sentence.
fn names(response: &Response) -> (&'static str, &'static str) {
    match response {
        Response::Block => ("block", "Blocking"),
        Response::BlockLow => ("block_low", "Blocking low"),
        Response::Duck => ("duck", "Ducking"),
        Response::StepBack => ("step_back", "Stepping back"),
        Response::EscapeThrow => ("escape_throw", "Pressing throw"),
        Response::Jump => ("jump", "Jumping"),
        Response::BackDash => ("back_dash", "Dashing back"),
        Response::Attack(_) => ("attack", "Attacking"),
    }
}

fn why(cause: Cause) -> &'static str {
    match cause {
        Cause::OutOfRange => "You attacked from out of range. ",
        Cause::UnsafeMove => "You used an unsafe move. ",
        Cause::TurnWasOver => "Your turn was over. ",
        Cause::SlowerMove => "Your move was the slower. ",
        Cause::WakeUpAttack => "You attacked as you got up. ",
        Cause::RiskyJump => "You cannot block in a jump. ",
        Cause::JumpIn => "You let them jump in. ",
        Cause::BlockedHigh => "You blocked high against a low. ",
        Cause::BlockedLow => "You blocked low against an overhead. ",
        Cause::BlockedTooLong => "You blocked for too long. ",
        Cause::Unguarded => "You were in their range with no guard. ",
        Cause::MissedPunish | Cause::DroppedCombo => "",
    }
}

fn verb(play: Play) -> &'static str {
    match play {
        Play::Block => "blocks",
        Play::BlockLow => "blocks low",
        Play::Attack => "attacks",
        Play::Throw => "throws",
        Play::Jump => "jumps",
        Play::BackOff => "backs off",
        Play::MoveIn => "moves in",
        Play::Wait => "waits",
    }
}
