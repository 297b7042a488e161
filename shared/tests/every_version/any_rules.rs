//! No ruleset that loads can panic a tick. These are debug builds, so an overflow or a broken
//! invariant would.

use std::{
    collections::HashMap,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use clash_corpus::mutation::{Number, numbers};
use clash_shared::{
    cpu::{Cpu, Level},
    fight::{EventKind, Fight, MAX_MANA, Run, Setup},
    input::Input,
    report::TickReport,
    rng::Rng,
    ruleset::{BadRules, Ruleset},
    units::px,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::every_version::properties::seeded;

const TICKS: u32 = 1200;
/// Words that can stand in for each other.
const CHOICES: [&[&str]; 9] = [
    &["stops_attacks", "stops_everything"],
    &["after_punch_or_kick", "never"],
    &["held_button", "fresh_press"],
    &["waits", "lapses"],
    &["level", "straight", "lob", "boomerang"],
    &["stun", "launch", "knockdown"],
    &["brawl", "dart", "bully", "harass"],
    &["forward", "backward", "outward"],
    &[
        "away+punch",
        "block+punch",
        "heavy",
        "crouch+kick",
        "toward+special",
        "block+special",
        "any",
    ],
];

static FILES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(crate::files_to_alter);

/// Every number, with the range that the loader gives when that one is far too large.
static RANGES: LazyLock<Vec<(Number, RangeInclusive<i64>)>> = LazyLock::new(|| {
    let range_of = |number: &Number| {
        let cause = load(&[(number, 1 << 40)], &mut Rng::new(0), 0).unwrap_err().cause;
        let (least, most) = cause.rsplit_once("from ").unwrap().1.split_once(" to ").unwrap();
        least.parse().unwrap()..=most.parse().unwrap()
    };
    // Asking once for each field, whichever move it is in, saves most of the loading.
    let mut known = HashMap::new();
    let with_range = |number: Number| {
        let field = number
            .key
            .strip_prefix("moves.")
            .map_or(&*number.key, |key| key.split_once('.').unwrap().1);
        let range = known.entry(field.to_owned()).or_insert_with(|| range_of(&number)).clone();
        (number, range)
    };
    numbers(&FILES).into_iter().map(with_range).collect()
});

/// Loads the files with these numbers changed, and this share of the words in [`CHOICES`].
fn load(changes: &[(&Number, i64)], rng: &mut Rng, word_percent: u32) -> Result<Ruleset, BadRules> {
    let mut rewrite = |&(path, text): &(&'static str, &str)| {
        let mut own: Vec<_> = changes.iter().filter(|(number, _)| number.path == path).collect();
        own.sort_by_key(|(number, _)| number.span.start);
        let mut text = text.to_owned();
        own.iter().rev().for_each(|(number, value)| {
            text.replace_range(number.span.clone(), &value.to_string())
        });
        let mut pieces: Vec<_> = text.split('"').collect();
        for index in 1..pieces.len() {
            // "boomerang" is also the id of a move, and the name of a drawing.
            let is_a_name =
                ["id = ", "into = ["].iter().any(|key| pieces[index - 1].ends_with(key))
                    || pieces[index] == "boomerang" && !pieces[index - 1].ends_with("flight = ");
            let choices = CHOICES.iter().find(|choices| choices.contains(&pieces[index]));
            if let Some(choices) = choices.filter(|_| {
                !is_a_name && !path.ends_with("tactics.toml") && rng.chance(word_percent)
            }) {
                pieces[index] = rng.pick(choices);
            }
        }
        (path, pieces.join("\""))
    };
    let files: Vec<_> = FILES.iter().map(&mut rewrite).collect();
    Ruleset::load(files.iter().map(|(path, text)| (*path, &**text)))
}

/// Sets some numbers to an end of their range, or anywhere in it. Where the loader then finds two
/// that contradict each other, the changes near that line are taken back.
fn random_rules(rng: &mut Rng) -> Ruleset {
    let (percent, word_seed) = (rng.pick(&[3, 15, 50, 100]), rng.next_u64());
    let mut changes = Vec::new();
    for (number, range) in RANGES.iter() {
        let anywhere = range.start() + i64::from(rng.below((range.end() - range.start()) as u32));
        // Ticks are nearly always contradicted when they change, so they are changed less often.
        let is_timing = number.key.contains(".ticks.") || number.key.ends_with("length_ticks");
        if rng.chance(if is_timing { 3 } else { percent }) {
            changes.push((number, rng.pick(&[*range.start(), *range.end(), anywhere])));
        }
    }
    loop {
        let error = match load(&changes, &mut Rng::new(word_seed), 50) {
            Ok(rules) => return rules,
            Err(error) => error,
        };
        let text = FILES.iter().find(|file| file.0 == error.file).unwrap().1;
        let distance = |number: &Number| {
            text[..number.span.start].lines().count().abs_diff(error.line.unwrap())
        };
        let is_suspect = |number: &Number| number.path == error.file && distance(number) <= 12;
        let before = changes.len();
        changes.retain(|(number, _)| !is_suspect(number));
        if changes.len() == before {
            changes.retain(|(number, _)| number.key != "body.half_width_px");
            assert!(changes.len() < before, "no change explains {error}");
        }
    }
}

/// Plays one fight of each mode, and returns how many hits landed.
fn play_every_mode(rules: &Arc<Ruleset>, rng: &mut Rng) -> usize {
    let mut hits = 0;
    for mode in 0..4 {
        let pool = if mode == 1 { rules.fighters() } else { rules.heroes() };
        let fighters =
            [rules.heroes(), pool].map(|pool| pool[rng.below(pool.len() as u32) as usize].index);
        let first_wave = rng.pick(&[1, 4, 12, u16::MAX]);
        let setup = match mode {
            0 => Setup::online(rules, fighters, 1),
            1 => Setup::training(rules, fighters, 1),
            _ => Setup::rooftop(
                rules,
                fighters,
                1,
                Run { has_partner: mode == 3, first_wave, last_wave: None },
            ),
        };
        let left = px(rng.pick(&[-480, -30, 400]));
        let mut fight = Fight::new(&Setup {
            start_x: [left, left + px(60)],
            start_mana: [MAX_MANA; 2],
            ..setup
        });
        let mut cpu = (mode != 1).then(|| Box::new(Cpu::new(0, Level::Normal, rng.next_u64())));
        cpu.take_if(|_| rng.chance(70));
        let mut held = [Input::NONE; 2];
        for _ in 0..TICKS {
            for held in &mut held {
                if rng.chance(15) {
                    *held = Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16);
                }
            }
            let first = cpu.as_mut().map_or(held[0], |cpu| cpu.input(rules, &fight));
            fight.step(rules, [first, held[1]]);
            hits += fight.latest_events().filter(|event| event.kind() == EventKind::Hit).count();
        }
        assert_eq!(TickReport::of(rules, &fight).tick, TICKS - 1);
    }
    hits
}

#[test]
fn no_ruleset_that_loads_can_panic_a_tick() {
    let cases = std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap());
    let with_hits = std::cell::Cell::new(0);
    let play = |seed| {
        let mut rng = Rng::new(seed);
        let rules = Arc::new(random_rules(&mut rng));
        with_hits.set(with_hits.get() + u32::from(play_every_mode(&rules, &mut rng) >= 3));
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&any::<u64>().no_shrink(), play).unwrap();
    assert!(
        with_hits.get() > cases / 2,
        "only {} of the rulesets let anyone fight",
        with_hits.get()
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_a_name_and_a_line_that_exist(
        file in any::<prop::sample::Index>(),
        start in any::<prop::sample::Index>(),
        removed in 0..40_usize,
        inserted in r#"[-\[\]{}=",.#\n a-z0-9é]{0,6}"#,
    ) {
        let (path, text) = *file.get(&FILES);
        let start = start.index(text.chars().count());
        let damaged: String = text.chars().take(start).chain(inserted.chars()).chain(text.chars().skip(start + removed)).collect();
        let files = FILES.iter().map(|&file| if file.0 == path { (path, &*damaged) } else { file });
        if let Err(error) = Ruleset::load(files.clone()) {
            let lines = files.clone().find(|file| file.0 == error.file).unwrap().1.lines().count();
            prop_assert!(!error.cause.is_empty() && error.line <= Some(lines + 1), "{}", error);
        }
    }
}
