//! The human limits. They are in the seat, so what is shown here of a view holds for any player.

use std::sync::{Arc, Mutex};

use clash_shared::{
    cpu::{Cpu, Level},
    fight::{EventKind, Fight, Figure, Setup},
    input::Input,
    input_log::InputLog,
    network::NetworkPlayer,
    player::{Controller, Player, Stroke, View, play_out},
    rng::Rng,
    units::px,
};

use crate::{rules, trained};

fn versus(seed: u32) -> Setup {
    let heroes = rules().heroes();
    let fighters = [seed, seed / 6].map(|number| heroes[number as usize % heroes.len()].index);
    Setup::versus(rules(), fighters, seed)
}

fn network(side: usize, seed: u64) -> Controller<NetworkPlayer> {
    Controller::seating(NetworkPlayer::new(trained(), seed), side, seed)
}

/// Decides by a function.
struct Puppet<F>(F);

impl<F: FnMut(&View) -> Stroke + Send> Player for Puppet<F> {
    fn decide(&mut self, view: &View) -> Stroke {
        self.0(view)
    }

    fn simulates(&self) -> bool {
        true
    }
}

fn puppet(decide: impl FnMut(&View) -> Stroke + Send) -> Controller<impl Player> {
    Controller::seating(Puppet(decide), 0, 1)
}

fn mashing(seed: u64) -> impl FnMut(u32) -> Input {
    move |tick| {
        let mut rng = Rng::new(seed << 32 | u64::from(tick / 5));
        Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16)
    }
}

/// The ticks on which one side's buttons changed.
fn changes(log: &InputLog, side: usize) -> Vec<u32> {
    let held = |tick| log.get(tick).unwrap()[side];
    (1..log.ticks()).filter(|&tick| held(tick) != held(tick - 1)).collect()
}

#[test]
fn a_view_is_the_opponent_32_ticks_ago_and_its_own_body_20_ticks_ago() {
    let views: Arc<Mutex<Vec<(u32, Figure, Figure)>>> = Arc::default();
    let mut watcher = puppet(|view| {
        views.lock().unwrap().push((view.tick, *view.own, *view.opponent));
        assert!((0..32).all(|ticks_late| view.fight(ticks_late).is_none()));
        let seen = view.fight(32).unwrap();
        assert_eq!((seen.tick(), seen.bodies()[1].held()), (view.tick - 32, Input::NONE));
        view.press_facing(Input::RIGHT | Input::KICK)
    });
    let (mut fights, mut opponent) = (vec![Fight::new(&versus(8))], mashing(1));
    for tick in 0..2000 {
        let mut fight = *fights.last().unwrap();
        fight.step(rules(), [watcher.input(rules(), &fight), opponent(tick)]);
        fights.push(fight);
    }
    let views = views.lock().unwrap();
    assert!(views.iter().map(|view| view.0).eq((32..2000).step_by(8)));
    for &(tick, own, opponent) in views.iter() {
        assert_eq!(own, fights[tick as usize - 20].figure(rules(), 0));
        assert_eq!(opponent, fights[tick as usize - 32].figure(rules(), 1));
    }
}

/// Player 1's next `ticks` inputs while the opponent mashes, and whether anybody was hit or grabbed meanwhile.
fn replies(
    mut fight: Fight,
    mut own: Controller<NetworkPlayer>,
    seed: u64,
    ticks: u32,
) -> (Vec<Input>, bool) {
    let (mut opponent, mut has_touched) = (mashing(seed), false);
    let mut step = |tick| {
        let input = own.input(rules(), &fight);
        fight.step(rules(), [input, opponent(tick)]);
        let [own, other] = [0, 1].map(|side| fight.bodies()[side].position.x);
        has_touched |= (own - other).abs() < px(150) || fight.hit_stop_ticks() > 0;
        has_touched |= fight.latest_events().any(|event| event.kind() == EventKind::Hit);
        input
    };
    ((0..ticks).map(&mut step).collect(), has_touched)
}

#[test]
fn nothing_newer_than_the_delay_can_change_a_networks_decision() {
    let (mut far, mut reacted) = (0, 0);
    for seed in 0..36 {
        let (mut fight, mut seated) =
            (Fight::new(&versus(seed)), [0, 1].map(|side| network(side, seed.into())));
        while fight.result().is_none() {
            if fight.tick() % 37 == 0 {
                let branches =
                    |ticks| [1, 2].map(|seed| replies(fight, seated[0].clone(), seed, ticks));
                let [(first, _), (second, _)] = branches(100);
                assert_eq!(first[..=20], second[..=20]);
                reacted += usize::from(first != second);
                // Until something touches it, it has only its eyes to go by.
                if branches(33).iter().all(|(_, has_touched)| !has_touched) {
                    assert_eq!(first[..=32], second[..=32]);
                    far += 1;
                }
            }
            let inputs = seated.each_mut().map(|player| player.input(rules(), &fight));
            fight.step(rules(), inputs);
        }
    }
    assert!(far > 200 && reacted > 500, "{far} and {reacted}");
}

#[test]
fn a_network_never_sees_buttons_that_had_no_effect() {
    let replies = |held: Input| {
        let (mut fight, mut own) = (Fight::new(&versus(1)), network(0, 1));
        let step = |_| {
            let input = own.input(rules(), &fight);
            fight.step(rules(), [input, held]);
            input
        };
        (0..1200).map(step).collect::<Vec<_>>()
    };
    assert_eq!(replies(Input::NONE), replies(Input::LEFT | Input::RIGHT));
}

#[test]
fn nobody_changes_buttons_more_than_eight_times_a_second_however_they_try() {
    let mut flicker = mashing(3);
    let frantic = puppet(move |view| {
        Stroke(std::array::from_fn(|tick| flicker(5 * (view.tick + tick as u32))))
    });
    let frantic = play_out(&versus(1), &mut [frantic], |_| {}).1;
    assert!(
        changes(&frantic, 0).len() as u32 * 120 > 7 * frantic.ticks(),
        "it may come near the limit"
    );

    let mut logs = vec![frantic];
    for seed in 0..6 {
        logs.push(play_out(&versus(seed), &mut [network(0, 1), network(1, 2)], |_| {}).1);
        logs.extend(Level::ALL.map(|level| {
            play_out(&versus(seed), &mut [0, 1].map(|side| Cpu::new(side, level, 1)), |_| {}).1
        }));
    }
    for (log, side) in logs.iter().flat_map(|log| [(log, 0), (log, 1)]) {
        let ticks = changes(log, side);
        assert!(ticks.iter().zip(1..).all(|(tick, count)| count * 120 <= 8 * tick));
        assert!(ticks.windows(17).all(|flurry| flurry[16] - flurry[0] >= 8 * 15 - 8));
    }
}

#[test]
fn about_one_press_in_eight_is_a_tick_or_two_late() {
    let alternating =
        puppet(|view| view.hands.press([Input::BLOCK, Input::CROUCH][view.tick as usize / 16 % 2]));
    let ticks = changes(&play_out(&versus(1), &mut [alternating], |_| {}).1, 0);
    let late_by = |slip| ticks.iter().filter(|&&tick| tick % 8 == slip).count() * 100 / ticks.len();
    assert!(ticks.iter().all(|tick| tick % 16 <= 2));
    assert!((3..=9).contains(&late_by(1)) && (3..=9).contains(&late_by(2)));
}

#[test]
fn an_attack_that_is_asked_for_again_is_pressed_again_and_one_that_is_held_is_charged() {
    let count = |kind, stroke: fn(&View) -> Stroke| {
        let (setup, mut count) = (Setup { round_seconds: Some(5), ..versus(0) }, 0);
        play_out(&setup, &mut [puppet(stroke)], |fight| {
            count += fight.latest_events().filter(|event| event.kind() == kind).count();
        });
        count
    };
    assert!(count(EventKind::Attack, |view| view.hands.press(Input::PUNCH)) >= 8);
    let charge = |view: &View| {
        if view.tick == 32 { view.hands.press(Input::HEAVY) } else { view.hands.hold() }
    };
    assert_eq!((count(EventKind::Attack, charge), count(EventKind::FullCharge, charge)), (1, 1));
}

#[test]
fn a_network_plays_the_same_from_either_side() {
    for seed in 0..12 {
        let setup = versus(seed);
        let mirror = Setup { fighters: [setup.fighters[1], setup.fighters[0]], ..setup.clone() };
        let log = play_out(&setup, &mut [network(0, 1), network(1, 2)], |_| {}).1;
        let image = play_out(&mirror, &mut [network(0, 2), network(1, 1)], |_| {}).1;
        assert!(
            log.iter()
                .eq(image.iter().map(|[first, second]| [second.mirrored(), first.mirrored()]))
        );
    }
}
