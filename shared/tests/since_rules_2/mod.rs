//! What rules 2 brought, and every later version keeps.

mod advantage;
mod cancels;
mod commands;
mod defence;
mod getting_up;
pub mod loops;
mod roof;
mod signatures;
mod throws;
