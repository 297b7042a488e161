//! Tests that run the real binary on loopback, and use it as browsers and other programs do.

mod checkout;
mod database;
mod entries;
mod fairness;
mod files;
mod flags;
mod harness;
mod introductions;
mod layers;
mod limits;
mod matchbox;
mod metrics;
mod night;
mod night_script;
mod owner;
mod packs;
mod past_nights;
mod player;
mod posts;
mod properties;
mod records;
mod results;
mod room_script;
mod rooms;
mod safekeeping;
mod shutdown;
mod streams;
mod turn;
mod turn_client;
// Only Linux has a second address to offer unasked: all of 127.0.0.0/8 is its loopback.
#[cfg(target_os = "linux")]
mod udp_port;
mod upgrades;
mod walkovers;
