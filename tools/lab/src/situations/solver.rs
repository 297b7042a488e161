//! Solves a zero-sum game by regret matching, whose average play converges on an equilibrium.

const ROUNDS: u32 = 40_000;

pub struct Solution {
    /// How often each side should take each of its options: the rows', and then the columns'.
    pub mixes: [Vec<f64>; 2],
    /// For the rows' side.
    pub value: f64,
    /// How much either side could gain by changing its mix. It is zero at an exact equilibrium.
    pub gap: f64,
}

/// `payoffs[row][column]` is what the rows' side gains, and the other loses.
pub fn solve(payoffs: &[Vec<f64>]) -> Solution {
    let zeros = [vec![0.0; payoffs.len()], vec![0.0; payoffs[0].len()]];
    let (mut regrets, mut totals) = (zeros.clone(), zeros);
    for round in 1..=ROUNDS {
        for side in [0, 1] {
            let (mix, gains) =
                (normalised(&regrets[side]), gains(payoffs, side, &normalised(&regrets[1 - side])));
            let expected = dot(&mix, &gains);
            for option in 0..mix.len() {
                regrets[side][option] = (regrets[side][option] + gains[option] - expected).max(0.0);
                // Later rounds are nearer the answer, and count for more.
                totals[side][option] += f64::from(round) * mix[option];
            }
        }
    }
    let mixes = totals.map(|total| normalised(&total));
    let best =
        |side: usize| gains(payoffs, side, &mixes[1 - side]).into_iter().fold(f64::MIN, f64::max);
    Solution { value: dot(&mixes[0], &gains(payoffs, 0, &mixes[1])), gap: best(0) + best(1), mixes }
}

/// What each of a side's options gains against the other side's mix.
fn gains(payoffs: &[Vec<f64>], side: usize, other: &[f64]) -> Vec<f64> {
    if side == 0 {
        return payoffs.iter().map(|row| dot(row, other)).collect();
    }
    let loss = |column: usize| {
        payoffs.iter().zip(other).map(|(row, share)| row[column] * share).sum::<f64>()
    };
    (0..payoffs[0].len()).map(|column| -loss(column)).collect()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

fn normalised(weights: &[f64]) -> Vec<f64> {
    let sum: f64 = weights.iter().sum();
    let even = 1.0 / weights.len() as f64;
    weights.iter().map(|weight| if sum > 0.0 { weight / sum } else { even }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lopsided_rock_paper_scissors_has_its_known_answer() {
        let Solution { mixes, value, gap } =
            solve(&[vec![0.0, -1.0, 2.0], vec![1.0, 0.0, -1.0], vec![-2.0, 1.0, 0.0]]);
        for (found, known) in mixes.iter().flat_map(|mix| mix.iter().zip([0.25, 0.5, 0.25])) {
            assert!((found - known).abs() < 0.001, "{mixes:?}");
        }
        assert!(value.abs() < 0.001 && gap < 0.001);
    }
}
