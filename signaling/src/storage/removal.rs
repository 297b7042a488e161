//! `clash-signaling remove-name` and `remove-link`: how the operator takes down what somebody has posted.

use anyhow::ensure;
use clash_shared::requests::short_id;

use super::Database;
use crate::config::Config;

/// Returns what to tell the operator.
pub async fn remove_name(name: &str, config: &Config) -> anyhow::Result<String> {
    let runs = Database::existing(config)?.delete_runs_by(name.trim()).await?;
    ensure!(runs > 0, "no daily board has the name {name:?}");
    Ok(format!("Runs removed from the daily boards: {runs}"))
}

/// `link` is a short link, or its id.
pub async fn remove_link(link: &str, config: &Config) -> anyhow::Result<String> {
    let id = short_id(link).unwrap_or(link.trim());
    ensure!(Database::existing(config)?.delete_link(id).await?, "there is no short link {id:?}");
    Ok(format!("The short link {id} is removed"))
}
