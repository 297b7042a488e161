//! The thread that referees every match, so that no socket's task ever simulates a tick.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
    time::Duration,
};

use tokio::sync::watch;

use super::registry::Registry;

/// This is also the most often that a room's roster and record are sent.
const INTERVAL: Duration = Duration::from_millis(40);

/// The thread ends when the server begins to stop.
pub fn spawn(registry: Arc<Registry>, is_stopping: watch::Sender<bool>) {
    let run = move || {
        while !*is_stopping.borrow() {
            for open in registry.busy_rooms() {
                // A panic in one room must not leave all the others without a referee.
                if catch_unwind(AssertUnwindSafe(|| registry.referee(&open))).is_err() {
                    registry.with_room(&open, |room, _| room.close());
                }
            }
            thread::sleep(INTERVAL);
        }
    };
    let thread = thread::Builder::new().name("referee".into());
    thread.spawn(run).expect("the system can start a thread");
}
