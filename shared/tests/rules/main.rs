//! The rules, shown by playing them. Expected figures are written out here, never read from the roster.

mod blocking;
mod buffer;
mod combos;
mod cpu;
mod figures;
mod juggles;
mod movement;
mod play;
mod properties;
mod rounds;
