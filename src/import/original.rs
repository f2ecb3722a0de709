//! The file as the user gave it. It is read from its start for each step, so that it need not be held in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::spelling::is_blank;
use crate::sys::file_version::Version;

const LIMIT_MIB: u64 = 512;
const LIMIT: u64 = LIMIT_MIB << 20;
const START: u64 = 1 << 16;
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
    content: Content,
    /// The first 64 KiB.
    start: String,
    has_json_name: bool,
}

enum Content {
    /// With its version when it was opened.
    File(File, Version),
    /// A pipe can be read only once.
    Piped(Vec<u8>),
}

/// Reads an `Original`. Its readers share their place in the file, so only the newest may be used.
pub type Reader<'a> = Box<dyn BufRead + 'a>;

impl Original {
    /// Fails if the file is too large, or of another format.
    pub fn open(path: &Path) -> Result<Self, String> {
        let file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&file).take(START).read_to_end(&mut bytes).map_err(unreadable)?;
        if let Some((_, problem)) = OTHER_FORMATS.iter().find(|(signature, _)| bytes.starts_with(signature)) {
            return Err(format!("it is {problem}"));
        }
        let start = String::from_utf8_lossy(&bytes).into();
        let (length, content) = if file.metadata().map_err(unreadable)?.is_file() {
            let version = Version::of(file.metadata()).map_err(unreadable)?;
            (version.length, Content::File(file, version))
        } else {
            file.take(LIMIT).read_to_end(&mut bytes).map_err(unreadable)?;
            (bytes.len() as u64, Content::Piped(bytes))
        };
        if length > LIMIT {
            return Err(format!("it is over the limit of {LIMIT_MIB} MiB; split it, and import each part"));
        }
        let has_json_name = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Ok(Self { content, start, has_json_name })
    }

    /// Fails unless all of the file is text, and some of it is not blank.
    pub fn check_text(&self) -> Result<(), String> {
        let (mut bytes, mut line, mut is_empty) = (self.bytes().map_err(unreadable)?, String::new(), true);
        while bytes.read_line(&mut line).map_err(unreadable)? > 0 {
            // UTF-16 with no byte order mark can be valid UTF-8, but has a zero in every other byte.
            if memchr::memchr(0, line.as_bytes()).is_some() {
                return Err(NOT_UTF_8.into());
            }
            is_empty = is_empty && is_blank(&line);
            line.clear();
        }
        if is_empty { Err("it is empty".into()) } else { Ok(()) }
    }

    /// Fails if a program has written to the file since it was opened, as its readers may then have differed.
    pub fn check_unchanged(&self) -> Result<(), String> {
        match &self.content {
            Content::File(file, first) if Version::of(file.metadata()).map_err(unreadable)? != *first => {
                Err("it was changed while it was being read; import it again".into())
            }
            _ => Ok(()),
        }
    }

    /// The start of the text, which is the content without its byte order mark.
    pub fn start(&self) -> &str {
        self.start.trim_start_matches(BYTE_ORDER_MARK)
    }

    /// The text, less so many bytes of its start.
    pub fn text_after(&self, skipped: usize) -> io::Result<Reader<'_>> {
        self.bytes_after(self.start.len() - self.start().len() + skipped)
    }

    pub fn bytes(&self) -> io::Result<Reader<'_>> {
        self.bytes_after(0)
    }

    fn bytes_after(&self, skipped: usize) -> io::Result<Reader<'_>> {
        Ok(match &self.content {
            Content::File(file, Version { length, .. }) => {
                let (mut file, skipped) = (file, skipped as u64);
                file.seek(SeekFrom::Start(skipped))?;
                Box::new(BufReader::with_capacity(1 << 16, file.take(length.saturating_sub(skipped))))
            }
            Content::Piped(bytes) => Box::new(bytes.get(skipped..).unwrap_or_default()),
        })
    }

    /// A bracket alone does not tell, as a CSV file's title can start with one.
    pub fn is_json(&self) -> bool {
        let mut start = self.start().chars().filter(|c| !c.is_whitespace());
        self.has_json_name
            || matches!(
                (start.next(), start.next()),
                (Some('['), Some('{' | '[' | ']')) | (Some('{'), Some('"'))
            )
    }
}

/// Why a file is refused, if reading it has failed.
pub fn unreadable(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::InvalidData => NOT_UTF_8.into(),
        _ => format!("cannot read it: {error}. Check the path and its permissions"),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_grows_is_read_as_it_was_and_known_to_have_changed() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        writeln!(file, "\u{feff}rid,heya").unwrap();
        let original = Original::open(file.path()).unwrap();
        assert_eq!(original.check_unchanged(), Ok(()));
        writeln!(file, "11,Umi").unwrap();
        assert_eq!(io::read_to_string(original.text_after(4).unwrap()).unwrap(), "heya\n");
        assert!(original.check_unchanged().unwrap_err().contains("changed while it was being read"));
    }
}
