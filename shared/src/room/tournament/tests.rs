use super::*;
use crate::rng::Rng;

fn played(
    format: Format,
    entrants: usize,
    mut winner: impl FnMut([usize; 2]) -> usize,
) -> Tournament {
    let mut tournament = Tournament::new(format, vec![Entrant::default(); entrants]).unwrap();
    while let Some(next) = tournament.states().iter().position(PairingState::is_playable) {
        assert_eq!(tournament.champion(), None);
        let winner = winner(tournament.states()[next].seeds().unwrap());
        tournament.decide(next, Some(winner), [0, 0], Reason::Played);
    }
    tournament
}

fn better_seed([first, second]: [usize; 2]) -> usize {
    usize::from(second < first)
}

#[test]
fn everyone_but_the_champion_is_eliminated_by_exactly_one_loss_or_two() {
    let mut rng = Rng::new(1);
    for (format, lives) in [(Format::SingleElimination, 1), (Format::DoubleElimination, 2)] {
        for entrants in (2..=32).cycle().take(124) {
            let tournament = played(format, entrants, |_| rng.pick(&[0, 1]));
            let champion = tournament.champion().unwrap();
            for seed in 0..entrants {
                let losses = tournament.sets_of(seed)[1];
                assert!(if seed == champion { losses < lives } else { losses == lives });
            }
        }
    }
}

#[test]
fn in_a_round_robin_everyone_meets_everyone_once() {
    for entrants in 2..=16 {
        let tournament = played(Format::RoundRobin, entrants, better_seed);
        assert_eq!(tournament.ranking(), (0..entrants).collect::<Vec<_>>());
        assert!((0..entrants).all(|seed| tournament.sets_of(seed) == [entrants - 1 - seed, seed]));
    }
}

#[test]
fn a_tie_in_a_round_robin_goes_to_whoever_won_their_meeting() {
    let upsets = |seeds: [usize; 2]| {
        better_seed(seeds) ^ usize::from(matches!(seeds, [0, 1] | [1, 0] | [1, 3] | [3, 1]))
    };
    assert_eq!(played(Format::RoundRobin, 4, upsets).ranking(), [1, 0, 2, 3]);
}

#[test]
fn a_walkover_never_costs_its_winner_a_place() {
    for reason in [Reason::Played, Reason::NoShow, Reason::Corrected] {
        // The first three beat each other in a ring, and all beat the fourth.
        let mut tournament = played(Format::RoundRobin, 4, |seeds| {
            better_seed(seeds) ^ usize::from(matches!(seeds, [0, 2] | [2, 0]))
        });
        for result in &mut tournament.results {
            if matches!(result.seeds, [0, 3] | [3, 0]) {
                result.reason = reason;
            }
            result.wins[result.winner] = 2 * u16::from(result.reason == Reason::Played);
        }
        assert_eq!(tournament.ranking(), [0, 1, 2, 3], "{reason:?}");
    }
}

#[test]
fn the_best_seeds_get_the_byes_and_meet_in_the_final() {
    let results = played(Format::SingleElimination, 6, better_seed).results;
    let seeds: Vec<_> = results.iter().map(|result| result.seeds).collect();
    assert_eq!(seeds, [[3, 4], [2, 5], [0, 3], [1, 2], [0, 1]]);
}

#[test]
fn a_correction_takes_back_only_the_results_that_followed_from_it() {
    let mut tournament = played(Format::SingleElimination, 8, better_seed);
    tournament.decide(0, Some(1), [0, 0], Reason::Corrected);
    let kept: Vec<_> = tournament.results.iter().map(|result| result.pairing).collect();
    assert_eq!((kept, tournament.champion()), (vec![0, 1, 2, 3, 5], None));
    assert_eq!(tournament.states()[4].seeds(), Some([7, 3]));
}

#[test]
fn those_who_go_out_in_the_same_round_share_a_place() {
    let places =
        |format| Vec::from_iter(played(format, 8, better_seed).placings().iter().map(|it| it.0));
    assert_eq!(places(Format::SingleElimination), [1, 2, 3, 3, 5, 5, 5, 5]);
    assert_eq!(places(Format::DoubleElimination), [1, 2, 3, 4, 5, 5, 7, 7]);
    assert_eq!(places(Format::RoundRobin), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_latecomer_takes_whichever_bye_has_not_led_to_a_set() {
    let mut tournament =
        Tournament::new(Format::SingleElimination, vec![Entrant::default(); 5]).unwrap();
    let late = |tournament: &Tournament, live: &[usize]| {
        Some(tournament.with_latecomer(&Entrant::default(), live)?.late_seeds)
    };
    assert_eq!(late(&tournament, &[]), Some(vec![5]));
    // Seeds 1 and 2 both had byes, and meet in pairing 5. Seed 0 is still waiting.
    assert_eq!(late(&tournament, &[5]), Some(vec![7]));
    for pairing in [5, 1, 4] {
        tournament.decide(pairing, Some(0), [1, 0], Reason::Played);
    }
    assert_eq!(late(&tournament, &[]), None);
}

#[test]
fn latecomers_and_withdrawals_at_any_moment_lose_no_result_and_leave_one_champion() {
    let (mut rng, mut latecomers) = (Rng::new(2), 0);
    let formats = [Format::SingleElimination, Format::DoubleElimination, Format::RoundRobin];
    for (format, count) in formats.into_iter().cycle().zip((2..=14).cycle()).take(390) {
        let mut tournament = Tournament::new(format, vec![Entrant::default(); count]).unwrap();
        while let Some(next) = tournament.states().iter().position(PairingState::is_playable) {
            let before = tournament.clone();
            match rng.below(12) {
                0 => tournament.withdraw(rng.below(count as u32) as usize),
                1 => {
                    tournament =
                        before.with_latecomer(&Entrant::default(), &[]).unwrap_or(tournament)
                }
                _ => tournament.decide(next, Some(rng.pick(&[0, 1])), [1, 0], Reason::Played),
            }
            let states = tournament.states();
            assert!(before.results.iter().all(|it| states[it.pairing].result == Some(*it)));
            let mut to_play = states.iter().filter(|it| it.is_playable()).flat_map(|it| it.seeds());
            assert!(
                to_play.all(|seeds| !seeds.iter().any(|seed| tournament.withdrawn.contains(seed)))
            );
        }
        let placings = tournament.placings();
        assert_eq!((placings[0], placings[1].0), ((1, tournament.champion().unwrap()), 2));
        assert!((0..placings.len()).all(|seed| tournament.sets_of(seed) != [0, 0]));
        latecomers += tournament.late_seeds.len();
    }
    assert!(latecomers > 100, "{latecomers}");
}
