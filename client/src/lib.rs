//! Clash Circuit's client, for browsers and desktops.
//!
//! The modules are layered: each imports only from those below it. `tests/layers.rs` gives the order.

mod app;
mod audio;
mod director;
mod ease;
mod frame;
mod hud;
mod input;
mod layout;
mod library;
mod modes;
mod nav;
mod net;
mod paint;
mod parts;
mod platform;
mod play;
mod rumble;
mod screens;
mod settings;
mod store;
mod text;
mod theme;
mod ui;
mod view;

pub use app::main;
use frame::Frame;
