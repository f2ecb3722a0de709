//! `raw/imports/`: each imported file, under its SHA-256.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use ring::digest::{Context, SHA256};

use super::original::Original;
use crate::model::hex;
use crate::store::{DataDir, StoreError, replace_file};

pub fn folder(dir: &DataDir) -> PathBuf {
    dir.raw().join("imports")
}

pub fn name(original: &Original) -> io::Result<String> {
    let mut hash = Context::new(&SHA256);
    each_piece(original.bytes()?, |piece| {
        hash.update(piece);
        Ok(())
    })?;
    Ok(format!("{}.{}", hex(hash.finish().as_ref()), if original.is_json() { "json" } else { "csv" }))
}

/// Writes a file whole, unless it has this content already. `check` has the last word before it is put in place.
pub fn save<R: BufRead, E: From<StoreError>>(
    path: &Path,
    content: impl Fn() -> io::Result<R>,
    check: impl FnOnce() -> Result<(), E>,
) -> Result<(), E> {
    if content().and_then(|content| has_content(path, content)).unwrap_or(false) {
        return check();
    }
    let copy = |staging: &Path| io::copy(&mut content()?, &mut File::create(staging)?);
    replace_file(path, |staging| {
        copy(staging).map_err(StoreError::io("write", path))?;
        check()
    })
}

fn has_content(path: &Path, content: impl BufRead) -> io::Result<bool> {
    let (mut file, mut stored, mut is_same) = (File::open(path)?, Vec::new(), true);
    each_piece(content, |piece| {
        stored.resize(piece.len(), 0);
        file.read_exact(&mut stored).map(|()| is_same &= stored == piece)
    })?;
    Ok(is_same && file.read(&mut [0])? == 0)
}

fn each_piece(mut content: impl BufRead, mut visit: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    loop {
        let piece = content.fill_buf()?;
        let length = piece.len();
        if length == 0 {
            return Ok(());
        }
        visit(piece)?;
        content.consume(length);
    }
}
