//! The table of figures, in Markdown.

use crate::measure::Sample;

/// A piece of work, set against its baseline.
pub struct Row {
    work: String,
    ours: Sample,
    baseline: &'static str,
    theirs: Sample,
    /// The highest ratio of the two times that passes.
    target: f64,
    limit_mib: Option<f64>,
}

impl Row {
    pub fn new(work: &str, ours: Sample, (baseline, theirs): (&'static str, Sample), target: f64) -> Self {
        Self { work: work.into(), ours, baseline, theirs, target, limit_mib: None }
    }

    pub fn limit(self, mib: f64) -> Self {
        Self { limit_mib: Some(mib), ..self }
    }

    /// Prints the row, and returns whether its targets hold.
    fn print(&self) -> bool {
        let Self { work, ours, baseline, theirs, target, limit_mib } = self;
        let ratio = ours.seconds / theirs.seconds;
        let holds = ratio <= *target && limit_mib.is_none_or(|limit| ours.peak_mib < limit);
        println!(
            "| {work}{} | {:.2} s | {baseline} | {:.2} s | {ratio:.2} | {target} | {:.0} MiB | {} |",
            if holds { "" } else { " **(missed)**" },
            ours.seconds,
            theirs.seconds,
            ours.peak_mib,
            limit_mib.map(|mib| format!("{mib:.0} MiB")).unwrap_or_default(),
        );
        holds
    }
}

/// Returns whether every target holds.
pub fn print(rows: &[Row]) -> bool {
    println!("| Work | Time | Baseline | Its time | Ratio | Target | Peak memory | Limit |");
    println!("|---|--:|---|--:|--:|--:|--:|--:|");
    rows.iter().filter(|row| !row.print()).count() == 0
}
