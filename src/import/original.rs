//! The file as the user gave it: read whole, and kept under its hash.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::store::{DataDir, StoreError, replace_file};

const LIMIT_MIB: u64 = 512;
const LIMIT: u64 = LIMIT_MIB << 20;

pub struct Original {
    content: String,
    has_json_name: bool,
}

impl Original {
    pub fn read(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("cannot read it: {error}. Check the path and its permissions");
        let too_large = || format!("it is over the limit of {LIMIT_MIB} MiB; split it, and import each part");
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > LIMIT {
            return Err(too_large());
        }
        // A pipe has no length to check beforehand.
        let mut bytes = Vec::with_capacity(length as usize);
        if file.take(LIMIT + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > LIMIT {
            return Err(too_large());
        }
        let content = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or(
            "it is not UTF-8 text. In Excel, use Save As with the type \"CSV UTF-8\"; \
             in other programs, save as CSV with the encoding UTF-8",
        )?;
        let has_json_name = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Ok(Self { content, has_json_name })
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

    /// Copies the file into the data directory, and returns where.
    pub fn keep(&self, dir: &DataDir) -> Result<PathBuf, StoreError> {
        let hash: String = Sha256::digest(&self.content).iter().map(|byte| format!("{byte:02x}")).collect();
        let extension = if self.is_json() { "json" } else { "csv" };
        let path = kept_folder(dir).join(hash).with_extension(extension);
        save(&path, self.content.as_bytes()).map(|()| path)
    }
}

pub fn kept_folder(dir: &DataDir) -> PathBuf {
    dir.raw().join("imports")
}

/// Writes a file whole, unless it has this content already.
pub fn save(path: &Path, content: &[u8]) -> Result<(), StoreError> {
    if fs::read(path).is_ok_and(|saved| saved == content) {
        return Ok(());
    }
    replace_file(path, |staging| fs::write(staging, content).map_err(StoreError::io("write", path)))
}
