//! A review in the player's language.

use clash_shared::review::{
    Cause, Habit, HabitAction, HabitOccasion, Moment, MomentKind, Play, Response,
};

use crate::parts::prelude::*;

pub fn player(replay: &Replay, side: usize, is_own: bool) -> String {
    let fighter = text::fighter_in_capitals(&replay.setup.rules[replay.setup.fighters[side]]);
    match &*replay.metadata.names[side] {
        "" if is_own => format!("{} · {fighter}", tr!("you")),
        "" => format!("{} {fighter}", tr!("player-short", number = side + 1)),
        name => name.into(),
    }
}

pub fn habits(habits: &[Habit]) -> String {
    let sentence = |&Habit { after, action, times, out_of }: &Habit| {
        let action = match action {
            HabitAction::Jumped => tr!("habit-jumped"),
            HabitAction::Attacked => tr!("habit-attacked"),
            HabitAction::Threw => tr!("habit-threw"),
            HabitAction::Dashed => tr!("habit-dashed"),
            HabitAction::Blocked => tr!("habit-blocked"),
        };
        match after {
            HabitOccasion::Knockdown => {
                tr!("habit-after-knockdowns", action = action, times = times, all = out_of)
            }
            HabitOccasion::Block => {
                tr!("habit-after-blocks", action = action, times = times, all = out_of)
            }
        }
    };
    let sentences: Vec<_> = habits.iter().map(sentence).collect();
    if sentences.is_empty() { tr!("habit-none").into() } else { sentences.join(" ") }
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::OutOfRange => tr!("cause-out-of-range"),
        Cause::UnsafeMove => tr!("cause-unsafe-move"),
        Cause::TurnWasOver => tr!("cause-turn-was-over"),
        Cause::SlowerMove => tr!("cause-slower-move"),
        Cause::WakeUpAttack => tr!("cause-wake-up-attack"),
        Cause::RiskyJump => tr!("cause-risky-jump"),
        Cause::JumpIn => tr!("cause-jump-in"),
        Cause::BlockedHigh => tr!("cause-blocked-high"),
        Cause::BlockedLow => tr!("cause-blocked-low"),
        Cause::BlockedTooLong => tr!("cause-blocked-too-long"),
        Cause::Unguarded => tr!("cause-unguarded"),
        Cause::MissedPunish => tr!("cause-missed-punish"),
        Cause::DroppedCombo => tr!("cause-dropped-combo"),
    }
}

/// Whether it was a mistake or a guess, and how a strong player guesses there.
pub fn verdict(moment: &Moment) -> String {
    let share = |&(play, percent): &(Play, u32)| {
        let play = match play {
            Play::Block => tr!("play-block"),
            Play::BlockLow => tr!("play-block-low"),
            Play::Attack => tr!("play-attack"),
            Play::Throw => tr!("play-throw"),
            Play::Jump => tr!("play-jump"),
            Play::BackOff => tr!("play-back-off"),
            Play::MoveIn => tr!("play-move-in"),
            Play::Wait => tr!("play-wait"),
        };
        format!("{play} {percent}%")
    };
    match Vec::from_iter(moment.mix.iter().map(share)).join(", ") {
        _ if !moment.advice.is_guess => tr!("review-mistake").into(),
        mix if mix.is_empty() => tr!("review-guess").into(),
        mix => tr!("review-mix", mix = mix),
    }
}

pub fn what_happened(rules: &Ruleset, moment: &Moment) -> String {
    let (attack, damage) = (text::of_rules(&rules[moment.attack].name), moment.lost_hp);
    match moment.kind {
        MomentKind::WasHit => tr!("review-was-hit", attack = attack, damage = damage),
        MomentKind::WasThrown => tr!("review-was-thrown", damage = damage),
        MomentKind::WasPunished => tr!("review-was-punished", attack = attack, damage = damage),
        MomentKind::MissedPunish => tr!("review-missed-punish", attack = attack),
        MomentKind::DroppedCombo => tr!("review-dropped-combo", attack = attack),
    }
}

pub fn advice(rules: &Ruleset, moment: &Moment) -> String {
    let response = match &moment.advice.response {
        Response::Block => tr!("review-blocking").into(),
        Response::BlockLow => tr!("review-blocking-low").into(),
        Response::Duck => tr!("review-ducking").into(),
        Response::StepBack => tr!("review-stepping-back").into(),
        Response::EscapeThrow => tr!("review-pressing-throw").into(),
        Response::Jump => tr!("review-jumping").into(),
        Response::BackDash => tr!("review-dashing-back").into(),
        Response::Attack(moves) => {
            let names = moves.iter().map(|&index| text::of_rules(&rules[index].name).into_owned());
            names
                .reduce(|first, next| tr!("review-into", first = first, next = next))
                .unwrap_or_default()
        }
    };
    let hp = moment.advice.saved_hp;
    if moment.kind.is_defensive() {
        tr!("review-would-save", response = response, hp = hp)
    } else {
        tr!("review-would-deal", response = response, hp = hp)
    }
}

/// What to press, on the device in hand.
pub fn buttons(rules: &Ruleset, response: &Response, labels: &Labels) -> String {
    let held = |buttons| tr!("course-hold", buttons = labels.spell(buttons));
    match response {
        Response::Block => held(Input::BLOCK),
        Response::BlockLow => held(Input::BLOCK | Input::CROUCH),
        Response::Duck => held(Input::CROUCH),
        Response::StepBack => tr!("drill-hold-away").into(),
        Response::EscapeThrow => labels.spell(Input::THROW),
        Response::Jump => labels.spell(Input::JUMP),
        Response::BackDash => tr!("command-away", buttons = labels.spell(Input::DASH)),
        Response::Attack(moves) => {
            let commands = moves.iter().filter_map(|&index| rules[index].command());
            commands
                .map(|command| labels.spell_command(None, command))
                .collect::<Vec<_>>()
                .join(", ")
        }
    }
}
