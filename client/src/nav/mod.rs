//! The stack of screens.

pub mod stack;
pub mod transitions;
