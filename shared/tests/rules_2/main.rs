//! Rules 2, shown by playing them. Expected figures are written out here, never read from the rules' files.

mod advantage;
mod cancels;
mod commands;
mod defence;
#[path = "../every_version/mod.rs"]
mod every_version;
mod getting_up;
mod loops;
mod roof;
mod signatures;
mod stored;
mod throws;

use std::sync::Arc;

use clash_shared::ruleset::{RulesVersion, Ruleset};
use every_version::play;

fn ruleset() -> &'static Arc<Ruleset> {
    Ruleset::built_in(RulesVersion(2)).unwrap()
}

fn files_to_alter() -> Vec<(&'static str, &'static str)> {
    Ruleset::built_in_files(RulesVersion(2))
}
