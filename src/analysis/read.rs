//! Reads the tables into the analysis. `show`, `export` and `report` all start here.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Analysed, Background, Focus, Matchups, Recency, Walk};
use crate::model::{Basho, BashoData, Error, Rid, Text, Which, counted};
use crate::store::{DataDir, StoreError, tables};
use crate::sync::FetchLog;

/// Adds each basho in `focus` to a state, oldest first, holding only a few in memory at a time.
///
/// If a table turns out to be unsorted, the state is dropped and the reading begins again with a new one.
pub fn analyse<S, E: From<StoreError>>(
    dir: &DataDir,
    focus: Focus,
    mut start: impl FnMut() -> S,
    mut add: impl FnMut(&mut S, Analysed) -> Result<(), E>,
) -> Result<S, E> {
    let (wrestlers, menu) = (dir.rikishi()?, FetchLog::read(dir)?.menu);
    let spare_names = OnceCell::new();
    let spare_name = |basho, rid| match spare_names.get_or_init(|| SpareNames::read(dir)) {
        Ok(names) => names.of(basho, rid),
        // The error is returned when the walk is over.
        Err(_) => Text::default(),
    };
    let background = Background { wrestlers: &wrestlers, menu: &menu, spare_name: &spare_name };

    // The first basho past the focus gives the next ranks. Those after it need not be decoded.
    let (is_past_focus, flaws) = (AtomicBool::new(false), Cell::new(0));
    let begin = || {
        is_past_focus.store(false, Relaxed);
        flaws.set(0);
        (Walk::new(background, focus), start(), Vec::new())
    };
    let mut advance = |walk: &mut Walk, state: &mut S, next: Option<BashoData>, is_superseded| {
        walk.advance(next, is_superseded).map_or(Ok(()), |analysed| add(state, analysed))
    };
    let wanted = |_| !is_past_focus.load(Relaxed);
    let (mut walk, mut state, strays) = dir.fold_basho(wanted, begin, |(walk, state, waiting), data| {
        if is_past_focus.load(Relaxed) {
            return Ok(());
        }
        let recency = Recency::of(&data);
        is_past_focus.store(recency.supersedes(last_in(focus)), Relaxed);
        flaws.set(flaws.get() + data.flaws.len());
        // Stray rows wait until it is known whether a basho follows them.
        waiting.push(data);
        if recency.is_stray() {
            return Ok(());
        }
        waiting.drain(..).try_for_each(|data| advance(walk, state, Some(data), true))
    })?;
    for next in strays.into_iter().map(Some).chain([None]) {
        advance(&mut walk, &mut state, next, false)?;
    }

    spare_names.into_inner().transpose()?;
    if flaws.get() > 0 {
        let rows = counted(flaws.get(), "stored row is", "stored rows are");
        tracing::warn!(
            "{rows} repeated or unusable, which may make figures wrong; `sumodata verify` has more"
        );
    }
    Ok(state)
}

/// What `digest` makes of one basho, which by default is the newest.
pub fn analyse_one<T>(
    dir: &DataDir,
    which: Option<Which>,
    matchups: Matchups,
    mut digest: impl FnMut(Analysed) -> T,
) -> Result<T, Error> {
    let focus = Focus { basho: which.or(Some(Which::Latest)), matchups };
    let keep = |kept: &mut Option<T>, analysed: Analysed| {
        *kept = Some(digest(analysed));
        Ok::<_, Error>(())
    };
    analyse(dir, focus, || None, keep)?.ok_or_else(|| dir.nothing_stored(which))
}

/// The newest stored basho. [`analyse`] finds it as it goes, and is quicker than asking here first.
pub fn newest_basho(dir: &DataDir) -> Result<Option<Basho>, StoreError> {
    let stored = dir.stored_basho()?;
    for &basho in stored.iter().rev() {
        if dir.by_basho(|other| other == basho, |data| Recency::of(&data))?.iter().any(|it| !it.is_stray()) {
            return Ok(Some(basho));
        }
    }
    Ok(stored.last().copied())
}

fn last_in(focus: Focus) -> Basho {
    match focus.basho {
        Some(Which::One(last) | Which::Range(_, last)) => last,
        Some(Which::Latest) | None => Basho::MAX,
    }
}

/// `dim_shikona_by_basho`, which is read only if a name is missing from `fact_banzuke`.
struct SpareNames(Vec<((Basho, Rid), Text)>);

impl SpareNames {
    fn read(dir: &DataDir) -> Result<Self, StoreError> {
        let columns = ["basho", "rid", "shikona_at_basho"].map(|name| tables::SHIKONA.position(name));
        let mut names = Vec::new();
        dir.each_row(&tables::SHIKONA, |row| {
            let [basho, rid, name] = columns.map(|at| at.map_or("", |at| row.cell(at)));
            names.extend(basho.parse().ok().zip(rid.parse().ok()).map(|key| (key, Text::new(name))));
            Ok::<_, StoreError>(())
        })?;
        names.sort_unstable();
        Ok(Self(names))
    }

    fn of(&self, basho: Basho, rid: Rid) -> Text {
        let at = self.0.binary_search_by_key(&(basho, rid), |&(key, _)| key);
        at.ok().and_then(|at| self.0.get(at)).map(|(_, name)| name.clone()).unwrap_or_default()
    }
}
