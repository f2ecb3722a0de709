//! Keeps a file that lacks `note`, or a column that was appended, from wiping the stored values.

use std::collections::HashMap;

use super::header::Header;
use crate::store::{DataDir, Row, StoreError};

/// Gives each row the stored value of those columns. Only a changed result loses its note.
pub fn carry_over(dir: &DataDir, header: &Header, rows: &mut [Row]) -> Result<(), StoreError> {
    let table = header.table;
    let columns = table.columns.iter().enumerate().filter(|(_, column)| !header.has(column.name));
    for (at, column) in columns.filter(|(_, column)| column.is_appended || column.name == "note") {
        let mut filled = HashMap::new();
        dir.each_row(table, |stored| {
            if !stored.cell(at).is_empty() {
                filled.insert(table.describe_key(stored), stored.clone());
            }
            Ok::<_, StoreError>(())
        })?;
        for row in rows.iter_mut() {
            let Some(stored) = filled.get(&table.describe_key(row)) else { continue };
            let with_value = row.with_cell(at, stored.cell(at));
            if column.is_appended || table.same_values(stored, &with_value) {
                *row = with_value;
            }
        }
    }
    Ok(())
}
