//! What a jump risks, and what it cannot do.

use clash_shared::{
    fight::{CounterHit, EventKind, State},
    input::Input,
    training::Meter,
};

use crate::{play::*, *};

const REACTION_TICKS: u32 = 30;

/// Player 1 jumps in and kicks. Gives the fight once it has run for `ticks`, with player 2's launcher if it has a tick.
fn jump_in(start: &Play, kick_tick: u32, launcher_tick: Option<u32>) -> Play {
    let mut play = start.clone();
    play.hold(0, Input::RIGHT);
    while play.fight.tick() < 130 && play.hp() == [100, 100] {
        let on =
            |tick, buttons| if Some(play.fight.tick()) == tick { buttons } else { Input::NONE };
        let attacker = on(Some(0), Input::JUMP) | on(Some(kick_tick), Input::KICK);
        play.tap_both([attacker, on(launcher_tick, Input::CROUCH | Input::HEAVY)]);
    }
    play
}

#[test]
fn every_launcher_stops_every_jump_kick_cleanly_in_a_window_of_8_ticks_or_more() {
    let pairs =
        heroes().into_iter().flat_map(|it| heroes().into_iter().map(move |other| [it, other]));
    let mut measured = 0;
    for (pair, gap_px) in pairs.flat_map(|pair| [130, 170, 210, 250].map(|gap| (pair, gap))) {
        for start in places(pair, gap_px).map(Play::from_both_sides) {
            for kick_tick in (0..96).step_by(12) {
                // A kick that lands too soon to be answered is no overhead, and is blocked either way.
                let lands = jump_in(&start, kick_tick, None).all(EventKind::Hit).pop();
                let Some(hit) = lands.filter(|hit| hit.tick >= REACTION_TICKS + 7) else {
                    continue;
                };
                let mut window = 0;
                let is_wide = (REACTION_TICKS..=hit.tick).rev().any(|tick| {
                    let [jumper, own] = jump_in(&start, kick_tick, Some(tick)).hp();
                    window = if jumper < 100 && own == 100 { window + 1 } else { 0 };
                    window >= 8
                });
                assert!(is_wide, "{pair:?} from {gap_px} px, kicking on tick {kick_tick}");
                measured += 1;
            }
        }
    }
    assert!(measured > 400, "{measured}");
}

#[test]
fn no_overhead_lands_within_30_ticks_of_its_first_button() {
    let openings = [
        [Input::NONE; 2],
        [Input::JUMP, Input::NONE],
        [Input::JUMP; 2],
        [Input::DASH, Input::JUMP],
        [SIGNATURE, Input::NONE],
    ];
    for (hero, start) in everywhere(60) {
        for (attack, [first, second]) in
            data(hero).moves.iter().flat_map(|it| openings.map(|opening| (it, opening)))
        {
            for tick in 0..=28 {
                let mut play = start.clone();
                play.hold(1, LOW_GUARD);
                for now in 0..=REACTION_TICKS {
                    let presses = [(0, first), (2, second), (tick, attack.buttons(1))];
                    play.tap(0, presses.iter().filter(|it| it.0 == now).map(|it| it.1).collect());
                }
                assert_eq!(play.ids(EventKind::Hit), [""; 0], "{hero}: {first}, {second}, {tick}");
            }
        }
    }
}

#[test]
fn a_kick_on_the_tick_of_a_jump_from_a_dash_flies_no_faster_than_one_a_tick_later() {
    for (hero, mut play) in everywhere(400) {
        play.hold(0, Input::RIGHT).tap(0, Input::DASH).run(1);
        let together = play.clone().tap(0, Input::JUMP | Input::KICK).run(30).x(0);
        assert_eq!(together, play.tap(0, Input::JUMP).tap(0, Input::KICK).run(29).x(0), "{hero}");
    }
}

#[test]
fn a_jump_with_an_attack_in_it_can_be_punished_as_it_lands_and_an_empty_one_cannot() {
    for (hero, start) in everywhere(60) {
        for (attack, is_open) in [(Input::PUNCH, true), (Input::NONE, false)] {
            let mut play = start.clone();
            play.hold(1, Input::CROUCH)
                .tap(0, Input::JUMP)
                .run(36)
                .tap(0, attack)
                .run(5)
                .hold(0, Input::BLOCK);
            let landed = play.clone().next(EventKind::Land).tick;
            let startup = play
                .body(1)
                .fighter(rules())
                .move_with("crouch+punch".parse().unwrap())
                .unwrap()
                .active_ticks
                .start;
            play.run_to(landed + 4 - startup as u32)
                .tap(1, Input::CROUCH | Input::PUNCH)
                .hold(0, LOW_GUARD)
                .run(24);
            let punishes = play.all(EventKind::Hit).pop().and_then(|hit| hit.counter_hit());
            assert_eq!(punishes, is_open.then_some(CounterHit::Punish), "{hero}");
        }
    }
}

#[test]
fn the_meter_gives_an_air_hits_advantage_against_someone_who_recovers() {
    for (hero, mut play) in everywhere(60) {
        play.tap(0, Input::JUMP | Input::KICK);
        let (mut passive, mut states) = (play.clone(), vec![play.fight]);
        states.extend((0..200).map(|_| passive.run(1).fight));
        let meter = Meter::read(rules(), &Vec::from_iter(&states)).unwrap();

        play.next(EventKind::Hit);
        let attacker_acts = play.clone().until(|play| play.body(0).has_control()).fight.tick();
        play.until(|play| play.body(1).stun_ticks == 1).tap(1, Input::DASH);
        assert_eq!(play.body(1).state(), State::Free);
        let lead = (play.fight.tick() + 1) as i32 - attacker_acts as i32;
        assert_eq!(meter.advantage.unwrap().to_move, Some(lead), "{hero}");
    }
}
