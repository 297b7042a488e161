//! The coach: its advice is played through the rules here, and planted mistakes must be found.

use clash_shared::{
    cpu::{Level, record_fight},
    fight::{Fight, Setup, State},
    input::Input,
    input_log::InputLog,
    replay::Replay,
    review::{
        Cause, Drill, Habit, HabitAction, HabitOccasion, Moment, MomentKind, Response, Review,
        Study,
    },
    ruleset::Ruleset,
    units::px,
};

fn knights() -> Setup {
    let rules = Ruleset::newest();
    Setup::versus(rules, [rules.heroes()[0].index; 2], 1).with_gap(px(60))
}

/// Each side's buttons are a function of the fight.
fn record(setup: &Setup, ticks: u32, mut inputs: impl FnMut(&Fight) -> [Input; 2]) -> InputLog {
    let (mut fight, mut log) = (Fight::new(setup), InputLog::default());
    while fight.tick() < ticks && fight.result().is_none() {
        let inputs = inputs(&fight);
        log.push(inputs, 1);
        fight.step(&setup.rules, inputs);
    }
    log
}

fn tapped(fight: &Fight, taps: &[(u32, Input)]) -> Input {
    let is_down = |&&(tick, _): &&(u32, Input)| (tick..tick + 3).contains(&fight.tick());
    taps.iter().filter(is_down).map(|&(_, buttons)| buttons).collect()
}

fn first_moment(log: &InputLog) -> (Moment, Review) {
    let review = Review::of(&knights(), log);
    (review.moments_of(0).next().expect("the mistake is found").clone(), review.clone())
}

/// Its own health and its opponent's, as `until_tick` begins. With a `start`, it takes its advice from then.
fn healths(setup: &Setup, log: &InputLog, moment: &Moment, start: Option<u32>) -> [i32; 2] {
    let mut fight = Fight::new(setup);
    for tick in 0..moment.advice.until_tick {
        let mut inputs = log.get(tick).unwrap_or_default();
        if let Some(ticks) = start.and_then(|start| tick.checked_sub(start)) {
            inputs[moment.side] = moment.advice.script.input_at(ticks);
        }
        fight.step(&setup.rules, inputs);
    }
    [moment.side, 1 - moment.side].map(|side| fight.bodies()[side].hp)
}

fn cpu_matches() -> impl Iterator<Item = (Setup, InputLog)> {
    [Ruleset::newest(), Ruleset::classic()].into_iter().flat_map(|rules| {
        (0..2 * rules.heroes().len()).map(move |seed| {
            let hero = |number: usize| rules.heroes()[number % rules.heroes().len()].index;
            let setup = Setup::online(rules, [hero(seed), hero(seed / 2 + 1)], seed as u32);
            let log = record_fight(&setup, [Level::Easy, Level::Normal][seed % 2]);
            (setup, log)
        })
    })
}

#[test]
fn every_piece_of_advice_saves_what_it_claims_at_both_ends_of_its_window() {
    let mut kinds = Vec::new();
    for (setup, log) in cpu_matches() {
        let review = Review::of(&setup, &log);
        assert!((0..2).all(|side| review.moments_of(side).count() <= 3));
        for moment in &review.moments {
            let (advice, real) = (&moment.advice, healths(&setup, &log, moment, None));
            assert!(advice.window.len() >= 8 && (1..=moment.lost_hp).contains(&advice.saved_hp));
            for start in [advice.window.start, advice.window.end - 1] {
                let tried = healths(&setup, &log, moment, Some(start));
                let (kept, dealt) = (tried[0] - real[0], real[1] - tried[1]);
                let claimed = if moment.kind.is_defensive() { kept } else { dealt };
                assert!(claimed.min(kept + dealt) >= advice.saved_hp, "{moment:?} from {start}");
            }
            kinds.push(moment.kind);
        }
    }
    use MomentKind::*;
    for kind in [WasHit, WasThrown, WasPunished, MissedPunish, DroppedCombo] {
        assert!(kinds.contains(&kind), "{kind:?} never came up");
    }
}

#[test]
fn a_mistake_is_never_about_a_move_that_began_too_late_to_be_seen() {
    let mut mistakes = 0;
    for (setup, log) in cpu_matches() {
        let moments = Review::of(&setup, &log).moments;
        let is_about_a_move = |moment: &&Moment| moment.kind != MomentKind::DroppedCombo;
        for moment in
            moments.iter().filter(is_about_a_move).filter(|moment| !moment.advice.is_guess)
        {
            let mut fight = Fight::new(&setup);
            let seen = log.iter().take(moment.advice.window.start as usize - 30);
            seen.for_each(|inputs| fight.step(&setup.rules, inputs));
            let other = &fight.bodies()[1 - moment.side];
            let is_under_way = other.state() == State::Attacking || other.projectiles().count() > 0;
            assert!(is_under_way, "{moment:?}");
            mistakes += 1;
        }
    }
    assert!(mistakes > 5);
}

/// Player 1 blocks a special, and then does `reply`.
fn blocked_special(reply: &[(u32, Input)]) -> InputLog {
    record(&knights(), 500, |fight| {
        let guard = if fight.tick() < 150 { Input::BLOCK } else { Input::NONE };
        [guard | tapped(fight, reply), tapped(fight, &[(100, Input::SPECIAL)])]
    })
}

#[test]
fn a_missed_punish_is_a_mistake_and_a_taken_one_is_counted() {
    let (moment, review) = first_moment(&blocked_special(&[]));
    assert_eq!((moment.kind, moment.advice.is_guess), (MomentKind::MissedPunish, false));
    assert!(moment.advice.saved_hp >= 20, "{moment:?}");
    assert_eq!((review.sides[0].punishes_taken, review.sides[0].punishes_missed), (0, 1));

    let counts = &Review::of(&knights(), &blocked_special(&[(163, Input::KICK)])).sides[0];
    assert_eq!((counts.punishes_taken, counts.punishes_missed, counts.openings), (1, 0, 1));
}

#[test]
fn a_combo_that_stops_short_is_found() {
    let taps = [(100, Input::PUNCH), (116, Input::KICK)];
    let (moment, _) =
        first_moment(&record(&knights(), 400, |fight| [tapped(fight, &taps), Input::NONE]));
    let Response::Attack(moves) = &moment.advice.response else { panic!("{moment:?}") };
    assert_eq!((moment.kind, moment.advice.is_guess), (MomentKind::DroppedCombo, false));
    assert_eq!(&*knights().rules[moves[0]].id, "special");
}

#[test]
fn a_follow_up_that_comes_too_late_is_found() {
    let taps = [(100, Input::PUNCH), (150, Input::KICK)];
    let guard = |fight: &Fight| if fight.tick() > 112 { Input::BLOCK } else { Input::NONE };
    let (moment, _) =
        first_moment(&record(&knights(), 400, |fight| [tapped(fight, &taps), guard(fight)]));
    assert_eq!(moment.kind, MomentKind::DroppedCombo);
}

fn unescaped_throw() -> InputLog {
    record(&knights(), 500, |fight| [Input::BLOCK, tapped(fight, &[(200, Input::THROW)])])
}

#[test]
fn an_unescaped_throw_is_a_guess() {
    let (moment, review) = first_moment(&unescaped_throw());
    assert_eq!((moment.kind, moment.lost_hp), (MomentKind::WasThrown, 12));
    let advice = moment.advice;
    assert_eq!(
        (advice.response, advice.saved_hp, advice.is_guess),
        (Response::EscapeThrow, 12, true)
    );
    assert_eq!((review.sides[0].throws_escaped, review.sides[0].throws_faced), (0, 1));
}

/// Walks into range, and then presses `buttons` whenever both can act.
fn pursue(fight: &Fight, side: usize, buttons: Input) -> Input {
    let (own, other) = (&fight.bodies()[side], &fight.bodies()[1 - side]);
    let offset = other.position.x - own.position.x;
    let is_ready = own.has_control() && other.has_control() && !other.is_airborne();
    match offset.abs() > px(60) {
        true => Input::toward(offset),
        false if is_ready && fight.tick().is_multiple_of(150) => buttons,
        false => Input::NONE,
    }
}

#[test]
fn jumping_after_every_knockdown_is_a_habit() {
    let rise_ticks = Ruleset::newest().tuning.recovery.rise_ticks;
    let log = record(&knights(), 6000, |fight| {
        let own = &fight.bodies()[0];
        let is_rising = own.state() == State::Rising && own.state_ticks > rise_ticks - 4;
        [
            if is_rising { Input::JUMP } else { Input::NONE },
            pursue(fight, 1, Input::CROUCH | Input::KICK),
        ]
    });
    let jumped =
        Habit { after: HabitOccasion::Knockdown, action: HabitAction::Jumped, times: 6, out_of: 6 };
    assert_eq!(Review::of(&knights(), &log).sides.map(|side| side.habits), [vec![jumped], vec![]]);
}

#[test]
fn a_flawless_round_gets_no_advice() {
    let log = record(&knights(), 9000, |fight| {
        let cancel = clash_shared::cpu::usual_cancel(Ruleset::newest(), fight, 0);
        let cancel = cancel.filter(|_| fight.tick().is_multiple_of(2));
        [cancel.map_or(pursue(fight, 0, Input::KICK), |next| next.buttons(1)), Input::NONE]
    });
    let review = Review::of(&knights(), &log);
    assert_eq!(review.health.last(), Some(&[100, 0]));
    assert_eq!((review.moments_of(0).count(), review.sides[0].habits.len()), (0, 0));
}

#[test]
fn a_drill_is_passed_by_its_advice_and_failed_by_doing_nothing() {
    for log in [blocked_special(&[]), unescaped_throw()] {
        let (setup, (moment, _)) = (knights(), first_moment(&log));
        let mut drill = Drill::new(&setup, &log, moment.clone());
        let mut passes = |start: u32| {
            let mut fight = drill.start;
            loop {
                let ticks = fight.tick().checked_sub(start);
                let pressed =
                    ticks.map_or(Input::NONE, |ticks| moment.advice.script.input_at(ticks));
                fight.step(&setup.rules, drill.tried_inputs(fight.tick(), pressed));
                if let Some(outcome) = drill.outcome(&fight) {
                    return outcome >= drill.goal_hp();
                }
            }
        };
        let window = &moment.advice.window;
        assert_eq!([window.start, u32::MAX, window.end - 1].map(&mut passes), [true, false, true]);
    }
}

/// Whether the drill is passed by holding what `buttons` gives for each tick.
fn passes(
    setup: &Setup,
    log: &InputLog,
    moment: &Moment,
    buttons: fn(&Drill, u32) -> Input,
) -> bool {
    let mut drill = Drill::new(setup, log, moment.clone());
    let mut fight = drill.start;
    loop {
        let pressed = buttons(&drill, fight.tick());
        fight.step(&setup.rules, drill.tried_inputs(fight.tick(), pressed));
        if let Some(outcome) = drill.outcome(&fight) {
            return outcome >= drill.goal_hp();
        }
    }
}

fn round(seed: u32, level: Level) -> (Setup, InputLog) {
    let (rules, heroes) = (Ruleset::newest(), Ruleset::newest().heroes());
    let fighters = [seed, seed / 6].map(|number| heroes[number as usize % heroes.len()].index);
    let setup = Setup::versus(rules, fighters, seed);
    let log = record_fight(&setup, level);
    (setup, log)
}

#[test]
fn over_200_reviews_idling_passes_no_drill_what_is_shown_passes_each_and_under_half_say_to_block() {
    let (mut moments, mut blocks, mut causes) = (0, 0, std::collections::BTreeSet::new());
    for (setup, log) in (0..200).map(|seed| round(seed, Level::ALL[seed as usize % 5])) {
        for moment in &Review::of(&setup, &log).moments {
            let as_shown = |drill: &Drill, tick: u32| {
                let ticks = tick.checked_sub(drill.shown_tick());
                ticks.map_or(Input::NONE, |ticks| drill.moment.advice.script.input_at(ticks))
            };
            assert!(!passes(&setup, &log, moment, |_, _| Input::NONE), "{moment:?}");
            assert!(passes(&setup, &log, moment, as_shown), "{moment:?}");
            let advice = &moment.advice;
            let is_block = matches!(advice.response, Response::Block | Response::BlockLow);
            let blocks_unsaid = advice.script.0.iter().any(|(_, held)| *held == Input::BLOCK);
            assert!(is_block || !blocks_unsaid, "{moment:?}");
            let is_inescapable = setup.rules[moment.attack].is_inescapable;
            assert!(advice.response != Response::EscapeThrow || !is_inescapable, "{moment:?}");
            assert!(advice.is_guess || moment.mix.is_empty());
            (moments, blocks) = (moments + 1, blocks + u32::from(is_block));
            causes.insert(moment.cause);
        }
    }
    println!("{blocks} of {moments} say to block");
    assert!(moments > 600 && 2 * blocks < moments && causes.len() >= 12, "{causes:?}");
}

#[test]
fn between_equal_cpus_the_chance_of_winning_is_right_within_5_points() {
    // For each fifth of the scale: the forecasts in it, their sum, and how many came true.
    let mut fifths = [[0; 3]; 5];
    for (setup, log) in (1000..1360).map(|seed| round(seed, Level::ALL[seed as usize % 5])) {
        let chances = Review::of(&setup, &log).chances;
        let outcome = i64::from(chances[chances.len() - 1]);
        for chance in chances.into_iter().map(i64::from).filter(|chance| chance % 1000 != 0) {
            for (chance, outcome) in [(chance, outcome), (1000 - chance, 1000 - outcome)] {
                let [count, forecast, won] = &mut fifths[chance as usize / 200];
                (*count, *forecast, *won) = (*count + 1, *forecast + chance, *won + outcome);
            }
        }
    }
    let permilles = fifths.map(|[count, forecast, won]| [forecast / count, won / count]);
    println!("{permilles:?}");
    assert!(permilles.iter().all(|[forecast, won]| forecast.abs_diff(*won) <= 50));
}

#[test]
fn a_planted_mistake_is_given_its_cause() {
    let cause = |gap_px, own: &[(u32, Input)], held, theirs: &[(u32, Input)]| {
        let setup = knights().with_gap(px(gap_px));
        let log = record(&setup, 500, |fight| {
            let guard = if fight.tick() < theirs[0].0 { held } else { Input::NONE };
            [tapped(fight, own), guard | tapped(fight, theirs)]
        });
        let review = Review::of(&setup, &log);
        review.moments_of(0).find(|moment| moment.kind.is_defensive()).map(|moment| moment.cause)
    };
    let (special, kick) = ([(100, Input::SPECIAL)], Input::KICK);
    assert_eq!(cause(60, &special, Input::BLOCK, &[(163, kick)]), Some(Cause::UnsafeMove));
    let launcher = [(150, Input::CROUCH | Input::HEAVY)];
    assert_eq!(cause(60, &[(100, Input::JUMP)], Input::NONE, &launcher), Some(Cause::RiskyJump));
    let long_kick = [(112, Input::SPECIAL)];
    assert_eq!(
        cause(105, &[(112, Input::THROW)], Input::NONE, &long_kick),
        Some(Cause::OutOfRange)
    );
}

#[test]
fn a_study_names_the_costliest_habit_with_a_drill_and_sees_it_improve() {
    let blocked_until = |last_tick: u32| {
        let log = record(&knights(), 1300, |fight| {
            let throw = if fight.tick() < last_tick { Input::THROW } else { Input::NONE };
            [Input::BLOCK, pursue(fight, 1, throw)]
        });
        (Replay::new(knights(), Default::default(), log), 0)
    };
    let mut study = Study::new([200, 200, 1200, 1200].map(blocked_until).into());
    let habit = std::iter::repeat_with(|| study.step()).flatten().next().flatten().unwrap();
    let [earlier, later] = habit.trend().unwrap();
    assert!(habit.cause == Cause::BlockedTooLong && later < earlier / 2, "{habit:?}");
    assert_eq!(habit.drill.map(|(_, moment)| moment.cause), Some(habit.cause));
}
