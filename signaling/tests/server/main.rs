//! The real binary, on loopback, as browsers and other programs meet it.

mod crowd;
mod files;
mod flags;
mod harness;
mod limits;
mod matchbox;
mod operating;
mod properties;
mod rooms;
