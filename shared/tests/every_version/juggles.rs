use clash_shared::{fight::EventKind, input::Input};

use crate::play::*;

#[test]
fn a_hit_from_the_air_or_on_someone_in_the_air_lifts_and_no_other_does() {
    for (taps, lifts) in [
        ([Input::PUNCH, Input::NONE], false),
        ([Input::PUNCH | Input::JUMP, Input::NONE], true),
        ([Input::PUNCH, Input::JUMP], true),
    ] {
        let mut play = Play::duel(KNIGHT, NINJA, 60);
        play.tap_both(taps).next(EventKind::Hit);
        let struck_at = play.y(1);
        assert_eq!(play.run(20).y(1) > struck_at + 10.0, lifts, "{taps:?}");
    }
}
