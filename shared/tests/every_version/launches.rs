use clash_shared::{
    fight::{Event, EventKind, MANA_BAR, Setup, State, Tier},
    input::Input,
    units::px,
};

use crate::play::*;

const SWEEP: Input = Input::CROUCH.union(Input::KICK);

pub fn strike(fighter: Who, buttons: Input, hp: i32) -> (Play, Event) {
    let mut play = Play::new(Setup {
        start_hp: [100, hp],
        start_mana: [MANA_BAR; 2],
        ..setup(fighter, KNIGHT, 50)
    });
    let hit = play.tap(0, buttons).next(EventKind::Hit);
    (play, hit)
}

#[test]
fn launch_speed_follows_the_stagger_from_before_the_hit() {
    let (play, hit) = strike(KNIGHT, Input::KICK, 40);
    assert_eq!(
        (hit.launch_px_per_s, play.body(1).stagger(rules())),
        (732, 177),
        "300 × (1 + 0.012 × 60² ÷ 30), and then 73² ÷ 30"
    );
}

#[test]
fn a_jab_reaches_tier_3_against_someone_badly_hurt() {
    for fighter in heroes() {
        let tiers = [100, 50, 20].map(|hp| strike(fighter, Input::PUNCH, hp).1.tier());
        assert_eq!(tiers, [Tier::Light, Tier::Solid, Tier::Crushing]);
    }
}

#[test]
fn only_a_lethal_hit_is_tier_4_and_it_flies_far_faster_than_any_other() {
    let (mut fastest_survived, mut slowest_lethal) = (0, i32::MAX);
    for (fighter, attack) in striking_moves().filter(|(_, attack)| !attack.is_throw()) {
        for hp in 1..=100 {
            let (play, hit) = strike(fighter, attack.buttons(1), hp);
            assert_eq!(hit.tier() == Tier::Lethal, play.hp()[1] == 0);
            let speed = (play.body(1).velocity.x + play.body(1).slide).abs();
            match hit.tier() {
                Tier::Lethal => slowest_lethal = slowest_lethal.min(speed),
                _ => fastest_survived = fastest_survived.max(speed),
            }
        }
    }
    assert!(
        slowest_lethal > fastest_survived * 3 / 2,
        "{slowest_lethal} against {fastest_survived}"
    );
}

#[test]
fn where_a_body_is_struck_sets_its_spin() {
    let head_lead = |buttons| {
        let (mut play, _) = strike(KNIGHT, buttons, 20);
        let [head, _, hip, ..] = play
            .until(|play| play.body(1).is_ragdoll())
            .run(by_version([30, 30, 20]))
            .body(1)
            .ragdoll
            .points;
        pixels(head.x - hip.x)
    };
    assert!(head_lead(Input::PUNCH) > 30.0, "a high blow throws the head back");
    assert!(head_lead(SWEEP) < 0.0, "a low one takes the feet");
}

#[test]
fn a_ragdoll_bounces_off_the_wall_holds_together_and_comes_to_rest_on_the_floor() {
    let (mut play, _) = strike(KNIGHT, Input::PUNCH, 1);
    play.next(EventKind::WallBounce);
    assert!(play.x(1) > 880.0 && play.body(1).velocity.x < 0);
    for _ in 0..600 {
        let [head, neck, hip, ..] = play.run(1).body(1).ragdoll.points;
        for (end, length) in [(head, 16.0), (hip, 35.0)] {
            let span = pixels(end.x - neck.x).hypot(pixels(end.y - neck.y));
            assert!((span / length - 1.0).abs() < 0.3, "{span} for {length}");
        }
    }
    assert_eq!(play.body(1).state(), State::Down);
    assert!(play.body(1).ragdoll.points[..3].iter().all(|point| point.y < px(20)));
}

#[test]
fn a_swept_fighter_is_untouchable_until_up_and_can_roll_past_the_attacker() {
    let (mut play, _) = strike(NINJA, SWEEP, 100);
    play.until(|play| play.body(1).state() == State::Down);
    let mut rolling = play.clone();
    play.hold(0, Input::RIGHT)
        .attack(0, Input::CROUCH | Input::PUNCH)
        .until(|play| play.body(1).has_control());
    assert_eq!(play.all(EventKind::Hit).len(), 1);

    rolling.hold(1, Input::LEFT).until(|play| play.body(1).has_control());
    assert!(rolling.x(1) < rolling.x(0));
}
