//! The crowd, the waves and two heroes, watched through whole runs.

use std::collections::BTreeSet;

use clash_shared::{
    cpu::{self, Cpu, Level},
    fight::{Body, Event, EventKind, Fight, MAX_BODIES, Outcome, Rank, Run, Setup, State, Tier},
    input::Input,
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    units::px,
};

use crate::{every_version::rollback::assert_rollbacks_converge, play::*};

pub fn from_wave(first_wave: u16, last_wave: Option<u16>) -> Setup {
    rooftop([KNIGHT, NINJA], 1, Run { has_partner: false, first_wave, last_wave })
}

fn together(first_wave: u16, seed: u32) -> Setup {
    rooftop([MAGE, NINJA], seed, Run { first_wave, ..Run::TOGETHER })
}

/// The Hard CPU plays it out, and `watch` sees every tick. Returns the inputs.
pub fn cpu_run(setup: Setup, mut watch: impl FnMut(&Fight)) -> InputLog {
    let (mut fight, log) = (Fight::new(&setup), cpu::record_fight(&setup, Level::Hard));
    for inputs in log.iter() {
        fight.step(rules(), inputs);
        watch(&fight);
    }
    log
}

/// A hero who only blocks, for half a minute.
fn stand_still(setup: Setup, mut watch: impl FnMut(&Fight)) {
    let mut fight = Fight::new(&setup);
    for _ in 0..3600 {
        fight.step(rules(), [Input::BLOCK; 2]);
        watch(&fight);
    }
}

fn walk_in_jabbing(fight: &Fight, from_px: i32) -> Input {
    let hero = &fight.bodies()[0];
    let offset = fight.nearest_opponent(0).unwrap_or(hero).position.x - hero.position.x;
    let jabs = offset.abs() < px(from_px) && fight.tick().is_multiple_of(2);
    Input::toward(offset) | if jabs { Input::PUNCH } else { Input::NONE }
}

fn standing(fight: &Fight) -> impl Iterator<Item = &Body> {
    fight.crowd().iter().filter(|enemy| enemy.hp > 0)
}

fn latest(fight: &Fight, kind: EventKind) -> impl Iterator<Item = &Event> {
    fight.latest_events().filter(move |event| event.kind() == kind)
}

#[test]
fn as_many_attack_at_once_as_the_wave_allows_and_never_from_out_of_view() {
    for (wave, allowed) in [(1, 1), (2, 1), (3, 2), (6, 2), (7, 3), (50, 3)] {
        let mut most = 0;
        let mut watch = |fight: &Fight| {
            let attacking = |throws| {
                standing(fight)
                    .filter(|enemy| {
                        enemy.state() == State::Attacking
                            && (enemy.fighter(rules()).id.as_str() == THROWER) == throws
                    })
                    .count()
            };
            most = most.max(attacking(false));
            assert!(attacking(true) <= 1);
            for attack in
                latest(fight, EventKind::Attack).filter(|attack| attack.by() >= fight.players())
            {
                assert!((attack.point.x - fight.roof().unwrap().view_x).abs() < px(480 - 22));
            }
        };
        for seed in 0..4 {
            stand_still(Setup { seed, ..from_wave(wave, Some(wave)) }, &mut watch);
            let run = Run { has_partner: seed % 2 == 1, first_wave: wave, last_wave: Some(wave) };
            cpu_run(rooftop([NINJA, MAGE], seed, run), &mut watch);
        }
        assert_eq!(most, allowed, "wave {wave}");
    }
}

#[test]
fn the_ramp_begins_at_wave_3_and_ends_at_40_percent_faster_and_78_percent_of_the_delays() {
    for (wave, speed, tell, cooldown) in
        [(2, 290, 50, 204), (3, 301, 49, 200), (12, 406, 39, 160), (50, 406, 39, 160)]
    {
        let (mut fastest, mut delays) = (0, BTreeSet::new());
        stand_still(from_wave(wave, None), |fight| {
            for grunt in standing(fight).filter(|enemy| enemy.fighter(rules()).id.as_str() == GRUNT)
            {
                fastest = fastest.max(if grunt.state() == State::Free {
                    grunt.velocity.x.abs() / 120
                } else {
                    0
                });
                if grunt.state() == State::Attacking
                    && grunt.active_move.began_tick + 1 == fight.tick()
                {
                    delays.insert((
                        grunt.current_move(rules()).unwrap().active_ticks.start - grunt.state_ticks,
                        grunt.cooldown_ticks,
                    ));
                }
            }
        });
        assert_eq!((fastest, delays), (speed, [(tell, cooldown)].into()), "wave {wave}");
    }
}

#[test]
fn some_go_round_behind_from_wave_4() {
    for wave in 1..=5 {
        let mut is_surrounded = false;
        stand_still(from_wave(wave, None), |fight| {
            let on = |side: i32| {
                standing(fight)
                    .any(|enemy| (enemy.position.x - fight.heroes()[0].position.x) * side > px(100))
            };
            is_surrounded |= on(1) && on(-1);
        });
        assert_eq!(is_surrounded, wave >= 4, "wave {wave}");
    }
}

#[test]
fn a_held_direction_breaks_into_a_run_that_outpaces_every_enemy() {
    for fighter in heroes() {
        let mut play = Play::new(rooftop([fighter; 2], 1, Run::ALONE));
        let x = play.hold(0, Input::LEFT).run(60).x(0);
        assert!((x - play.run(60).x(0)) * 2.0 > 430.0 * 1.4);
    }
}

#[test]
fn a_repeated_pair_is_countered_at_its_third_attempt() {
    let (mut play, mut pairs_landed) = (Play::new(from_wave(1, None)), 0);
    let mut has_landed = false;
    play.until(|play| play.fight.nearest_opponent(0).is_some());
    while play.all(EventKind::Read).is_empty() {
        play.tap(0, walk_in_jabbing(&play.fight, 66));
        if latest(&play.fight, EventKind::Hit).any(|hit| hit.by() == 0) {
            pairs_landed += u32::from(std::mem::replace(&mut has_landed, true));
        }
    }
    // In rules 2 one of the pairs begins with a counter-hit, which leaves no time to guard.
    assert_eq!(pairs_landed, by_version([2, 3]));
    let reader = play.all(EventKind::Read)[0].by();
    assert_eq!(
        (play.next(EventKind::Attack).by(), play.body(reader).is_countering()),
        (reader, true)
    );
}

#[test]
fn from_wave_3_the_sixth_jab_running_has_a_third_of_its_damage() {
    let jabs_from = |wave| {
        let mut damages = BTreeSet::new();
        for seed in 1..=4 {
            let mut fight = Fight::new(&Setup { seed, ..from_wave(wave, Some(wave)) });
            while fight.result().is_none() {
                fight.step(rules(), [walk_in_jabbing(&fight, 70), Input::NONE]);
                let own = latest(&fight, EventKind::Hit).filter(|hit| hit.by() == 0);
                // An enemy that is already hurt may take less for that reason.
                let is_first = |hit: &&Event| {
                    let enemy = &fight.bodies()[hit.target()];
                    enemy.hp + i32::from(hit.damage) == enemy.fighter(rules()).max_hp
                };
                damages.extend(own.filter(is_first).map(|hit| hit.damage));
            }
        }
        (damages.first().copied(), damages.last().copied())
    };
    // From rules 3, a jab takes at most a fifth of its victim, and a Dasher's fifth is 5.
    let whole = by_version([8, 8, 5])..=8;
    assert!(matches!(jabs_from(2), (Some(4..), Some(most)) if whole.contains(&most)));
    assert!(matches!(jabs_from(3), (Some(..=2), Some(most)) if whole.contains(&most)));
}

#[test]
fn flying_bodies_topple_others_and_hit_stop_rests_between_hits() {
    let (mut topples, mut spared) = (0, 0);
    for seed in 0..4 {
        let (mut before, mut running_ticks) = (0, 99);
        cpu_run(together(4, seed), |fight| {
            let blows = fight
                .latest_events()
                .filter(|event| matches!(event.kind(), EventKind::Hit | EventKind::Block));
            let hardest = blows.map(Event::tier).max();
            running_ticks += i32::from(before == 0);
            let stops = hardest.filter(|&tier| tier == Tier::Lethal || running_ticks > 24);
            if before == 0
                && !latest(fight, EventKind::Attack)
                    .any(|attack| rules()[attack.move_index].finisher.is_some())
            {
                let most = stops.map_or(0, |tier| tier.hit_stop_ticks(rules()));
                // From rules 3, stagger does not lengthen the hit-stop of a hit that is survived.
                let least = by_version([most, most, if most < 20 { most.min(12) } else { most }]);
                assert!((least..=most).contains(&fight.hit_stop_ticks()));
            }
            spared += u32::from(hardest.is_some() && stops.is_none());
            (before, running_ticks) =
                (fight.hit_stop_ticks(), if stops.is_some() { 0 } else { running_ticks });
            for topple in latest(fight, EventKind::Topple) {
                assert!(
                    fight.bodies()[topple.by()].is_ragdoll() && fight.bodies()[topple.by()].hp > 0
                );
                topples += 1;
            }
        });
    }
    assert!(topples > 20 && spared > 20, "{topples} and {spared}");
}

#[test]
fn a_fallen_partner_returns_at_the_next_wave_and_the_run_ends_with_both() {
    let mut play = Play::new(Setup { start_hp: [100, 1], ..together(1, 1) });
    play.hold(0, Input::BLOCK).until(|play| play.hp()[1] == 0).hold(0, Input::NONE);
    let mut cpu = Cpu::new(0, Level::Hard, 1);
    while play.fight.roof().unwrap().wave().0 == 1 {
        assert_eq!((play.hp()[1], play.fight.result()), (0, None));
        play.tap(0, cpu.input(rules(), &play.fight));
    }
    assert_eq!(play.hp()[1], 50);
    play.until(|play| play.fight.result().is_some());
    assert_eq!((play.hp(), play.fight.result()), ([0, 0], Some(Outcome::P2)));
}

#[test]
fn two_heroes_never_leave_the_view() {
    let mut play = Play::new(together(1, 1));
    play.hold(0, Input::LEFT).hold(1, Input::RIGHT).run(100);
    assert_eq!(play.x(1) - play.x(0), 900.0);
}

#[test]
fn wave_50_fills_the_roof_stays_inside_the_state_and_rolls_back() {
    for (wave, seed) in [(50, 0), (50, 1), (u16::MAX, 2)] {
        let mut fullest = 0;
        let script = cpu_run(together(wave, seed), |fight| {
            fullest = fullest.max(fight.bodies().iter().filter(|body| body.is_present()).count());
            assert!(
                fight
                    .bodies()
                    .iter()
                    .all(|body| body.position.x.abs() <= px(960 - 22) && body.position.y < px(600))
            );
            let in_a_rollback = fight.events().since(fight.tick().saturating_sub(40)).count();
            assert!(in_a_rollback < 48, "the ring of 64 events is too near full");
        });
        assert_eq!(fullest, MAX_BODIES);
        assert_rollbacks_converge(&together(wave, seed), &script.iter().collect::<Vec<_>>());
    }
}

#[test]
fn a_run_is_a_replay_like_any_other() {
    let (setup, mut last) = (from_wave(1, Some(3)), None);
    let log = cpu_run(setup.clone(), |fight| last = Some(*fight));
    let replay =
        Replay::from_bytes(&Replay::new(setup, ReplayMetadata::default(), log).to_bytes()).unwrap();
    assert_eq!((replay.result, Some(replay.play().unwrap().1)), (Some(Outcome::P1), last));
    assert!(last.unwrap().roof().unwrap().overall_rank(rules()) > Rank::D);
}

#[test]
fn a_hero_who_is_only_thrown_into_the_crowd_scores_nothing() {
    for seed in 0..6 {
        let mut play = Play::new(Setup { seed, ..from_wave(9, None) });
        play.until(|play| play.fight.result().is_some());
        assert_eq!(play.run(600).fight.roof().unwrap().score, 0);
    }
}
