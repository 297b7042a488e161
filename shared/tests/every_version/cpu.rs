use bytemuck::bytes_of;
use clash_shared::{
    cpu::{Cpu, Level},
    fight::{EventKind, Fight, Outcome, Setup},
    input::Input,
    player::TOUCH_TICKS,
    rng::Rng,
};

use crate::play::*;

/// A scripted player 1 against the CPU.
#[derive(Clone)]
struct Sparring {
    play: Play,
    cpu: Box<Cpu>,
}

impl Sparring {
    fn new(setup: Setup, level: Level, seed: u64) -> Self {
        Self { play: Play::new(setup), cpu: Box::new(Cpu::new(1, level, seed)) }
    }

    /// Runs a tick, and returns what the CPU held.
    fn step(&mut self, input: Input) -> Input {
        let reply = self.cpu.input(rules(), &self.play.fight);
        self.play.tap_both([input, reply]);
        reply
    }

    /// Runs a tick in which the CPU watches, with its hands tied.
    fn step_unanswered(&mut self, input: Input) {
        self.cpu.input(rules(), &self.play.fight);
        self.play.tap(0, input);
    }

    /// Walks in, makes two attacks as fast as they come, and waits. Returns how each was met.
    fn attempt(&mut self, pair: [Input; 2], step: fn(&mut Self, Input)) -> Vec<EventKind> {
        let seen = self.play.events.len();
        for buttons in pair {
            for waited in 0.. {
                assert!(waited < 2000, "the attempt could not be made");
                let (body, gap) = (self.play.body(0), self.play.x(1) - self.play.x(0));
                if gap.abs() <= 60.0 && body.has_control() && body.attack_wait_ticks() <= 1 {
                    break;
                }
                step(self, Input::toward(gap as i32));
            }
            step(self, buttons);
        }
        (0..26).for_each(|_| step(self, Input::NONE));
        let blows = self.play.events[seen..]
            .iter()
            .filter(|event| event.by() == 0)
            .map(|event| event.kind());
        blows.filter(|kind| matches!(kind, EventKind::Hit | EventKind::Block)).collect()
    }

    /// A CPU that has been hit by `pair` twice, has had time to see it, and is free again.
    fn taught(pair: [Input; 2], level: Level, seed: u64) -> Self {
        let start = Setup { training: true, ..setup(NINJA, KNIGHT, 50) };
        let mut sparring = Self::new(start, level, seed);
        for pause in [200, 100] {
            assert_eq!(sparring.attempt(pair, Self::step_unanswered), [EventKind::Hit; 2]);
            (0..pause).for_each(|_| sparring.step_unanswered(Input::NONE));
        }
        (0..16).for_each(|_| sparring.answered(Input::NONE));
        // It took its tied hands' attacks for real, and may be following one of them up.
        while !sparring.play.body(1).has_control() {
            sparring.answered(Input::NONE);
        }
        sparring
    }

    fn answered(&mut self, input: Input) {
        self.step(input);
    }
}

fn mashing(rng: &mut Rng) -> impl Iterator<Item = Input> {
    std::iter::repeat_with(|| Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16))
        .flat_map(|input| [input; 9])
}

#[test]
fn every_level_approaches_and_beats_someone_who_stands_still() {
    for (level, fighter) in Level::ALL
        .into_iter()
        .flat_map(|level| heroes().into_iter().map(move |fighter| (level, fighter)))
    {
        let mut sparring = Sparring::new(versus([fighter, rival(fighter)], 1), level, 7);
        while sparring.play.fight.result().is_none() {
            sparring.step(Input::NONE);
        }
        assert_eq!((sparring.play.hp()[0], sparring.play.fight.result()), (0, Some(Outcome::P2)));
    }
}

#[test]
fn every_level_blocks_some_attacks_and_not_all() {
    for level in Level::ALL {
        let mut sparring = Sparring::new(training([KNIGHT, NINJA], 1), level, 7);
        mashing(&mut Rng::new(1)).take(40_000).for_each(|input| sparring.answered(input));
        for kind in [EventKind::Block, EventKind::Hit] {
            assert!(
                sparring.play.all(kind).iter().filter(|event| event.by() == 0).count() > 2,
                "{level} {kind:?}"
            );
        }
    }
}

#[test]
fn its_inputs_are_unchanged_by_anything_done_within_its_reaction_delay() {
    for (level, delay) in Level::ALL.into_iter().zip([72, 60, 44, 32, 32]) {
        let mut rng = Rng::new(delay as u64);
        let mut sparring = Sparring::new(training([NINJA, MAGE], 1), level, 3);
        let mut reacted = 0;
        for _ in 0..60 {
            let lead_in = 1 + rng.below(90) as usize;
            mashing(&mut rng).take(lead_in).for_each(|input| sparring.answered(input));
            let [first, second] = [(); 2].map(|()| {
                let mut branch = sparring.clone();
                mashing(&mut rng)
                    .take(delay + 60)
                    .map(|input| (branch.step(input), *branch.play.body(1)))
                    .unzip::<_, _, Vec<_>, Vec<_>>()
            });
            // It feels what happens to its own body sooner than it sees.
            let differs = |&tick: &usize| bytes_of(&first.1[tick]) != bytes_of(&second.1[tick]);
            let felt = (0..delay).find(differs).map_or(delay, |tick| tick + TOUCH_TICKS as usize);
            let (first, second, blind) = (first.0, second.0, delay.min(felt));
            assert_eq!(first[..=blind], second[..=blind], "{level}");
            reacted += usize::from(first != second);
        }
        assert!(reacted > 10, "{level} does react once it has seen");
    }
}

#[test]
fn it_never_sees_buttons_that_had_no_effect() {
    let replies = |held: Input| {
        let mut sparring = Sparring::new(versus([KNIGHT, NINJA], 1), Level::Hard, 5);
        (0..600).map(|_| sparring.step(held)).collect::<Vec<_>>()
    };
    assert_eq!(replies(Input::NONE), replies(Input::LEFT | Input::RIGHT));
}

#[test]
fn a_pair_that_has_hit_it_twice_is_countered_on_the_third_attempt() {
    let sweep = Input::CROUCH | Input::KICK;
    for pair in [[Input::PUNCH, Input::KICK], [Input::KICK, Input::PUNCH], [Input::PUNCH, sweep]] {
        for (level, seed) in
            Level::ALL.into_iter().flat_map(|level| (0..8).map(move |seed| (level, seed)))
        {
            let met = Sparring::taught(pair, level, seed).attempt(pair, Sparring::answered);
            assert!(
                met.contains(&EventKind::Block) && !met.contains(&EventKind::Hit),
                "{level} {pair:?}: {met:?}"
            );
        }
    }
}

#[test]
fn a_change_of_habit_beats_it() {
    let mut sparring = Sparring::taught([Input::PUNCH, Input::KICK], Level::Hard, 1);
    let met = sparring.attempt([Input::PUNCH, Input::CROUCH | Input::KICK], Sparring::answered);
    assert_eq!(met, [EventKind::Block, EventKind::Hit]);
}

#[test]
fn it_gives_up_waiting_for_a_pair_that_does_not_come() {
    let mut sparring = Sparring::taught([Input::PUNCH, Input::KICK], Level::Hard, 1);
    (0..600).for_each(|_| sparring.answered(Input::NONE));
    assert!(sparring.play.all(EventKind::Hit).iter().any(|hit| hit.by() == 1));
}

#[test]
fn restored_from_a_copy_it_plays_on_the_same() {
    let mut sparring = Sparring::new(training([MAGE, KNIGHT], 1), Level::Hard, 9);
    mashing(&mut Rng::new(1)).take(900).for_each(|input| sparring.answered(input));
    let mut restored = Sparring::new(versus([NINJA; 2], 0), Level::Easy, 0);
    restored.cpu = sparring.cpu.clone();
    restored.play.fight = bytemuck::pod_read_unaligned::<Fight>(bytes_of(&sparring.play.fight));
    for input in mashing(&mut Rng::new(2)).take(900) {
        assert_eq!(sparring.step(input), restored.step(input));
    }
}

#[test]
fn it_plays_on_after_the_fight_is_reset_on_any_tick() {
    let start = Setup { training: true, ..setup(NINJA, KNIGHT, 100) };
    let mut sparring = Sparring::new(start.clone(), Level::Hard, 1);
    for ticks in 200..216 {
        sparring.play = Play::new(start.clone());
        assert!((0..ticks).map(|_| sparring.step(Input::NONE)).collect::<Input>() != Input::NONE);
    }
}

#[test]
fn it_plays_the_same_from_either_side() {
    for fighter in heroes() {
        let [mut fight, mut mirror] = [[fighter, rival(fighter)], [rival(fighter), fighter]]
            .map(|fighters| Fight::new(&versus(fighters, 1)));
        let [mut cpus, mut images] = [[1, 2], [2, 1]]
            .map(|seeds| [0, 1].map(|place| Box::new(Cpu::new(place, Level::Hard, seeds[place]))));
        while fight.result().is_none() {
            let inputs = cpus.each_mut().map(|cpu| cpu.input(rules(), &fight));
            let mirrored = images.each_mut().map(|cpu| cpu.input(rules(), &mirror));
            assert_eq!(inputs, [mirrored[1].mirrored(), mirrored[0].mirrored()]);
            fight.step(rules(), inputs);
            mirror.step(rules(), mirrored);
        }
    }
}
