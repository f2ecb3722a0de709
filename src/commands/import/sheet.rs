//! A file of either format, seen as a header and numbered records.

use csv::StringRecord;

use super::delimited::Delimited;
use super::header::Header;
use super::json;
use super::original::Original;

pub struct Sheet<'a> {
    pub header: Header,
    body: Body<'a>,
}

enum Body<'a> {
    Csv(Delimited<'a>),
    Json(&'a str),
}

/// What the file has for one row of the table.
pub struct Record<'a> {
    /// The row that a spreadsheet shows it in, or its place in the JSON array. Counts from 1.
    pub number: usize,
    /// As they were written, under the header's names.
    pub cells: &'a StringRecord,
    /// Why the cells cannot be taken for the header's columns.
    pub flaw: Option<String>,
}

/// Is given each record. An error refuses the whole file.
pub type Visit<'a> = &'a mut dyn FnMut(Record) -> Result<(), String>;

impl<'a> Sheet<'a> {
    pub fn open(original: &'a Original) -> Result<Self, String> {
        let text = original.text();
        if text.trim().is_empty() {
            Err("it is empty".into())
        } else if original.is_json() {
            Ok(Self { header: json::header(text)?, body: Body::Json(text) })
        } else {
            let (header, delimited) = Delimited::open(text)?;
            Ok(Self { header, body: Body::Csv(delimited) })
        }
    }

    pub fn each_record(&self, visit: Visit) -> Result<(), String> {
        match &self.body {
            Body::Csv(delimited) => delimited.each_record(&self.header, visit),
            Body::Json(text) => json::each_record(text, &self.header, visit),
        }
    }
}

/// A value for a message: quoted, escaped, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("{start:?}..."),
        None => format!("{text:?}"),
    }
}
