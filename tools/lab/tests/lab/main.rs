//! `clash-lab` as a script would run it.

mod commands;
mod harness;
mod meter;
mod packs;
mod review;
mod rules;
mod targets;
