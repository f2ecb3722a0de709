//! A file of either format, seen as a header and numbered records.

use super::delimited::Delimited;
use super::header::Header;
use super::json;
use super::original::Original;
use super::record::Visit;
use crate::store::Table;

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

    /// The table that a file is for, if its start is enough to tell.
    pub fn table_of(start: &Original) -> Option<&'static Table> {
        let text = start.text();
        let header = if start.is_json() { json::best_header(text).0? } else { Delimited::open(text).ok()?.0 };
        header.fits().then_some(header.table)
    }

    pub fn each_record(&self, visit: Visit) -> Result<(), String> {
        match &self.body {
            Body::Csv(delimited) => delimited.each_record(&self.header, visit),
            Body::Json(text) => json::each_record(text, &self.header, visit),
        }
    }
}
