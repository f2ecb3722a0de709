//! Writes one table as CSV, in the form of the stored ones.

use std::fmt::Write;
use std::path::Path;

use super::dataset::Dataset;
use super::error::ExportError;
use super::rows::{self, Extract, RowsWritten};
use super::selection::Selection;
use crate::analysis::Value;
use crate::model::Text;

/// Fills the file at `path`.
pub fn write(selection: Selection, dataset: Dataset, path: &Path) -> Result<RowsWritten, ExportError> {
    let mut file = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_path(path)?;
    file.write_record(dataset.columns().iter().map(|column| column.name))?;
    let (mut line, mut digits, mut cell) = (csv::ByteRecord::new(), itoa::Buffer::new(), String::new());
    let counts = rows::each_row(selection, &[Extract::whole(dataset)], None, |_, values| {
        line.clear();
        for value in &values {
            match value {
                Value::Null => line.push_field(b""),
                // A stored cell may have been typed by hand, and a spreadsheet would run a formula.
                Value::Text(text) => line.push_field(Text::new(text).as_bytes()),
                Value::Integer(number) => line.push_field(digits.format(*number).as_bytes()),
                other => {
                    cell.clear();
                    // Writing to a string cannot fail.
                    let _ = write!(cell, "{other}");
                    line.push_field(cell.as_bytes());
                }
            }
        }
        Ok(file.write_byte_record(&line)?)
    })?;
    file.flush()?;
    Ok(counts)
}
