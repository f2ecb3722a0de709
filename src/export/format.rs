//! What a file's name and its first bytes say about its format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;

const SQLITE_START: &[u8] = b"SQLite format 3\0";
/// A workbook is a zip archive.
const ZIP_START: &[u8] = b"PK\x03\x04";

/// The formats that `export` writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Xlsx,
    Sqlite,
}

/// What people expect of a file with a well-known extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Exported(Format),
    Html,
    /// Rows in a form that pandas, R or DuckDB can write.
    Data,
    Spreadsheet,
    /// A page or a picture.
    Document,
    Archive,
}

impl FileType {
    /// `None` if the name promises no format, as `sumo` and `sumo.2026` do not.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Self::Exported(Format::Csv),
            "xlsx" => Self::Exported(Format::Xlsx),
            "sqlite" | "sqlite3" | "db" | "db3" => Self::Exported(Format::Sqlite),
            "html" | "htm" => Self::Html,
            "parquet" | "pq" | "feather" | "arrow" | "avro" | "orc" | "duckdb" | "sql" | "mdb" | "accdb"
            | "json" | "jsonl" | "ndjson" | "xml" | "yaml" | "yml" | "toml" | "tsv" | "tab" | "txt"
            | "pkl" | "pickle" | "h5" | "hdf5" | "rds" | "rda" | "rdata" | "dta" | "sav" => Self::Data,
            "xls" | "xlsm" | "xlsb" | "ods" | "numbers" => Self::Spreadsheet,
            "pdf" | "doc" | "docx" | "odt" | "rtf" | "ppt" | "pptx" | "md" | "tex" | "epub" | "png"
            | "jpg" | "jpeg" | "gif" | "webp" | "svg" => Self::Document,
            "gz" | "bz2" | "xz" | "zst" | "zip" | "7z" | "tar" | "tgz" => Self::Archive,
            _ => return None,
        })
    }
}

impl Format {
    /// The format to write under this name, or else what to do instead.
    pub fn of(path: &Path) -> Result<Self, String> {
        let advice = match FileType::of(path) {
            None => return Ok(Self::Sqlite),
            Some(FileType::Exported(format)) => return Ok(format),
            Some(FileType::Data) => "write --out sumo.csv, and convert that with pandas, R or DuckDB",
            Some(FileType::Spreadsheet) => "write --out sumo.xlsx, which every spreadsheet opens",
            Some(FileType::Html | FileType::Document) => "for a page, run `sumodata report --out basho.html`",
            Some(FileType::Archive) => "write --out sumo.csv, and compress that",
        };
        Err(format!("export writes .csv, .xlsx and .sqlite, and not this format; {advice}"))
    }

    /// Whether writing this format at `path` would replace a file of another kind. An empty file has none.
    pub(super) fn would_replace_another(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            file => file?.take(SQLITE_START.len() as u64).read_to_end(&mut start)?,
        };
        let found = if start.is_empty() {
            return Ok(false);
        } else if start == SQLITE_START {
            Some(FileType::Exported(Self::Sqlite))
        } else if start.starts_with(ZIP_START) {
            Some(FileType::Exported(Self::Xlsx))
        } else {
            // CSV has no mark of its own, so only the name can tell it from other text.
            FileType::of(path).filter(|&named| named == FileType::Exported(Self::Csv))
        };
        Ok(found != Some(FileType::Exported(self)))
    }
}
