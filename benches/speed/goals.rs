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

const TITLES_BY_STABLE: &str = "SELECT heya, sum(yusho) FROM careers GROUP BY 1 ORDER BY 2 DESC";
const BOUTS_BY_KIMARITE: &str = "SELECT kimarite, avg(east_age) FROM matchups GROUP BY 1";

pub const GOALS: &[Goal] = &[
    Goal {
        work: "A rebuild from the cache",
        run: History::rebuild,
        baseline: Baseline::Lexbor,
        target: 0.6,
        memory: Memory::Mib(150.0),
    },
    everyday("An idle `update`", 0.15, |history| history.update("0")),
    everyday("`verify --basho latest`", 0.15, |history| history.run(&["verify", "--basho", "latest"])),
    everyday("`show`, with its title chances", 0.45, |history| history.run(&["show", "--day", "7"])),
    everyday("`show WRESTLER`", 0.45, |history| history.run(&["show", &history.rid])),
    everyday("`show`, with a former name", 0.45, |history| history.run(&["show", &history.former_name])),
    everyday("`ratings`", 0.45, |history| history.run(&["ratings"])),
    everyday("`verify`", 0.5, |history| history.run(&["verify"])),
    everyday("`status`", 0.5, |history| history.run(&["status"])),
    everyday("`forecast`", 1.0, |history| history.run(&["forecast", "--day", "0"])),
    everyday("An `update` that refreshes", 1.0, |history| history.update("2")),
    everyday("One basho merged in", 1.0, History::merge_latest),
    question("`find basho`", 1.0, |history| history.run(&["find", "basho", "--rank", "O", "--start", "5-6"])),
    question("`records wins`", 1.0, |history| history.run(&["records", "wins", "--rank", "all"])),
    question("`query` on `careers`", 1.0, |history| history.run(&["query", TITLES_BY_STABLE])),
    question("`find bouts` of one man", 1.0, |history| {
        history.run(&["find", "bouts", &history.rid, "--by", "opponent"])
    }),
    question("`find bouts` of all men", 2.0, |history| {
        history.run(&["find", "bouts", "--kimarite", "uwatenage", "--won", "--by", "wrestler"])
    }),
    question("`records`, all fourteen", 2.0, |history| history.run(&["records"])),
    question("`query` on all bouts", 2.0, |history| history.run(&["query", BOUTS_BY_KIMARITE])),
    everyday("`export` to CSV", 2.0, |history| history.export("out.csv")),
    everyday("`export` to SQLite", 8.0, |history| history.export("out.sqlite")),
    import("`import` of all bouts, into no table", |history| history.import(false)),
    import("`import` of the same bouts", |history| history.import(true)),
];

const fn everyday(work: &'static str, target: f64, run: fn(&History) -> Sample) -> Goal {
    Goal { work, run, baseline: Baseline::CsvReader, target, memory: Memory::Mib(100.0) }
}

const fn question(work: &'static str, target: f64, run: fn(&History) -> Sample) -> Goal {
    Goal { work, run, baseline: Baseline::CsvReader, target, memory: Memory::Mib(300.0) }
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
