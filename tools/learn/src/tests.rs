//! The arithmetic of learning, checked against slower ways to the same answers.

use clash_shared::{
    fight::Setup,
    network::{ACTIONS, Mind, Network, ONE, Observation},
    rng::Rng,
    ruleset::{RulesVersion, Ruleset},
};

use crate::{
    Environment, RulesFiles,
    batch::Batch,
    chance::Chance,
    model::{Activations, Model},
    policy::{self, BARRIER, Lesson, Policy, VALUE_SCALE, VALUE_WEIGHT},
    starts,
    variants::Variants,
};

fn trained() -> Network {
    Network::from_bytes(include_bytes!("../../../networks/rules-3.network")).unwrap()
}

/// What the trained network sees as it plays itself.
fn observations(count: usize) -> Vec<Observation> {
    let (network, mut rng, mut seen) = (trained(), Rng::new(1), Vec::new());
    while seen.len() < count {
        let setup: Setup = starts::draw(Ruleset::newest(), &mut rng);
        let (mut environment, mut minds) =
            (Environment::new(&setup, [None, None]), <[Mind; 2]>::default());
        while environment.fight().result().is_none() {
            environment.step([0, 1].map(|side| {
                let view = environment.view(side).unwrap();
                let Some(observation) = minds[side].observe(&view) else {
                    return view.hands.hold();
                };
                seen.push(observation);
                minds[side].act(&view, network.choose(&observation, &mut rng))
            }));
        }
    }
    seen.truncate(count);
    seen
}

fn forward(model: &Model, observations: &[Observation]) -> Activations {
    let mut rows = Activations::default();
    observations.iter().for_each(|observation| _ = rows.push(observation));
    model.forward(&mut rows);
    rows
}

#[test]
fn gradients_agree_with_finite_differences() {
    const ENTROPY_BONUS: f32 = 0.3;
    const NUDGE: f32 = 2e-3;
    // There are more rows than are taken in one chunk.
    let (seen, mut rng) = (observations(200), Rng::new(2));
    let mut model = Model::of_network(&trained());
    let rows = forward(&model, &seen);
    let lesson = |_| Lesson {
        action: rng.below(ACTIONS as u32) as usize,
        advantage: 2.0 * rng.unit() - 1.0,
    };
    let lessons: Vec<_> = seen.iter().map(lesson).collect();
    let mut gradient = Model::zeros();
    model.backward(
        &rows,
        |row| Policy::of(&rows.outputs[row]).slope(lessons[row], ENTROPY_BONUS),
        &mut gradient,
    );

    // The loss is written out afresh, in doubles, so that it shares nothing with the slope.
    let loss = |model: &Model| -> f64 {
        let of_row = |(row, outputs): (usize, &[f32; _])| {
            let (Lesson { action, advantage }, logits) = (lessons[row], outputs.map(f64::from));
            let normaliser = logits[..ACTIONS].iter().map(|logit| logit.exp()).sum::<f64>().ln();
            let logarithms = logits[..ACTIONS].iter().map(|logit| logit - normaliser);
            let mean_logarithm = logarithms.clone().sum::<f64>() / ACTIONS as f64;
            let entropy: f64 = logarithms.map(|logarithm| -logarithm * logarithm.exp()).sum();
            let error =
                f64::from(policy::value(outputs) - policy::value(&rows.outputs[row]) - advantage);
            -f64::from(advantage) * (logits[action] - normaliser)
                - f64::from(ENTROPY_BONUS) * entropy
                - f64::from(BARRIER) * mean_logarithm
                + f64::from(VALUE_WEIGHT / VALUE_SCALE) * error * error / 2.0
        };
        forward(model, &seen).outputs.iter().enumerate().map(of_row).sum()
    };
    for (layer, span) in (0..3).map(crate::model::span).enumerate() {
        let width = clash_shared::network::SHAPES[layer].1;
        let numbers = span.start..span.start + 64 * width;
        for (part, range) in
            [("first rows", numbers), ("all", span.clone()), ("biases", span.end - width..span.end)]
        {
            let (mut wrong, mut whole) = (0.0, 0.0);
            for _ in 0..40 {
                let at = range.start + rng.below(range.len() as u32) as usize;
                let weight = model.0[at];
                let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
                    model.0[at] = weight + nudge;
                    loss(&model)
                });
                model.0[at] = weight;
                let measured = (above - below) / f64::from(2.0 * NUDGE);
                wrong += (measured - f64::from(gradient.0[at])).abs();
                whole += measured.abs();
            }
            // A nudge that switches a unit on or off bends the loss, so they cannot agree exactly.
            assert!(
                whole > 0.5 && wrong < 0.02 * whole,
                "layer {layer}, {part}: {wrong} of {whole}"
            );
        }
    }
}

#[test]
fn integers_agree_with_floats() {
    let (seen, mut rng) = (observations(2000), Rng::new(3));
    // The weights are moved off the steps that they were last rounded to, so that rounding is part of the test.
    let mut model = Model::of_network(&trained());
    model.0.iter_mut().for_each(|weight| *weight += 0.02 * (rng.unit() - 0.5));
    let (network, rows, mut distances) = (model.to_network(0), forward(&model, &seen), Vec::new());
    let mut value_gaps = Vec::new();
    for (observation, floats) in seen.iter().zip(&rows.outputs) {
        let odds = clash_shared::network::odds(&network.outputs(observation));
        let total = odds.iter().sum::<u32>() as f32;
        let policy = Policy::of(floats);
        let gaps = odds
            .iter()
            .zip(policy.probabilities())
            .map(|(&odds, share)| (odds as f32 / total - share).abs());
        distances.push(gaps.sum::<f32>() / 2.0);
        let value = f32::from(network.outputs(observation)[ACTIONS]) / ONE as f32;
        value_gaps.push((value - floats[ACTIONS]).abs());
    }
    let mean = distances.iter().sum::<f32>() / distances.len() as f32;
    assert!(mean < 0.03 && distances.iter().all(|&distance| distance < 0.2), "{mean}");
    value_gaps.sort_by(f32::total_cmp);
    let worst_but_one_in_100 = value_gaps[value_gaps.len() * 99 / 100];
    assert!(worst_but_one_in_100 < 0.2, "{worst_but_one_in_100}");
}

#[test]
fn rounding_a_network_again_changes_none_of_its_weights() {
    let (network, again) = (trained(), Model::of_network(&trained()).to_network(0));
    for (layer, again) in network.layers().iter().zip(again.layers()) {
        assert!(layer.weights == again.weights && layer.biases == again.biases);
    }
}

#[test]
fn a_reward_reaches_the_decisions_before_it_and_one_with_no_sequel_teaches_nothing() {
    let (seen, model, mut batch) = (observations(1)[0], Model::zeros(), Batch::default());
    let first = batch.ask(&seen, None);
    let second = batch.ask(&seen, Some(first));
    let unfinished = batch.ask(&seen, None);
    model.forward(&mut batch.rows);
    // Every action is as likely as the next.
    let actions = [1.5, 2.5, 3.5].map(|place| batch.choose(place / ACTIONS as f32));
    batch.reward(first, 0.0, false);
    batch.reward(second, 1.0, true);
    batch.reward(unfinished, 1.0, false);
    let mut gradient = Model::zeros();
    batch.learn(&model, 0.0, &mut gradient);
    let slopes = gradient.0.last_chunk::<{ ACTIONS + 1 }>().unwrap();
    let [first, second, unfinished] = actions.map(|action| slopes[0] - slopes[action]);
    assert!((second - 1.0).abs() < 1e-5 && (0.7..0.99).contains(&first) && unfinished == 0.0);
}

#[test]
fn variants_of_every_version_load_and_differ() {
    for version in Ruleset::built_in_versions() {
        let (variants, mut rng) = (Variants::of(&RulesFiles::built_in(version)), Rng::new(4));
        let mut ids: Vec<_> = (0..8).map(|_| variants.draw(&mut rng).unwrap().id.hash).collect();
        ids.sort_unstable();
        ids.dedup();
        assert_eq!(ids.len(), 8);
        assert_eq!(variants.with_sturdy_guard().unwrap().tuning.guard.break_stun_ticks, 1);
    }
}

#[test]
fn a_variant_may_borrow_another_fighters_kind_of_move() {
    let (variants, mut rng) = (Variants::of(&RulesFiles::built_in(RulesVersion(2))), Rng::new(5));
    let knight_shoots = |rules: Ruleset| {
        rules.hero("knight").unwrap().moves.iter().any(|attack| attack.shot().is_some())
    };
    assert!((0..40).filter_map(|_| variants.draw(&mut rng)).any(knight_shoots));
}
