//! `clash-lab` as a script would run it.

mod commands;
mod harness;
mod meter;
mod packs;
mod rules;
mod targets;
