//! Ctrl-C and SIGTERM. The first asks the run to save what it has, and a second stops it at once.
//!
//! SIGHUP is left as the program found it, since a handler would undo `nohup`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// How often a wait looks whether it should end early.
pub const CHECK_EVERY: Duration = Duration::from_millis(50);
/// What a shell reports for a program that Ctrl-C has stopped.
const STOPPED_AT_ONCE: i32 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LISTENING: Once = Once::new();

/// From now on, a signal no longer kills the program, which must ask `is_requested`.
pub fn listen() {
    LISTENING.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // The handlers run in this order, so only a second signal finds the flag set.
            // If they cannot be registered, a signal kills the run, which the tables survive as well.
            let _ = flag::register_conditional_shutdown(signal, STOPPED_AT_ONCE, REQUESTED.clone());
            let _ = flag::register(signal, REQUESTED.clone());
        }
    });
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
