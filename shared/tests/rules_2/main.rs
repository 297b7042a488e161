//! Rules 2, shown by playing them. Expected figures are written out here, never read from the rules' files.

#[path = "../every_version/mod.rs"]
mod every_version;
#[path = "../since_rules_2/mod.rs"]
mod since_rules_2;
mod stored;

use std::sync::Arc;

use clash_shared::ruleset::{RulesVersion, Ruleset};
use every_version::play;

fn ruleset() -> &'static Arc<Ruleset> {
    Ruleset::built_in(RulesVersion(2)).unwrap()
}

fn files_to_alter() -> Vec<(&'static str, &'static str)> {
    Ruleset::built_in_files(RulesVersion(2))
}
