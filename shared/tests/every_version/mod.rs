//! What every version of the rules must do. Each version's tests compile these, with their own `ruleset` and
//! `files_to_alter`.

pub mod any_rules;
pub mod blocking;
pub mod buffer;
pub mod charge;
pub mod combos;
pub mod cpu;
pub mod enemies;
pub mod figures;
pub mod juggles;
pub mod launches;
pub mod mana;
pub mod movement;
pub mod play;
pub mod properties;
pub mod rollback;
pub mod rooftop;
pub mod rounds;
pub mod sides;
pub mod training;
