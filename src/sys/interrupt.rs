//! Ctrl-C and SIGTERM. The first asks the run to save what it has, and a second stops it at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::sys::terminal;

/// How often a wait looks whether it should end early.
pub const CHECK_EVERY: Duration = Duration::from_millis(50);
/// What a shell reports for a program that Ctrl-C has stopped.
const STOPPED_AT_ONCE: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, a signal no longer kills the program, which must ask `is_requested`.
pub fn listen() {
    // If this fails, a signal kills the run, which the tables survive as well.
    let _ = ctrlc::set_handler(|| {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            terminal::clear_progress();
            std::process::exit(STOPPED_AT_ONCE);
        }
    });
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
