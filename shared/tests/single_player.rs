//! Arcade's ladder and boss, and the daily run.

use clash_shared::{
    arcade::{ArcadeRun, Colours, STAGES, Stage, StageKind},
    cpu::{Cpu, Level, record_fight},
    daily::{BadClaim, Claim, Day, Twist},
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    replay::Replay,
    ruleset::Ruleset,
    units::px,
};

#[test]
fn every_ladder_meets_the_whole_roster_and_never_gets_easier() {
    let rules = Ruleset::newest();
    for (seed, hero) in (0..).zip(rules.heroes()) {
        let ladder = ArcadeRun::new(hero.id, seed).ladder(rules, hero);
        assert!(
            rules
                .heroes()
                .iter()
                .all(|other| ladder.iter().any(|stage| stage.opponent == other.index))
        );
        assert!(ladder.is_sorted_by_key(|stage| stage.level));
        let rivals: Vec<_> = ladder.iter().filter_map(|stage| stage.rival).collect();
        assert!(rivals.len() == 6 && rivals.is_sorted_by_key(|rival| rival.rating));
        assert_eq!(&*rules[ladder[STAGES - 1].opponent].id, "warden");
        assert_eq!(ladder.iter().filter(|stage| stage.kind == StageKind::Rooftop).count(), 1);
        assert!(!hero.appearance.ending.is_empty());
    }
}

fn played_by_cpu(setup: &Setup, stage: Stage) -> Fight {
    let mut fight = Fight::new(setup);
    let mut cpus = [Cpu::new(0, Level::Hard, 1), Cpu::new(1, stage.persona(), 2)];
    while fight.result().is_none() {
        let inputs = [0, 1].map(|side| {
            if side < fight.players() {
                cpus[side].input(&setup.rules, &fight)
            } else {
                Input::NONE
            }
        });
        fight.step(&setup.rules, inputs);
    }
    fight
}

#[test]
fn a_continue_costs_a_fifth_of_the_score_eases_its_stage_and_rules_out_gold() {
    let (rules, hero) = (Ruleset::newest(), &Ruleset::newest().heroes()[0]);
    let mut run =
        ArcadeRun { stage: 6, score: 20_000, has_lost: true, ..ArcadeRun::new(hero.id, 1) };
    assert_eq!(run.colours(), Colours::Frost);
    (0..2).for_each(|_| run.spend_continue());
    assert_eq!((run.score, run.continues), (16_000, 1));
    assert_eq!(run.ladder(rules, hero).map(|stage| stage.level)[6..], [Level::Normal, Level::Hard]);
    while let Some((setup, stage)) = run.setup(rules, hero) {
        run.finish_stage(&played_by_cpu(&setup, stage), stage.level);
        run.spend_continue();
    }
    assert_eq!(run.colours(), Colours::Shadow);
    assert_eq!(ArcadeRun { continues: 0, ..run }.colours(), Colours::Gold);
}

#[test]
fn a_share_of_a_score_is_exact_to_the_point() {
    let (rules, hero) = (Ruleset::newest(), &Ruleset::newest().heroes()[0]);
    for (score, left) in [(13_050, 10_440), (99, 80), (u32::MAX, 3_435_973_836)] {
        let mut run = ArcadeRun { score, has_lost: true, ..ArcadeRun::new(hero.id, 1) };
        run.spend_continue();
        assert_eq!(run.score, left);
    }

    let mut run = ArcadeRun { stage: 3, ..ArcadeRun::new(hero.id, 1) };
    let (setup, stage) = run.setup(rules, hero).unwrap();
    let fight = played_by_cpu(&setup, stage);
    let roof_score = fight.roof().unwrap().score;
    assert!(roof_score % 100 >= 4, "{roof_score} would not show a division that came first");
    run.finish_stage(&fight, stage.level);
    assert_eq!(run.score, roof_score / 4 + 30 * fight.bodies()[0].hp as u32);
}

/// How many of 20 fights against the Warden a player wins, who sees the fight 30 ticks late.
fn wins_against_the_boss(player: impl Fn(&Ruleset, &Fight, &Fight) -> Input) -> usize {
    let rules = Ruleset::newest();
    let wins = |&seed: &u32| {
        let setup = Setup::versus(rules, [rules.heroes()[0].index, rules.bosses()[0].index], seed);
        let (mut states, mut boss) =
            (vec![Fight::new(&setup)], Cpu::new(1, Level::Hard, seed.into()));
        loop {
            let (mut fight, seen) =
                (states[states.len() - 1], &states[states.len().saturating_sub(31)]);
            fight.step(rules, [player(rules, &fight, seen), boss.input(rules, &fight)]);
            match fight.result() {
                Some(outcome) => return outcome == Outcome::P1,
                None => states.push(fight),
            }
        }
    };
    (0..20).filter(wins).count()
}

fn walk_in_and_mash(fight: &Fight) -> Input {
    let offset = fight.bodies()[1].position.x - fight.bodies()[0].position.x;
    let press =
        [Input::KICK, Input::NONE, Input::SPECIAL, Input::NONE][fight.tick() as usize / 6 % 4];
    if offset.abs() > px(84) { Input::toward(offset) } else { press }
}

#[test]
fn the_boss_beats_mashing_and_loses_to_its_own_hint() {
    let follows_the_hint = |rules: &Ruleset, fight: &Fight, seen: &Fight| {
        let (boss, toward) = (&seen.bodies()[1], Input::toward(fight.bodies()[0].facing()));
        match boss.current_move(rules).filter(|attack| &*attack.id == "eruption") {
            Some(_) if boss.state_ticks < 12 => Input::JUMP | toward,
            Some(_) if boss.state_ticks < 150 => walk_in_and_mash(fight),
            _ if boss.counters[0] == 3 => Input::NONE,
            _ => Input::BLOCK,
        }
    };
    let mashing = wins_against_the_boss(|_, fight, _| walk_in_and_mash(fight));
    let knowing = wins_against_the_boss(follows_the_hint);
    assert!(mashing <= 4 && knowing >= 13, "mashing wins {mashing}, and the hint {knowing}");
}

#[test]
fn a_day_runs_from_midnight_to_midnight_utc_and_what_it_gives_never_changes() {
    let new_year_2027 = 1_798_761_600;
    assert_eq!(
        [-1, 0, 86_399].map(|seconds: i64| Day::at((new_year_2027 + seconds) as u64).0),
        [365, 366, 366]
    );
    let (day, setup) = (Day(366), Day(366).setup(Ruleset::newest()));
    let hero = &*setup.rules[setup.fighters[0]].id;
    assert_eq!((day.twist(), hero, setup.seed), (Twist::LateStart, "knight", 173_470_415));
    assert!((0..42).all(|number| number == 0 || {
        let other = Day(day.0 + number);
        (other.twist(), other.setup(Ruleset::newest()).fighters) != (day.twist(), setup.fighters)
    }));
}

fn claim_of(day: Day, inputs: InputLog) -> Claim {
    let replay = Replay::new(day.setup(Ruleset::newest()), Default::default(), inputs);
    let score = replay.play().unwrap().1.roof().unwrap().score;
    Claim { day, score, replay }
}

#[test]
fn a_link_proves_its_score_and_an_altered_one_is_refused() {
    let claim = claim_of(Day(366), record_fight(&Day(366).setup(Ruleset::newest()), Level::Normal));
    let link = claim.to_link("https://a.example/");
    let check = |link: &str| {
        Claim::from_link(link, &Replay::from_link(link)?.ok()?).map(|claim| claim.check())
    };
    assert_eq!(check(&format!("Beat this: {link}.")), Some(Ok(())));
    assert_eq!(check(&format!("{link}0")), Some(Err(BadClaim::OtherScore)));
    assert_eq!(check(link.split("&score").next().unwrap()), None);
    assert_eq!(check(&link.replace("daily=366", "daily=373")), Some(Err(BadClaim::OtherRun)));
    assert_eq!(check(&claim.replay.to_link("https://a.example/")), None);
}

#[test]
fn a_run_that_is_unfinished_or_uses_a_banned_button_is_refused() {
    assert_eq!(claim_of(Day(366), InputLog::default()).check(), Err(BadClaim::OtherRun));
    let day = Day(365);
    assert_eq!(day.twist(), Twist::NoBlocking);
    let blocking = record_fight(&day.setup(Ruleset::newest()), Level::Normal);
    assert_eq!(claim_of(day, blocking).check(), Err(BadClaim::OtherRun));
}
