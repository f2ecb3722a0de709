//! Files that are written on the user's word, such as the one that `--out` names.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use crate::store::dir::paths::refuse_dangling_link;
use crate::store::tables;
use crate::store::{DataDir, StoreError};
use crate::sys::file::{Staged, behind_any_link};
use crate::sys::staging_name::StagingName;

/// Has `write` fill a file beside `path`, then puts that in its place. If anything fails, `path` is as it was.
pub fn replace_file<E: From<StoreError>>(
    path: &Path,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let target = behind_any_link(path);
    let name = StagingName::beside(&target).map_err(StoreError::io("write", path))?;
    let staged = Staged::create(name.path(), target).map_err(StoreError::io("write", path))?;
    write(&name.path())?;
    Ok(staged.put_in_place().map_err(StoreError::io("write", path))?)
}

/// Where `out` really leads, if writing there harms nothing. `example` is a good value for `--out`.
pub fn approve_output(dir: &DataDir, out: &Path, example: &'static str) -> Result<PathBuf, StoreError> {
    let refuse =
        |reason: &str| Err(StoreError::BadOutput { path: out.into(), reason: reason.into(), example });
    refuse_dangling_link(out)?;
    let target = resolve(out)?;
    let names_a_folder = out.to_string_lossy().ends_with(path::is_separator);
    if names_a_folder || fs::metadata(&target).is_ok_and(|found| !found.is_file()) {
        return refuse("it is not a regular file");
    }
    for place in reserved(dir) {
        if target.starts_with(resolve(&place)?) {
            return refuse(&format!("{} is sumodata's own", place.display()));
        }
    }
    Ok(target)
}

/// The cache, the state, the tables' folders, and each table, which may be a link to somewhere else.
fn reserved(dir: &DataDir) -> Vec<PathBuf> {
    let mut places = vec![dir.raw(), dir.state_folder()];
    for file in tables::ALL.map(|table| dir.table_path(table)) {
        places.extend(file.ancestors().take(2).map(Path::to_path_buf));
    }
    places
}

/// Like `fs::canonicalize`, for a path whose end need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf, StoreError> {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path).map_err(StoreError::io("find", path))?.components() {
        match component {
            // Alone, `Z:` means the current folder on that drive, so it is resolved only with its root.
            Component::Prefix(_) => resolved.push(component),
            Component::ParentDir => _ = resolved.pop(),
            _ => {
                resolved.push(component);
                resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
            }
        }
    }
    Ok(resolved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_resolves_to_its_own_folder_and_not_to_the_current_one() {
        let folder = tempfile::tempdir().unwrap();
        let expected = fs::canonicalize(folder.path()).unwrap().join("new").join("out.csv");
        assert_eq!(resolve(&folder.path().join("gone/../new/out.csv")).unwrap(), expected);
    }
}
