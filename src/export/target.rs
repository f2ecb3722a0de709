//! What an export may replace: only an earlier export, that nobody has open or has added to.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode};
use scraper::Html;
use zip::ZipArchive;
use zip::result::ZipError;

use super::dataset::Dataset;
use super::format::{FileType, Format};
use super::{schema, workbook};
use crate::model::{Error, Text};
use crate::store::{DataDir, StoreError, approve_output};

const SQLITE_START: &[u8] = b"SQLite format 3\0";
/// A workbook is a zip archive.
const ZIP_START: &[u8] = b"PK\x03\x04";

/// Where `out` really leads, if an export there loses nothing.
pub fn approve_target(dir: &DataDir, out: &Path, format: Format) -> Result<PathBuf, Error> {
    let (kind, example) = match format {
        Format::Csv => ("a CSV file", "sumo.csv"),
        Format::Xlsx => ("an Excel workbook", "sumo.xlsx"),
        Format::Sqlite => ("an SQLite database", "sumo.sqlite"),
    };
    let target = approve_output(dir, out, example)?;
    if would_replace_another(format, &target).map_err(StoreError::io("read", out))? {
        return Err(Error::Failed(format!(
            "cannot write {}: it is not {kind}, and would be replaced by one; \
             choose another name, such as --out {example}, or delete it first",
            out.display()
        )));
    }
    refuse_if_in_use(&target)?;
    let added = additions(format, &target).map_err(StoreError::io("read", out))?;
    if !added.is_empty() {
        let names: Vec<_> = added.iter().map(|name| format!("\"{name}\"")).collect();
        return Err(Error::Failed(format!(
            "cannot write {}: it holds {}, which no export writes and which would be lost; \
             choose another name for --out, or move or delete the file first",
            out.display(),
            names.join(", ")
        )));
    }
    Ok(target)
}

/// Whether writing this format at `path` would replace a file of another kind. An empty file has none.
fn would_replace_another(format: Format, path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        file => file?.take(SQLITE_START.len() as u64).read_to_end(&mut start)?,
    };
    let found = if start.is_empty() {
        return Ok(false);
    } else if start == SQLITE_START {
        Some(FileType::Exported(Format::Sqlite))
    } else if start.starts_with(ZIP_START) {
        Some(FileType::Exported(Format::Xlsx))
    } else {
        // CSV has no mark of its own, so only the name can tell it from other text.
        FileType::of(path).filter(|&named| named == FileType::Exported(Format::Csv))
    };
    Ok(found != Some(FileType::Exported(format)))
}

/// SQLite would replay the old file's log into the new one, and corrupt it.
fn refuse_if_in_use(database: &Path) -> Result<(), Error> {
    for suffix in ["-wal", "-journal"] {
        let mut log = database.as_os_str().to_owned();
        log.push(suffix);
        if Path::new(&log).exists() {
            let (database, log) = (database.display(), log.display());
            return Err(Error::Failed(format!(
                "cannot write {database}: {log} shows that it is in use; \
                 close the program that has it open, or else delete that file"
            )));
        }
    }
    Ok(())
}

/// The user's own tables, views and sheets. A file that is missing, or too damaged to open, has none.
fn additions(format: Format, path: &Path) -> io::Result<Vec<Text>> {
    if !path.try_exists()? {
        return Ok(Vec::new());
    }
    let (found, exported) = match format {
        Format::Csv => return Ok(Vec::new()),
        Format::Xlsx => (sheets(path)?, workbook::SHEETS.map(Dataset::name).to_vec()),
        Format::Sqlite => {
            (tables_and_views(path)?, Dataset::all().map(Dataset::name).chain([schema::BOUTS_VIEW]).collect())
        }
    };
    Ok(found.iter().filter(|name| !exported.contains(&name.as_str())).map(|name| Text::new(name)).collect())
}

fn tables_and_views(path: &Path) -> io::Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
    let names: rusqlite::Result<Vec<String>> = Connection::open(path)
        .and_then(|database| database.prepare(sql)?.query_map([], |row| row.get(0))?.collect());
    names.or_else(|error| match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Ok(Vec::new()),
        _ => Err(io::Error::other(error)),
    })
}

fn sheets(path: &Path) -> io::Result<Vec<String>> {
    let mut archive = match ZipArchive::new(File::open(path)?) {
        Err(ZipError::InvalidArchive(_)) => return Ok(Vec::new()),
        archive => archive?,
    };
    // The list is XML, whose tags and attributes the HTML parser also reads.
    let list = Html::parse_fragment(&io::read_to_string(archive.by_name("xl/workbook.xml")?)?);
    let sheets = list.root_element().descendent_elements().filter(|tag| tag.value().name() == "sheet");
    Ok(sheets.filter_map(|sheet| sheet.attr("name")).map(String::from).collect())
}
