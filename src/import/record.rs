//! What a file of either format has for one row of the table, and that row in the tables' spelling.

use csv::StringRecord;

use super::header::{Given, Header};
use super::row_builder::RowBuilder;
use super::rules;

pub struct FileRecord {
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
pub type Visit<'a> = &'a mut dyn FnMut(FileRecord) -> Result<(), String>;

/// Most cells are as in the record before, and are not worked out again.
pub struct Normaliser<'a> {
    header: &'a Header,
    /// For each column, the last cell that could be read: as it was written, and as the tables spell it.
    known: Vec<(String, String)>,
    builder: RowBuilder,
}

impl<'a> Normaliser<'a> {
    pub fn new(header: &'a Header) -> Self {
        Self {
            header,
            known: vec![Default::default(); header.table.columns.len()],
            builder: RowBuilder::new(header.table),
        }
    }

    /// A cell that cannot be read is left empty, and its problem is returned.
    pub fn read(&mut self, cells: &StringRecord) -> (&RowBuilder, Vec<String>) {
        let mut problems = Vec::new();
        let columns = self.known.iter_mut().enumerate();
        for ((at, (written, value)), cell) in columns.zip(self.header.arrange(cells)) {
            if cell != written {
                cell.clone_into(written);
                *value = self.header.table.normalise(at, cell).unwrap_or_else(|problem| {
                    problems.push(problem);
                    written.clear();
                    String::new()
                });
            }
        }
        self.builder.load(self.known.iter().map(|(_, value)| value.as_str()));
        rules::complete_key(&mut self.builder);
        (&self.builder, problems)
    }
}
