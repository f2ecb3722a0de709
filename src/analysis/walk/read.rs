//! Reads the tables into the analysis. `show`, `export` and `report` all start here.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Analysed, Focus, Matchups, Walk};
use crate::analysis::account::{Background, Recency, reconcile};
use crate::model::{Basho, Error, Rid, Text, Which, counted};
use crate::store::{DataDir, FetchLog, StoreError};

/// Visits each basho in `focus`, oldest first, holding only a few in memory at a time.
pub fn analyse<E: From<StoreError>>(
    dir: &DataDir,
    focus: Focus,
    mut visit: impl FnMut(Analysed) -> Result<(), E>,
) -> Result<(), E> {
    let (wrestlers, menu) = (dir.rikishi()?, FetchLog::read(dir)?.menu);
    let spare_names = SpareNames { dir, read: RefCell::default(), error: RefCell::default() };
    let spare_name = |basho, rid| spare_names.of(basho, rid);
    let background = Background { wrestlers: &wrestlers, menu: &menu, spare_name: &spare_name };

    let Some(newest) = newest(dir)? else { return Ok(()) };
    let stored = Vec::from_iter(dir.stored_basho()?);
    let is_in_focus = |&basho: &Basho| focus.includes(basho, newest);
    let Some((first, last)) = stored.iter().position(is_in_focus).zip(stored.iter().rposition(is_in_focus))
    else {
        return Ok(());
    };
    // Those in focus are handed over with the two basho before and the one after. Earlier ones only teach.
    let (first_handed_over, chosen) =
        (stored[first.saturating_sub(2)], &stored[..stored.len().min(last + 2)]);
    let (mut walk, mut flaws, mut strangers) = (Walk::new(background, focus, newest), 0, 0);
    dir.each_basho(chosen, |mut data| {
        if data.basho >= first_handed_over {
            reconcile(&mut data);
        }
        flaws += data.flaws.len();
        strangers += data.entries.iter().filter(|entry| !wrestlers.contains_key(&entry.rid)).count();
        walk.advance(Some(data)).map_or(Ok(()), &mut visit)
    })?;
    walk.advance(None).map_or(Ok(()), &mut visit)?;

    spare_names.error.take().map_or(Ok(()), Err)?;
    if flaws > 0 {
        let rows = counted(flaws, "stored row is", "stored rows are");
        tracing::warn!(
            "{rows} repeated or unusable, which may make figures wrong; `sumodata verify` has more"
        );
    }
    if strangers > 0 {
        tracing::warn!(
            "dim_rikishi lacks ranked wrestlers, which may make ratings wrong; `sumodata verify` has more"
        );
    }
    Ok(())
}

/// What `digest` makes of one basho, which by default is the newest.
pub fn analyse_one<T>(
    dir: &DataDir,
    which: Option<Which>,
    matchups: Matchups,
    mut digest: impl FnMut(Analysed) -> T,
) -> Result<T, Error> {
    let focus = Focus { basho: which.or(Some(Which::Latest)), matchups };
    let mut kept = None;
    analyse(dir, focus, |analysed| {
        kept = Some(digest(analysed));
        Ok::<_, Error>(())
    })?;
    kept.ok_or_else(|| dir.nothing_stored(which))
}

pub fn newest_basho(dir: &DataDir) -> Result<Option<Basho>, StoreError> {
    Ok(newest(dir)?.map(|newest| newest.basho))
}

/// The greatest claim among the stored basho.
pub fn newest(dir: &DataDir) -> Result<Option<Recency>, StoreError> {
    let mut newest = None;
    for basho in dir.stored_basho()?.into_iter().rev() {
        let recency = Recency::of(&dir.basho(basho)?);
        newest = newest.max(Some(recency));
        if !recency.is_stray() {
            break;
        }
    }
    Ok(newest)
}

/// `dim_shikona_by_basho`, which is read only for a basho that has a name missing from `fact_banzuke`.
struct SpareNames<'a> {
    dir: &'a DataDir,
    read: RefCell<BTreeMap<Basho, BTreeMap<Rid, Text>>>,
    /// It is returned when the walk is over.
    error: RefCell<Option<StoreError>>,
}

impl SpareNames<'_> {
    fn of(&self, basho: Basho, rid: Rid) -> Text {
        let names_in = || self.dir.names_in(basho).map_err(|error| self.error.replace(Some(error)));
        let mut read = self.read.borrow_mut();
        let names = read.entry(basho).or_insert_with(|| names_in().into_iter().flatten().collect());
        names.get(&rid).cloned().unwrap_or_default()
    }
}
