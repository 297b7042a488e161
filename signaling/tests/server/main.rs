//! The real binary, on loopback, as browsers and other programs meet it.

mod files;
mod flags;
mod harness;
mod matchbox;
mod rooms;
