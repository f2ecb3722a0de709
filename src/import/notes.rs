//! Keeps a file without the `note` column from wiping the stored notes.

use std::collections::HashMap;

use super::header::Header;
use crate::store::{DataDir, Row, StoreError};

/// Gives each row the note of the stored one that it otherwise equals. A changed result loses its note.
pub fn carry_over(dir: &DataDir, header: &Header, rows: &mut [Row]) -> Result<(), StoreError> {
    let table = header.table;
    let Some(note) = table.position("note").filter(|_| !header.has("note")) else {
        return Ok(());
    };
    let mut noted = HashMap::new();
    dir.each_row(table, |stored| {
        if !stored.cell(note).is_empty() {
            noted.insert(table.describe_key(stored), stored.clone());
        }
        Ok::<_, StoreError>(())
    })?;
    for row in rows {
        let Some(stored) = noted.get(&table.describe_key(row)) else { continue };
        let with_note = row.with_cell(note, stored.cell(note));
        if table.same_values(stored, &with_note) {
            *row = with_note;
        }
    }
    Ok(())
}
