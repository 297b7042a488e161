//! How players reach the server, and each other.

pub mod addresses;
pub mod banner;
pub mod https;
pub mod machine;
pub mod ports;
pub mod share;
pub mod udp;
