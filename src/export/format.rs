//! What a file's name says about its format.

use std::path::Path;

use serde::Serialize;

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
}
