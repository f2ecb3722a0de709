//! How one wrestler stands at a moment.

use super::days::DailyResults;
use crate::model::{Day, Division, Mark, Record, Rid};

/// Below Juryo a man has a bout in each two days, and his seventh in the last three.
const ROUNDS: usize = 7;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Standing {
    pub rid: Rid,
    /// One for each day so far, from day 1. It is `Unknown` for a result that is not stored.
    pub marks: Vec<Mark>,
    /// `None` if a result so far is unknown. After the division's last bout it is the banzuke's.
    pub record: Option<Record>,
    /// Those won so far. `None` if his bouts are not stored, or he is a maegashira and one of his wins is not.
    pub kinboshi: Option<u32>,
    /// False if none of the bouts that he has fought is stored, or none of his division's.
    pub has_bouts: bool,
    /// His wins as far as they are stored, and the most that he can end with.
    pub fewest_wins: u32,
    pub most_wins: u32,
    /// The last change in whether he takes part. `None` if he has missed nothing.
    pub attendance: Option<Attendance>,
    /// Whether he has the title, or can still have as many wins as anyone.
    pub can_win: bool,
    /// `None` if the division is over, its champion is unknown, and he may be the one.
    pub is_champion: Option<bool>,
}

/// The start of a wrestler's absence, or its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    /// He has forfeited or sat out every day from this one.
    OutSince(Day),
    /// He was out, and has fought again from this day or is on its card.
    BackOn(Day),
}

impl Attendance {
    pub fn out_since(self) -> Option<Day> {
        match self {
            Self::OutSince(day) => Some(day),
            Self::BackOn(_) => None,
        }
    }
}

impl Standing {
    pub(super) fn of(man: &DailyResults, through: Option<Day>, has_ended: bool) -> Self {
        let track = man.track(through);
        let (marks, known) = (track.marks, track.known_record());
        let is_untold = has_ended && marks.is_empty();
        let counted = track.record().filter(|_| !is_untold);
        // A banzuke that was fetched before the last bouts is behind them.
        let is_up_to_date = |record: &Record| record.bouts().saturating_add(record.absences) >= known.bouts();
        let printed = man.printed.filter(|record| has_ended && is_up_to_date(record));
        let record = printed.or(counted);
        Self {
            rid: man.rid,
            marks: marks.to_vec(),
            record,
            kinboshi: man.kinboshi(marks.len(), record.map(|record| record.wins)),
            has_bouts: man.has_bouts,
            fewest_wins: printed.unwrap_or(known).wins,
            most_wins: printed.map_or_else(|| most_wins(man, through), |record| record.wins),
            attendance: attendance(man, marks),
            can_win: false,
            is_champion: Some(false),
        }
    }

    /// The wins that he ends with, once those are certain.
    pub fn final_wins(&self) -> Option<u32> {
        (self.fewest_wins == self.most_wins).then_some(self.most_wins)
    }

    pub fn has_title(&self) -> bool {
        self.is_champion == Some(true)
    }

    pub fn strip(&self) -> String {
        self.marks.iter().map(|mark| mark.symbol()).collect()
    }
}

/// His wins, if he has won each bout that is not stored and wins each that is left. A man who is out can return.
pub(super) fn most_wins(man: &DailyResults, through: Option<Day>) -> u32 {
    let track = man.track(through);
    let (marks, known, unknown) = (track.marks, track.known_record(), track.unknown());
    let days_left = Day::LAST.number() - marks.len();
    let open = if man.fights_seven {
        let rounds_left = ROUNDS.saturating_sub(marks.len() / 2).max(1);
        let bouts_left = (rounds_left + usize::from(may_catch_up(man, marks))).min(days_left);
        (unknown + bouts_left).min(ROUNDS.saturating_sub(known.bouts() as usize))
    } else {
        unknown + days_left
    };
    known.wins + open as u32
}

fn attendance(man: &DailyResults, marks: &[Mark]) -> Option<Attendance> {
    let mut change = None;
    let is_out = |change| matches!(change, Some(Attendance::OutSince(_)));
    for (day, &mark) in Day::regular().zip(marks) {
        let out_since = match mark {
            Mark::ForfeitLoss => Some(day),
            Mark::NoBout if man.division.is_sekitori() => Some(day),
            Mark::NoBout if man.fights_seven => first_missed_round(man, &marks[..day.number()]),
            Mark::NoBout | Mark::Unknown => None,
            Mark::Win | Mark::Loss | Mark::ForfeitWin | Mark::Draw => {
                if is_out(change) {
                    change = Some(Attendance::BackOn(day));
                }
                None
            }
        };
        if !is_out(change) {
            change = out_since.map(Attendance::OutSince).or(change);
        }
    }
    match Day::regular().nth(marks.len()) {
        Some(next) if is_out(change) && man.paired[next.index()] => Some(Attendance::BackOn(next)),
        _ => change,
    }
}

/// If these marks end with a round that he has missed, the first day of the round after his last bout.
fn first_missed_round(man: &DailyResults, marks: &[Mark]) -> Option<Day> {
    let first_day = match marks.len() {
        15 => 13,
        day @ (2 | 4 | 6 | 8 | 10 | 12) => day - 1,
        _ => return None,
    };
    let last_bout = marks.iter().rposition(|&mark| mark != Mark::NoBout).map_or(0, |at| at + 1);
    let is_missed = last_bout < first_day && bouts_behind(marks) > 0 && !may_catch_up(man, marks);
    Day::new(last_bout.next_multiple_of(2) + 1).filter(|_| is_missed)
}

/// When a round has an odd number of men, one at the foot of Jonokuchi sits it out and makes the bout up later.
fn may_catch_up(man: &DailyResults, marks: &[Mark]) -> bool {
    man.division == Division::Jonokuchi && bouts_behind(marks) == 1 && marks.len() < Day::LAST.number()
}

/// How many fewer bouts he has had than rounds have gone by.
fn bouts_behind(marks: &[Mark]) -> usize {
    let rounds = if marks.len() < Day::LAST.number() { (marks.len() / 2).min(ROUNDS - 1) } else { ROUNDS };
    rounds.saturating_sub(marks.iter().filter(|&&mark| mark != Mark::NoBout).count())
}
