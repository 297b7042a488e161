//! `clash-lab` as a script would run it.

mod altered;
mod bots;
mod commands;
mod cpu;
mod harness;
mod learnt;
mod meter;
mod packs;
mod players;
mod review;
mod rules;
mod targets;
