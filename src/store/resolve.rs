//! Merges one patch with the stored rows of its scope. No I/O.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::AddAssign;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::corrections::Correction;
use super::patch::Patch;
use super::row::Key;
use super::schema::Corrections;
use super::{Mode, Row, Table};
use crate::model::{Origin, Page, Timestamp};

/// What a run did to a table's rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub new: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub removed: u64,
    /// The rows in the table afterwards.
    pub total: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, later: Self) {
        self.new += later.new;
        self.updated += later.updated;
        self.unchanged += later.unchanged;
        self.removed += later.removed;
        self.total = later.total;
    }
}

/// What merging a table's patches comes to.
#[derive(Debug, Default)]
pub(super) struct Effects {
    pub tally: Tally,
    pub corrections: Vec<Correction>,
    /// Keys of stored rows that their page no longer has, and that were kept.
    pub strays: Vec<String>,
    /// Keys of imported rows that lost to a stored row from a later basho.
    pub outranked: Vec<String>,
    /// Keys of bouts and banzuke rows that are gone with no new self.
    pub dropped: Vec<String>,
    /// Pages that had rows stored already.
    pub known: BTreeSet<Page>,
    /// Pages that changed a row.
    pub changed: BTreeSet<Page>,
    /// Cached pages that would change or remove a row fetched after them.
    pub stale: BTreeSet<Page>,
}

/// A stored row that the patch does not confirm.
struct Displaced<'a> {
    row: &'a Row,
    /// Whether a row of the patch has its key.
    overwritten: bool,
    /// The arriving row that has its key, if it is the first to be displaced by that row.
    by: Option<usize>,
    /// The arriving row that is its new self.
    becomes: Option<usize>,
}

/// The scope's rows after the patch, or `None` if they stay as they are.
pub(super) fn resolve<'a>(
    table: &'static Table,
    stored: &'a [Row],
    patch: &'a Patch,
    log_corrections: bool,
    effects: &mut Effects,
) -> Option<Vec<Cow<'a, Row>>> {
    if patch.mode == Mode::IfAbsent && !stored.is_empty() {
        effects.tally.unchanged += patch.rows.len() as u64;
        return None;
    }
    let Lineup { mut rows, arriving, mut displaced } = line_up(table, stored, patch, effects);
    trace_moves(table, &mut displaced, &arriving, patch.mode);

    let mut changed = !arriving.is_empty();
    let mut kept_any = false;
    for old in displaced {
        if !old.overwritten && old.becomes.is_none() && patch.mode != Mode::Replace {
            effects.strays.extend((patch.mode == Mode::Upsert).then(|| table.describe_key(old.row)));
            rows.push(Cow::Borrowed(old.row));
            kept_any = true;
            continue;
        }
        changed = true;
        effects.tally.removed += u64::from(old.by.is_none());
        let new = old.becomes.map(|at| arriving[at]);
        // A row from a later basho is the newer one, whenever its page was fetched.
        if !new.is_some_and(|new| outranks(table, new, old.row)) {
            let is_older = |origin: &Origin| origin.cached && stamp(table, old.row) > Some(origin.fetched_at);
            effects.stale.extend(patch.origin.filter(is_older).map(|origin| origin.page));
        }
        if log_corrections {
            effects.corrections.extend(Correction::between(table, old.row, new));
        }
        if new.is_none() && table.corrections != Corrections::Never {
            effects.dropped.push(table.describe_key(old.row));
        }
    }
    if kept_any {
        rows.sort_by_cached_key(|row| Key::of(table, row));
    }
    effects.known.extend(patch.origin.filter(|_| !stored.is_empty()).map(|origin| origin.page));
    effects.changed.extend(patch.origin.filter(|_| changed).map(|origin| origin.page));
    changed.then_some(rows)
}

#[derive(Default)]
struct Lineup<'a> {
    /// A row for each key of the patch.
    rows: Vec<Cow<'a, Row>>,
    /// The patch's rows that are new or differ.
    arriving: Vec<&'a Row>,
    displaced: Vec<Displaced<'a>>,
}

/// Sets the patch's rows against the stored ones, key by key.
fn line_up<'a>(table: &Table, stored: &'a [Row], patch: &'a Patch, effects: &mut Effects) -> Lineup<'a> {
    let mut lineup = Lineup::default();
    let latest = LazyCell::new(|| stored.iter().filter_map(|row| stamp(table, row)).max());
    let leftover = |row| Displaced { row, overwritten: false, by: None, becomes: None };
    let mut stored = stored.iter().map(|row| (Key::of(table, row), row)).peekable();
    for new in &patch.rows {
        // A damaged table can hold a key twice.
        let mut rivals = Vec::new();
        if stored.peek().is_some() {
            let key = Key::of(table, new);
            while let Some((old_key, old)) = stored.next_if(|(old_key, _)| *old_key <= key) {
                if old_key == key { rivals.push(old) } else { lineup.displaced.push(leftover(old)) }
            }
        }
        let mut by = None;
        if let Some(at) = rivals.iter().position(|old| confirms(table, new, old) || outranks(table, old, new))
        {
            let old = rivals.remove(at);
            if matches!(patch.mode, Mode::Import(_)) && outranks(table, old, new) {
                effects.outranked.push(table.describe_key(new));
            }
            effects.tally.unchanged += 1;
            lineup.rows.push(Cow::Borrowed(old));
        } else {
            *(if rivals.is_empty() { &mut effects.tally.new } else { &mut effects.tally.updated }) += 1;
            by = Some(lineup.arriving.len());
            lineup.arriving.push(new);
            lineup.rows.push(match patch.mode {
                Mode::Import(now) => restamped(table, new, *latest, now),
                _ => Cow::Borrowed(new),
            });
        }
        lineup.displaced.extend(rivals.into_iter().map(|row| Displaced {
            overwritten: true,
            by: by.take(),
            ..leftover(row)
        }));
    }
    lineup.displaced.extend(stored.map(|(_, row)| leftover(row)));
    lineup
}

/// Whether `new` says nothing that `old` does not. The old time stands, unless there is none.
fn confirms(table: &Table, new: &Row, old: &Row) -> bool {
    table.same_values(old, new)
        && table.stamp().is_none_or(|at| !old.cell(at).is_empty() || new.cell(at).is_empty())
}

/// Whether `one` speaks for a later basho than `other`.
fn outranks(table: &Table, one: &Row, other: &Row) -> bool {
    table.as_of.and_then(|as_of| as_of(one).zip(as_of(other))).is_some_and(|(one, other)| one > other)
}

fn stamp(table: &Table, row: &Row) -> Option<Timestamp> {
    row.cell(table.stamp()?).parse().ok()
}

/// An imported row must be later than its page's stored rows, or the cached page would undo it.
fn restamped<'a>(table: &Table, new: &'a Row, latest: Option<Timestamp>, now: Timestamp) -> Cow<'a, Row> {
    let Some(at) = table.stamp().filter(|_| stamp(table, new) <= latest) else { return Cow::Borrowed(new) };
    let later = latest.map_or(now, |latest| latest.plus(TimeDelta::seconds(1)).max(now));
    Cow::Owned(new.with_cell(at, &later.to_string()))
}

/// Finds each displaced row's new self: the same bout wherever it now stands, else the row at its key.
fn trace_moves(table: &Table, displaced: &mut [Displaced], arriving: &[&Row], mode: Mode) {
    if displaced.is_empty() {
        return;
    }
    let mut taken = vec![false; arriving.len()];
    let mut claim = |at: &usize| !std::mem::replace(&mut taken[*at], true);
    for old in displaced.iter_mut() {
        let identity = identity(table, old.row, mode);
        old.becomes =
            old.by.filter(|&at| identity == self::identity(table, arriving[at], mode)).filter(&mut claim);
    }
    let mut candidates: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (at, row) in arriving.iter().enumerate() {
        if let Some(identity) = identity(table, row, mode) {
            candidates.entry(identity).or_default().push_back(at);
        }
    }
    for old in displaced.iter_mut().filter(|old| old.becomes.is_none()) {
        let queue = identity(table, old.row, mode).and_then(|identity| candidates.get_mut(&identity));
        old.becomes = queue.and_then(|queue| std::iter::from_fn(|| queue.pop_front()).find(&mut claim));
    }
    for old in displaced.iter_mut().filter(|old| old.becomes.is_none()) {
        old.becomes = old.by.filter(&mut claim);
    }
}

/// A bout's two wrestlers, on either side.
fn identity<'a>(table: &Table, row: &'a Row, mode: Mode) -> Option<[&'a str; 2]> {
    let mut rids = table.wrestlers?.map(|at| row.cell(at));
    rids.sort_unstable();
    // In Mae-zumo and playoffs a pair can meet twice, so only a whole page tells a move from a rematch.
    let may_be_rematch = || super::decode::bout(row).is_none_or(|bout| !bout.pairing.counts());
    (!(matches!(mode, Mode::Import(_)) && may_be_rematch())).then_some(rids)
}
