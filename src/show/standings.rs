//! Lists of wrestlers: the leaders, who is out or back, and a banzuke before its first day.

use std::cmp::Ordering;
use std::num::NonZeroUsize;

use super::chances::Chances;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, kanji, list, name_of};
use crate::analysis::{Attendance, Career, DivisionDay, StandingRow, rank_value};
use crate::forecast::Prospect;
use crate::model::{Award, Day};

/// By default the leaders are whole groups with the same number of wins, as far as they fit in this many lines.
const MOST_LEADERS: usize = 8;
const FAVOURITES: usize = 3;
const PRIZES: [Award; 3] = [Award::ShukunSho, Award::KantoSho, Award::GinoSho];

pub fn leaders(page: &mut TextPage, division: &DivisionDay, chances: &Chances, top: Option<NonZeroUsize>) {
    let standings = division.standings.as_slice();
    if standings.first().is_none_or(|first| wins(first).is_none() && !first.standing.has_title()) {
        return;
    }
    let is_open =
        !division.is_over() && division.title.is_none() && chances.outlook(division.division).is_some();
    page.heading(match (division.is_over(), is_open) {
        (true, _) => "Final standings",
        (_, true) => "Leaders, with their chances of the title",
        _ => "Leaders",
    });
    let shown = top.map_or_else(|| whole_groups(standings), NonZeroUsize::get).min(standings.len());
    let (listed, rest) = standings.split_at(shown);
    let line = |man: &StandingRow| {
        let entry = &man.career.entry;
        let style = if man.standing.has_title() { Style::Bold } else { Style::Plain };
        let title = man.awards.iter().copied().find(|award| !PRIZES.contains(award));
        [
            Cell::of(man.standing.record).styled(style),
            cell(&entry.rank).styled(Style::Dim),
            cell(name_of(man)).styled(style),
            cell(kanji(&entry.shikona)).styled(style),
            cell(man.standing.strip()),
            Cell::of(chances.yusho(entry.rid).filter(|_| is_open)).styled(Style::Bold),
            Cell::of(title.map(words::award)).styled(Style::Notable),
        ]
    };
    let columns = [Right, Left, Left, Left, Left, Right, Left].map(|align| ("", align));
    page.table(&TextTable::new(columns, listed.iter().map(line)));
    let level =
        rest.iter().filter(|man| wins(man).is_some() && Some(wins(man)) == listed.last().map(wins)).count();
    if level > 0 {
        page.paragraph(Style::Dim, &format!("  and {level} more with as many wins"));
    }
    let unknown = if division.is_over() { "unknown: the stored results do not decide it" } else { "" };
    let title = ("Title", words::title(division).unwrap_or(unknown.into()));
    page.facts([title].into_iter().chain(prizes(division).map(|(prize, winners)| (prize, list(winners)))));
    favourites(page, division, chances, listed);
}

/// Each of the three special prizes with its winners, who are known once the division is over.
pub fn prizes(division: &DivisionDay) -> [(&'static str, Vec<String>); 3] {
    PRIZES.map(|prize| {
        let winners = division.standings.iter().filter(|man| man.awards.contains(&prize));
        (words::award(prize), winners.map(name_of).collect())
    })
}

/// The likeliest champions, unless the men who are `listed` with their chances include them all.
pub fn favourites(page: &mut TextPage, division: &DivisionDay, chances: &Chances, listed: &[StandingRow]) {
    let Some(forecast) = chances.outlook(division.division).filter(|_| !division.is_over()) else { return };
    let is_listed = |prospect: &Prospect| listed.iter().any(|man| man.standing.rid == prospect.man.entry.rid);
    let open = forecast.prospects.iter().filter(|prospect| prospect.yusho.outcome().is_none());
    if !open.take(FAVOURITES).all(is_listed) {
        page.facts([("Favourites", list(chances.favourites(division.division).take(FAVOURITES)))]);
    }
}

fn wins(man: &StandingRow) -> Option<u32> {
    man.standing.record.map(|record| record.wins)
}

/// How many leaders to list. Only the first group is ever cut.
fn whole_groups(standings: &[StandingRow]) -> usize {
    let mut shown = 0;
    for group in standings.chunk_by(|one, other| wins(one) == wins(other)) {
        if shown + group.len() > MOST_LEADERS {
            break;
        }
        shown += group.len();
    }
    if shown == 0 { MOST_LEADERS } else { shown }
}

/// Who has withdrawn or returned, by the evening of the day or on the next card.
pub fn attendance(page: &mut TextPage, division: &DivisionDay) {
    let (mut absent, mut withdrawn, mut returned) = (Vec::new(), Vec::new(), Vec::new());
    for man in &division.standings {
        match man.standing.attendance {
            Some(Attendance::OutSince(day)) if day.number() == 1 => absent.push(man),
            Some(Attendance::OutSince(day)) => withdrawn.push((day, man)),
            Some(Attendance::BackOn(day)) => returned.push((day, man)),
            None => {}
        }
    }
    let dated = |mut men: Vec<(Day, &StandingRow)>| {
        men.sort_by_key(|&(day, _)| std::cmp::Reverse(day));
        list(men.into_iter().map(|(day, man)| format!("{} (day {day})", name_of(man))))
    };
    let absent = list(absent.into_iter().map(name_of));
    page.facts([("Withdrawn", dated(withdrawn)), ("Returned", dated(returned)), ("Absent", absent)]);
}

/// `standings` are in the banzuke's order, since nobody has fought yet.
pub fn banzuke(page: &mut TextPage, standings: &[StandingRow], knows_previous_ranks: bool) {
    let line = |man: &StandingRow| {
        let Career { entry, previous, .. } = &man.career;
        [
            cell(&entry.rank).styled(Style::Dim),
            cell(name_of(man)),
            cell(kanji(&entry.shikona)),
            cell(&entry.heya),
            if knows_previous_ranks { movement(&man.career) } else { Cell::default() },
            Cell::of(previous.as_ref().and_then(|place| place.record)),
        ]
    };
    let columns =
        [("Rank", Left), ("Wrestler", Left), ("", Left), ("Stable", Left), ("Move", Left), ("After", Right)];
    page.heading("Banzuke");
    page.table(&TextTable::new(columns, standings.iter().map(line)));
}

fn movement(Career { entry, previous, .. }: &Career) -> Cell {
    let Some(previous) = previous else { return cell("new").styled(Style::Good) };
    // An unranked man, as in Mae-zumo, is below everyone.
    let [now, before] = [&entry.rank, &previous.rank].map(|rank| rank_value(rank).unwrap_or(u32::MAX));
    let (word, style) = match now.cmp(&before) {
        Ordering::Less => ("up", Style::Good),
        Ordering::Greater => ("down", Style::Bad),
        Ordering::Equal => return cell("same").styled(Style::Dim),
    };
    cell(format!("{word} from {}", previous.rank)).styled(style)
}
