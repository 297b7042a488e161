//! The moments that most easily favour one side, each played from both.

use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
    units::px,
};

use crate::play::*;

/// Plays `held` for `ticks` with a Knight on the left and a Ninja on the right, and again with them
/// exchanged. Returns the first, having checked that the second is its mirror image.
fn from_both_sides(x: [i32; 2], hp: [i32; 2], held: [Input; 2], ticks: u32) -> Play {
    let mut play = Play::new(Setup { start_x: x.map(px), start_hp: hp, ..setup(KNIGHT, NINJA, 0) });
    let mut mirror = Play::new(Setup {
        start_x: [px(-x[1]), px(-x[0])],
        start_hp: [hp[1], hp[0]],
        ..setup(NINJA, KNIGHT, 0)
    });
    (play.held, mirror.held) = (held, [held[1].mirrored(), held[0].mirrored()]);
    for _ in 0..ticks {
        play.run(1);
        mirror.run(1);
        for (body, image) in play.fight.bodies().iter().zip(mirror.fight.bodies().iter().rev()) {
            assert_eq!(
                (body.position.x, body.position.y, body.hp),
                (-image.position.x, image.position.y, image.hp)
            );
        }
    }
    assert_eq!(winner(&play), winner(&mirror).map(|winner| winner.map(|side| 1 - side)));
    play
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
