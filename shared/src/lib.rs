//! The rules of Clash Circuit: a fight is a plain value, and a tick is a pure function of that
//! value, a ruleset and two inputs.
//!
//! There is no engine, I/O, clock or floating point here, so every machine computes the same bytes.

#![deny(clippy::float_arithmetic)]

pub mod arcade;
pub mod cpu;
pub mod daily;
pub mod fight;
pub mod ghost;
mod habits;
pub mod input;
pub mod input_log;
mod link;
pub mod match_stats;
pub mod network;
pub mod player;
pub mod referee;
pub mod replay;
pub mod report;
pub mod requests;
pub mod review;
pub mod rng;
pub mod room;
pub mod ruleset;
mod seal;
pub mod timeline;
pub mod training;
pub mod unicode;
pub mod units;
