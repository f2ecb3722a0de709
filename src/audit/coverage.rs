//! Which days and divisions can be compared at all. A hole is one finding, not one for each wrestler.

use std::collections::BTreeSet;

use super::Audit;
use super::Cause::{BadRows, Contradiction, Gap};
use crate::model::{Award, Basho, BashoData, Day, Division, Mark, Status};

pub struct Coverage {
    /// The regular days whose bouts should all be stored.
    pub days: BTreeSet<Day>,
    divisions: BTreeSet<Division>,
    /// False if the site has no bouts for some day that the records count.
    pub compares_records: bool,
    pub has_strips: bool,
    /// In a running basho, the day that the strips may still be filling in.
    pub open_day: Option<Day>,
    /// Whether the site is known to lack bouts from this time.
    pub is_old: bool,
}

impl Coverage {
    pub fn of(data: &BashoData, audit: &mut Audit) -> Self {
        let marked: BTreeSet<Day> = (data.entries.iter().flat_map(|entry| entry.strip.marks()))
            .filter_map(|(day, mark)| (mark != Mark::NoBout).then_some(day))
            .collect();
        let stored: BTreeSet<Day> =
            data.bouts.iter().filter(|bout| bout.pairing.counts()).map(|bout| bout.pairing.day).collect();
        let finished = data.status() == Some(Status::Finished);
        let due: Vec<Day> = if finished {
            let last =
                marked.iter().chain(data.days.keys()).chain(&stored).filter(|day| !day.is_playoff()).max();
            Day::regular().take_while(|day| Some(day) <= last).collect()
        } else {
            Day::regular().take_while(|day| Some(day) <= marked.last() && !data.has_unfought(*day)).collect()
        };
        audit.through_day = due.last().copied();

        let (days, holes): (Vec<Day>, Vec<Day>) = due.iter().partition(|day| stored.contains(day));
        let (missing, unlisted): (Vec<Day>, Vec<Day>) =
            holes.iter().partition(|day| data.days.contains_key(day));
        for day in missing {
            // In a finished basho with strips, a day with no mark on any of them was never fought.
            if marked.contains(&day) || marked.is_empty() && !data.has_unfought(day) {
                audit.report(
                    BadRows,
                    None,
                    Some(day),
                    format!("day {day} is missing: the site lists it, and no bout is stored"),
                );
            }
        }
        let no_results = finished && due.is_empty();
        if no_results {
            audit.report(
                Gap,
                None,
                None,
                "the site has no daily results, so there are no bouts to check".into(),
            );
        } else if !unlisted.is_empty() {
            let list = unlisted.iter().map(Day::to_string).collect::<Vec<_>>().join(", ");
            let noun = if unlisted.len() == 1 { "day" } else { "days" };
            audit.report(
                Gap,
                None,
                None,
                format!("the site's day table does not list {noun} {list}, so records are not compared"),
            );
        }
        if finished {
            check_leftovers(data, audit);
        }

        let is_old = data.basho < Basho::FIRST_WITHOUT_GAPS;
        let mut divisions = BTreeSet::new();
        if !days.is_empty() {
            divisions.extend(
                data.entries.iter().map(|entry| entry.division).filter(|division| division.is_ranked()),
            );
        }
        if is_old {
            let with_bouts: BTreeSet<_> = data
                .bouts
                .iter()
                .filter(|bout| bout.pairing.counts())
                .filter_map(|bout| bout.pairing.division())
                .collect();
            for division in divisions.extract_if(.., |division| !with_bouts.contains(division)) {
                audit.report(Gap, None, None, format!("the site has no bouts of {division}"));
            }
        }
        Self {
            days: days.into_iter().collect(),
            divisions,
            compares_records: unlisted.is_empty(),
            has_strips: !marked.is_empty(),
            open_day: marked.last().copied().filter(|_| !finished),
            is_old,
        }
    }

    pub fn includes(&self, division: Division) -> bool {
        self.divisions.contains(&division)
    }
}

/// What a finished basho should no longer lack: results for its pairings, and its playoffs.
fn check_leftovers(data: &BashoData, audit: &mut Audit) {
    for day in Day::all().filter(|&day| data.has_unfought(day)) {
        audit.report(Gap, None, Some(day), format!("day {day} still has bouts without a result"));
    }
    let playoffs: Vec<_> = data.bouts.iter().filter(|bout| bout.pairing.day.is_playoff()).collect();
    let fought = |rid| playoffs.iter().any(|bout| bout.pairing.wrestlers().any(|(_, other)| other == rid));
    let mut unexplained =
        data.entries.iter().filter(|entry| entry.awards.contains(&Award::YushoDoten) && !fought(entry.rid));
    let day = Some(Day::PLAYOFF);
    let mut divisions = BTreeSet::new();
    for entry in unexplained.by_ref().filter(|entry| divisions.insert(entry.division)) {
        let message = format!(
            "{} has a yusho_doten, but no {} playoff of his is stored",
            super::who(entry),
            entry.division
        );
        audit.report(Contradiction, Some(entry.rid), day, message);
    }
    if playoffs.is_empty() && divisions.is_empty() && data.days.contains_key(&Day::PLAYOFF) {
        audit.report(Contradiction, None, day, "the site lists a playoff, and none is stored".into());
    }
}
