//! The moments that most easily favour one side, each played from both.

use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
    units::px,
};

use crate::play::*;

/// Holds `held` for `ticks`, with a Knight and a Ninja.
fn from_both_sides(x: [i32; 2], hp: [i32; 2], held: [Input; 2], ticks: usize) -> Play {
    let start = Setup { start_x: x.map(px), start_hp: hp, ..setup(KNIGHT, NINJA, 0) };
    Play::with_mirror(start, vec![held; ticks])
}

fn winner(play: &Play) -> Option<Option<usize>> {
    play.fight.result().map(|result| result.winner())
}

#[test]
fn a_trade() {
    assert_eq!(from_both_sides([-30, 30], [100; 2], [Input::PUNCH; 2], 100).hp(), [94, 92]);
}

#[test]
fn a_double_knockout() {
    assert_eq!(winner(&from_both_sides([-30, 30], [6, 8], [Input::PUNCH; 2], 400)), Some(None));
}

#[test]
fn a_time_out() {
    assert_eq!(
        winner(&from_both_sides([-30, 30], [50, 51], [Input::NONE; 2], 99 * 120)),
        Some(Some(1))
    );
}

#[test]
fn jumping_over_a_cornered_opponent() {
    let play =
        from_both_sides([400, 458], [100; 2], [Input::JUMP | Input::RIGHT, Input::NONE], 100);
    assert_eq!((play.all(EventKind::Land).len(), play.x(0), play.x(1)), (1, 894.0, 938.0));
}
