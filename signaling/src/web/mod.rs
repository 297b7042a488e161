//! HTTP.

pub mod connections;
pub mod metrics;
pub mod metrics_access;
pub mod proxies;
pub mod routes;
pub mod site;
pub mod upgrades;
