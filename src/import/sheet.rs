//! A file of either format, seen as a header and numbered records.

use super::delimited::Delimited;
use super::header::Header;
use super::json;
use super::original::Original;
use super::record::Visit;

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
