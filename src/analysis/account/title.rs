//! Who has a division's title, and since which day.

use serde::Serialize;

use super::days::{DailyResults, DivisionDays};
use super::standing::{Standing, most_wins};
use crate::model::{BashoData, Day, Rid, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Title {
    #[serde(rename = "rid")]
    pub champion: Rid,
    /// The day after which nobody could catch him, or 16 for a tie. `None` if missing results hide it.
    pub day: Option<Day>,
}

/// The title of a man whom nobody can catch.
pub(super) fn by_lead(days: &DivisionDays, through: Option<Day>) -> Option<Title> {
    let champion = out_of_reach(days, through?)?;
    let decided = Day::regular().rev().skip_while(|&day| Some(day) > through);
    let day = decided.take_while(|&day| out_of_reach(days, day) == Some(champion)).last();
    let is_known = days.men.iter().all(|man| man.track(day).unknown() == 0);
    Some(Title { champion, day: day.filter(|_| is_known) })
}

fn out_of_reach(days: &DivisionDays, day: Day) -> Option<Rid> {
    match contenders(days, day).as_slice() {
        [only] => Some(only.rid),
        _ => None,
    }
}

/// The men who can still have as many wins as the leader has now.
fn contenders(days: &DivisionDays, day: Day) -> Vec<&DailyResults> {
    let lead = days.men.iter().map(|man| wins(man, day)).max().unwrap_or(0);
    days.men.iter().filter(|man| most_wins(man, Some(day)) >= lead).collect()
}

fn wins(man: &DailyResults, day: Day) -> u32 {
    man.track(Some(day)).known_record().wins
}

/// The men who share the most wins after the last day. Empty if a missing result leaves that in doubt.
fn tied(days: &DivisionDays) -> Vec<Rid> {
    let men = contenders(days, Day::LAST);
    let is_certain = |man: &&DailyResults| wins(man, Day::LAST) == most_wins(man, Some(Day::LAST));
    let is_tie = days.reached == Some(Day::LAST) && men.len() > 1 && men.iter().all(is_certain);
    if is_tie { men.iter().map(|man| man.rid).collect() } else { Vec::new() }
}

/// The playoffs of all divisions.
pub(super) struct Playoffs {
    /// The winner and the loser of each bout.
    results: Vec<(Rid, Rid)>,
    /// The men who have a bout to come.
    pub waiting: Vec<Rid>,
}

impl Playoffs {
    pub fn of(data: &BashoData) -> Self {
        let results = data.bouts_on(Day::PLAYOFF).filter_map(|bout| {
            let winner = bout.outcome().winner()?;
            bout.pairing.corner(winner).rid.zip(bout.pairing.corner(winner.other()).rid)
        });
        let scheduled = data.scheduled.iter().filter(|pairing| pairing.day.is_playoff());
        let waiting = scheduled.flat_map(|pairing| pairing.wrestlers()).map(|(_, rid)| rid);
        Self { results: results.collect(), waiting: waiting.collect() }
    }
}

pub(super) fn by_playoff(days: &DivisionDays, playoffs: &Playoffs) -> Option<Title> {
    let champion = playoff_winner(&tied(days), &playoffs.results)?;
    Some(Title { champion, day: Some(Day::PLAYOFF) })
}

/// Knockout rounds leave two men or three, and the champion is he who has beaten the others that are left.
/// Of three, only the first to win twice running has done that, so the order of the bouts is not needed.
///
/// Each of `results` is a winner and a loser.
fn playoff_winner(tied: &[Rid], results: &[(Rid, Rid)]) -> Option<Rid> {
    let beat = |winner: Rid, loser: Rid| results.contains(&(winner, loser));
    let (mut men, mut places) = (tied.to_vec(), tied.len());
    while places > 3 {
        let round = men.clone();
        men.retain(|&man| {
            round.iter().any(|&other| beat(man, other)) || !round.iter().any(|&other| beat(other, man))
        });
        places = places.div_ceil(2);
    }
    let leader =
        men.iter().copied().find(|&man| men.iter().all(|&other| other == man || beat(man, other)))?;
    // A man who had a bye and then lost looks knocked out, but among three he is still to be beaten.
    let beaten = tied.iter().filter(|&&other| beat(leader, other)).count();
    (men.len() == places || beaten >= places).then_some(leader)
}

/// The title of the man whom the banzuke marks, with its day if the results tell it.
pub(super) fn as_marked(champion: Rid, by_bouts: Option<Title>, days: &DivisionDays) -> Title {
    let after_tie = || Title { champion, day: tied(days).contains(&champion).then_some(Day::PLAYOFF) };
    by_bouts.filter(|title| title.champion == champion).unwrap_or_else(after_tie)
}

/// Says of each man whether he can win or has won, and puts the champion first.
pub(super) fn mark_champion(standings: &mut [Standing], title: Option<Title>, status: Status) {
    let lead = standings.iter().map(|man| man.fewest_wins).max().unwrap_or(0);
    for man in standings.iter_mut() {
        man.can_win = title.map_or(man.most_wins >= lead, |title| title.champion == man.rid);
        man.is_champion = match title {
            Some(_) => Some(man.can_win),
            None if status == Status::Finished && man.can_win => None,
            None => Some(false),
        };
    }
    standings.sort_by_key(|man| !man.has_title());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_playoff_has_a_winner_only_when_it_is_complete_whatever_the_order_of_its_rows() {
        let rid = |letter: char| (letter as u32).to_string().parse::<Rid>().unwrap();
        // Each pair of letters is a winner and a loser, in the order of fighting.
        for (men, bouts) in [
            ("AB", "BA"),
            ("ABC", "AB AC"),
            ("ABC", "AB CA CB"),
            ("ABC", "AB CA BC AB CA BC BA"),
            ("ABCD", "AB CD CA"),
            ("ABCDE", "AD BE AB CA BC BA"),
            ("ABCDE", "AD BE AC BA BC"),
            ("ABCDE", "AD BE AC AB"),
            ("ABCDE", "AD BE CA CB"),
            ("ABCDEF", "AD BE CF AB CA CB"),
            ("ABCDEFG", "AD BE CF AG BC BA"),
            ("ABCDEFGH", "AE BF CG DH AB DC DA"),
        ] {
            let pair = |bout: &str| bout.chars().map(rid).collect::<Vec<_>>();
            let mut results: Vec<_> = bouts.split(' ').map(pair).map(|men| (men[0], men[1])).collect();
            let winner = |results: &[(Rid, Rid)]| playoff_winner(&pair(men), results);
            for fought in 0..results.len() {
                assert_eq!(winner(&results[..fought]), None, "{bouts}, after {fought}");
            }
            let (champion, _) = results[results.len() - 1];
            assert_eq!(winner(&results), Some(champion), "{bouts}");
            results.reverse();
            assert_eq!(winner(&results), Some(champion), "{bouts}, reversed");
        }
    }
}
