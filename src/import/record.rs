//! What a file of either format has for one row of the table.

use csv::StringRecord;

use super::columns::Given;

pub struct Record {
    /// The row that a spreadsheet shows it in, or its place in the JSON array. Counts from 1.
    pub number: u32,
    /// As they were written, under the header's names.
    pub cells: StringRecord,
    /// The header's columns, or fewer if a JSON object lacks some.
    pub given: Given,
    /// Why the cells cannot be taken for the header's columns.
    pub flaw: Option<String>,
}

/// Is given each record. An error refuses the whole file.
pub type Visit<'a> = &'a mut dyn FnMut(Record) -> Result<(), String>;
