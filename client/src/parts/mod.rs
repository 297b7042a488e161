//! What several screens are made of.

pub mod cards;
pub mod clip;
pub mod study;
