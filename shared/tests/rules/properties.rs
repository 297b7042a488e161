//! What holds in every fight, searched for with seeded random ones.

use clash_shared::{
    fight::{Body, Fight, MAX_MANA, Outcome, Setup},
    input::Input,
    roster::Fighter,
    units::px,
};
use ggrs::{GgrsRequest, SessionBuilder};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

/// The deepest rollback that online play allows.
const ROLLBACK_TICKS: usize = 32;

fn setups() -> impl Strategy<Value = Setup> {
    let fighters = [select(&Fighter::ALL[..]), select(&Fighter::ALL[..])];
    // Starting close together makes for contact; starting anywhere reaches both corners.
    let places = (-480..380, 44..100).prop_map(|(x, gap)| [px(x), px(x + gap)]);
    (fighters, places, [1..=100, 1..=100], [0..=MAX_MANA, 0..=MAX_MANA]).prop_map(
        |(fighters, [left, right], start_hp, start_mana)| Setup {
            start_x: [left.max(px(-458)), right.max(px(-414))],
            start_hp,
            start_mana,
            round_seconds: Some(6),
            ..Setup::online(fighters, 1)
        },
    )
}

/// Buttons held for a while, as hands hold them, about a quarter of them at a time.
fn scripts() -> impl Strategy<Value = Vec<[Input; 2]>> {
    let buttons = || any::<(u16, u16)>().prop_map(|(a, b)| Input::from_bits_truncate(a & b));
    let holds = prop::collection::vec(([buttons(), buttons()], 1..24usize), 150);
    holds.prop_map(|holds| holds.into_iter().flat_map(|(held, ticks)| vec![held; ticks]).collect())
}

/// What an onlooker sees of a body, as if through a mirror when `flip` is -1.
fn seen(body: &Body, flip: i32) -> impl PartialEq + std::fmt::Debug {
    (
        (body.position.x * flip, body.position.y, body.facing() * flip, body.slide * flip),
        (body.state(), body.state_ticks, body.move_id(), body.hp, body.mana, body.juggles),
        (body.projectile.position.x * flip, body.projectile.position.y),
        (body.cooldown_ticks, body.lock_ticks, body.stun_ticks, body.chain),
    )
}

struct Ggrs;

impl ggrs::Config for Ggrs {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Fight;
    type Address = ();
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(120),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn nobody_leaves_the_arena(setup in setups(), script in scripts()) {
        let mut fight = Fight::new(&setup);
        for inputs in script {
            fight.step(inputs);
            for body in fight.bodies() {
                prop_assert!(body.position.x.abs() <= px(458), "{:?}", body.position);
                prop_assert!((0..px(540)).contains(&body.position.y), "{:?}", body.position);
                prop_assert!((0..=100).contains(&body.hp) && (0..=MAX_MANA).contains(&body.mana));
            }
        }
    }

    #[test]
    fn swapped_sides_with_mirrored_inputs_give_the_mirrored_fight(setup in setups(), script in scripts()) {
        fn swap<T>([first, second]: [T; 2]) -> [T; 2] {
            [second, first]
        }
        let mut fight = Fight::new(&setup);
        let mut mirror = Fight::new(&Setup {
            fighters: swap(setup.fighters),
            start_x: swap(setup.start_x).map(|x| -x),
            start_hp: swap(setup.start_hp),
            start_mana: swap(setup.start_mana),
            ..setup
        });
        for inputs in script {
            fight.step(inputs);
            mirror.step(swap(inputs).map(Input::mirrored));
            for player in 0..2 {
                prop_assert_eq!(seen(&fight.bodies()[player], 1), seen(&mirror.bodies()[1 - player], -1));
            }
            prop_assert_eq!(fight.hit_stop_ticks(), mirror.hit_stop_ticks());
            let mirrored_winner = |result: Outcome| result.winner().map(|winner| 1 - winner);
            prop_assert_eq!(fight.result().map(Outcome::winner), mirror.result().map(mirrored_winner));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_ggrs_sync_test_at_full_rollback_depth_never_mismatches(setup in setups(), script in scripts()) {
        let mut session = SessionBuilder::<Ggrs>::new()
            .with_max_prediction_window(ROLLBACK_TICKS + 1)
            .with_check_distance(ROLLBACK_TICKS)
            .start_synctest_session()?;
        let (mut fight, mut straight) = (Fight::new(&setup), Fight::new(&setup));
        for inputs in script {
            session.add_local_input(0, inputs[0])?;
            session.add_local_input(1, inputs[1])?;
            for request in session.advance_frame()? {
                match request {
                    GgrsRequest::SaveGameState { cell, frame } => {
                        cell.save(frame, Some(fight), Some(fight.checksum().into()));
                    }
                    GgrsRequest::LoadGameState { cell, .. } => fight = cell.load().unwrap(),
                    GgrsRequest::AdvanceFrame { inputs } => fight.step([inputs[0].0, inputs[1].0]),
                }
            }
            straight.step(inputs);
            prop_assert_eq!(fight.checksum(), straight.checksum());
        }
    }
}
