//! The rules, shown by playing them. Expected figures are written out here, never read from the rules' files.

mod any_rules;
mod blocking;
mod buffer;
mod charge;
mod combo_search;
mod combos;
mod cpu;
mod enemies;
mod figures;
mod juggles;
mod launches;
mod mana;
mod movement;
mod play;
mod properties;
mod replays;
mod rollback;
mod rooftop;
mod rounds;
mod rules_files;
mod sides;
mod signatures;
mod sketch;
mod training;
