//! Replaces a file whole: write beside it, sync, rename.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::claim::Claim;
use crate::sys::file_system;

/// Every write goes through here, so that a test can fail any one of them.
#[derive(Default)]
pub(super) struct Disk {
    /// The steps that succeed before one fails.
    #[cfg(test)]
    pub steps_left: std::sync::Mutex<Option<usize>>,
}

impl Disk {
    fn step(&self) -> io::Result<()> {
        #[cfg(test)]
        if let Some(left) = self.steps_left.lock().unwrap().as_mut() {
            *left = left.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
        }
        Ok(())
    }

    pub fn stage(&self, path: &Path) -> Result<Staged<'_>, StoreError> {
        refuse_dangling_link(path)?;
        let (target, staging) = target_and_staging(path);
        self.stage_at(path, target, staging)
    }

    fn stage_at(&self, path: &Path, target: PathBuf, staging: PathBuf) -> Result<Staged<'_>, StoreError> {
        let create = || {
            self.step()?;
            fs::create_dir_all(folder_of(&target))?;
            let file = File::create(&staging)?;
            file_system::inherit_access(&file, &target);
            Ok(BufWriter::with_capacity(1 << 16, file))
        };
        let out = create().map_err(StoreError::io("write", path))?;
        Ok(Staged { disk: self, target, staging, out })
    }

    /// Replaces a small file in one go.
    pub fn replace(&self, path: &Path, content: &[u8]) -> Result<(), StoreError> {
        let mut staged = self.stage(path)?;
        staged.append(content).map_err(StoreError::io("write", path))?;
        staged.sync()?;
        staged.publish()
    }

    /// Removes the staging file that a killed run left for `path`.
    pub fn sweep(path: &Path) {
        let _ = fs::remove_file(target_and_staging(path).1);
    }
}

/// Has `write` fill a file beside `path`, then puts that in its place. If anything fails, `path` is as it was.
pub fn replace_file<E: From<StoreError>>(
    path: &Path,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let target = behind_any_link(path);
    let claim = Claim::new(folder_of(&target), target.file_name().unwrap_or_default())
        .map_err(StoreError::io("write", path))?;
    let disk = Disk::default();
    let mut staged = disk.stage_at(path, target, claim.staging_path())?;
    write(&staged.staging)?;
    staged.sync()?;
    Ok(staged.publish()?)
}

/// The file behind any link, and a name beside it. One name is enough, as there is one writer.
fn target_and_staging(path: &Path) -> (PathBuf, PathBuf) {
    let target = behind_any_link(path);
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let staging = target.with_file_name(format!(".{name}.staging"));
    (target, staging)
}

fn behind_any_link(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Opens a file that may not exist.
pub(super) fn open_if_present(path: &Path) -> Result<Option<File>, StoreError> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => refuse_dangling_link(path).map(|()| None),
        opened => opened.map(Some).map_err(StoreError::io("read", path)),
    }
}

/// Fails if `path`, or a folder above it, is a link to nothing. A table on a drive that is not mounted is
/// not an empty table.
pub(super) fn refuse_dangling_link(path: &Path) -> Result<(), StoreError> {
    for link in path.ancestors().take_while(|place| !place.exists()) {
        if let Ok(target) = fs::read_link(link) {
            return Err(StoreError::DanglingLink { link: link.into(), target });
        }
    }
    Ok(())
}

/// Whether a line can be appended to the file as it is. That holds for an empty one too.
pub(super) fn ends_with_line_break(file: &mut File) -> io::Result<bool> {
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(last == *b"\n")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file's next content. If it is dropped unpublished, it leaves no trace.
pub(super) struct Staged<'a> {
    disk: &'a Disk,
    target: PathBuf,
    staging: PathBuf,
    out: BufWriter<File>,
}

impl Staged<'_> {
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.disk.step()?;
        self.out.write_all(bytes)
    }

    pub fn copy(&mut self, from: &mut File, length: u64) -> io::Result<()> {
        self.disk.step()?;
        if length == 0 || io::copy(&mut from.take(length), &mut self.out)? == length {
            Ok(())
        } else {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    pub fn sync(&mut self) -> Result<(), StoreError> {
        let synced = self
            .disk
            .step()
            .and_then(|()| self.out.flush())
            .and_then(|()| file_system::sync(self.out.get_ref()));
        synced.map_err(StoreError::io("write", &self.target))
    }

    /// Puts the file in place. The folder is synced too, so that renames reach the disk in order.
    pub fn publish(self) -> Result<(), StoreError> {
        let renamed = self.disk.step().and_then(|()| fs::rename(&self.staging, &self.target));
        renamed.map_err(StoreError::io("replace", &self.target))?;
        // Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.staging);
    }
}
