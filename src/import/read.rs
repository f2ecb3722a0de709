//! Reads a file of either format into rows in the tables' spelling, grouped as they will be merged.

use std::collections::BTreeMap;

use super::delimited::Delimited;
use super::header::{Given, Header};
use super::json;
use super::original::Original;
use super::receipt::Receipt;
use super::record::{FileRecord, Normaliser, Visit};
use crate::model::{Basho, Page};
use crate::store::Row;

/// Bounds the memory that a file of very short rows can take.
const MAX_ROWS: usize = 5_000_000;

/// A file, seen as a header and numbered records.
pub struct Sheet<'a> {
    pub header: Header,
    body: Body<'a>,
}

enum Body<'a> {
    Csv(Delimited<'a>),
    Json(&'a str),
}

impl<'a> Sheet<'a> {
    pub fn open(original: &'a Original) -> Result<Self, String> {
        if original.is_json() {
            Ok(Self { header: json::header(original.text())?, body: Body::Json(original.text()) })
        } else {
            let (header, delimited) = Delimited::open(original.text())?;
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

/// Where a row came from.
#[derive(Clone, Copy)]
pub struct RecordOrigin {
    pub number: u32,
    pub given: Given,
}

/// By basho, and then by the day, banzuke or wrestler that they belong to.
pub type RowGroups = BTreeMap<(Option<Basho>, Page), RowGroup>;

/// Rows of which only the key need be filled. Several may have one key.
#[derive(Default)]
pub struct RowGroup {
    /// A line for each, with tabs between its cells. Normalised text has neither.
    lines: String,
    origins: Vec<RecordOrigin>,
}

impl RowGroup {
    pub fn rows(&self) -> Vec<(Row, RecordOrigin)> {
        self.lines.lines().map(|line| line.split('\t').collect()).zip(self.origins.iter().copied()).collect()
    }
}

/// Rejects the records that have a bad cell. If its key can be read, such a record is grouped all the same,
/// so that no other record with that key is taken in its place.
pub fn groups(sheet: &Sheet, receipt: &mut Receipt) -> Result<RowGroups, String> {
    let (table, mut groups, mut normaliser) =
        (sheet.header.table, RowGroups::new(), Normaliser::new(&sheet.header));
    sheet.each_record(&mut |FileRecord { number, cells, given, flaw }| {
        receipt.rows += 1;
        if receipt.rows > MAX_ROWS {
            return Err(format!("it is over the limit of {MAX_ROWS} rows; split it, and import each part"));
        }
        if let Some(flaw) = flaw {
            receipt.rejects.add(number, flaw);
            return Ok(());
        }
        let (builder, problems) = normaliser.read(&cells);
        let owner = match builder.gap_in_key() {
            // A file may leave out `event_id`, which then follows from those two.
            Some(column) if table.position(column).is_some_and(|at| !given.has(at)) => {
                Err("basho or day is empty".into())
            }
            Some(column) => Err(format!("{column} is empty")),
            None => builder.owner().ok_or_else(|| "rid is 0: expected a wrestler's id, from 1 up".into()),
        };
        match owner {
            Ok(owner) => {
                let group = groups.entry((owner.basho(), owner)).or_default();
                group.lines.extend([&builder.cells().join("\t"), "\n"]);
                group.origins.push(RecordOrigin { number, given });
            }
            Err(problem) => receipt.rejects.add(number, problem),
        }
        if !problems.is_empty() {
            receipt.rejects.add(number, problems.join("; "));
        }
        Ok(())
    })?;
    Ok(groups)
}
