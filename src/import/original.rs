//! The file as the user gave it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ring::digest::{SHA256, digest};

use crate::model::{hex, is_blank};
use crate::store::{DataDir, StoreError, replace_file};

const LIMIT_MIB: u64 = 512;
const LIMIT: u64 = LIMIT_MIB << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';
const NOT_UTF_8: &str = "it is not UTF-8 text. In Excel, use Save As with the type \"CSV UTF-8\"; \
                         in other programs, save as CSV with the encoding UTF-8";

/// How the files start that people take for tables, and what to say of each.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (
        b"SQLite format 3\0",
        "a SQLite database, and only CSV and JSON can be imported. Write one table as CSV first: \
         sqlite3 -header -csv FILE \"select * from fact_bout_daily\" > bouts.csv",
    ),
    (
        b"PK\x03\x04",
        "an Excel workbook (xlsx) or another zip file, and only CSV and JSON can be imported. \
         Save the sheet as \"CSV UTF-8\", or unpack the file",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (xls). Save the sheet as \"CSV UTF-8\""),
    (b"\x1f\x8b", "compressed with gzip. Unpack it first"),
    (b"PAR1\x15", "a Parquet file. Write it as CSV first"),
];

pub struct Original {
    content: String,
    has_json_name: bool,
}

impl Original {
    /// Fails unless the file is text, is not blank, and is within the limit.
    pub fn read(path: &Path) -> Result<Self, String> {
        let too_large = || format!("it is over the limit of {LIMIT_MIB} MiB; split it, and import each part");
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > LIMIT {
            return Err(too_large());
        }
        // A pipe does not tell its length.
        let mut bytes = Vec::with_capacity(length as usize);
        if file.take(LIMIT + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > LIMIT {
            return Err(too_large());
        }
        if let Some((_, problem)) = OTHER_FORMATS.iter().find(|(signature, _)| bytes.starts_with(signature)) {
            return Err(format!("it is {problem}"));
        }
        // UTF-16 with no byte order mark can be valid UTF-8, but has a zero in every other byte.
        let content = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or(NOT_UTF_8)?;
        if is_blank(&content) {
            return Err("it is empty".into());
        }
        let has_json_name = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Ok(Self { content, has_json_name })
    }

    pub fn text(&self) -> &str {
        self.content.trim_start_matches(BYTE_ORDER_MARK)
    }

    /// A bracket alone does not tell, as a CSV file's title can start with one.
    pub fn is_json(&self) -> bool {
        let mut start = self.text().chars().filter(|c| !c.is_whitespace());
        self.has_json_name
            || matches!(
                (start.next(), start.next()),
                (Some('['), Some('{' | '[' | ']')) | (Some('{'), Some('"'))
            )
    }

    /// Copies the file into the data directory, under its SHA-256.
    pub fn keep(&self, dir: &DataDir) -> Result<PathBuf, StoreError> {
        let hash = hex(digest(&SHA256, self.content.as_bytes()).as_ref());
        let path = dir.imports().join(hash).with_extension(if self.is_json() { "json" } else { "csv" });
        save(&path, self.content.as_bytes()).map(|()| path)
    }
}

pub fn save(path: &Path, content: &[u8]) -> Result<(), StoreError> {
    replace_file(path, |staging| fs::write(staging, content).map_err(StoreError::io("write", path)))
}

fn unreadable(error: io::Error) -> String {
    format!("cannot read it: {error}. Check the path and its permissions")
}
