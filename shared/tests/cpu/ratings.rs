//! The rivals' table, and a player's own rating.

use clash_shared::{
    cpu::{
        Level, Rival,
        rating::{Rating, permille_won},
    },
    rng::Rng,
};

use crate::rules;

#[test]
fn each_half_of_the_rivals_has_every_fighter_and_their_ratings_leave_no_gap_over_150() {
    for half in Rival::all().chunks(6) {
        assert!(rules().heroes().iter().all(|hero| half.iter().any(|it| it.fighter == hero.id)));
    }
    let mut ratings: Vec<_> = Rival::all().iter().map(|rival| rival.rating).collect();
    assert!(ratings.len() == 12 && ratings.is_sorted());
    ratings.extend([Level::Beginner, Level::Master].map(Level::rating));
    ratings.sort_unstable();
    assert!(ratings.windows(2).all(|pair| pair[1] - pair[0] <= 150), "{ratings:?}");
}

#[test]
fn a_lead_of_400_points_wins_ten_rounds_to_one() {
    for (lead, permille) in [(0, 500), (400, 909), (-400, 91), (100, 640), (4000, 1000)] {
        assert!(permille_won(lead).abs_diff(permille) <= 8, "{lead}: {}", permille_won(lead));
    }
}

#[test]
fn forty_fair_fights_find_a_players_strength() {
    for strength in [600, 1000, 1400, 1800] {
        let error = |seed| {
            let (mut rng, mut rating, mut last) = (Rng::new(seed), Rating::default(), None);
            for _ in 0..40 {
                let rival = rating.fair_rival(last);
                assert_ne!(Some(rival), last.replace(rival));
                let won = (rng.below(1000) as i32) < permille_won(strength - rival.rating);
                rating = rating.after(rival.rating, [won.into(), (!won).into()]);
            }
            i32::from(rating.points).abs_diff(strength)
        };
        let mean = (0..50).map(error).sum::<u32>() / 50;
        assert!(mean <= 150, "{strength} is missed by {mean}");
    }
}
