//! The thread that referees every match, so that no socket's task ever simulates a tick.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
    time::Duration,
};

use crate::ServerState;

/// This is also the most often that a room's roster and record are sent.
const INTERVAL: Duration = Duration::from_millis(40);

/// The thread ends when the server begins to stop.
pub fn spawn(state: Arc<ServerState>) {
    let run = move || {
        while !*state.is_stopping.borrow() {
            for open in state.registry.busy_rooms() {
                // A panic in one room must not leave all the others without a referee.
                if catch_unwind(AssertUnwindSafe(|| state.registry.referee(&open))).is_err() {
                    state.registry.with_room(&open, |room, _| room.close());
                }
            }
            thread::sleep(INTERVAL);
        }
    };
    thread::Builder::new()
        .name("referee".into())
        .spawn(run)
        .expect("the system can start a thread");
}
