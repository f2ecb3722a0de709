//! What is measured, and what passes.

use crate::history::History;
use crate::measure::{Sample, measure, text};

pub struct Goal {
    pub work: &'static str,
    pub run: fn(&History) -> Sample,
    pub baseline: Baseline,
    /// The highest ratio of its time to the baseline's that passes.
    pub target: f64,
    pub memory: Memory,
}

pub const GOALS: [Goal; 13] = [
    Goal {
        work: "A rebuild from the cache",
        run: History::rebuild,
        baseline: Baseline::Lexbor,
        target: 0.6,
        memory: Memory::Mib(150.0),
    },
    everyday("An idle `update`", 0.6, |history| history.update("0")),
    everyday("`show WRESTLER`", 0.6, |history| history.run(&["show", &history.rid])),
    everyday("`show`, with its title chances", 0.75, |history| history.run(&["show", "--day", "7"])),
    everyday("`ratings`", 0.75, |history| history.run(&["ratings"])),
    everyday("`forecast`", 1.0, |history| history.run(&["forecast", "--day", "0"])),
    everyday("An `update` that refreshes", 1.0, |history| history.update("2")),
    everyday("One basho merged in", 1.0, History::merge_latest),
    everyday("`export` to CSV", 2.0, |history| history.export("out.csv")),
    everyday("`export` to SQLite", 6.0, |history| history.export("out.sqlite")),
    import("`import` of all bouts, into no table", |history| history.import(&history.bouts, false)),
    import("`import` of the same bouts", |history| history.import(&history.bouts, true)),
    import("`import` of all bouts, each changed", |history| history.import(&history.changed_bouts, true)),
];

const fn everyday(work: &'static str, target: f64, run: fn(&History) -> Sample) -> Goal {
    Goal { work, run, baseline: Baseline::CsvReader, target, memory: Memory::Mib(100.0) }
}

const fn import(work: &'static str, run: fn(&History) -> Sample) -> Goal {
    Goal { work, run, baseline: Baseline::CsvReader, target: 5.0, memory: Memory::TimesBoutTable(3.0) }
}

pub enum Baseline {
    Lexbor,
    CsvReader,
}

impl Baseline {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Lexbor => "Lexbor, only parsing",
            Self::CsvReader => "`csv.reader`",
        }
    }

    pub fn run(&self, history: &History) -> Sample {
        match self {
            Self::Lexbor => measure(&["lexbor", text(&history.raw)]),
            Self::CsvReader => measure(&["csv", text(&history.bouts)]),
        }
    }
}

/// A limit on the peak.
pub enum Memory {
    Mib(f64),
    TimesBoutTable(f64),
}

impl Memory {
    pub fn mib(&self, history: &History) -> f64 {
        match *self {
            Self::Mib(mib) => mib,
            Self::TimesBoutTable(factor) => factor * history.bouts_mib(),
        }
    }
}
