//! The director on whole fights, with no window.

use std::{collections::HashMap, sync::Arc};

use clash_shared::{
    cpu::{self, Level},
    fight::{EventId, Fight, Setup},
    input::Input,
    rng::Rng,
    ruleset::Ruleset,
};
use clash_sound::{Effect, Sound};

use super::*;
use crate::play::History;

const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
const FULL: Dials = Dials::all(Dials::FULL);

fn rules() -> &'static Arc<Ruleset> {
    Ruleset::newest()
}

/// Two Hard CPUs' match, and some seconds after it: each state, and the inputs that it was given.
fn cpu_match(seed: u32) -> Vec<(Fight, [Input; 2])> {
    let fighter = &rules().heroes()[seed as usize % 3];
    let setup = Setup::versus(rules(), [fighter.index, fighter.rival], seed);
    let (mut fight, log, mut ticks) =
        (Fight::new(&setup), cpu::record_fight(&setup, Level::Hard), Vec::new());
    while !Finish::is_due(&fight) {
        let inputs = log.get(fight.tick()).unwrap_or_default();
        ticks.push((fight, inputs));
        fight.step(rules(), inputs);
    }
    ticks.push((fight, [Input::NONE; 2]));
    ticks
}

fn hits_of(ticks: &[(Fight, [Input; 2])]) -> Vec<Event> {
    let events = ticks.iter().flat_map(|(fight, _)| fight.latest_events());
    events.filter(|event| event.kind() == EventKind::Hit).copied().collect()
}

struct Viewer {
    scene: Scene,
    director: Director,
    dials: Dials,
}

impl Viewer {
    fn new(first: &Fight, dials: Dials) -> Self {
        Self { scene: Scene::of(rules(), first), director: default(), dials }
    }

    fn watch(&mut self, fight: &Fight, confirmed_ticks: u32, seconds: f32) -> &Director {
        self.scene.confirmed_ticks = confirmed_ticks;
        self.scene.advance(fight, None, seconds);
        self.director.follow(&self.scene, &self.dials, seconds);
        self.scene.cut_to = None;
        &self.director
    }
}

#[test]
fn under_forced_rollbacks_each_confirmed_hit_throw_and_parry_is_staged_once() {
    let (mut revealed_late, mut grabs, mut parries) = (0, 0, 0);
    for seed in 0..36 {
        let (ticks, mut rng) = (cpu_match(seed), Rng::new(seed.into()));
        let mut viewer = Viewer::new(&ticks[0].0, FULL);
        let (mut staged, mut confirmed) = (HashMap::<EventId, u32>::new(), 0);
        let mut bells = 0;
        for now in (0..ticks.len()).step_by(2) {
            // Player 2's inputs arrive up to 32 ticks late, and until then are guessed to go on.
            confirmed = now.saturating_sub(12 + rng.below(21) as usize).max(confirmed);
            let (mut fight, guess) = (ticks[confirmed].0, ticks[confirmed.saturating_sub(1)].1[1]);
            ticks[confirmed..now]
                .iter()
                .for_each(|(_, inputs)| fight.step(rules(), [inputs[0], guess]));

            let director = viewer.watch(&fight, confirmed as u32, 2.0 * TICK_SECONDS);
            let hits: Vec<_> = director
                .fresh
                .iter()
                .filter(|staged| staged.event.kind() == EventKind::Hit)
                .collect();
            let sounds = || director.calls.iter().map(|call| call.sound);
            assert_eq!(
                sounds().filter(|sound| matches!(sound, Sound::Hit { .. })).count(),
                hits.len()
            );
            bells += sounds().filter(|&sound| sound == Sound::Effect(Effect::Knockout)).count();
            for shown in &director.fresh {
                *staged.entry(shown.event.id()).or_default() += 1;
                grabs += usize::from(shown.event.kind() == EventKind::Grab);
                parries += usize::from(shown.event.is_parried());
            }
            for hit in hits {
                revealed_late += usize::from(hit.event.tick as usize + 2 < now);
            }
            let says_knockout =
                director.hits().any(|hit| hit.word().is_some_and(|(word, _)| word == "K.O."));
            assert!(
                ticks[confirmed].0.result().is_some() || !(says_knockout || director.is_negative())
            );
        }
        for hit in hits_of(&ticks) {
            assert_eq!(staged.get(&hit.id()), Some(&1), "seed {seed}, tick {}", hit.tick);
        }
        assert!(staged.values().all(|&times| times == 1));
        assert_eq!(
            bells,
            ticks[ticks.len() - 1].0.bodies().iter().filter(|body| body.hp == 0).count()
        );
    }
    assert!(grabs > 0 && parries > 0, "{grabs} grabs and {parries} parries");
    assert!(revealed_late > 10, "the rollbacks revealed only {revealed_late} hits");
}

fn negative_frames(ticks_a_frame: usize, dials: Dials) -> Vec<u32> {
    let ticks = cpu_match(1);
    let mut viewer = Viewer::new(&ticks[0].0, dials);
    let frames = ticks.iter().step_by(ticks_a_frame).map(|(fight, _)| fight);
    let seconds = ticks_a_frame as f32 * TICK_SECONDS;
    let negative = frames.filter(|fight| viewer.watch(fight, fight.tick(), seconds).is_negative());
    let knockout = ticks[ticks.len() - 1].0.round().phase_began_tick;
    negative.map(|fight| fight.tick() - 1 - knockout).collect()
}

#[test]
fn only_the_lethal_hit_is_negative_for_seven_ticks_and_at_least_one_frame() {
    assert_eq!(negative_frames(1, FULL), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(negative_frames(25, FULL).len(), 1);
    assert!(negative_frames(1, FULL.calmed()).is_empty());
}

#[test]
fn scrubbing_over_a_knockout_never_makes_three_flashes_in_a_second() {
    let ticks = cpu_match(1);
    let knockout = ticks[ticks.len() - 1].0.round().phase_began_tick as usize;
    let mut viewer = Viewer::new(&ticks[0].0, FULL);
    let mut frame = |number: usize| {
        let fight = &ticks[knockout + 2 * (number % 2)].0;
        viewer.scene.cut_to = Some(fight.tick());
        viewer.watch(fight, fight.tick(), 1.0 / 60.0).is_negative()
    };
    let lit: Vec<_> = (0..600).map(&mut frame).collect();
    let flashes_in =
        |second: &[bool]| second.windows(2).filter(|pair| pair == &[false, true]).count();
    assert_eq!(lit.windows(61).map(flashes_in).max(), Some(2));
}

#[test]
fn a_hits_white_flash_is_below_the_threshold_on_every_grey() {
    // The relative luminance of an sRGB grey.
    let luminance = |value: f32| {
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    };
    let lethal = *hits_of(&cpu_match(1)).last().unwrap();
    let opacity = Staging::of(rules(), &lethal, &FULL).flash.amount;
    assert!(opacity > 0.05);
    for grey in (0..=255).map(|level| level as f32 / 255.0) {
        assert!(luminance(grey.lerp(1.0, opacity)) - luminance(grey) < 0.06);
    }
}

#[test]
fn staging_grows_with_the_tier_and_each_dial_stops_its_own_effect() {
    let hits: Vec<_> = (0..12).flat_map(|seed| hits_of(&cpu_match(seed))).collect();
    let of_tier = |tier: u8| hits.iter().find(|hit| hit.tier() as u8 == tier).unwrap();
    let amounts = |staging: Staging| {
        let pulses =
            [staging.shake, staging.zoom, staging.flash, staging.misalignment, staging.lettering];
        pulses.map(|pulse| pulse.amount)
    };
    let [first, rest @ ..] = [1, 2, 3, 4].map(|tier| Staging::of(rules(), of_tier(tier), &FULL));
    assert_eq!(rest.map(|staging| staging.word), ["KRAK", "BOOM", "K.O."]);
    for (lower, higher) in [first].into_iter().chain(rest).zip(rest) {
        assert!(amounts(lower).iter().zip(amounts(higher)).all(|(&lower, higher)| lower < higher));
    }
    let turned_down = [
        Dials { shake: 0, ..FULL },
        Dials { zoom: 0, ..FULL },
        Dials { flash: 0, ..FULL },
        Dials { misalignment: 0, ..FULL },
        Dials { lettering: 0, ..FULL },
    ];
    for (place, dials) in turned_down.into_iter().enumerate() {
        let mut expected = amounts(rest[2]);
        expected[place] = 0.0;
        assert_eq!(amounts(Staging::of(rules(), of_tier(4), &dials)), expected);
    }
}

#[test]
fn the_finish_replays_the_blow_slowly_out_of_the_last_six_seconds() {
    let (ticks, mut history) = (cpu_match(2), History::default());
    ticks.iter().for_each(|(fight, _)| history.record(fight));
    let last = ticks[ticks.len() - 1].0;
    let mut finish = Finish::of(rules(), &last, &history).unwrap();
    assert_eq!(Some(&finish.blow), hits_of(&ticks).last());

    let mut shown = Vec::new();
    while let Some((fight, _)) = finish.states() {
        assert_eq!(*fight, ticks[fight.tick() as usize].0);
        shown.push(fight.tick());
        finish.advance(1.0 / 60.0);
    }
    assert!(shown[0] >= last.tick() - History::TICKS && shown[0] < finish.blow.tick - 40);
    assert!(shown.iter().filter(|&&tick| tick == finish.blow.tick).count() >= 3);
    assert!((2.5..6.0).contains(&finish.seconds), "{}", finish.seconds);
}

#[test]
fn a_big_hit_close_after_another_is_hushed_and_a_lethal_one_never() {
    let mut hushed = 0;
    for seed in 0..12 {
        let ticks = cpu_match(seed);
        let (mut viewer, mut last_spectacle) = (Viewer::new(&ticks[0].0, FULL), None);
        for (fight, _) in &ticks {
            let fresh = &viewer.watch(fight, fight.tick(), TICK_SECONDS).fresh;
            for hit in fresh.iter().filter(|staged| staged.event.kind() == EventKind::Hit) {
                let is_whole = hit.staging == Staging::of(rules(), &hit.event, &FULL);
                hushed += usize::from(!is_whole);
                assert!(is_whole || hit.event.tier() as u8 == 3);
                if is_whole && hit.event.tier() as u8 == 3 {
                    let before = last_spectacle.replace(hit.event.tick);
                    assert!(before.is_none_or(|tick| hit.event.tick - tick >= 109));
                }
            }
        }
    }
    assert!(hushed > 0);
}
