//! The table of figures, in Markdown.

use crate::measure::Sample;

/// A piece of work, set against its baseline.
pub struct Row {
    work: String,
    ours: Sample,
    baseline: &'static str,
    theirs: Sample,
    target: Option<f64>,
    limit_mib: Option<f64>,
}

impl Row {
    pub fn new(work: &str, ours: Sample, (baseline, theirs): (&'static str, Sample)) -> Self {
        Self { work: work.into(), ours, baseline, theirs, target: None, limit_mib: None }
    }

    /// The highest ratio of the two times that passes.
    pub fn target(self, ratio: f64) -> Self {
        Self { target: Some(ratio), ..self }
    }

    pub fn limit(self, mib: f64) -> Self {
        Self { limit_mib: Some(mib), ..self }
    }

    /// Prints the row, and returns whether its targets hold.
    fn print(&self) -> bool {
        let Self { work, ours, baseline, theirs, target, limit_mib } = self;
        let ratio = ours.seconds / theirs.seconds;
        let holds = target.is_none_or(|target| ratio <= target)
            && limit_mib.is_none_or(|limit| ours.peak_mib < limit);
        let mib = |mib: Option<f64>| mib.map(|mib| format!("{mib:.0} MiB")).unwrap_or_default();
        println!(
            "| {work}{} | {:.2} s | {baseline} | {:.2} s | {ratio:.2} | {} | {} | {} |",
            if holds { "" } else { " **(missed)**" },
            ours.seconds,
            theirs.seconds,
            target.map(|target| target.to_string()).unwrap_or_default(),
            mib(Some(ours.peak_mib).filter(|&peak| peak > 0.0)),
            mib(*limit_mib),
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
