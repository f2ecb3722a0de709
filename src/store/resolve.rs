//! Merges one patch with the stored rows of its scope. No I/O.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use super::effects::{Effects, Fate, Replaced};
use super::key::Key;
use super::packed::Packed;
use super::patch::Patch;
use super::restamp::Restamper;
use super::schema::Corrections;
use super::tables::{BOUTS, cells};
use super::{Mode, Row, Table, corrections};
use crate::model::counts_in_records;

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
pub(super) fn resolve(
    table: &'static Table,
    stored: &[Row],
    patch: &Patch,
    log_corrections: bool,
    effects: &mut Effects,
) -> Option<Packed> {
    let new_rows = patch.rows.unpack();
    let Lineup { mut rows, arriving, mut displaced, fills_in } =
        line_up(table, stored, &new_rows, patch.mode, effects);
    trace_moves(table, &mut displaced, &arriving, patch.mode.is_import());

    let mut changed_row = arriving.first().copied();
    let (mut kept_any, mut logged) = (false, Vec::new());
    for old in displaced {
        if !old.overwritten && old.becomes.is_none() && !patch.mode.removes() {
            effects.strays.extend((patch.mode == Mode::Upsert).then(|| table.describe_key(old.row)));
            rows.push(Cow::Borrowed(old.row));
            kept_any = true;
            continue;
        }
        changed_row = changed_row.or(Some(old.row));
        effects.tally.removed += u64::from(old.by.is_none());
        let new = old.becomes.map(|at| arriving[at]);
        if log_corrections {
            logged.extend(corrections::between(table, old.row, new));
        }
        if new.is_none() && table.corrections != Corrections::Never && patch.mode != Mode::Withdraw {
            let keys = if patch.mode.is_import() { &mut effects.overwritten } else { &mut effects.dropped };
            keys.push(table.describe_key(old.row));
        }
        if !patch.mode.is_import() {
            effects.replaced.push(Replaced { old: old.row.clone(), new: new.cloned() });
        }
    }
    effects.corrections.extend((!logged.is_empty()).then(|| logged.iter().collect()));
    if kept_any {
        rows.sort_by_cached_key(|row| Key::of(table, row));
    }
    effects.changed.extend(changed_row.and_then(|row| table.page_of(row)));
    (changed_row.is_some() || fills_in).then(|| rows.iter().map(AsRef::as_ref).collect())
}

#[derive(Default)]
struct Lineup<'a> {
    /// A row for each key of the patch.
    rows: Vec<Cow<'a, Row>>,
    /// The patch's rows that are new or differ.
    arriving: Vec<&'a Row>,
    displaced: Vec<Displaced<'a>>,
    /// Whether a stored row gains a value in a column that was appended after it was written.
    fills_in: bool,
}

/// Sets the patch's rows against the stored ones, key by key.
fn line_up<'a>(
    table: &Table,
    stored: &'a [Row],
    new_rows: &'a [Row],
    mode: Mode,
    effects: &mut Effects,
) -> Lineup<'a> {
    let mut lineup = Lineup::default();
    let (mut restamper, mut rivals) = (None, Vec::new());
    let leftover = |row| Displaced { row, overwritten: false, by: None, becomes: None };
    let mut unmatched = stored.iter().peekable();
    for new in new_rows {
        while let Some(old) = unmatched.next_if(|old| table.precedes(old, new)) {
            lineup.displaced.push(leftover(old));
        }
        // A damaged table can hold a key twice.
        rivals.extend(std::iter::from_fn(|| unmatched.next_if(|old| table.same_key(old, new))));
        let (mut by, mut fate) = (None, Fate::Updated);
        if let Some(at) = rivals.iter().position(|old| stands(table, old, new, mode)) {
            let old = rivals.remove(at);
            if mode.is_import() && outranks(table, old, new) {
                effects.outranked.push(table.describe_key(new));
            }
            fate = Fate::Unchanged;
            lineup.rows.push(Cow::Borrowed(old));
        } else if let Some(at) = rivals.iter().position(|old| lacks_only_appended_cells(table, old, new)) {
            let old = rivals.remove(at);
            let with_old_time = table.stamp().map(|at| Cow::Owned(new.with_cell(at, old.cell(at))));
            lineup.rows.push(with_old_time.unwrap_or(Cow::Borrowed(new)));
            lineup.fills_in = true;
        } else {
            fate = if rivals.is_empty() { Fate::New } else { fate };
            by = Some(lineup.arriving.len());
            lineup.arriving.push(new);
            lineup.rows.push(match mode {
                Mode::Import(now) => {
                    restamper.get_or_insert_with(|| Restamper::new(table, stored, now)).restamp(new)
                }
                _ => Cow::Borrowed(new),
            });
        }
        *effects.tally.count_of(fate) += 1;
        effects.fates.extend(table.has_latest_facts.then(|| (table.describe_key(new), fate)));
        lineup.displaced.extend(rivals.drain(..).map(|row| Displaced {
            overwritten: true,
            by: by.take(),
            ..leftover(row)
        }));
    }
    lineup.displaced.extend(unmatched.map(leftover));
    lineup
}

/// Whether the stored row stays as it is, time and all.
fn stands(table: &Table, old: &Row, new: &Row, mode: Mode) -> bool {
    if table.same_values(old, new) {
        let gains_a_time =
            table.stamp().is_some_and(|at| old.cell(at).is_empty() && !new.cell(at).is_empty());
        return !gains_a_time;
    }
    match mode {
        Mode::Replace | Mode::Withdraw => false,
        Mode::Upsert | Mode::Import(_) => outranks(table, old, new),
        Mode::FillGaps => {
            !outranks(table, new, old) && table.differences(old, new).any(|(at, _)| !old.cell(at).is_empty())
        }
    }
}

fn lacks_only_appended_cells(table: &Table, old: &Row, new: &Row) -> bool {
    table.differences(old, new).all(|(at, column)| column.is_appended && old.cell(at).is_empty())
        && !table.same_values(old, new)
}

/// Whether `one` speaks for a later basho than `other`.
fn outranks(table: &Table, one: &Row, other: &Row) -> bool {
    table.as_of(one).zip(table.as_of(other)).is_some_and(|(one, other)| one > other)
}

/// Finds each displaced row's new self: the same bout wherever it now stands, else the row at its key.
fn trace_moves(table: &Table, displaced: &mut [Displaced], arriving: &[&Row], is_import: bool) {
    let mut taken = vec![false; arriving.len()];
    let mut claim = |at: &usize| !std::mem::replace(&mut taken[*at], true);
    for old in displaced.iter_mut() {
        let identity = identity(table, old.row, is_import);
        old.becomes = old
            .by
            .filter(|&at| identity == self::identity(table, arriving[at], is_import))
            .filter(&mut claim);
    }
    if displaced.iter().all(|old| old.becomes.is_some()) {
        return;
    }
    let mut candidates: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (at, row) in arriving.iter().enumerate() {
        if let Some(identity) = identity(table, row, is_import) {
            candidates.entry(identity).or_default().push_back(at);
        }
    }
    for old in displaced.iter_mut().filter(|old| old.becomes.is_none()) {
        let queue = identity(table, old.row, is_import).and_then(|identity| candidates.get_mut(&identity));
        old.becomes = queue.and_then(|queue| std::iter::from_fn(|| queue.pop_front()).find(&mut claim));
    }
    for old in displaced.iter_mut().filter(|old| old.becomes.is_none()) {
        old.becomes = old.by.filter(&mut claim);
    }
}

/// The bout of this `page` that an import of `new` would move to the place of `old`, if any.
pub fn moved_by_import<'a>(table: &Table, page: &'a [Row], old: &Row, new: &Row) -> Option<&'a Row> {
    let wrestlers = identity(table, new, true).filter(|&rids| Some(rids) != identity(table, old, true))?;
    page.iter().find(|row| identity(table, row, true) == Some(wrestlers))
}

/// A bout's two wrestlers, on either side.
fn identity<'a>(table: &Table, row: &'a Row, is_import: bool) -> Option<[&'a str; 2]> {
    if table.name != BOUTS.name {
        return None;
    }
    cells!(BOUTS, row => day, division, east_rid, west_rid);
    let mut rids = [east_rid, west_rid];
    rids.sort_unstable();
    // In Mae-zumo and playoffs a pair can meet twice, so only a whole page tells a move from a rematch.
    let may_be_rematch = || !day.parse().is_ok_and(|day| counts_in_records(day, division));
    (!(is_import && may_be_rematch())).then_some(rids)
}
