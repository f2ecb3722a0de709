//! `state/runs.jsonl`: a line when a run starts, and a fuller one when it ends.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader};

use serde::{Deserialize, Serialize};

use crate::model::Timestamp;
use crate::store::dir::paths::open_if_present;
use crate::store::{DataDir, StateFile, StoreError};

const RECENT_RUNS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Running,
    Ok,
    Failed,
    /// Ctrl-C or SIGTERM ended it, after it had saved what it had.
    Interrupted,
    /// It started, never ended, and no longer holds the lock.
    Killed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    pub command: String,
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    pub outcome: Ending,
    pub error: Option<String>,
    /// Whether it was free to ask the site.
    pub online: bool,
    pub requests: u32,
    pub tables: RowCountsByTable,
}

/// What a run did to the rows of one table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowCounts {
    pub new: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub removed: u64,
    /// The rows in the table afterwards.
    pub total: u64,
}

/// By the table's name.
pub type RowCountsByTable = BTreeMap<String, RowCounts>;

impl Run {
    /// Whether it says anything about how well the tables follow the site.
    fn counts_for_health(&self) -> bool {
        match self.outcome {
            Ending::Running | Ending::Interrupted => false,
            Ending::Ok => self.requests > 0,
            Ending::Failed | Ending::Killed => self.online,
        }
    }
}

/// The run log in brief. Imports, offline runs and interrupted ones appear in `recent` alone.
#[derive(Debug, Default)]
pub struct Runs {
    /// Oldest first.
    pub recent: VecDeque<Run>,
    pub last_success: Option<Run>,
    /// The last failure, if no run has succeeded since.
    pub last_failure: Option<Run>,
    pub failures_in_a_row: u32,
}

impl Runs {
    fn push(&mut self, run: Run) {
        if run.counts_for_health() && run.outcome == Ending::Ok {
            (self.last_success, self.last_failure, self.failures_in_a_row) = (Some(run.clone()), None, 0);
        } else if run.counts_for_health() {
            self.last_failure = Some(run.clone());
            self.failures_in_a_row += 1;
        }
        self.recent.push_back(run);
        if self.recent.len() > RECENT_RUNS {
            self.recent.pop_front();
        }
    }
}

impl DataDir {
    /// Lines that cannot be read, such as one cut by a full disk, are passed over.
    pub fn each_run(&self, mut visit: impl FnMut(Run)) -> Result<(), StoreError> {
        let path = self.state_path(StateFile::Runs);
        for line in open_if_present(&path)?.into_iter().flat_map(|file| BufReader::new(file).split(b'\n')) {
            if let Ok(run) = serde_json::from_slice(&line.map_err(StoreError::io("read", &path))?) {
                visit(run);
            }
        }
        Ok(())
    }

    pub fn runs(&self) -> Result<Runs, StoreError> {
        let killed = |run| Run {
            outcome: Ending::Killed,
            error: Some("the run was killed before it finished; run the same command again".into()),
            ..run
        };
        // Asked before and after reading, so that a run that starts or ends meanwhile is not called killed.
        let had_writer = self.has_writer();
        let (mut runs, mut unended) = (Runs::default(), None);
        self.each_run(|run| match (unended.take(), run.outcome) {
            (earlier, Ending::Running) => {
                earlier.map(killed).into_iter().for_each(|earlier| runs.push(earlier));
                unended = Some(run);
            }
            _ => runs.push(run),
        })?;
        if let Some(run) = unended {
            runs.push(if had_writer || self.has_writer() { run } else { killed(run) });
        }
        Ok(runs)
    }
}
