//! The dummy, its recordings, the lesson, the trials, and going back in time.

use clash_shared::{
    fight::{EventKind, Fight, MAX_MANA, State},
    input::Input,
    rng::Rng,
    ruleset::{Command, Situation, Trial},
    timeline::Timeline,
    training::*,
    units::px,
};

use crate::play::*;

const SWEEP: Command = Command::KICK.during(Situation::CROUCH);
const AIR_KICK: Command = Command::KICK.during(Situation::JUMP);

fn room(seed: u32) -> Fight {
    Fight::new(&training([KNIGHT, NINJA], seed).with_gap(px(60)))
}

/// The player presses each of these at its tick. Gives the contacts and the dummy's own actions.
fn spar(behaviour: Behaviour, seed: u32, presses: &[(u32, Input)]) -> Vec<(EventKind, u32)> {
    use EventKind::*;
    let (mut fight, mut seen) = (room(seed), Vec::new());
    for tick in 0..300 {
        let pressed =
            presses.iter().find(|press| press.0 == tick).map_or(Input::NONE, |press| press.1);
        fight.step(rules(), [pressed, behaviour.input(rules(), &fight)]);
        let events = fight.latest_events().filter(|event| {
            event.target() == DUMMY && matches!(event.kind(), Hit | Block | Attack | Jump | Dash)
        });
        seen.extend(events.map(|event| (event.kind(), tick)));
    }
    seen
}

fn kinds(behaviour: Behaviour, seed: u32, presses: &[(u32, Input)]) -> Vec<EventKind> {
    spar(behaviour, seed, presses).into_iter().map(|(kind, _)| kind).collect()
}

fn guarding(guarding: Guarding) -> Behaviour {
    Behaviour { guarding, ..Behaviour::default() }
}

#[test]
fn the_dummy_blocks_never_always_after_the_first_hit_or_at_random() {
    use EventKind::{Block, Hit};
    let two_hits = [(1, Input::PUNCH), (36, Input::KICK)];
    assert_eq!(kinds(guarding(Guarding::Never), 1, &two_hits), [Hit, Hit]);
    assert_eq!(kinds(guarding(Guarding::Always), 1, &two_hits), [Block, Block]);
    assert_eq!(kinds(guarding(Guarding::AfterFirstHit), 1, &two_hits), [Hit, Block]);
    let blocked = (0..100)
        .filter(|&seed| kinds(guarding(Guarding::AtRandom), seed, &two_hits[..1]) == [Block]);
    assert!((35..65).contains(&blocked.count()));
    for (stance, command) in [(Stance::Stand, SWEEP), (Stance::Crouch, AIR_KICK)] {
        let behaviour = Behaviour { stance, ..guarding(Guarding::Always) };
        assert_eq!(kinds(behaviour, 1, &[(1, command.buttons(1))]), [Block], "{command}");
    }
}

#[test]
fn the_dummy_crouches_under_a_punch_or_keeps_jumping() {
    let stance = |stance| Behaviour { stance, ..Behaviour::default() };
    assert!(kinds(stance(Stance::Crouch), 1, &[(1, Input::PUNCH)]).is_empty());
    assert_eq!(kinds(stance(Stance::Jump), 1, &[])[..3], [EventKind::Jump; 3]);
}

#[test]
fn a_reply_comes_once_on_the_first_tick_that_it_can() {
    use EventKind::*;
    for (reply, kind, wait_ticks) in [
        (Reply::Attack(Command::PUNCH), Attack, by_version([15, 24])),
        (Reply::Jump, Jump, by_version([7, 24])),
        (Reply::DashAway, Dash, by_version([7, 24])),
    ] {
        let after_blocking = Behaviour { after_blocking: reply, ..guarding(Guarding::Always) };
        assert_eq!(
            spar(after_blocking, 1, &[(1, Input::PUNCH)]),
            [(Block, 9), (kind, 9 + wait_ticks)]
        );

        let (behaviour, mut fight) =
            (Behaviour { after_getting_up: reply, ..Behaviour::default() }, room(1));
        fight.step(rules(), [SWEEP.buttons(1), Input::NONE]);
        while fight.bodies()[DUMMY].is_stunned() || fight.tick() < 40 {
            fight.step(rules(), [Input::NONE, behaviour.input(rules(), &fight)]);
        }
        fight.step(rules(), [Input::NONE, behaviour.input(rules(), &fight)]);
        assert!(fight.latest_events().any(|event| event.kind() == kind), "{reply:?}");
    }
}

#[test]
fn a_set_stagger_throws_a_fresh_dummy_and_mana_refills_between_combos() {
    let mut fight = room(1);
    fight.set_practice(rules(), 200, true);
    (0..9).for_each(|_| fight.step(rules(), [Input::PUNCH, Input::NONE]));
    assert_eq!(fight.latest_events().next().unwrap().launch_px_per_s, 680);
    (0..by_version([0, 0, 26])).for_each(|_| fight.step(rules(), [Input::NONE; 2]));
    assert_eq!((fight.bodies()[DUMMY].state(), fight.bodies()[DUMMY].hp), (State::Launched, 92));
    assert!(fight.bodies()[PLAYER].mana < MAX_MANA);
    (0..400).for_each(|_| fight.step(rules(), [Input::NONE; 2]));
    assert_eq!((fight.bodies()[PLAYER].mana, fight.bodies()[DUMMY].hp), (MAX_MANA, 100));
}

fn recorded(scripts: &[&[Input]]) -> Recordings {
    let mut recordings = Recordings::default();
    for (slot, script) in scripts.iter().enumerate() {
        recordings.chosen = slot;
        recordings.start_recording();
        [Input::NONE; 50]
            .iter()
            .chain(*script)
            .for_each(|&input| recordings.record(&room(1), input));
        recordings.stop_recording();
    }
    recordings
}

fn played(recordings: &mut Recordings, mut fight: Fight, ticks: usize) -> Vec<Input> {
    let mut tick = || {
        let input = recordings.play(&fight).unwrap();
        fight.step(rules(), [Input::NONE, input]);
        input
    };
    (0..ticks).map(|_| tick()).collect()
}

#[test]
fn a_recording_starts_at_its_first_input_loops_and_is_right_from_either_side() {
    let (left, right, none) = (Input::LEFT, Input::RIGHT, Input::NONE);
    let mut recordings = recorded(&[&[left, left, Input::CROUCH, none]]);
    assert_eq!(played(&mut recordings, room(1), 6), [left, left, Input::CROUCH, none, left, left]);
    let swapped = Fight::new(&training([KNIGHT, NINJA], 1).with_gap(px(-60)));
    assert_eq!(played(&mut recordings, swapped, 3), [right, right, Input::CROUCH]);
}

#[test]
fn random_playback_uses_every_filled_slot_and_no_other() {
    let mut recordings = recorded(&[&[Input::BLOCK], &[], &[Input::CROUCH], &[Input::RIGHT]]);
    recordings.playback = Playback::AtRandom;
    let inputs = played(&mut recordings, room(1), 200);
    assert_eq!(inputs.into_iter().collect::<Input>(), Input::BLOCK | Input::CROUCH | Input::RIGHT);
}

pub fn judged(trial: &Trial, inputs: &[Input]) -> Verdict {
    let (mut fight, mut judge) = (Fight::new(&trial.setup(rules())), Judge::default());
    for &input in inputs.iter().chain(&[Input::NONE; 400]) {
        fight.step(rules(), [input, trial.dummy_input(rules(), &fight)]);
        judge.follow(trial, &fight);
    }
    judge.verdict
}

#[test]
fn each_demonstration_completes_its_trial_and_does_not_with_its_last_move_late() {
    let attacks = Input::PUNCH | Input::KICK | Input::SPECIAL | Input::HEAVY;
    for trial in rules().heroes().iter().flat_map(|hero| &hero.trials) {
        let mut inputs =
            trial.demonstration(rules()).unwrap_or_else(|| panic!("nothing completes {trial:?}"));
        assert_eq!(judged(trial, &inputs), Verdict::Completed, "{trial:?}");
        let last_press = inputs.iter().rposition(|input| input.intersects(attacks)).unwrap();
        inputs.splice(last_press..last_press, [Input::NONE; 130]);
        assert_eq!(judged(trial, &inputs), Verdict::Dropped, "{trial:?}");
    }
}

#[test]
fn every_fighter_can_do_the_lesson_and_no_exercise_does_itself() {
    for fighter in heroes() {
        let (mut fight, mut rng) =
            (Fight::new(&training([fighter, rival(fighter)], 1)), Rng::new(1));
        for exercise in lesson(rules(), data(fighter)) {
            let mut idle = fight;
            for _ in 0..600 {
                idle.step(rules(), [Input::NONE, (exercise.dummy)(&idle)]);
                assert!(!(exercise.is_done)(rules(), &idle), "{}", exercise.task);
            }
            // A player who walks in, and holds the buttons that it names for any length of time.
            let mut attempt = || {
                let toward = Input::toward(fight.bodies()[PLAYER].facing());
                let held = rng.pick(&[
                    toward,
                    rng.clone().pick(exercise.buttons),
                    exercise.buttons.iter().copied().collect(),
                ]);
                (0..rng.pick(&[10, 30, 100])).any(|_| {
                    fight.step(rules(), [held, (exercise.dummy)(&fight)]);
                    (exercise.is_done)(rules(), &fight)
                })
            };
            assert!((0..500).any(|_| attempt()), "{fighter}: {}", exercise.task);
        }
    }
}

#[test]
fn stepping_back_and_then_forward_restores_the_same_states() {
    let (mut fight, mut rng) = (room(1), Rng::new(1));
    let (mut timeline, mut states) = (Timeline::starting_at(rules(), &fight), vec![fight]);
    for _ in 0..1800 {
        timeline
            .step(&mut fight, [(); 2].map(|()| Input::from_bits_truncate(rng.next_u64() as u16)));
        states.push(fight);
    }
    for tick in [1799, 1200, 1199, 600, 1, 0] {
        fight = timeline.seek(tick, 0, |_| {});
        assert_eq!(fight, states[tick as usize]);
        timeline.step(&mut fight, timeline.inputs_at(tick).unwrap());
        assert_eq!((fight, timeline.end()), (states[tick as usize + 1], 1800));
    }

    fight = timeline.seek(599, 0, |_| {});
    (0..700).for_each(|_| timeline.step(&mut fight, [Input::LEFT; 2]));
    assert_eq!((timeline.end(), timeline.seek(u32::MAX, 0, |_| {})), (1299, fight));
}

#[test]
fn a_reply_that_these_rules_lack_is_no_reply() {
    let behaviour = Behaviour {
        after_blocking: Reply::Attack(Command::SIGNATURE),
        ..guarding(Guarding::Always)
    };
    let replies = kinds(behaviour, 1, &[(1, Input::PUNCH)]).contains(&EventKind::Attack);
    assert_eq!(replies, by_version([false, true]));
}
