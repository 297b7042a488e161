//! The first lesson: one short exercise after another.

use super::{DUMMY, PLAYER};
use crate::{
    fight::{Event, EventKind, Fight},
    input::Input,
    ruleset::{Class, Guard, Ruleset},
    units::px,
};

const CLOSE: i32 = px(66);
/// How often the dummy kicks, when it is to be blocked.
const KICK_EVERY_TICKS: u32 = 150;

pub struct Exercise {
    pub task: &'static str,
    /// The buttons that it takes, in order.
    pub buttons: &'static [Input],
    pub is_done: fn(&Ruleset, &Fight) -> bool,
    pub dummy: fn(&Fight) -> Input,
}

pub const LESSON: [Exercise; 7] = [
    Exercise {
        task: "Walk up to the dummy.",
        buttons: &[Input::LEFT, Input::RIGHT],
        is_done: |_, fight| gap(fight) <= CLOSE,
        dummy: |_| Input::NONE,
    },
    Exercise {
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
        task: "Jump, and kick on the way down.",
        buttons: &[Input::JUMP, Input::KICK],
        is_done: |rules, fight| hit(fight, |hit| rules[hit.move_index].is_aerial()),
        dummy: |_| Input::NONE,
    },
    Exercise {
        task: "The dummy fights back. Hold block.",
        buttons: &[Input::BLOCK],
        is_done: |_, fight| {
            fight
                .latest_events()
                .any(|event| event.kind() == EventKind::Block && event.target() == PLAYER)
        },
        dummy: |fight| match gap(fight) {
            ..=CLOSE if fight.tick().is_multiple_of(KICK_EVERY_TICKS) => Input::KICK,
            ..=CLOSE => Input::NONE,
            _ => Input::toward(fight.bodies()[DUMMY].facing()),
        },
    },
    Exercise {
        task: "It is blocking high. Crouch and kick to sweep it.",
        buttons: &[Input::CROUCH, Input::KICK],
        is_done: |rules, fight| hit(fight, |hit| rules[hit.move_index].guard == Guard::Crouching),
        dummy: |_| Input::BLOCK,
    },
    Exercise {
        task: "Now it blocks low. Hold heavy until it flashes, and let go.",
        buttons: &[Input::HEAVY],
        is_done: |_, fight| {
            fight.latest_events().any(|event| event.kind() == EventKind::GuardBreak)
        },
        dummy: |_| Input::BLOCK | Input::CROUCH,
    },
    Exercise {
        task: "Land your special. It is slow, and hits hardest.",
        buttons: &[Input::SPECIAL],
        is_done: |rules, fight| {
            hit(fight, |hit| rules[hit.move_index].on_hit.counts_as == Class::Special)
        },
        dummy: |_| Input::NONE,
    },
];

fn gap(fight: &Fight) -> i32 {
    (fight.bodies()[PLAYER].position.x - fight.bodies()[DUMMY].position.x).abs()
}

fn hit(fight: &Fight, is_wanted: impl Fn(&Event) -> bool) -> bool {
    fight
        .latest_events()
        .any(|event| event.kind() == EventKind::Hit && event.by() == PLAYER && is_wanted(event))
}
