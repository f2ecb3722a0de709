//! The one source of time, so that tests can replace it.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use chrono::TimeDelta;

use crate::model::Timestamp;
use crate::sys::interrupt;

pub enum Clock {
    System {
        started: Instant,
    },
    /// Stands still, except that a sleep moves it on at once.
    Simulated {
        started: Timestamp,
        slept: Cell<Duration>,
    },
}

impl Clock {
    pub fn system() -> Self {
        Self::System { started: Instant::now() }
    }

    pub fn simulated(started: Timestamp) -> Self {
        Self::Simulated { started, slept: Cell::default() }
    }

    pub fn now(&self) -> Timestamp {
        match self {
            Self::System { .. } => SystemTime::now().into(),
            Self::Simulated { started, slept } => {
                started.plus(TimeDelta::from_std(slept.get()).unwrap_or_default())
            }
        }
    }

    /// The time since the run began. It never goes back.
    pub fn elapsed(&self) -> Duration {
        match self {
            Self::System { started } => started.elapsed(),
            Self::Simulated { slept, .. } => slept.get(),
        }
    }

    /// Ends early after Ctrl-C.
    pub fn sleep(&self, duration: Duration) {
        match self {
            Self::System { .. } => {
                let began = Instant::now();
                while began.elapsed() < duration && !interrupt::is_requested() {
                    std::thread::sleep(duration.saturating_sub(began.elapsed()).min(interrupt::CHECK_EVERY));
                }
            }
            Self::Simulated { slept, .. } => slept.set(slept.get() + duration),
        }
    }
}
