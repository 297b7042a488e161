//! What holds in every fight, searched for with seeded random ones.

use std::{cell::RefCell, collections::HashSet};

use bytemuck::Contiguous;
use clash_shared::{
    fight::{Body, EventKind, Fight, MAX_MANA, Outcome, Setup, State},
    input::Input,
    units::px,
};

use crate::play::*;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

const CASES: u32 = 400;

pub fn setups() -> impl Strategy<Value = Setup> {
    let fighters = [select(heroes()), select(heroes())];
    // Starting close together makes for contact; starting anywhere reaches both corners.
    let places = (-480..380, 44..100).prop_map(|(x, gap)| [px(x), px(x + gap)]);
    let mana = || prop_oneof![0..MAX_MANA, Just(MAX_MANA)];
    (fighters, places, [1..=100, 1..=100], [mana(), mana()]).prop_map(
        |(fighters, [left, right], start_hp, start_mana)| Setup {
            start_x: [left.max(px(-458)), right.max(px(-414))],
            start_hp,
            start_mana,
            round_seconds: Some(6),
            ..online(fighters, 1)
        },
    )
}

/// Buttons held for a while, as hands hold them, about a quarter of them at a time.
pub fn scripts() -> impl Strategy<Value = Vec<[Input; 2]>> {
    let chords = || any::<(u16, u16)>().prop_map(|(a, b)| Input::from_bits_truncate(a & b));
    let commands = || select(all_moves().map(|(_, attack)| attack.buttons(1)).collect::<Vec<_>>());
    let buttons = || prop_oneof![3 => chords(), 2 => commands(), 1 => Just(Input::BLOCK), 1 => Just(Input::HEAVY)];
    // The long holds are what reaches a full charge.
    let ticks = prop_oneof![20 => 1..24usize, 1 => 80..100usize];
    let hold = ([buttons(), buttons()], ticks).prop_map(|(held, ticks)| vec![held; ticks]);
    // Mashing is what reaches the end of a chain of jabs or kicks.
    let mash = select(vec![Input::PUNCH, Input::KICK])
        .prop_map(|button| [[button, Input::NONE], [Input::NONE; 2]].repeat(40));
    // The moves of a stance need the stance first, and an opponent who waits.
    let signature = [Input::LEFT | Input::SPECIAL, Input::NONE];
    let stance = mash.clone().prop_map(move |mash| [vec![signature; 24], mash].concat());
    // Chance alone seldom keeps a guard up for long enough to break.
    let (kicks, strings) =
        (&[Input::KICK, Input::NONE][..], &[Input::KICK, Input::NONE, Input::SPECIAL, Input::NONE]);
    let presses = by_version([kicks, kicks, strings]).iter();
    let on_a_guard = Vec::from_iter(presses.map(|&button| [Input::RIGHT | button, Input::BLOCK]));
    let pressure = Just(on_a_guard.repeat(160));
    let jumps_apart =
        [Input::JUMP, Input::NONE].map(|jump| [Input::LEFT | jump, Input::RIGHT | jump]);
    let to_the_walls = Just(jumps_apart.repeat(80));
    let part = prop_oneof![120 => hold, 3 => mash, 3 => stance, 1 => pressure, 1 => to_the_walls];
    prop::collection::vec(part, 150).prop_map(|holds| holds.concat())
}

/// What an onlooker sees of a body, as if through a mirror when `flip` is -1.
fn seen(body: &Body, flip: i32) -> impl PartialEq + std::fmt::Debug {
    (
        (body.position.x * flip, body.position.y, body.facing() * flip, body.slide * flip),
        (body.state(), body.state_ticks, body.hp, body.mana, body.combo_taken),
        (
            body.projectiles()
                .map(|shot| (shot.position.x * flip, shot.position.y))
                .collect::<Vec<_>>(),
            body.guard,
            body.active_move,
        ),
        body.ragdoll.points.map(|point| (point.x * flip, point.y)),
        (body.cooldown_ticks, body.lock_ticks, body.stun_ticks, body.chain),
    )
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(120),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The properties below are worth only as much as the fights that they are tried on.
#[test]
fn the_random_fights_reach_every_move_and_every_kind_of_event() {
    let (moves, kinds) = (RefCell::new(HashSet::new()), RefCell::new(HashSet::new()));
    let survey = |(setup, script): (Setup, Vec<_>)| {
        let mut fight = Fight::new(&setup);
        for inputs in script {
            fight.step(rules(), inputs);
            // A move that hits nothing counts when it is made.
            let hits = fight.latest_events().filter(|event| match event.kind() {
                EventKind::Attack => rules()[event.move_index].range_px == 0,
                kind => kind == EventKind::Hit,
            });
            moves.borrow_mut().extend(hits.map(|hit| hit.move_name(rules())));
            kinds.borrow_mut().extend(fight.latest_events().map(|event| event.kind()));
        }
        Ok(())
    };
    TestRunner::new(seeded(CASES)).run(&(setups(), scripts()), survey).unwrap();
    for (_, attack) in all_moves() {
        assert!(moves.borrow().contains(&*attack.name), "{}", attack.name);
    }
    // The kinds after the knockout are Rooftop's, and those that rules 2 added.
    let of_duels = (0..=EventKind::Knockout as u8).filter_map(EventKind::from_integer);
    for &kind in of_duels
        .collect::<Vec<_>>()
        .iter()
        .chain(by_version([&[][..], &[EventKind::Grab, EventKind::ThrowEscape, EventKind::Burst]]))
    {
        assert!(kinds.borrow().contains(&kind), "{kind:?}");
    }
}

proptest! {
    #![proptest_config(seeded(CASES))]

    #[test]
    fn nobody_leaves_the_arena(setup in setups(), script in scripts()) {
        let mut fight = Fight::new(&setup);
        for inputs in script {
            fight.step(rules(), inputs);
            for body in fight.bodies() {
                prop_assert!(body.position.x.abs() <= px(458), "{:?}", body.position);
                prop_assert!((0..px(540)).contains(&body.position.y), "{:?}", body.position);
                for point in body.ragdoll.points.iter().filter(|_| body.state() == State::Launched) {
                    prop_assert!((body.position.x + point.x).abs() <= px(480) && point.y >= 0, "{point:?}");
                }
                prop_assert!((0..=100).contains(&body.hp) && (0..=MAX_MANA).contains(&body.mana));
            }
        }
    }

    #[test]
    fn swapped_sides_with_mirrored_inputs_give_the_mirrored_fight(setup in setups(), script in scripts()) {
        let [mut fight, mut mirror] = [Fight::new(&setup), Fight::new(&mirrored(&setup))];
        for inputs in script {
            fight.step(rules(), inputs);
            mirror.step(rules(), [inputs[1], inputs[0]].map(Input::mirrored));
            for player in 0..2 {
                prop_assert_eq!(seen(&fight.bodies()[player], 1), seen(&mirror.bodies()[1 - player], -1));
            }
            prop_assert_eq!(fight.hit_stop_ticks(), mirror.hit_stop_ticks());
            let mirrored_winner = |result: Outcome| result.winner().map(|winner| 1 - winner);
            prop_assert_eq!(fight.result().map(Outcome::winner), mirror.result().map(mirrored_winner));
        }
    }
}
