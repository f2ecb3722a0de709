//! Writes `matchups` and `careers` as the sheets of an Excel workbook. Each row goes to a temporary file at once.

use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use chrono::{Datelike, NaiveDate};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::failure::Failure;
use super::feed::{self, Batch, Wanted};
use super::source::Selection;
use crate::analysis::{Career, Matchup, Tabular, Value};
use crate::store::{Column, Kind};

/// Excel's limit, less the header.
const MOST_ROWS: usize = (1 << 20) - 1;

/// Fills the file at `path`, and returns each sheet's name and number of rows.
pub fn write(selection: Selection, path: &Path) -> Result<Vec<(&'static str, u64)>, Failure> {
    check_size(selection, MOST_ROWS)?;
    catching_panics(|| {
        let mut workbook = Workbook::new();
        // The system's temporary folder is often in memory.
        workbook.set_tempdir(path.parent().unwrap_or(path))?;
        let mut sheets = (Sheet::<Matchup>::new(&mut workbook)?, Sheet::<Career>::new(&mut workbook)?);
        feed::worked_out(selection, Wanted::Both, |batch| match batch {
            Batch::Start => {
                sheets = (Sheet::new(&mut workbook)?, Sheet::new(&mut workbook)?);
                Ok(())
            }
            Batch::Basho { matchups, careers } => {
                sheets.0.append(&matchups).and_then(|()| sheets.1.append(&careers))
            }
        })?;
        let counts = vec![sheets.0.add_to(&mut workbook)?, sheets.1.add_to(&mut workbook)?];
        workbook.save(path)?;
        Ok(counts)
    })
}

/// Counts the rows first, since writing a million of them takes a minute.
fn check_size(selection: Selection, limit: usize) -> Result<(), Failure> {
    let counted = selection.dir.fold_basho(
        |basho| selection.includes(basho),
        || (0, 0),
        |(matchups, careers), data| {
            *matchups += data.bouts.len() + data.scheduled.len();
            *careers += data.entries.len();
            match [(Matchup::TABLE, *matchups), (Career::TABLE, *careers)]
                .iter()
                .find(|(_, rows)| *rows > limit)
            {
                Some(&(table, _)) => Err(Failure::TooManyRows { table, limit }),
                None => Ok(()),
            }
        },
    );
    counted.map(drop)
}

/// The library panics if it cannot write a temporary file, as when the disk is full.
fn catching_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    outcome.unwrap_or_else(|cause| {
        Err(Failure::Sheets(cause.downcast().map_or_else(|_| "no reason".into(), |text| *text)))
    })
}

struct Sheet<R> {
    cells: Worksheet,
    /// Below the header.
    rows: u32,
    date_format: Format,
    table: PhantomData<R>,
}

impl<R: Tabular> Sheet<R> {
    fn new(workbook: &mut Workbook) -> Result<Self, XlsxError> {
        let mut cells = workbook.new_worksheet_with_constant_memory()?;
        cells.set_name(R::TABLE)?.set_freeze_panes(1, 0)?;
        let bold = Format::new().set_bold();
        for (at, column) in (0..).zip(R::COLUMNS) {
            cells.set_column_width(at, width(column))?.write_string_with_format(0, at, column.name, &bold)?;
        }
        Ok(Self {
            cells,
            rows: 0,
            date_format: Format::new().set_num_format("yyyy-mm-dd"),
            table: PhantomData,
        })
    }

    fn append(&mut self, rows: &[R]) -> Result<(), Failure> {
        for row in rows {
            self.rows += 1;
            for ((at, column), value) in (0..).zip(R::COLUMNS).zip(row.values()) {
                self.put(at, value).map_err(|error| match error {
                    XlsxError::MaxStringLengthExceeded => Failure::TooLong { column: column.name },
                    other => other.into(),
                })?;
            }
        }
        Ok(())
    }

    fn put(&mut self, column: u16, value: Value) -> Result<(), XlsxError> {
        let (cells, row) = (&mut self.cells, self.rows);
        match value {
            Value::Null => cells,
            Value::Text(text) => cells.write_string(row, column, text)?,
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

    /// Returns the sheet's name and number of rows.
    fn add_to(mut self, workbook: &mut Workbook) -> Result<(&'static str, u64), XlsxError> {
        self.cells.autofilter(0, 0, self.rows, R::COLUMNS.len().saturating_sub(1) as u16)?;
        workbook.push_worksheet(self.cells);
        Ok((R::TABLE, self.rows.into()))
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

        let check = |which: &str| check_size(Selection { dir: &dir, which: which.parse().ok() }, 2);
        assert!(check("202601").is_ok());
        let refusal = check("2026").unwrap_err().explain(&dir, Path::new("a.xlsx")).to_string();
        assert!(refusal.contains("matchups has more than the 2 rows") && refusal.contains("--basho"));
    }
}
