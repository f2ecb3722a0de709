//! Shares the work on a table's scopes among threads, although they have to be read and written in turn.

use rayon::prelude::*;

use super::StoreError;

/// Two batches are held at a time. Sixteen banzuke take about 8 MB.
const SCOPES_IN_A_BATCH: usize = 16;

/// Does the `work` on some scopes while the next are read, and hands `finish` the outcomes in order.
pub(super) fn work_through<Scope: Send, Outcome: Send>(
    mut scopes: impl Iterator<Item = Result<Scope, StoreError>> + Send,
    work: impl Fn(Scope) -> Outcome + Sync,
    mut finish: impl FnMut(Outcome),
) -> Result<(), StoreError> {
    let mut read = || scopes.by_ref().take(SCOPES_IN_A_BATCH).collect::<Result<Vec<_>, _>>();
    let mut batch = read()?;
    while !batch.is_empty() {
        let (next, outcomes): (_, Vec<_>) =
            rayon::join(&mut read, || batch.into_par_iter().map(&work).collect());
        outcomes.into_iter().for_each(&mut finish);
        batch = next?;
    }
    Ok(())
}

/// Each item with what `work` makes of it, in order. Only a batch of outcomes is held at a time.
pub(super) fn map_in_batches<Item: Sync, Outcome: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Outcome + Sync,
) -> impl Iterator<Item = (&Item, Outcome)> {
    let outcomes = move |batch: &[Item]| batch.par_iter().map(&work).collect::<Vec<_>>();
    items.iter().zip(items.chunks(SCOPES_IN_A_BATCH).flat_map(outcomes))
}
