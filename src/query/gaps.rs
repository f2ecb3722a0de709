//! What the tables lack of what a question reads, and the download that would bring it.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, NaiveDate};
use rustc_hash::FxHashSet;

use super::reads::Reads;
use super::scope::Scope;
use crate::analysis::{Analysed, AsOf, Career, rank_value};
use crate::export::Dataset;
use crate::model::{Basho, BashoData, Day, Division, Entry, Outcome, Page, Status, Which, counted};
use crate::show::words::{joined, range};
use crate::store::{DataDir, FetchLog, StoreError, tables};

/// More stretches of basho than this are given by their two ends.
const MOST_STRETCHES: usize = 3;
const BANZUKE_ALONE: &str = " --bouts off";

/// What a stored basho can be without.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Banzuke,
    Ending,
    Bouts,
    Playoff,
    Results,
    Champion,
    Awards,
    Kimarite,
    BirthDate,
    RankNumber,
}

pub struct Gaps<'a> {
    scope: &'a Scope,
    /// Whether the answer also rests on the basho before those of the scope.
    looks_back: bool,
    /// Whether it rests on the basho just before them, and on the one just after.
    reads_previous: bool,
    reads_next: bool,
    reads_careers: bool,
    reads_strips: bool,
    /// Each lack that would bear on the answer, with the basho that have it.
    lacks: BTreeMap<Lack, BTreeSet<Basho>>,
    /// The newest basho, unless it is over.
    pub unfinished: Option<Basho>,
}

impl<'a> Gaps<'a> {
    pub fn new(scope: &'a Scope, looks_back: bool, reads: &Reads) -> Self {
        let has_table = |datasets: &[Dataset]| datasets.iter().any(|&dataset| reads.has_table(dataset));
        let has_column = |endings: &[&str]| {
            reads
                .column_names()
                .any(|name| endings.iter().any(|ending| name.rsplit('_').next() == Some(ending)))
        };
        let has_named = |names: &[&str]| reads.column_names().any(|name| names.contains(&name));
        let reads_careers = has_table(&[Dataset::Careers, Dataset::Stored(&tables::BANZUKE)]);
        let reads_bouts =
            has_table(&[Dataset::Matchups, Dataset::RikishiBouts, Dataset::Stored(&tables::BOUTS)]);
        let bearing = [
            (Lack::Banzuke, reads_careers || has_column(&["heya", "age", "kg", "cm"])),
            (Lack::Ending, true),
            (Lack::Bouts, reads_bouts || has_named(&["kinboshi", "rating_after"])),
            (Lack::Playoff, scope.has_playoffs),
            (Lack::Results, has_named(&["wins", "losses", "hoshitori"])),
            (Lack::Champion, has_named(&["yusho"])),
            (Lack::Awards, has_named(&["awards"])),
            (Lack::Kimarite, reads_bouts && has_named(&["kimarite", "kimarite_family"])),
            (Lack::BirthDate, has_column(&["age"])),
            (Lack::RankNumber, has_column(&["value"])),
        ];
        let lacks = bearing.into_iter().filter(|&(_, bears)| bears).map(|(lack, _)| (lack, BTreeSet::new()));
        let has_prefix = |prefix: &str| reads.column_names().any(|name| name.starts_with(prefix));
        Self {
            scope,
            looks_back,
            reads_previous: has_prefix("prev_"),
            reads_next: has_prefix("next_"),
            reads_careers,
            reads_strips: has_named(&["hoshitori"]),
            lacks: lacks.collect(),
            unfinished: None,
        }
    }

    pub fn observe(&mut self, analysed: &Analysed, careers: &[Career]) {
        let (data, scope) = (analysed.data, self.scope);
        if scope.basho.is_some_and(|which| !which.may_include(data.basho)) {
            return;
        }
        if analysed.is_newest && !data.is_finished() && !analysed.account.is_over() {
            self.unfinished = Some(data.basho);
        }
        let men: Vec<&Entry> = data.entries.iter().filter(|entry| scope.may_include(entry)).collect();
        let lacks_results = |entry: &&Entry| match entry.record {
            Some(record) => self.reads_strips && record.bouts() > 0 && entry.strip.days() == 0,
            None => true,
        };
        let is_unborn = |entry: &&Entry| {
            analysed.background.wrestlers.get(&entry.rid).is_none_or(|facts| facts.born.is_none())
        };
        for (lack, basho) in &mut self.lacks {
            let is_lacking = match lack {
                Lack::Banzuke => data.entries.is_empty(),
                Lack::Ending => {
                    analysed.is_superseded
                        && !analysed.account.division(Division::Makuuchi, AsOf::Now).is_over()
                }
                Lack::Bouts => lacks_bouts(data, &men),
                Lack::Playoff => lacks_playoff(data, &men),
                Lack::Results => men.iter().any(lacks_results),
                Lack::Champion => {
                    careers.iter().any(|row| row.is_champion.is_none() && scope.may_include(&row.entry))
                }
                Lack::Awards => {
                    data.is_finished()
                        && !men.is_empty()
                        && data.entries.iter().all(|entry| entry.awards.is_empty())
                }
                Lack::Kimarite => lacks_kimarite(data, &men),
                Lack::BirthDate => men.iter().any(is_unborn),
                Lack::RankNumber => lacks_rank_number(analysed, &men),
            };
            if is_lacking {
                basho.insert(data.basho);
            }
        }
    }

    /// A sentence for each thing that is lacking.
    pub fn notes(mut self, dir: &DataDir, today: NaiveDate) -> Result<Vec<String>, StoreError> {
        self.add_empty_tables(dir)?;
        let mut notes = Vec::from_iter(self.missing_note(&self.missing_basho(dir, today)?));
        for (lack, basho) in &self.lacks {
            let Some(which) = covering(basho) else { continue };
            let (what, download) = match lack {
                Lack::Banzuke => ("The banzuke is not stored", Some(BANZUKE_ALONE)),
                Lack::Ending => ("The last days are not stored", Some("")),
                Lack::Bouts => ("Bouts are missing", Some(" --only-missing")),
                Lack::Playoff => ("A tie for the title has no stored playoff", Some("")),
                Lack::Results => ("Some men's results are unknown", Some(BANZUKE_ALONE)),
                Lack::Champion => ("A champion is unknown", Some("")),
                Lack::Awards => ("No award is stored", Some(BANZUKE_ALONE)),
                Lack::Kimarite => ("Some bouts have no kimarite", None),
                Lack::BirthDate => ("Some men have no date of birth, and so no age,", None),
                Lack::RankNumber => ("Some ranks have no number, and so fit no choice of ranks,", None),
            };
            let advice =
                download.map(|flags| format!("; `sumodata --basho {which}{flags}` brings what the site has"));
            notes.push(format!("{what} in {}{}.", described(basho), advice.unwrap_or_default()));
        }
        Ok(notes)
    }

    /// A table can be seen to have no rows of a basho, even if that is not observed.
    fn add_empty_tables(&mut self, dir: &DataDir) -> Result<(), StoreError> {
        let mut begun = dir.stored_basho()?;
        for info in dir.basho_infos()?.iter().filter(|info| info.status != Status::Finished) {
            begun.remove(&info.basho);
        }
        let (first, last) = self.ends();
        for (lack, table) in [(Lack::Banzuke, &tables::BANZUKE), (Lack::Bouts, &tables::BOUTS)] {
            if let Some(basho) = self.lacks.get_mut(&lack) {
                basho.extend(
                    begun.difference(&dir.basho_in(table)?).filter(|&basho| (first..=last).contains(basho)),
                );
            }
        }
        Ok(())
    }

    /// The first and last basho that can bear on the answer.
    fn ends(&self) -> (Basho, Basho) {
        let (first, last) = self.scope.ends();
        let previous =
            regular_basho().take_while(|&basho| basho < first).last().filter(|_| self.reads_previous);
        let first = if self.looks_back { Basho::MIN } else { previous.unwrap_or(first) };
        let last = last.later().next().filter(|_| self.reads_next).unwrap_or(last);
        let (debut, retired) =
            self.scope.wrestler().map_or((None, None), |man| (man.facts.debut, man.facts.retired));
        // He has no rank in the basho of his debut.
        let first_ranked = debut.and_then(|debut| debut.later().next());
        (first.max(first_ranked.unwrap_or(first)), last.min(retired.unwrap_or(last)))
    }

    /// Those before this month, by the calendar. Before 1958 there is none, so the site's menu tells which were
    /// held, and they count only if the question or the tables reach back so far.
    fn missing_basho(&self, dir: &DataDir, today: NaiveDate) -> Result<BTreeSet<Basho>, StoreError> {
        let (stored, (first, last)) = (dir.stored_basho()?, self.ends());
        let this_month = Basho::new(today.year().unsigned_abs(), today.month()).unwrap_or(Basho::MAX);
        let mut held: BTreeSet<Basho> = regular_basho().take_while(|&basho| basho < this_month).collect();
        let earliest = if first == Basho::MIN { stored.first().copied().unwrap_or(last) } else { first };
        if earliest < Basho::FIRST_REGULAR {
            held.extend(FetchLog::read(dir)?.menu.range(earliest..Basho::FIRST_REGULAR));
        }
        Ok(held.difference(&stored).copied().filter(|basho| (first..=last).contains(basho)).collect())
    }

    fn missing_note(&self, missing: &BTreeSet<Basho>) -> Option<String> {
        let is_all_history =
            self.ends() == (Basho::MIN, Basho::MAX) && missing.first() == Some(&Basho::FIRST_REGULAR);
        let which = covering(missing)?;
        let which = if is_all_history { "1958..latest".into() } else { which.to_string() };
        let download = |flags: &str| format!("`sumodata --basho {which}{flags} --only-missing`");
        let with_bouts = format!("about {} requests a basho", Page::MOST_IN_A_BASHO);
        let banzuke = format!("{} brings the banzuke, at one request a basho", download(BANZUKE_ALONE));
        let advice = match (self.reads_careers, self.lacks.contains_key(&Lack::Bouts)) {
            (true, true) => format!("{banzuke}, and without `--bouts off` the bouts, at {with_bouts}"),
            (false, true) => format!("{} brings the bouts, at {with_bouts}", download("")),
            (_, false) => banzuke,
        };
        Some(format!("The tables lack {}; {advice}.", described(missing)))
    }
}

/// Those of the calendar, from 1958 on.
fn regular_basho() -> impl Iterator<Item = Basho> {
    std::iter::once(Basho::FIRST_REGULAR).chain(Basho::FIRST_REGULAR.later())
}

/// Whether one of these men shared the most wins of his division, and no playoff between its leaders is stored.
fn lacks_playoff(data: &BashoData, men: &[&Entry]) -> bool {
    let wins = |entry: &Entry| entry.record.map(|record| record.wins);
    let lacks_one = |division: Division| {
        let field = data.entries.iter().filter(|entry| entry.division == division);
        let most = field.clone().filter_map(wins).max();
        let leaders = field.filter(|entry| most.is_some() && wins(entry) == most);
        let leaders: FxHashSet<_> = leaders.map(|entry| entry.rid).collect();
        let mut fought = data.bouts_on(Day::PLAYOFF).flat_map(|bout| bout.pairing.wrestlers());
        leaders.len() > 1
            && men.iter().any(|man| leaders.contains(&man.rid))
            && !fought.any(|(_, rid)| leaders.contains(&rid))
    };
    let divisions: BTreeSet<Division> = men.iter().map(|man| man.division).collect();
    data.is_finished() && data.basho >= Basho::FIRST_OF_FIFTEEN_DAYS && divisions.into_iter().any(lacks_one)
}

/// Whether these men's records count more bouts than are stored. Without a record, an old basho may have any.
fn lacks_bouts(data: &BashoData, men: &[&Entry]) -> bool {
    let rids: FxHashSet<_> = men.iter().map(|entry| entry.rid).collect();
    let pairings = data.bouts.iter().map(|bout| &bout.pairing).filter(|pairing| pairing.counts());
    let stored =
        pairings.flat_map(|pairing| pairing.wrestlers()).filter(|(_, rid)| rids.contains(rid)).count();
    let is_old = data.basho < Basho::FIRST_WITHOUT_GAPS;
    let due =
        men.iter().map(|entry| entry.record.map_or(usize::from(is_old), |record| record.bouts() as usize));
    stored < due.sum()
}

fn lacks_kimarite(data: &BashoData, men: &[&Entry]) -> bool {
    let rids: FxHashSet<_> = men.iter().map(|entry| entry.rid).collect();
    let mut blank = data
        .bouts
        .iter()
        .filter(|bout| bout.kimarite.is_empty() && matches!(bout.outcome(), Outcome::Win(_)));
    blank.any(|bout| data.entries.is_empty() || bout.pairing.wrestlers().any(|(_, rid)| rids.contains(&rid)))
}

fn lacks_rank_number(analysed: &Analysed, men: &[&Entry]) -> bool {
    let fought = analysed.matchups.iter().filter(|row| row.in_record);
    let contenders = fought.flat_map(|row| [&row.east, &row.west]).filter(|man| man.rid.is_some());
    // A man from Mae-zumo can be lent to the card of Jonokuchi.
    let mut ranks = contenders.map(|man| &man.rank).chain(men.iter().map(|entry| &entry.rank));
    ranks.any(|rank| {
        rank_value(rank).is_none() && rank.parts().is_none_or(|parts| parts.division <= Division::Jonokuchi)
    })
}

/// The least range that has them all. `None` if there are none.
fn covering(basho: &BTreeSet<Basho>) -> Option<Which> {
    Some(Which::between(*basho.first()?, *basho.last()?))
}

/// `201605`, `4 basho (195801, 202001 to 202007)` or `148 basho between 195803 and 198811`.
fn described(basho: &BTreeSet<Basho>) -> String {
    let basho = Vec::from_iter(basho.iter().copied());
    let stretches: Vec<_> = basho.chunk_by(|one, next| one.later().next() == Some(*next)).collect();
    let count = counted(basho.len(), "basho", "basho");
    match basho.as_slice() {
        [only] => only.to_string(),
        [first, .., last] if stretches.len() > MOST_STRETCHES => {
            format!("{count} between {first} and {last}")
        }
        _ => {
            let ends = stretches.iter().filter_map(|stretch| Some(range(stretch.first()?, stretch.last()?)));
            format!("{count} ({})", joined(ends, ", "))
        }
    }
}
