//! Writes `matchups` and `careers` as the sheets of an Excel workbook. Each row goes to a temporary file at once.

use std::io::{self, Read};
use std::path::Path;

use chrono::{Datelike, NaiveDate};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::dataset::Dataset;
use super::error::ExportError;
use super::rows::{self, Extract, RowsWritten};
use super::selection::Selection;
use crate::analysis::Value;
use crate::store::{Column, Kind};

pub const SHEETS: [Dataset; 2] = [Dataset::Matchups, Dataset::Careers];
/// Excel's limit, less the header.
const MOST_ROWS: usize = (1 << 20) - 1;
/// What a cell takes in a temporary file, with some to spare.
const BYTES_A_CELL: usize = 60;

/// Fills the file at `path`.
pub fn write(selection: Selection, path: &Path) -> Result<RowsWritten, ExportError> {
    // The system's temporary folder is often in memory.
    let folder = path.parent().unwrap_or(path);
    check_room(folder, count_cells(selection, MOST_ROWS)?)?;

    let mut workbook = Workbook::new();
    workbook.set_tempdir(folder)?;
    let mut sheets: Vec<_> =
        SHEETS.iter().map(|&dataset| NewSheet::new(&mut workbook, dataset)).collect::<Result<_, _>>()?;
    let counts = rows::each_row(selection, &SHEETS.map(Extract::whole), None, |at, values| {
        sheets[at].add_row(&values)
    })?;
    for sheet in sheets {
        workbook.push_worksheet(sheet.finish()?);
    }
    workbook.save(path)?;
    Ok(counts)
}

/// Fails if a sheet would have too many rows, which writing them would take a minute to find.
fn count_cells(selection: Selection, limit: usize) -> Result<usize, ExportError> {
    let rows_by_basho = selection.dir.by_basho(
        |basho| selection.includes(basho),
        |data| [data.bouts.len() + data.scheduled.len(), data.entries.len()],
    )?;
    let mut cells = 0;
    for (at, sheet) in SHEETS.into_iter().enumerate() {
        let rows: usize = rows_by_basho.iter().map(|rows| rows[at]).sum();
        if rows > limit {
            return Err(ExportError::TooManyRows { table: sheet.name(), limit });
        }
        cells += (rows + 1) * sheet.columns().len();
    }
    Ok(cells)
}

/// Tries the room with a file of our own, since the library panics if it cannot write its temporary ones.
fn check_room(folder: &Path, cells: usize) -> io::Result<()> {
    let mut filler = io::repeat(0).take((cells * BYTES_A_CELL) as u64);
    io::copy(&mut filler, &mut tempfile::tempfile_in(folder)?).map(drop)
}

struct NewSheet {
    cells: Worksheet,
    columns: &'static [Column],
    /// Below the header.
    rows: u32,
    date_format: Format,
}

impl NewSheet {
    fn new(workbook: &mut Workbook, dataset: Dataset) -> Result<Self, XlsxError> {
        let (mut cells, columns) = (workbook.new_worksheet_with_constant_memory()?, dataset.columns());
        cells.set_name(dataset.name())?.set_freeze_panes(1, 0)?;
        let bold = Format::new().set_bold();
        for (at, column) in (0..).zip(columns) {
            cells.set_column_width(at, width(column))?.write_string_with_format(0, at, column.name, &bold)?;
        }
        Ok(Self { cells, columns, rows: 0, date_format: Format::new().set_num_format("yyyy-mm-dd") })
    }

    fn add_row(&mut self, values: &[Value]) -> Result<(), ExportError> {
        self.rows += 1;
        for ((at, column), value) in (0..).zip(self.columns).zip(values) {
            self.put(at, value).map_err(|error| match error {
                XlsxError::MaxStringLengthExceeded => ExportError::TooLong { column: column.name },
                other => other.into(),
            })?;
        }
        Ok(())
    }

    fn put(&mut self, column: u16, value: &Value) -> Result<(), XlsxError> {
        let (cells, row) = (&mut self.cells, self.rows);
        match *value {
            Value::Null => cells,
            Value::Text(ref text) => cells.write_string(row, column, text.as_str())?,
            Value::Integer(number) => cells.write_number(row, column, number as f64)?,
            Value::Decimal(decimal) => cells.write_number(row, column, decimal.to_f64())?,
            Value::Basho(basho) => cells.write_number(row, column, basho.number())?,
            Value::Date(date) => match excel_date(date) {
                Some(date) => cells.write_datetime_with_format(row, column, date, &self.date_format)?,
                None => cells.write_string(row, column, date.to_string())?,
            },
        };
        Ok(())
    }

    fn finish(mut self) -> Result<Worksheet, XlsxError> {
        self.cells.autofilter(0, 0, self.rows, self.columns.len().saturating_sub(1) as u16)?;
        Ok(self.cells)
    }
}

/// In characters: room for the values, and for the name beside its filter button.
fn width(column: &Column) -> u32 {
    let values = match (column.name, column.kind) {
        ("hoshitori", _) => 30,
        (_, Kind::Text | Kind::OneOf(_) | Kind::Time) => 16,
        (_, Kind::Date) => 11,
        (_, Kind::Integer | Kind::Decimal | Kind::Basho | Kind::Day) => 8,
    };
    values.max(column.name.len() as u32 + 4)
}

/// `None` before 1900, where Excel has no dates.
fn excel_date(date: NaiveDate) -> Option<ExcelDateTime> {
    ExcelDateTime::from_ymd(date.year().try_into().ok()?, date.month() as u8, date.day() as u8).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{DataDir, tables};

    #[test]
    fn only_the_chosen_rows_count_towards_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let dir = DataDir::new(folder.path().into());
        let mut table = tables::SCHEDULED.column_names().collect::<Vec<_>>().join(",");
        for (basho, number) in [(202601, 1), (202601, 2), (202603, 1)] {
            table += &format!("\nhonbasho-{basho},{basho},1,Juryo,{number},1,2,,,,");
        }
        std::fs::create_dir(folder.path().join("fact")).unwrap();
        std::fs::write(dir.table_path(&tables::SCHEDULED), table).unwrap();

        let check =
            |which: &str| count_cells(Selection { dir: &dir, which: which.parse().ok(), man: None }, 2);
        assert!(check("202601").is_ok());
        let refusal = check("2026").unwrap_err().explain(&dir, Path::new("a.xlsx")).to_string();
        assert!(refusal.contains("matchups has more than the 2 rows") && refusal.contains("--basho"));
    }
}
