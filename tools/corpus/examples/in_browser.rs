//! The corpus as wasm. `cargo xtask test` builds it, and a browser test calls it.

use clash_shared::ruleset::Ruleset;

/// Plays every case, and gives how many there were, or what differed.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn check_rules_1() -> Result<usize, String> {
    let checked = clash_corpus::parse(clash_corpus::RULES_1).and_then(|cases| {
        cases.iter().try_for_each(|case| case.check(Ruleset::classic())).map(|()| cases.len())
    });
    checked.map_err(|error| error.to_string())
}

fn main() {
    if cfg!(not(target_arch = "wasm32")) {
        println!("{:?}", check_rules_1());
    }
}
