//! Rules 1, shown by playing them, and the formats that came with them. Expected figures are written out
//! here, never read from the rules' files.

mod classic;
mod combo_search;
#[path = "../every_version/mod.rs"]
mod every_version;
mod replays;
mod rules_files;
mod signatures;
mod sketch;

use std::sync::Arc;

use clash_shared::ruleset::Ruleset;
use every_version::play;

fn ruleset() -> &'static Arc<Ruleset> {
    Ruleset::classic()
}

/// Rules 1 with the Sketch in it twice: as a hero, and as an enemy from the first wave.
fn files_to_alter() -> Vec<(&'static str, &'static str)> {
    let table =
        "[enemy]\ntactic = \"brawl\"\nfrom_wave = 1\nfrequency = 9\nfarthest_strike_px = 80";
    let enemy = format!("{}\n{table}", sketch::FIGHTER).leak();
    let mut files = sketch::files();
    files.extend([
        ("enemies/doodle/fighter.toml", &*enemy),
        ("enemies/doodle/look.toml", &sketch::LOOK),
    ]);
    files
}
