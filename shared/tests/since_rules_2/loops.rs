//! Seeded searches for anything that a defender cannot get out of. `clash-lab combos` searches for combos.

use clash_shared::{
    fight::{EventKind, Fight, MAX_MANA, Setup, State},
    input::Input,
    rng::Rng,
    training::{Behaviour, Guarding},
    units::px,
};

use crate::play::*;

/// Each fighter against a defender with no mana, mid-screen and in a corner.
fn starts() -> impl Iterator<Item = (Who, Fight)> {
    heroes().into_iter().flat_map(|fighter| {
        [[-25, 25], [408, 458]].map(|x| {
            let start = Setup {
                start_x: x.map(px),
                start_mana: [MAX_MANA, 0],
                ..versus([fighter, rival(fighter)], 1)
            };
            (fighter, Fight::new(&start))
        })
    })
}

/// It always guards at the right height.
pub fn guard(fight: &Fight) -> Input {
    Behaviour { guarding: Guarding::Always, ..Behaviour::default() }.input(rules(), fight)
        | Input::BLOCK
}

/// Perhaps a dash or a jump, and then one of `attacks` held for `hold_ticks`, each at a random moment.
fn random_attempt(
    rng: &mut Rng,
    attacks: &[Input],
    hold_ticks: u32,
    within_ticks: u32,
) -> impl Fn(u32) -> Input + use<> {
    let (attack, steer) = (rng.pick(attacks), rng.pick(&[Input::NONE, Input::RIGHT]));
    let leap = rng.pick(&[Input::NONE, Input::DASH, Input::JUMP]);
    let attack_tick = 1 + rng.below(within_ticks);
    let leap_tick = rng.below(attack_tick);
    move |tick| {
        let press = if (attack_tick..attack_tick + hold_ticks).contains(&tick) {
            attack
        } else {
            Input::NONE
        };
        (press | if tick == leap_tick { leap } else { Input::NONE }).steered(steer)
    }
}

fn happened(fight: &Fight, kind: EventKind) -> bool {
    fight.latest_events().any(|event| event.kind() == kind && event.by() == 0)
}

#[test]
fn no_block_string_is_endless() {
    let mut rng = Rng::new(1);
    for (fighter, start) in starts() {
        let attacks: Vec<_> = data(fighter).moves.iter().map(|attack| attack.buttons(1)).collect();
        let (mut beam, mut blocks) = (vec![start], 0);
        loop {
            let try_next = |index: usize| {
                let (mut fight, attempt) =
                    (beam[index % beam.len()], random_attempt(&mut rng, &attacks, 1, 50));
                for tick in 0..150 {
                    fight.step(rules(), [attempt(tick), guard(&fight)]);
                    if blocks > 0 && fight.bodies()[1].has_control()
                        || fight.bodies()[1].is_stunned()
                    {
                        break;
                    }
                    if happened(&fight, EventKind::Block) {
                        return Some(fight);
                    }
                }
                None
            };
            beam = (0..4000).filter_map(try_next).take(200).collect();
            if beam.is_empty() {
                break;
            }
            blocks += 1;
            assert!(blocks <= 8, "{fighter}");
        }
        assert!(blocks >= 2, "{fighter}: the search is too weak to mean anything");
    }
}

#[test]
fn after_a_throw_the_victim_has_half_a_second_to_act_before_another() {
    let mut rng = Rng::new(2);
    for (fighter, start) in starts() {
        let mut thrown = Play { fight: start, ..Play::duel(fighter, rival(fighter), 0) };
        thrown.tap(0, Input::THROW).next(EventKind::Hit);
        let ticks_in_control = |_| {
            let (mut fight, attempt) =
                (thrown.fight, random_attempt(&mut rng, &[Input::THROW], 1, 320));
            let mut free_ticks = 0;
            (0..340).find_map(|tick| {
                fight.step(rules(), [attempt(tick), Input::BLOCK]);
                free_ticks += u32::from(fight.bodies()[1].has_control());
                happened(&fight, EventKind::Grab).then_some(free_ticks)
            })
        };
        let least =
            (0..3000).filter_map(ticks_in_control).min().expect("no second throw was found");
        assert!(least >= 58, "{fighter}: {least}");
    }
}

/// Plays `attempt` against a guard that, from tick `from` on, gives way to mashing `answer`. Stops at a hit
/// that opens the defender up afresh, and gives its tick. Any hit after a knockdown is one, whatever the
/// combo's count says. An Overclock's follow-up is not one: it is earned by a hit.
fn opened_at(
    fight: &mut Fight,
    attempt: &impl Fn(u32) -> Input,
    (from, answer): (u32, Input),
) -> Option<u32> {
    let mut was_down = false;
    (0..320).find(|&tick| {
        was_down |= fight.bodies()[1].is_getting_up();
        let mashed = if tick % 2 == 0 { answer } else { Input::NONE };
        fight.step(rules(), [attempt(tick), if tick < from { guard(fight) } else { mashed }]);
        let is_afresh = (was_down || fight.bodies()[1].combo_taken.hits == 1)
            && !fight.bodies()[0].active_move.is_boosted();
        is_afresh && happened(fight, EventKind::Hit)
    })
}

/// Whether the latest hit got past the guard in a way that is meant to: as a throw, or by breaking it.
fn beat_the_guard(fight: &Fight) -> bool {
    fight.latest_events().any(|event| match event.kind() {
        EventKind::Hit => rules()[event.move_index].is_throw(),
        kind => kind == EventKind::GuardBreak,
    })
}

#[test]
fn every_unblockable_after_a_knockdown_or_a_block_has_an_answer_that_needs_no_mana() {
    let (mut rng, mut found) = (Rng::new(3), 0);
    let answers = [
        Input::THROW,
        Input::PUNCH,
        Input::KICK,
        Input::SPECIAL,
        Input::JUMP,
        Input::JUMP | Input::RIGHT,
        Input::JUMP | Input::LEFT,
        Input::DASH | Input::RIGHT,
    ];
    let unblockables = [Input::HEAVY, Input::CROUCH | Input::HEAVY, Input::THROW];
    for (fighter, start) in starts() {
        for (_, opener) in striking_moves()
            .filter(|&(owner, attack)| owner == fighter && attack.finisher.is_none())
        {
            for is_blocked in [false, true] {
                let mut fight = start;
                (0..120).any(|tick| {
                    let press = if tick == 0 { opener.buttons(1) } else { Input::NONE };
                    fight.step(
                        rules(),
                        [press, if is_blocked { guard(&fight) } else { Input::NONE }],
                    );
                    fight.bodies()[1].hp < 100
                });
                for _ in 0..40 {
                    let hold_ticks = 84 + rng.below(90);
                    let attempt = random_attempt(&mut rng, &unblockables, hold_ticks, 120);
                    let mut guarded = fight;
                    let Some(hit_tick) = opened_at(&mut guarded, &attempt, (u32::MAX, Input::NONE))
                    else {
                        continue;
                    };
                    assert!(beat_the_guard(&guarded), "after {}, no guard came up", opener.name);
                    let mut options = (0..hit_tick)
                        .step_by(4)
                        .flat_map(|from| answers.map(|answer| (from, answer)));
                    let can_escape =
                        options.any(|option| opened_at(&mut { fight }, &attempt, option).is_none());
                    assert!(can_escape, "after {}, blocked: {is_blocked}", opener.name);
                    found += 1;
                }
            }
        }
    }
    assert!(found > 500, "only {found} were found");
}

#[test]
fn a_full_charge_that_meets_someone_as_they_rise_can_be_blocked() {
    let mut play = Play::new(Setup { start_x: [px(408), px(458)], ..setup(KNIGHT, NINJA, 0) });
    play.tap(0, Input::CROUCH | Input::KICK).next(EventKind::Hit);
    play.until(|play| play.body(0).has_control()).hold(0, Input::HEAVY).hold(1, Input::BLOCK);
    play.until(|play| {
        play.body(0).active_move.is_fully_charged()
            && play.body(1).state() == State::Rising
            && play.body(1).busy_ticks(rules()) < 10
    });
    play.hold(0, Input::NONE).run(30);
    assert_eq!(
        (play.ids(EventKind::Block), play.all(EventKind::GuardBreak).len()),
        (vec!["heavy"], 0)
    );
}
