//! The champions whom the banzuke marks, against the results.

use super::finding::{BashoFindings, Warning, who};
use crate::analysis::{Account, Roll};
use crate::model::{Award, Basho, BashoData, Bout, Day, Entry, Mark};

pub fn check(roll: &Roll, findings: &mut BashoFindings) {
    let data = roll.data;
    let is_marked = |entry: &&Entry| entry.awards.contains(&Award::Yusho) && entry.division.is_ranked();
    let champions: Vec<&Entry> = data.entries.iter().filter(is_marked).collect();
    if champions.is_empty() {
        return;
    }
    let account = Account::of(roll, false);
    for champion in champions {
        let by_results = account.title_by_results(champion.division);
        let (day, why) = match by_results {
            Some(title) if title.champion == champion.rid => continue,
            Some(title) => {
                let winner = data.entries.iter().find(|entry| entry.rid == title.champion);
                let winner = winner.map_or_else(|| format!("rid {}", title.champion), who);
                let what = if title.day == Some(Day::PLAYOFF) { "won the playoff" } else { "has more wins" };
                (title.day.filter(|day| day.is_playoff()), format!("{winner} {what}"))
            }
            None if lost_a_playoff_bout(data, champion) => (
                Some(Day::PLAYOFF),
                "he lost in the playoff, and its stored bouts do not make him the winner".into(),
            ),
            None => continue,
        };
        // A lost regular bout is found against the strips, which say whether the site or the row is at fault.
        let is_ours =
            day.is_some() && data.basho >= Basho::FIRST_WITHOUT_GAPS && !data.has_unfought(Day::PLAYOFF);
        let message = format!("{} is marked as the {} champion, but {why}", who(champion), champion.division);
        findings.add((!is_ours).then_some(Warning::OtherChampion), Some(champion.rid), day, message);
    }
}

fn lost_a_playoff_bout(data: &BashoData, champion: &Entry) -> bool {
    let is_lost = |bout: &Bout| {
        bout.pairing
            .wrestlers()
            .any(|(side, rid)| rid == champion.rid && bout.mark(side).plain() == Mark::Loss)
    };
    data.bouts_on(Day::PLAYOFF).any(is_lost)
}
