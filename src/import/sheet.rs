//! A file of either format, seen as a header and numbered records.

use std::io;

use super::delimited::Delimited;
use super::header::Header;
use super::json;
use super::original::{Original, unreadable};
use super::record::Visit;
use crate::store::Table;

pub struct Sheet<'a> {
    pub header: Header,
    body: Body<'a>,
}

enum Body<'a> {
    Csv(Delimited<'a>),
    Json(&'a Original),
}

impl<'a> Sheet<'a> {
    pub fn open(original: &'a Original) -> Result<Self, String> {
        if original.is_json() {
            Ok(Self { header: json::header(&whole_text(original)?)?, body: Body::Json(original) })
        } else {
            let (header, delimited) = Delimited::open(original)?;
            Ok(Self { header, body: Body::Csv(delimited) })
        }
    }

    /// The table that a file is for, if its start is enough to tell.
    pub fn table_of(file: &Original) -> Option<&'static Table> {
        let header =
            if file.is_json() { json::best_header(file.start()).0? } else { Delimited::open(file).ok()?.0 };
        header.fits().then_some(header.table)
    }

    pub fn each_record(&self, visit: Visit) -> Result<(), String> {
        match &self.body {
            Body::Csv(delimited) => delimited.each_record(&self.header, visit),
            Body::Json(original) => json::each_record(&whole_text(original)?, &self.header, visit),
        }
    }
}

/// JSON is parsed several times faster from memory than from a reader.
fn whole_text(original: &Original) -> Result<String, String> {
    original.text_after(0).and_then(io::read_to_string).map_err(unreadable)
}
