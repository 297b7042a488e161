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

#[test]
fn after_five_lifts_the_victim_is_untouchable_until_standing() {
    let mut play = Play::duel(NINJA, KNIGHT, 44);
    play.tap_both([Input::PUNCH, Input::JUMP]).next(EventKind::Hit);
    while play.body(1).is_stunned() {
        // Stopping by adding left, because pressing right again would be a dash.
        let chase =
            if play.x(1) - play.x(0) > 50.0 { Input::RIGHT } else { Input::RIGHT | Input::LEFT };
        let dropping = play.body(1).velocity.y < 0 && play.y(1) < 70.0;
        let jab = if dropping && play.fight.tick().is_multiple_of(2) {
            Input::PUNCH
        } else {
            Input::NONE
        };
        play.tap(0, chase | jab);
    }
    assert_eq!(play.all(EventKind::Hit).len(), 5);
    assert!(play.all(EventKind::Attack).len() > 5, "a sixth jab was thrown");

    play.hold(0, Input::RIGHT).run(60).attack(0, Input::PUNCH).next(EventKind::Hit);
}
