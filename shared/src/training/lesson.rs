//! The first lesson: one short exercise after another.

use super::{DUMMY, PLAYER};
use crate::{
    fight::{Event, EventKind, Fight},
    input::Input,
    ruleset::{Class, Command, Fighter, Guard, Move, Ruleset, Situation},
    units::px,
};

const CLOSE: i32 = px(66);
const JUMP_FROM: i32 = px(220);
/// On its way down from a jump, the dummy kicks at this height.
const KICK_HEIGHT: i32 = px(110);
const LAUNCHER: Command = Command::HEAVY.during(Situation::CROUCH);
/// How often the dummy attacks, when it fights back.
const ATTACK_EVERY_TICKS: u32 = 150;

pub struct Exercise {
    /// Whether the rules and the fighter have what it teaches.
    applies: fn(&Ruleset, &Fighter) -> bool,
    pub task: &'static str,
    /// The buttons that it takes, in order.
    pub buttons: &'static [Input],
    pub is_done: fn(&Ruleset, &Fight) -> bool,
    pub dummy: fn(&Fight) -> Input,
}

/// The exercises that a fighter has a use for under these rules, in order.
pub fn lesson(rules: &Ruleset, fighter: &Fighter) -> impl Iterator<Item = &'static Exercise> {
    EXERCISES.iter().filter(|exercise| (exercise.applies)(rules, fighter))
}

static EXERCISES: [Exercise; 11] = [
    Exercise {
        applies: |_, _| true,
        task: "Walk up to the dummy.",
        buttons: &[Input::LEFT, Input::RIGHT],
        is_done: |_, fight| gap(fight) <= CLOSE,
        dummy: |_| Input::NONE,
    },
    Exercise {
        applies: |_, _| true,
        task: "Land a punch, and then a kick within a second.",
        buttons: &[Input::PUNCH, Input::KICK],
        is_done: |rules, fight| {
            hit(fight, |hit| {
                hit.combo(rules)
                    .is_some_and(|combo| combo.sequence.ends_with(&[Class::Punch, Class::Kick]))
            })
        },
        dummy: |_| Input::NONE,
    },
    Exercise {
        applies: |_, fighter| has_cancels(fighter),
        task: "Kick, and press special as it lands. That is a cancel.",
        buttons: &[Input::KICK, Input::SPECIAL],
        is_done: |rules, fight| {
            let is_cancel = fight.bodies()[PLAYER].active_move.is_cancelled_into();
            is_cancel && hit(fight, |hit| rules[hit.move_index].on_hit.counts_as == Class::Special)
        },
        dummy: |_| Input::NONE,
    },
    Exercise {
        applies: |_, _| true,
        task: "Jump, and kick on the way down.",
        buttons: &[Input::JUMP, Input::KICK],
        is_done: |rules, fight| hit(fight, |hit| rules[hit.move_index].is_aerial()),
        dummy: |_| Input::NONE,
    },
    Exercise {
        applies: |_, _| true,
        task: "The dummy fights back. Hold block.",
        buttons: &[Input::BLOCK],
        is_done: |_, fight| {
            fight
                .latest_events()
                .any(|event| event.kind() == EventKind::Block && event.target() == PLAYER)
        },
        dummy: |fight| close_in_and(Input::KICK, fight),
    },
    Exercise {
        applies: |_, fighter| fighter.usual_move(LAUNCHER).is_some_and(Move::beats_jumps),
        task: "Now it jumps at you. Crouch and press heavy as it falls.",
        buttons: &[Input::CROUCH, Input::HEAVY],
        is_done: |rules, fight| {
            fight.bodies()[DUMMY].position.y > 0
                && hit(fight, |hit| rules[hit.move_index].beats_jumps())
        },
        dummy: jump_in,
    },
    Exercise {
        applies: has_throws,
        task: "A block stops a strike, and a throw beats a block. Get close, and throw.",
        buttons: &[Input::THROW],
        is_done: |_, fight| hit(fight, Event::is_throw),
        dummy: |_| Input::BLOCK,
    },
    Exercise {
        applies: has_throws,
        task: "Now it throws you. Strike first, or press throw as it grabs.",
        buttons: &[Input::PUNCH, Input::THROW],
        is_done: |_, fight| {
            hit(fight, |hit| !hit.is_throw())
                || fight.latest_events().any(|event| event.kind() == EventKind::ThrowEscape)
        },
        dummy: |fight| close_in_and(Input::THROW, fight),
    },
    Exercise {
        applies: |_, _| true,
        task: "It is blocking high. Crouch and kick to sweep it.",
        buttons: &[Input::CROUCH, Input::KICK],
        is_done: |rules, fight| hit(fight, |hit| rules[hit.move_index].guard == Guard::Crouching),
        dummy: |_| Input::BLOCK,
    },
    Exercise {
        applies: |_, _| true,
        task: "Now it blocks low. Hold heavy until it flashes, and let go.",
        buttons: &[Input::HEAVY],
        is_done: |_, fight| {
            fight.latest_events().any(|event| event.kind() == EventKind::GuardBreak)
        },
        dummy: |_| Input::BLOCK | Input::CROUCH,
    },
    Exercise {
        applies: |_, fighter| !has_cancels(fighter),
        task: "Land your special. It is slow, and hits hardest.",
        buttons: &[Input::SPECIAL],
        is_done: |rules, fight| {
            hit(fight, |hit| rules[hit.move_index].on_hit.counts_as == Class::Special)
        },
        dummy: |_| Input::NONE,
    },
];

fn has_throws(rules: &Ruleset, _: &Fighter) -> bool {
    rules.buttons.contains(Input::THROW)
}

fn has_cancels(fighter: &Fighter) -> bool {
    fighter.usual_move(Command::KICK).is_some_and(|kick| !kick.cancels.is_empty())
}

fn close_in_and(button: Input, fight: &Fight) -> Input {
    match gap(fight) {
        ..=CLOSE if fight.tick().is_multiple_of(ATTACK_EVERY_TICKS) => button,
        ..=CLOSE => Input::NONE,
        _ => Input::toward(fight.bodies()[DUMMY].facing()),
    }
}

fn jump_in(fight: &Fight) -> Input {
    let dummy = &fight.bodies()[DUMMY];
    let toward = if gap(fight) > CLOSE { Input::toward(dummy.facing()) } else { Input::NONE };
    match dummy.is_airborne() {
        true if dummy.velocity.y < 0 && dummy.position.y < KICK_HEIGHT => toward | Input::KICK,
        true => toward,
        false if gap(fight) > JUMP_FROM => toward,
        false if fight.tick().is_multiple_of(2 * ATTACK_EVERY_TICKS) => toward | Input::JUMP,
        false => Input::NONE,
    }
}

fn gap(fight: &Fight) -> i32 {
    (fight.bodies()[PLAYER].position.x - fight.bodies()[DUMMY].position.x).abs()
}

fn hit(fight: &Fight, is_wanted: impl Fn(&Event) -> bool) -> bool {
    fight
        .latest_events()
        .any(|event| event.kind() == EventKind::Hit && event.by() == PLAYER && is_wanted(event))
}
