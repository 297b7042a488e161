//! A network's file.

use std::sync::Arc;

use clash_shared::{
    fight::Setup,
    network::{BadNetwork, Layer, Network, NetworkPlayer, SHAPES},
    player::{Controller, play_out},
    rng::Rng,
    ruleset::{RulesVersion, Ruleset},
};

use crate::{TRAINED, rules, trained};

#[test]
fn it_is_written_as_it_was_read_and_is_within_its_limit() {
    assert!(trained().to_bytes() == TRAINED);
    assert!(TRAINED.len() <= 160_000);
}

#[test]
fn a_file_that_is_damaged_cut_short_or_added_to_is_refused() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let (mut bytes, at) = (TRAINED.to_vec(), 5 + rng.below(TRAINED.len() as u32 - 5) as usize);
        assert_eq!(Network::from_bytes(&bytes[..at]), Err(BadNetwork::Damaged));
        bytes[at] ^= 1 << rng.below(8);
        assert_eq!(Network::from_bytes(&bytes), Err(BadNetwork::Damaged));
    }
    assert_eq!(Network::from_bytes(&[TRAINED, b"\n"].concat()), Err(BadNetwork::Damaged));
}

#[test]
fn each_other_kind_of_bad_file_has_its_own_refusal() {
    assert_eq!(Network::from_bytes(b""), Err(BadNetwork::NotANetwork));
    assert_eq!(Network::from_bytes(b"CLSH\x02 a replay"), Err(BadNetwork::NotANetwork));
    assert_eq!(Network::from_bytes(b"CLNN\x02 from the future"), Err(BadNetwork::Newer(2)));
    assert_eq!(Network::from_bytes(&TRAINED.repeat(2)), Err(BadNetwork::TooLarge));
}

#[test]
fn layers_of_another_shape_make_no_network() {
    let mut layers = trained().layers().clone();
    layers[1].scales.pop();
    assert_eq!(Network::new(layers, 0), None);
}

#[test]
fn the_most_extreme_weights_overflow_nothing_and_fit_the_file() {
    for (weight, figure) in [(i8::MAX, i32::MAX), (i8::MIN, i32::MIN), (i8::MIN, i32::MAX), (0, 0)]
    {
        let layers = SHAPES.map(|(inputs, outputs)| Layer {
            weights: vec![weight; inputs * outputs],
            scales: vec![figure; outputs],
            biases: (0..outputs)
                .map(|output| if output % 2 == 0 { figure } else { !figure })
                .collect(),
        });
        let network =
            Network::from_bytes(&Network::new(layers, u64::MAX).unwrap().to_bytes()).unwrap();
        let fighters = [0, 2].map(|hero| rules().heroes()[hero].index);
        let setup = Setup { round_seconds: Some(3), ..Setup::versus(rules(), fighters, 1) };
        let mut seated = [Controller::seating(NetworkPlayer::new(network.into(), 1), 0, 1)];
        assert!(play_out(&setup, &mut seated, |_| {}).0.result().is_some());
    }
}

/// The sample is never made again. Its weights mean something only with this format's observation and actions.
#[test]
fn a_network_of_format_1_opens_whole_and_plays_as_it_did() {
    let sample = include_bytes!("../samples/format-1.network");
    let network = Arc::new(Network::from_bytes(sample).unwrap());
    assert!(network.to_bytes() == sample);
    let rules = Ruleset::built_in(RulesVersion(3)).unwrap();
    let setup = Setup::versus(rules, [0, 2].map(|hero| rules.heroes()[hero].index), 1);
    let mut seated =
        [0, 1].map(|side| Controller::seating(NetworkPlayer::new(network.clone(), 1), side, 1));
    let (end, _) = play_out(&setup, &mut seated, |_| {});
    assert_eq!((end.tick(), [0, 1].map(|side| end.bodies()[side].hp)), (4778, [1, 0]));
}
