//! The file as the user gave it: read whole, and kept under its hash.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::store::{DataDir, StoreError, replace_file};

const LIMIT_MIB: u64 = 512;
const LIMIT: u64 = LIMIT_MIB << 20;
const START: u64 = 1 << 16;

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
    pub fn read(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("cannot read it: {error}. Check the path and its permissions");
        let too_large = || format!("it is over the limit of {LIMIT_MIB} MiB; split it, and import each part");
        let mut file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&mut file).take(START).read_to_end(&mut bytes).map_err(unreadable)?;
        if let Some((_, problem)) = OTHER_FORMATS.iter().find(|(signature, _)| bytes.starts_with(signature)) {
            return Err(format!("it is {problem}"));
        }
        let length = file.metadata().map_err(unreadable)?.len();
        if length > LIMIT {
            return Err(too_large());
        }
        bytes.reserve_exact(length.saturating_sub(START) as usize);
        file.take(LIMIT).read_to_end(&mut bytes).map_err(unreadable)?;
        // A pipe has no length to check beforehand.
        if bytes.len() as u64 > LIMIT {
            return Err(too_large());
        }
        let content = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or(
            "it is not UTF-8 text. In Excel, use Save As with the type \"CSV UTF-8\"; \
             in other programs, save as CSV with the encoding UTF-8",
        )?;
        Ok(Self::new(content, path))
    }

    /// Only the start of a file, where its header is.
    pub fn read_start(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(START).read_to_end(&mut bytes)?;
        Ok(Self::new(String::from_utf8_lossy(&bytes).into(), path))
    }

    fn new(content: String, path: &Path) -> Self {
        let has_json_name = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Self { content, has_json_name }
    }

    /// The content without its byte order mark.
    pub fn text(&self) -> &str {
        self.content.trim_start_matches('\u{feff}')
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

    /// The name that the file is kept under: its SHA-256.
    pub fn kept_name(&self) -> String {
        let hash: String = Sha256::digest(&self.content).iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}.{}", if self.is_json() { "json" } else { "csv" })
    }

    pub fn save_as(self, path: &Path) -> Result<(), StoreError> {
        save(path, self.content.as_bytes())
    }
}

pub fn kept_folder(dir: &DataDir) -> PathBuf {
    dir.raw().join("imports")
}

/// Writes a file whole, unless it has this content already.
pub fn save(path: &Path, content: &[u8]) -> Result<(), StoreError> {
    if has_content(path, content).unwrap_or(false) {
        return Ok(());
    }
    replace_file(path, |staging| fs::write(staging, content).map_err(StoreError::io("write", path)))
}

/// Compares piece by piece, so that a large file is not held twice.
fn has_content(path: &Path, mut content: &[u8]) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    loop {
        let piece = file.fill_buf()?;
        let length = piece.len();
        match content.strip_prefix(piece) {
            Some(rest) if length > 0 => content = rest,
            _ => return Ok(length == 0 && content.is_empty()),
        }
        file.consume(length);
    }
}
