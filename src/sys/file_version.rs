//! Tells that a file was written to or replaced, as far as its length and its times show.

use std::fs::Metadata;
use std::io;
use std::time::SystemTime;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Version {
    pub length: u64,
    modified: SystemTime,
    created: Option<SystemTime>,
}

impl Version {
    pub fn of(metadata: io::Result<Metadata>) -> io::Result<Self> {
        let metadata = metadata?;
        Ok(Self { length: metadata.len(), modified: metadata.modified()?, created: metadata.created().ok() })
    }
}
