//! What is known only grows: counts what a page would take away from its own stored rows.

use std::collections::{BTreeMap, BTreeSet};

use super::Mode;
use super::emptied::{emptied_cells, has_result, is_unranked_man, thing_of};
use super::lineup::{Lineup, RowOutcome};
use crate::model::{Status, Strip, counted};
use crate::store::tables::{BANZUKE, BOUTS};
use crate::store::{Col, Row, Table};

/// A page that loses more is no correction.
const MOST_LOST_BY_A_CORRECTION: usize = 2;

#[derive(Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// The page adds, or corrects.
    #[default]
    Sound,
    /// The page lacks stored values or unranked men, which are kept.
    Thin,
    Behind(Behind),
}

/// The page would take away more than a correction does, so nothing is taken from it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it would {0}")]
pub struct Behind(String);

#[derive(Default)]
pub struct Losses {
    /// The keys of the bouts and ranked men that go, by table.
    removed: BTreeMap<&'static str, Vec<String>>,
    /// The keys of the unranked men, who go unless the page is thin.
    unranked: Vec<String>,
    /// The keys of the bouts and men that the page lacks, and that an upsert keeps.
    strays: BTreeMap<&'static str, Vec<String>>,
    /// The keys of the bouts that lose their winner.
    unfought: Vec<String>,
    shortened_strips: Vec<String>,
    /// Each as its wrestler or row, and the thing of his that is emptied.
    cells: BTreeSet<(String, String)>,
    /// A card that has no bout left on the page, and whether an upsert keeps them all.
    card: Option<(String, bool)>,
    reopens_basho: bool,
    pub contradicts: bool,
}

impl Losses {
    pub fn count(&mut self, lineup: &Lineup) {
        let table = lineup.table;
        for (at, (old, outcome)) in lineup.stored_rows().enumerate() {
            match (outcome, lineup.successor(at)) {
                (RowOutcome::Stays | RowOutcome::Fought, _) => {}
                (RowOutcome::Stray, _) => note_row(&mut self.strays, table, old),
                (_, Some(new)) if table.as_of(old) == table.as_of(new) => self.count_cells(table, old, new),
                (_, Some(new)) => self.note_emptied(table, old, new),
                (_, None) => {
                    self.contradicts = true;
                    if is_unranked_man(table, old) {
                        self.unranked.push(table.describe_key(old));
                    } else {
                        note_row(&mut self.removed, table, old);
                    }
                }
            }
        }
        if *table == BOUTS {
            self.card = lost_card(lineup);
        }
    }

    fn count_cells(&mut self, table: &'static Table, old: &Row, new: &Row) {
        if table.differences(old, new).all(|(at, _)| old.cell(at).is_empty()) {
            return;
        }
        self.contradicts = true;
        let key = table.describe_key(old);
        let versions = |col| table.cell(old, col).zip(table.cell(new, col));

        if versions(Col::winner_side).is_some_and(|(old, new)| !old.is_empty() && new.is_empty()) {
            self.unfought.push(key.clone());
        }
        if let Some((old, new)) = versions(Col::hoshitori)
            && Strip::new(new).days() < Strip::new(old).last_bout().map_or(0, |day| day.number())
        {
            self.shortened_strips.push(key);
        }
        let finished = Status::Finished.into_str();
        self.reopens_basho |=
            versions(Col::status).is_some_and(|(old, new)| old == finished && new != finished);
        self.note_emptied(table, old, new);
    }

    fn note_emptied(&mut self, table: &'static Table, old: &Row, new: &Row) {
        for col in emptied_cells(table, old, new).into_iter().map(|at| table.cols[at]) {
            let whose = match table.cell(old, Col::rid) {
                Some(rid) => format!("rid {rid}"),
                None => table.describe_key(old),
            };
            self.cells.insert((whose, thing_of(col)));
        }
    }

    pub fn has_strays(&self) -> bool {
        !self.strays.is_empty()
    }

    pub fn verdict(&self, mode: Mode) -> Verdict {
        if matches!(mode, Mode::Force | Mode::Withdraw) {
            return Verdict::Sound;
        }
        let rows = |keys: &BTreeMap<_, Vec<_>>| keys.values().map(Vec::len).sum::<usize>();
        let (removed, strips) = (rows(&self.removed) + self.unfought.len(), self.shortened_strips.len());
        if self.reopens_basho {
            Verdict::Behind(Behind("make a finished basho run again".into()))
        } else if let Some((card, false)) = &self.card {
            Verdict::Behind(Behind(format!("remove every stored bout of {card}")))
        } else if removed + strips > MOST_LOST_BY_A_CORRECTION && strips > removed {
            Verdict::Behind(Behind(format!("shorten {}", counted(strips, "stored strip", "stored strips"))))
        } else if removed + strips > MOST_LOST_BY_A_CORRECTION {
            let what = if self.removed.contains_key(BANZUKE.name) { "wrestlers" } else { "results" };
            Verdict::Behind(Behind(format!("remove {removed} stored {what}")))
        } else {
            let lacking = removed + strips + self.cells.len() + self.unranked.len() + rows(&self.strays);
            if lacking > MOST_LOST_BY_A_CORRECTION || self.card.is_some() {
                Verdict::Thin
            } else {
                Verdict::Sound
            }
        }
    }

    /// Warnings of what is kept although the page lacks it, and of what is lost.
    pub fn describe(&self, is_thin: bool, mode: Mode) -> (Vec<String>, Vec<String>) {
        let (mut kept, mut lost) = (Vec::new(), Vec::new());
        if mode == Mode::Withdraw {
            return (kept, lost);
        }
        for (table, keys) in &self.strays {
            kept.extend(list(&format!("{table}: stored rows no longer on their page are kept"), keys));
        }
        let why = if mode == Mode::Partial { DISPLACED } else { "no longer on their page were removed" };
        for (table, keys) in &self.removed {
            lost.extend(list(&format!("{table}: stored rows {why}"), keys));
        }
        lost.extend(list("stored bouts no longer have a winner", &self.unfought));
        lost.extend(list("stored strips were shortened", &self.shortened_strips));
        if is_thin {
            kept.extend(list("unranked men whom the page lacks are kept", &self.unranked));
            let things: BTreeSet<&str> = self.cells.iter().map(|(_, thing)| thing.as_str()).collect();
            let things = Vec::from_iter(things).join(", ");
            kept.extend(
                (!things.is_empty())
                    .then(|| format!("stored values that the page lacks are kept, in {things}")),
            );
        } else {
            lost.extend(list(&format!("{}: stored rows {why}", BANZUKE.name), &self.unranked));
            let cells: Vec<_> =
                self.cells.iter().map(|(whose, thing)| format!("{thing} of {whose}")).collect();
            lost.extend(list("stored values were emptied, as the site no longer has them", &cells));
        }
        (kept, lost)
    }
}

const DISPLACED: &str = "were removed, since another row has taken their key";

/// A warning if the user's rows have pushed stored ones out.
pub fn displaced_by_edits(lineup: &Lineup) -> Option<String> {
    let removed = lineup.stored_rows().filter(|&(_, outcome)| outcome == RowOutcome::Removed);
    let keys: Vec<_> = removed.map(|(row, _)| lineup.table.describe_key(row)).collect();
    list(&format!("{}: stored rows {DISPLACED}", lineup.table.name), &keys)
}

fn list(what: &str, keys: &[String]) -> Option<String> {
    keys.first().map(|first| format!("{what}: {}, such as {first}", keys.len()))
}

/// Only bouts and men count. The other tables' rows follow from those, and a pairing is no knowledge yet.
fn note_row(keys: &mut BTreeMap<&'static str, Vec<String>>, table: &'static Table, row: &Row) {
    if *table == BANZUKE || *table == BOUTS && has_result(row) {
        keys.entry(table.name).or_default().push(table.describe_key(row));
    }
}

fn lost_card(lineup: &Lineup) -> Option<(String, bool)> {
    let card = |row| Row::cell(row, const { BOUTS.at(Col::division) });
    let mut outcomes: BTreeMap<&str, Vec<RowOutcome>> = BTreeMap::new();
    for (row, outcome) in lineup.stored_rows().filter(|(row, _)| has_result(row)) {
        outcomes.entry(card(row)).or_default().push(outcome);
    }
    lineup.incoming.iter().for_each(|row| _ = outcomes.remove(card(row)));
    let is_lacking = |outcome: &RowOutcome| matches!(outcome, RowOutcome::Removed | RowOutcome::Stray);
    let lost = outcomes.into_iter().filter(|(_, outcomes)| outcomes.iter().all(is_lacking));
    lost.map(|(card, outcomes)| (card.into(), !outcomes.contains(&RowOutcome::Removed)))
        .min_by_key(|&(_, is_kept)| is_kept)
}
