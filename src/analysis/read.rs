//! Reads the tables into the analysis. `show`, `export` and `report` all start here.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::analysis::{Analysed, Background, Focus, Walk};
use crate::model::{Basho, BashoData, Rid, Text, Which, counted};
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
    let last = last_in(focus);
    let wanted = |basho| !is_past_focus.swap(basho > last, Relaxed);
    let mut advance = |(walk, state): &mut (Walk, S), next: Option<BashoData>| {
        if let Some(data) = &next {
            flaws.set(flaws.get() + data.flaws.len());
        }
        walk.advance(next).map_or(Ok(()), |analysed| add(state, analysed))
    };
    let begin = || {
        is_past_focus.store(false, Relaxed);
        flaws.set(0);
        (Walk::new(background, focus), start())
    };
    let mut walked = dir.fold_basho(wanted, begin, |walked, data| advance(walked, Some(data)))?;
    advance(&mut walked, None)?;
    let (_, state) = walked;

    spare_names.into_inner().transpose()?;
    if flaws.get() > 0 {
        let rows = counted(flaws.get(), "stored row is", "stored rows are");
        tracing::warn!(
            "{rows} repeated or unusable, which may make figures wrong; `sumodata verify` has more"
        );
    }
    Ok(state)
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
