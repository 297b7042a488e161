//! What players ask the server to keep outside any room: runs on the daily board, and short links.

mod board;
mod links;

use std::sync::Arc;

use clash_shared::requests::{Decline, MAX_LINK_BYTES};
use tokio::sync::Semaphore;

use crate::{
    rooms::registry::Registry,
    storage::{Database, Storage},
};

/// Past this many that are being checked or wait to be, a post is declined at once.
const MAX_QUEUED_CHECKS: usize = 8;

pub struct Posts {
    storage: Arc<Storage>,
    /// For its clock.
    registry: Arc<Registry>,
    max_links: u32,
    queue: Semaphore,
    /// One link is checked at a time, on a thread of its own. The referee has another, and so never waits for it.
    checker: Arc<Semaphore>,
}

impl Posts {
    pub fn new(storage: Arc<Storage>, registry: Arc<Registry>, max_links: u32) -> Self {
        let (queue, checker) = (Semaphore::new(MAX_QUEUED_CHECKS), Semaphore::new(1).into());
        Self { storage, registry, max_links, queue, checker }
    }

    async fn check<T: Send + 'static>(
        &self,
        link: String,
        read: impl FnOnce(&str) -> Result<T, Decline> + Send + 'static,
    ) -> Result<T, Decline> {
        if link.len() > MAX_LINK_BYTES {
            return Err(Decline::TooLarge);
        }
        let _place = self.queue.try_acquire().or(Err(Decline::Unavailable))?;
        let turn = self.checker.clone().acquire_owned().await;
        let checked = tokio::task::spawn_blocking(move || (read(&link), turn).0);
        checked.await.or(Err(Decline::Unreadable))?
    }

    async fn query<'a, T, F: Future<Output = anyhow::Result<T>>>(
        &'a self,
        query: impl FnOnce(&'a Database) -> F,
    ) -> Result<T, Decline> {
        self.storage.attempt(query(&self.storage.database)).await.ok_or(Decline::Unavailable)
    }
}
