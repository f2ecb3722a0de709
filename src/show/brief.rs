//! `sumodata show --brief`: the day's news as a post for a bot.

use super::chances::Chances;
use super::words::{self, joined, name_of};
use super::wrap::GLUE;
use crate::analysis::{Attendance, DivisionDay, Matchup, StandingRow, Tournament};
use crate::model::{Day, Status};

/// With the final line break.
const MOST_CHARACTERS: usize = 500;
const MOST_ITEMS: usize = 5;

/// One line of the post.
struct News {
    label: String,
    /// The weightiest first.
    items: Vec<String>,
    shown: usize,
}

pub fn post(tournament: &Tournament, divisions: &[DivisionDay], chances: &Chances) -> String {
    let heading = heading(tournament, divisions);
    let mut news = Vec::new();
    for division in divisions {
        for (label, items) in news_of(division, chances).into_iter().filter(|(_, items)| !items.is_empty()) {
            let label = match divisions {
                [_] => label.into(),
                _ => format!("{} {}", division.division, label.to_lowercase()),
            };
            news.push(News { label, shown: items.len().min(MOST_ITEMS), items });
        }
    }
    loop {
        let lines = std::iter::once(heading.clone()).chain(news.iter().map(News::line));
        let text = joined(lines, "\n").replace(GLUE, " ");
        // The longest list gives up its last item. Once each has one, the last lines go.
        let longest = news.iter_mut().filter(|news| news.shown > 0).max_by_key(|news| news.shown);
        match longest {
            Some(longest) if text.chars().count() >= MOST_CHARACTERS => longest.shown -= 1,
            _ => return text.chars().take(MOST_CHARACTERS - 1).chain(['\n']).collect(),
        }
    }
}

impl News {
    fn line(&self) -> String {
        let (label, items) = (&self.label, joined(&self.items[..self.shown], ", "));
        match self.items.len() - self.shown {
            _ if self.shown == 0 => String::new(),
            0 => format!("{label}: {items}."),
            more => format!("{label}: {items} and {more} more."),
        }
    }
}

fn heading(tournament: &Tournament, divisions: &[DivisionDay]) -> String {
    let day = divisions.first().and_then(|division| division.day).map(|day| day.min(Day::LAST));
    let is_under_way = divisions.iter().flat_map(|division| &division.next).any(|row| Some(row.day) == day);
    let when = match day {
        _ if divisions.iter().all(DivisionDay::is_over) => {
            joined([words::or_empty(day, |day| format!("day {day}")), "final".into()], ", ")
        }
        Some(day) => format!("day {day}{}", if is_under_way { " so far" } else { "" }),
        None => words::starts_on(&tournament.data).unwrap_or_else(|| "The banzuke is out".into()),
    };
    let division = match divisions {
        [only] => only.division.into_str(),
        _ => "",
    };
    format!("{}: {when}", joined([&words::basho_name(&tournament.data), division], ", "))
}

fn news_of(today: &DivisionDay, chances: &Chances) -> Vec<(&'static str, Vec<String>)> {
    let favourite = chances.favourites(today.division).next().filter(|_| !today.is_over());
    let favourite = ("Favourite", Vec::from_iter(favourite));
    let men = today.standings.as_slice();
    if today.status == Status::Announced {
        let ranked = men.iter().map(|man| format!("{} ({})", name_of(man), man.career.entry.rank));
        return vec![("At the top", ranked.take(MOST_ITEMS).collect()), favourite];
    }
    let mut surprises: Vec<&Matchup> =
        today.results.iter().filter(|row| row.is_kinboshi() || row.is_upset()).collect();
    let chance = |row: &Matchup| row.winner().and_then(|side| row.win_chance(side)).unwrap_or(1.0);
    surprises.sort_by(|one, other| chance(one).total_cmp(&chance(other)));
    let told = |is_kinboshi| {
        surprises
            .iter()
            .filter(|row| row.is_kinboshi() == is_kinboshi)
            .filter_map(|row| words::surprise(row))
            .collect()
    };
    let mut by_rank: Vec<&StandingRow> = men.iter().collect();
    by_rank.sort_by_key(|man| man.career.entry.order);
    let changed = |change: fn(Day) -> Attendance| {
        let today = today.day.map(change);
        by_rank
            .iter()
            .filter(|man| today.is_some() && man.standing.attendance == today)
            .map(|man| name_of(man))
            .collect()
    };
    let mut news = race(today);
    news.extend([
        favourite,
        ("Kinboshi", told(true)),
        ("Upsets", told(false)),
        (if today.day == Day::new(1) { "Absent" } else { "Withdrawn" }, changed(Attendance::OutSince)),
        ("Returned", changed(Attendance::BackOn)),
    ]);
    news
}

/// The champion or the leaders, and those next to them. Below Juryo these are often too many to be news.
fn race(today: &DivisionDay) -> Vec<(&'static str, Vec<String>)> {
    let told = |man: &StandingRow| Some(format!("{} {}", name_of(man), man.standing.record?));
    let wins = |man: &StandingRow| (man.standing.has_title(), man.standing.record.map(|record| record.wins));
    let groups = today.standings.chunk_by(|one, other| wins(one) == wins(other));
    let mut groups = groups.map(|men| men.iter().filter_map(told).collect::<Vec<_>>());
    let first = groups.next().unwrap_or_default();
    let lead = match (words::title(today), first.len()) {
        (Some(title), _) => ("Champion", vec![title]),
        (_, 1) => ("Leader", first),
        _ if today.is_over() => ("Tied, with the champion unknown", first),
        _ => ("Leaders", first),
    };
    let chasers = groups.next().filter(|_| today.division.is_sekitori()).unwrap_or_default();
    vec![lead, ("Behind", chasers)]
}
