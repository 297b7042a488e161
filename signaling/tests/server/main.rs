//! The real binary, on loopback, as browsers and other programs meet it.

mod files;
mod flags;
mod harness;
mod limits;
mod matchbox;
mod properties;
mod room_script;
mod rooms;
mod shutdown;
