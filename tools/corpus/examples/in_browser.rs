//! The corpora as wasm. `cargo xtask test` builds it, and a browser test calls it.

use clash_shared::ruleset::{RulesVersion, Ruleset};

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

fn main() {
    if cfg!(not(target_arch = "wasm32")) {
        Ruleset::built_in_versions().for_each(|version| println!("{:?}", check_corpus(version.0)));
    }
}
