//! The real binary, on loopback, as browsers and other programs meet it.

mod crowd;
mod files;
mod flags;
mod harness;
mod matchbox;
mod properties;
mod rooms;
