//! Steps in writing a file that not every file system can take, such as an SMB share on macOS.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// The system's codes for "not supported" to which `io::ErrorKind` gives no name.
const UNSUPPORTED_CODES: &[i32] = if cfg!(windows) {
    &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
} else if cfg!(target_vendor = "apple") {
    &[25, 45] // ENOTTY, ENOTSUP
} else {
    &[25] // ENOTTY
};

/// Waits until the content is on the disk, where that can be asked for. A full or failing disk is an error.
pub fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_all())
}

/// Sets the modification time, where that is possible. A share that is mounted for another user forbids it.
pub fn set_modified(file: &File, time: SystemTime) -> io::Result<()> {
    match file.set_modified(time) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        outcome => unless_unsupported(outcome),
    }
}

fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| {
        let is_unsupported = matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code));
        if is_unsupported { Ok(()) } else { Err(error) }
    })
}

/// Gives `file` the owner, group and permissions of the file that it will replace, as far as that is allowed.
pub fn inherit_access(file: &File, replaced: &Path) {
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
