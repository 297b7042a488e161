//! The corpora, and a network, as wasm. `cargo xtask test` builds it, and a browser test calls it.

use std::{hint::black_box, sync::Arc};

use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    network::{Mind, Network, NetworkPlayer},
    player::{Controller, SIGHT_TICKS, Seat, play_out},
    rng::Rng,
    ruleset::{RulesVersion, Ruleset},
};

/// Plays every case of one version's corpus, and gives how many there were, or what differed.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn check_corpus(version: u16) -> Result<usize, String> {
    let (rules, corpus) = Ruleset::built_in(RulesVersion(version))
        .zip(clash_corpus::of_version(version))
        .ok_or(format!("rules {version} has no corpus"))?;
    let checked = clash_corpus::parse(corpus).and_then(|cases| {
        cases.iter().try_for_each(|case| case.check(rules)).map(|()| cases.len())
    });
    checked.map_err(|error| error.to_string())
}

/// Has a network play itself under rules 2, as `clash-lab spar --cpu` does, and gives the ticks and the last checksum.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn spar(network: &[u8], first: &str, second: &str, seed: u32) -> Result<String, String> {
    let play = || -> anyhow::Result<Fight> {
        let network = Arc::new(Network::from_bytes(network)?);
        let rules = Ruleset::built_in(RulesVersion(2)).expect("released rules are never removed");
        let setup =
            Setup::versus(rules, [rules.hero(first)?.index, rules.hero(second)?.index], seed);
        let mut seated = [0, 1].map(|side| {
            let seed = setup.seed_of_side(side);
            Controller::seating(NetworkPlayer::new(network.clone(), seed), side, seed)
        });
        Ok(play_out(&setup, &mut seated, |_| {}).0)
    };
    let end = play().map_err(|error| error.to_string())?;
    Ok(format!("{} {:016x}", end.tick(), end.checksum()))
}

/// Has a network make one decision of a match `count` times, for the page to time, and gives the last action.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn decide(network: &[u8], count: usize) -> Result<usize, String> {
    let network = Network::from_bytes(network).map_err(|error| error.to_string())?;
    let rules = Ruleset::newest();
    let mut fight = Fight::new(&Setup::versus(rules, [rules.heroes()[0].index; 2], 1));
    let (mut seat, mut mind, mut rng) = (Seat::new(0, 1), Mind::default(), Rng::new(1));
    while fight.tick() < SIGHT_TICKS {
        fight.step(rules, [seat.input(rules, &fight), Input::LEFT]);
    }
    let view = seat.view(rules, fight.tick()).ok_or("it has seen nothing yet")?;
    let seen = std::iter::repeat_with(|| mind.observe(black_box(&view))).flatten().take(count);
    Ok(seen.fold(0, |_, seen| black_box(network.choose(&seen, &mut rng)).number()))
}

fn main() {
    if cfg!(not(target_arch = "wasm32")) {
        Ruleset::built_in_versions().for_each(|version| println!("{:?}", check_corpus(version.0)));
    }
}
