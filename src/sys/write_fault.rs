//! Lets a test break any one step of writing, to show that the data survives it.

use std::io;
use std::str::FromStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `kill:3` ends the program at its fourth step. `full:3` finds the disk full from then on.
#[derive(Debug, Clone, Copy)]
pub struct WriteFault {
    kills: bool,
    after_steps: usize,
}

/// What a shell reports for a program that was killed.
const KILLED: i32 = 137;

static PLANNED: OnceLock<WriteFault> = OnceLock::new();
static STEPS_TAKEN: AtomicUsize = AtomicUsize::new(0);

impl WriteFault {
    pub fn plan(self) {
        PLANNED.get_or_init(|| self);
    }
}

impl FromStr for WriteFault {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':').map(|(kind, steps)| (kind, steps.parse())) {
            Some((kind @ ("kill" | "full"), Ok(after_steps))) => {
                Ok(Self { kills: kind == "kill", after_steps })
            }
            _ => Err("expected kill:N or full:N"),
        }
    }
}

/// Comes before each step of writing.
pub fn step() -> io::Result<()> {
    match PLANNED.get() {
        Some(fault) if STEPS_TAKEN.fetch_add(1, Ordering::Relaxed) >= fault.after_steps => {
            if fault.kills {
                std::process::exit(KILLED);
            }
            Err(io::ErrorKind::StorageFull.into())
        }
        _ => Ok(()),
    }
}
