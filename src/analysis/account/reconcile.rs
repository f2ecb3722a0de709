//! Brings the banzuke's strips and records into line with the stored bouts, as after a user's fix.

use super::days::by_division;
use super::roll::{Roll, WrestlerDays};
use crate::model::{BashoData, Day, Entry, Mark, Record, Strip};

/// If a man's strip adds up to his record, both become those of his results. If it does not, the site
/// contradicts itself, there is no telling what the record has counted, and both stay as they are stored.
pub fn reconcile(data: &mut BashoData) {
    let roll = Roll::of(data);
    let is_corrected = |man: &WrestlerDays| man.days().any(|(_, day)| day.correction().is_some());
    if !roll.men().iter().any(|man| is_corrected(man) && man.entry.is_some_and(strip_adds_up)) {
        return;
    }
    let mut corrected = Vec::new();
    for division in by_division(&roll, true).values() {
        for results in &division.men {
            let man = roll.man(results.rid);
            corrected.extend(man.and_then(|man| with_results(man, results.track(Some(Day::LAST)).marks)));
        }
    }
    for entry in corrected {
        if let Ok(place) = data.entries.binary_search_by_key(&entry.rid, |stored| stored.rid) {
            data.entries[place] = entry;
        }
    }
}

/// Whether he has a record, and the marks of his strip come to its wins, losses and draws.
pub fn strip_adds_up(entry: &Entry) -> bool {
    let mut counted = Record::default();
    for (_, mark) in entry.strip.marks() {
        counted.count(mark);
    }
    entry.record.is_some_and(|record| counted == Record { absences: 0, ..record })
}

/// His entry with the stored bouts in it. A strip that is behind them grows as far as `results` are known.
fn with_results(man: &WrestlerDays, results: &[Mark]) -> Option<Entry> {
    let entry = man.entry.filter(|entry| strip_adds_up(entry))?;
    let stored = entry.record?;
    let full_card = if entry.division.is_sekitori() { 15 } else { 7 };
    let is_final = stored.bouts().saturating_add(stored.absences) >= full_card;

    let mut marks: Vec<Mark> = entry.strip.marks().map(|(_, mark)| mark).collect();
    let mut record = Record { absences: stored.absences, ..Record::default() };
    for ((day, his_day), &result) in man.days().zip(results) {
        if his_day.printed.is_none() && result == Mark::Unknown {
            break;
        }
        let Some(mark) = his_day.correction() else { continue };
        if his_day.printed.map_or(is_final, |printed| printed == Mark::NoBout) {
            record.absences = record.absences.saturating_sub(1);
        }
        marks.resize(marks.len().max(day.number()), Mark::NoBout);
        marks[day.index()] = mark;
    }
    for &mark in &marks {
        record.count(mark);
    }
    let strip = Strip::new(&marks.iter().map(|mark| mark.symbol()).collect::<String>());
    Some(Entry { record: Some(record), strip, ..entry.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tests::{basho, bout};
    use crate::model::{Bout, ResultType};

    /// The strip and record of rid 1, who has this strip and these wins, losses and absences on the banzuke.
    fn reconciled(strip: &str, [wins, losses, absences]: [u32; 3], bouts: Vec<Bout>) -> String {
        let mut data = basho("202601", bouts);
        data.entries[0].strip = Strip::new(strip);
        data.entries[0].record = Some(Record { wins, losses, absences, draws: 0 });
        reconcile(&mut data);
        format!("{} {}", data.entries[0].strip.as_str(), data.entries[0].record.unwrap())
    }

    fn win(day: usize) -> Bout {
        bout(day, [1, 2], "yorikiri")
    }

    fn double_forfeit(day: usize) -> Bout {
        Bout { winner: None, ..bout(day, [1, 2], "fusen") }
    }

    #[test]
    fn a_stored_bout_goes_before_the_strips_mark() {
        assert_eq!(reconciled("○●●", [1, 2, 0], vec![win(2)]), "○○● 2-1");
    }

    #[test]
    fn a_strip_that_does_not_add_up_is_left_with_its_record() {
        assert_eq!(reconciled("○●●", [2, 1, 0], vec![win(2)]), "○●● 2-1");
    }

    #[test]
    fn a_result_in_place_of_an_absence_lowers_the_absences() {
        assert_eq!(reconciled("○––", [1, 0, 2], vec![win(2)]), "○○– 2-0-1");
        assert_eq!(reconciled("○", [1, 0, 14], vec![win(2)]), "○○ 2-0-13");
    }

    #[test]
    fn a_banzuke_that_is_behind_takes_the_later_days_and_keeps_its_absences() {
        assert_eq!(reconciled("○–", [1, 0, 1], vec![win(3), win(4)]), "○–○○ 3-0-1");
    }

    #[test]
    fn a_strip_does_not_grow_past_a_day_that_is_not_stored() {
        assert_eq!(reconciled("○", [1, 0, 0], vec![win(2), win(4)]), "○○ 2-0");
    }

    #[test]
    fn an_unknown_result_changes_nothing() {
        let unknown = |day| Bout { result_type: ResultType::Unknown, ..win(day) };
        assert_eq!(reconciled("●–", [0, 1, 1], vec![unknown(1), unknown(2)]), "●– 0-1-1");
    }

    #[test]
    fn a_double_forfeit_counts_only_where_the_strip_has_a_bout() {
        assert_eq!(reconciled("○–", [1, 0, 14], (1..=3).map(double_forfeit).collect()), "■– 0-1-14");
    }

    #[test]
    fn a_repeated_row_counts_once() {
        assert_eq!(reconciled("●", [0, 1, 0], vec![win(1), win(1)]), "○ 1-0");
    }
}
