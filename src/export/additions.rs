//! Finds the user's own tables, views and sheets in a file that an export would replace.

use std::fs::File;
use std::io;
use std::path::Path;

use rusqlite::{Connection, ErrorCode};
use scraper::Html;
use zip::ZipArchive;
use zip::result::ZipError;

use super::format::Format;
use super::source::Source;
use super::{views, workbook};
use crate::model::Text;

/// The names of those that no export writes. A file that is missing, or too damaged to open, has none.
pub fn additions(format: Format, path: &Path) -> io::Result<Vec<Text>> {
    if !path.try_exists()? {
        return Ok(Vec::new());
    }
    let (found, exported) = match format {
        Format::Csv => return Ok(Vec::new()),
        Format::Xlsx => (sheets(path)?, workbook::SHEETS.map(Source::name).to_vec()),
        Format::Sqlite => {
            (tables_and_views(path)?, Source::all().map(Source::name).chain(views::NAMES).collect())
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
