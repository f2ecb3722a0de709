//! Ctrl-C and SIGTERM. The first asks the run to save what it has, and a second stops it at once.
//!
//! SIGHUP is left as the program found it, since a handler would undo `nohup`.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often a wait looks whether it should end early.
pub const CHECK_EVERY: Duration = Duration::from_millis(50);
/// What a shell reports for a program that Ctrl-C has stopped.
const INTERRUPTED: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAD_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LISTENING: Once = Once::new();

/// From now on, a signal no longer kills the program, which must ask `is_requested`.
pub fn listen() {
    LISTENING.call_once(|| {
        // The handlers run in this order, so only a second signal finds the flag set.
        // If they cannot be registered, a signal kills the run, which the tables survive as well.
        if cfg!(unix) {
            let _ = flag::register_conditional_default(SIGINT, REQUESTED.clone());
            let _ = flag::register(SIGINT, HAD_CTRL_C.clone());
        }
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), REQUESTED.clone());
            let _ = flag::register(signal, REQUESTED.clone());
        }
    });
}

/// From now on, SIGINT kills the program, even in a shell's background job, which would ignore it.
pub fn stop_at_once() {
    let _ = flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)));
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// How the program is to end. After Ctrl-C on Unix it ends here, by SIGINT itself: a shell takes any exit code
/// to mean that the program has dealt with the key, and goes on with its loop.
pub fn exit_code(has_failed: bool) -> ExitCode {
    if HAD_CTRL_C.load(Ordering::Relaxed) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    match (has_failed, is_requested()) {
        (false, _) => ExitCode::SUCCESS,
        (true, false) => ExitCode::FAILURE,
        (true, true) => ExitCode::from(INTERRUPTED),
    }
}
