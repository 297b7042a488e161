//! Tests that run the real binary on loopback, and use it as browsers and other programs do.

mod files;
mod flags;
mod harness;
mod limits;
mod matchbox;
mod properties;
mod room_script;
mod rooms;
mod shutdown;
