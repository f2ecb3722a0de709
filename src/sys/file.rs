//! The one way to replace a file: write beside it, sync, rename.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::write_fault::step;

/// The system's codes for "not supported" to which `io::ErrorKind` gives no name.
const UNSUPPORTED_CODES: &[i32] = if cfg!(windows) {
    &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
} else if cfg!(target_vendor = "apple") {
    &[25, 45] // ENOTTY, ENOTSUP
} else {
    &[25] // ENOTTY
};

/// A file's next content. If it is dropped before it is in place, it leaves no trace.
pub struct Staged {
    file: File,
    staging: Litter,
    target: PathBuf,
}

impl Staged {
    /// `target` has been through [`behind_any_link`], and `staging` is on its file system.
    pub fn create(staging: PathBuf, target: PathBuf) -> io::Result<Self> {
        step()?;
        check_not_in_use(&target)?;
        fs::create_dir_all(folder_of(&target))?;
        let file = File::create(&staging)?;
        inherit_access(&file, &target);
        Ok(Self { file, staging: Litter(Some(staging)), target })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        step()?;
        self.file.write_all(bytes)
    }

    /// Sets the modification time, where that is possible. A share that is mounted for another user forbids it.
    pub fn set_modified(&self, time: SystemTime) -> io::Result<()> {
        match self.file.set_modified(time) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
            outcome => unless_unsupported(outcome),
        }
    }

    /// Makes the staging file last through a power cut, for a rename that comes later.
    pub fn sync(&self) -> io::Result<()> {
        sync(&self.file)?;
        sync_folder_of(&self.target);
        Ok(())
    }

    /// Leaves the staging file where it is, for a later [`rename`].
    pub fn keep(mut self) {
        self.staging.0 = None;
    }

    pub fn put_in_place(self) -> io::Result<()> {
        let Self { file, staging, target } = self;
        sync(&file)?;
        drop(file);
        staging.0.as_ref().map_or(Ok(()), |staging| rename(staging, &target))
    }
}

/// Removes its file when it is dropped.
struct Litter(Option<PathBuf>);

impl Drop for Litter {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

/// The folder is synced too, so that renames reach the disk in order.
pub fn rename(staging: &Path, target: &Path) -> io::Result<()> {
    step()?;
    check_not_in_use(target)?;
    fs::rename(staging, target)?;
    sync_folder_of(target);
    Ok(())
}

/// Waits until the content is on the disk, where that can be asked for. A full or failing disk is an error.
pub fn sync(file: &File) -> io::Result<()> {
    step()?;
    unless_unsupported(file.sync_all())
}

fn sync_folder_of(path: &Path) {
    // Not every system can sync a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Windows cannot replace a file that a program such as Excel has open. Other systems can.
pub fn check_not_in_use(path: &Path) -> io::Result<()> {
    match open_to_replace(path) {
        Some(Err(error)) if is_in_use(&error) => Err(error),
        _ => Ok(()),
    }
}

#[cfg(windows)]
fn open_to_replace(path: &Path) -> Option<io::Result<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    Some(File::options().access_mode(DELETE).open(path))
}

#[cfg(not(windows))]
fn open_to_replace(_: &Path) -> Option<io::Result<File>> {
    None
}

pub fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
}

/// Replacing a link would cut it off from the file that it names.
pub fn behind_any_link(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Not every file system can take every step, as an SMB share on macOS cannot sync.
fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| {
        let is_unsupported = matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code));
        if is_unsupported { Ok(()) } else { Err(error) }
    })
}

/// Gives `file` the owner, group and permissions of the file that it will replace, as far as that is allowed.
fn inherit_access(file: &File, replaced: &Path) {
    let Ok(old) = fs::metadata(replaced) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Two steps, since only root may give a file away, while any member of a group may choose that group.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    let _ = file.set_permissions(old.permissions());
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_done_is_no_error_and_what_failed_is() {
        let passes = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        let [einval, enotty, enosys, enotsup, eio, enospc, edquot] = [22, 25, 38, 95, 5, 28, 122];
        assert_eq!([einval, enotty, enosys, enotsup].map(passes), [true; 4]);
        assert_eq!([eio, enospc, edquot].map(passes), [false; 3]);
    }

    #[test]
    fn a_file_that_cannot_be_synced_is_accepted() {
        let file = File::options().write(true).open("/dev/null").unwrap();
        assert!(file.sync_all().is_err());
        assert!(sync(&file).is_ok());
    }
}
