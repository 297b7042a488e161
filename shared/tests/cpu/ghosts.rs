//! A ghost plays as its owner does. Each is made from three matches, and judged on others.

use std::sync::{Arc, LazyLock};

use clash_shared::{
    cpu::{Level, Persona, rating::permille_won},
    fight::{Fight, Setup},
    ghost::{Ghost, GhostMaker, TooLittle},
    input_log::InputLog,
    network::{self, Follower},
    player::Player,
    replay::Replay,
};

use crate::{
    action_percents, hero,
    owners::{OWNERS, Owner},
    play, rules,
};

const OPPONENTS: [Level; 3] = [Level::Beginner, Level::Easy, Level::Normal];
const ROUNDS: u32 = 144;

pub fn matches_of(owner: Owner, count: u32) -> Vec<(Replay, usize)> {
    let one = |seed: u32| {
        let setup =
            Setup::online(rules(), [hero(owner.hero), hero(seed + owner.hero)], 1000 + seed);
        let cpu = Persona::from(OPPONENTS[seed as usize % 3]).player(seed.into());
        (play(setup, [owner.player(seed.into()), Box::new(cpu)]).0, 0)
    };
    (0..count).map(one).collect()
}

pub fn ghost_of(matches: Vec<(Replay, usize)>) -> Result<Ghost, TooLittle> {
    GhostMaker::new("Ada".to_owned().into(), matches)?.finish(network::built_in().unwrap())
}

struct Record {
    rounds: Vec<Replay>,
    wins: i32,
}

fn record(owner: Owner, player: impl Fn(u64) -> Box<dyn Player>) -> Record {
    let one = |seed: u32| {
        let setup = Setup::versus(rules(), [hero(owner.hero), hero(seed / 3)], seed);
        let cpu = Persona::from(OPPONENTS[seed as usize % 3]).player(seed.into());
        play(setup, [player(u64::from(seed) + 500), Box::new(cpu)])
    };
    let (rounds, winners): (Vec<_>, Vec<_>) = (0..ROUNDS).map(one).unzip();
    Record { rounds, wins: winners.iter().filter(|&&winner| winner == Some(0)).count() as i32 }
}

impl Record {
    /// The rating at which it would have been expected to win as often.
    fn rating(&self) -> i32 {
        let expected = |rating: i32| {
            let shares = OPPONENTS.map(|level| permille_won(rating - level.rating()));
            shares.iter().sum::<i32>() * ROUNDS as i32 / 3
        };
        (0..3000).find(|&rating| expected(rating) >= 1000 * self.wins).unwrap()
    }

    /// On what percentage of the habit's occasions it does as the habit says.
    fn habit_percent(&self, Owner { habit: (occasion, habit), .. }: Owner) -> u32 {
        let (mut occasions, mut times) = (0, 0);
        for Replay { setup, inputs, .. } in &self.rounds {
            let (mut fight, mut follower, mut open) = (Fight::new(setup), Follower::new(0), None);
            for pressed in inputs.iter() {
                follower.follow(&setup.rules, &fight, inputs, |decision| {
                    if occasion.holds(decision.view) {
                        *open.get_or_insert(false) |= decision.action.kind() == habit;
                    } else if let Some(did) = open.take() {
                        (occasions, times) = (occasions + 1, times + u32::from(did));
                    }
                });
                fight.step(&setup.rules, pressed);
            }
        }
        100 * times / occasions.max(1)
    }
}

static RECORDS: LazyLock<[[Record; 2]; 8]> = LazyLock::new(|| {
    OWNERS.map(|owner| {
        let text = ghost_of(matches_of(owner, 3)).unwrap().to_text();
        let ghost = Persona::Ghost(Arc::new(Ghost::from_text(&text).unwrap()));
        [
            record(owner, |seed| owner.player(seed)),
            record(owner, |seed| Box::new(ghost.clone().player(seed))),
        ]
    })
});

/// One test, because each test is a process of its own, and the records take a while.
#[test]
fn each_ghost_is_nearest_to_its_owner_shows_their_habit_and_is_about_as_strong() {
    let shares = RECORDS.each_ref().map(|[owner, _]| action_percents(&owner.rounds));
    let mut is_right = true;
    for (number, [owner, ghost]) in RECORDS.iter().enumerate() {
        let own = action_percents(&ghost.rounds);
        let distances = shares.each_ref().map(|other| {
            (own.iter().map(|(kind, share)| (share - other[kind]).abs()).sum::<f64>() / 2.0) as u32
        });
        let is_nearest =
            (0..8).all(|other| other == number || distances[other] > distances[number]);
        let habits = [owner, ghost].map(|record| record.habit_percent(OWNERS[number]));
        let ratings = [owner, ghost].map(Record::rating);
        println!("{number}: distances {distances:?}, habit {habits:?}, ratings {ratings:?}");
        is_right &= is_nearest && habits[1] >= 50 && ratings[0].abs_diff(ratings[1]) <= 200;
    }
    assert!(is_right);
}

#[test]
fn it_takes_three_duels_with_some_play_in_them() {
    assert_eq!(ghost_of(matches_of(OWNERS[0], 2)), Err(TooLittle::Matches(2)));
    let setup = Setup::versus(rules(), [hero(0); 2], 1);
    let empty = (Replay::new(setup, Default::default(), InputLog::default()), 0);
    assert_eq!(ghost_of(vec![empty; 3]), Err(TooLittle::Play));
}

#[test]
fn it_plays_the_fighter_that_its_owner_played_most() {
    let matches = [matches_of(OWNERS[0], 1), matches_of(OWNERS[4], 3)].concat();
    let ghost = ghost_of(matches).unwrap();
    assert_eq!((ghost.fighter, ghost.matches), (rules()[hero(3)].id, 3));
}
