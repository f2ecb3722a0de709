//! `sumodata show --brief`: the day's news as a post for a bot.

use super::chances::Chances;
use super::standings;
use super::text::wrap::GLUE;
use super::words::{self, joined, name_of};
use crate::analysis::{Attendance, DivisionDay, Matchup, StandingRow, Tournament};
use crate::model::{Day, Status};

/// With the final line break.
const MOST_CHARACTERS: usize = 500;
const MOST_ITEMS: usize = 5;

/// One line of the post.
struct News {
    label: String,
    topic: Topic,
    /// The weightiest first.
    items: Vec<String>,
    shown: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// The leaders or the winners, who are all named if there is any room.
    Honours,
    Chasers,
    Other,
}

/// What a post that is too long can give up. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    LineOfHonours,
    OtherLine,
    OneOfTheHonoured,
    LastChaser,
    OneOfSeveral,
}

pub fn post(tournament: &Tournament, divisions: &[DivisionDay], chances: &Chances) -> String {
    let heading = heading(tournament, divisions);
    let mut news = Vec::new();
    for division in divisions {
        for mut line in news_of(division, chances) {
            if divisions.len() > 1 {
                line.label = format!("{} {}", division.division, line.label.to_lowercase());
            }
            news.push(line);
        }
    }
    loop {
        let lines = std::iter::once(heading.clone()).chain(news.iter().map(News::line));
        let text = joined(lines, "\n").replace(GLUE, " ");
        // Of equal cuts, that in the longest list goes first, and then that in the last.
        match news.iter_mut().filter(|news| news.shown > 0).max_by_key(|news| (news.cut(), news.shown)) {
            Some(news) if text.chars().count() >= MOST_CHARACTERS => news.shown -= 1,
            _ => return text.chars().take(MOST_CHARACTERS - 1).chain(['\n']).collect(),
        }
    }
}

impl News {
    fn new(topic: Topic, label: &str, items: Vec<String>) -> Self {
        let shown = if topic == Topic::Honours { items.len() } else { items.len().min(MOST_ITEMS) };
        Self { label: label.into(), topic, items, shown }
    }

    fn other(label: &str, items: Vec<String>) -> Self {
        Self::new(Topic::Other, label, items)
    }

    /// What it would mean to show one item fewer.
    fn cut(&self) -> Cut {
        match (self.topic, self.shown) {
            (Topic::Honours, 2..) => Cut::OneOfTheHonoured,
            (_, 2..) => Cut::OneOfSeveral,
            (Topic::Chasers, _) => Cut::LastChaser,
            (Topic::Other, _) => Cut::OtherLine,
            (Topic::Honours, _) => Cut::LineOfHonours,
        }
    }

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

fn news_of(today: &DivisionDay, chances: &Chances) -> Vec<News> {
    let favourite = chances.favourites(today.division).next().filter(|_| !today.is_over());
    let favourite = News::other("Favourite", Vec::from_iter(favourite));
    let stakes = News::other("At stake", chances.stakes(today.division));
    let men = today.standings.as_slice();
    if today.status == Status::Announced {
        let ranked = men.iter().map(|man| format!("{} ({})", name_of(man), man.career.entry.rank));
        return vec![News::other("At the top", ranked.take(MOST_ITEMS).collect()), favourite, stakes];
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
        stakes,
        News::other("Kinboshi", told(true)),
        News::other("Upsets", told(false)),
        News::other(
            if today.day == Day::new(1) { "Absent" } else { "Withdrawn" },
            changed(Attendance::OutSince),
        ),
        News::other("Returned", changed(Attendance::BackOn)),
    ]);
    news.extend(standings::prizes(today).map(|(prize, winners)| News::new(Topic::Honours, prize, winners)));
    news
}

/// The champion or the leaders, and those next to them. Below Juryo these are often too many to be news.
fn race(today: &DivisionDay) -> Vec<News> {
    let told = |man: &StandingRow| {
        // A man who has yet to fight is no part of the race.
        let record = man.standing.record.filter(|record| record.bouts() > 0)?;
        Some(format!("{} {record}", name_of(man)))
    };
    let wins = |man: &StandingRow| (man.standing.has_title(), man.standing.record.map(|record| record.wins));
    let groups = today.standings.chunk_by(|one, other| wins(one) == wins(other));
    let mut groups = groups.map(|men| men.iter().filter_map(told).collect::<Vec<_>>());
    let first = groups.next().unwrap_or_default();
    let (label, leaders) = match (words::title(today), first.len()) {
        (Some(title), _) => ("Champion", vec![title]),
        (_, 1) => ("Leader", first),
        _ if today.is_over() => ("Tied, with the champion unknown", first),
        _ => ("Leaders", first),
    };
    let chasers = groups.next().filter(|_| today.division.is_sekitori()).unwrap_or_default();
    let has_champion = today.standings.iter().any(|man| man.standing.has_title());
    let behind = if has_champion && today.is_over() { "Runner-up" } else { "Behind" };
    vec![News::new(Topic::Honours, label, leaders), News::new(Topic::Chasers, behind, chasers)]
}
