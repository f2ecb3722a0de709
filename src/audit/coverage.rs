//! Which days and divisions can be compared at all. A hole is one finding, not one for each wrestler.

use std::collections::BTreeSet;

use super::finding::{BashoFindings, Warning, who};
use super::ledger::{DAYS, Ledger};
use crate::model::{Award, Basho, BashoData, Day, Division};

pub struct AuditScope {
    /// For each regular day, whether its bouts should all be stored.
    pub days: [bool; DAYS],
    pub through_day: Option<Day>,
    divisions: BTreeSet<Division>,
    /// False if the site has no bouts for some day that the records count.
    pub compares_records: bool,
    /// Whether no day up to `through_day` is without bouts.
    pub has_every_day: bool,
    /// In a running basho, the day that the strips may still be filling in.
    pub open_day: Option<Day>,
    /// Whether the site is known to lack bouts from this time.
    pub is_old: bool,
    /// Whether a day or a division that was fought has no bouts.
    pub is_partial: bool,
}

impl AuditScope {
    pub fn of(data: &BashoData, ledger: &Ledger, findings: &mut BashoFindings) -> Self {
        let (finished, is_old) = (data.is_finished(), data.basho < Basho::FIRST_WITHOUT_GAPS);
        let last_marked = Day::regular().rfind(|&day| ledger.day(day).is_marked);
        let has_bouts = |day: &Day| ledger.day(*day).bouts > 0;
        let due: Vec<Day> = if finished {
            let last =
                Day::regular().rfind(|day| has_bouts(day) || data.days.contains_key(day)).max(last_marked);
            Day::regular().take_while(|&day| Some(day) <= last).collect()
        } else {
            Day::regular().take_while(|&day| Some(day) <= last_marked && !data.has_unfought(day)).collect()
        };
        let (days, holes): (Vec<Day>, Vec<Day>) = due.iter().copied().partition(has_bouts);
        let (missing, unlisted): (Vec<Day>, Vec<Day>) =
            holes.iter().partition(|day| data.days.contains_key(day));

        let findings_before = findings.all.len();
        for day in missing {
            let (totals, has_unfought) = (ledger.day(day), data.has_unfought(day));
            // In a finished basho with strips, a day with no mark on any of them was never fought.
            if totals.is_marked || last_marked.is_none() && !has_unfought {
                // An old day's page can be empty, or hold only Mae-zumo or pairings.
                let is_as_served =
                    is_old && (!totals.is_marked || totals.rows > 0 || has_unfought) && !totals.has_hole();
                let message = format!("day {day} is missing: the site lists it, and no bout is stored");
                findings.add(is_as_served.then_some(Warning::DaysLacking), None, Some(day), message);
            }
        }
        if finished && due.is_empty() {
            let message = "the site has no daily results, so there are no bouts to check";
            findings.warn(Warning::NoResults, None, None, message.into());
        } else if !unlisted.is_empty() {
            let list = unlisted.iter().map(Day::to_string).collect::<Vec<_>>().join(", ");
            let noun = if unlisted.len() == 1 { "day" } else { "days" };
            let message =
                format!("the site's day table does not list {noun} {list}, so records are not compared");
            findings.warn(Warning::DaysLacking, None, None, message);
        }

        let ranked = data.entries.iter().map(|entry| entry.division).filter(|division| division.is_ranked());
        let mut divisions = BTreeSet::new();
        divisions.extend(ranked.filter(|_| !days.is_empty()));
        for division in divisions.extract_if(.., |division| is_old && !ledger.cards.contains(division)) {
            findings.warn(
                Warning::DivisionLacking,
                None,
                None,
                format!("the site has no bouts of {division}"),
            );
        }
        let is_partial = findings.all.len() > findings_before;
        if finished {
            check_leftovers(data, findings);
        }
        Self {
            days: std::array::from_fn(|at| days.iter().any(|day| day.number() == at + 1)),
            through_day: due.last().copied(),
            divisions,
            compares_records: unlisted.is_empty(),
            has_every_day: holes.is_empty(),
            open_day: last_marked.filter(|_| !finished),
            is_old,
            is_partial,
        }
    }

    pub fn includes(&self, division: Division) -> bool {
        self.divisions.contains(&division)
    }
}

/// What a finished basho should no longer lack: results for its pairings, and its playoffs.
fn check_leftovers(data: &BashoData, findings: &mut BashoFindings) {
    for day in Day::all().filter(|&day| data.has_unfought(day)) {
        findings.warn(
            Warning::Unfought,
            None,
            Some(day),
            format!("day {day} still has bouts without a result"),
        );
    }
    let playoffs: Vec<_> = data.bouts_on(Day::PLAYOFF).collect();
    let fought = |rid| playoffs.iter().any(|bout| bout.pairing.wrestlers().any(|(_, other)| other == rid));
    let unexplained =
        data.entries.iter().filter(|entry| entry.awards.contains(&Award::YushoDoten) && !fought(entry.rid));
    let day = Some(Day::PLAYOFF);
    let mut divisions = BTreeSet::new();
    for entry in unexplained.filter(|entry| divisions.insert(entry.division)) {
        let message =
            format!("{} has a yusho_doten, but no {} playoff of his is stored", who(entry), entry.division);
        findings.warn(Warning::PlayoffLacking, Some(entry.rid), day, message);
    }
    if playoffs.is_empty() && divisions.is_empty() && data.days.contains_key(&Day::PLAYOFF) {
        findings.warn(
            Warning::PlayoffLacking,
            None,
            day,
            "the site lists a playoff, and none is stored".into(),
        );
    }
}
