//! Decides whether the file that `--out` names may be replaced.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use crate::commands::Error;
use crate::store::{DataDir, StoreError, tables};

/// Where `out` really leads, if writing there harms nothing.
pub fn approve(dir: &DataDir, out: &Path) -> Result<PathBuf, Error> {
    let refuse = |reason: &str| Err(Error::Failed(format!("cannot export to {}: {reason}", out.display())));
    let target = resolve(out)?;
    if out.to_string_lossy().ends_with(path::is_separator)
        || fs::metadata(&target).is_ok_and(|found| !found.is_file())
    {
        return refuse("it is not a regular file; give a file's name, such as --out sumo.sqlite");
    }
    for place in reserved(dir) {
        if target.starts_with(resolve(&place)?) {
            let place = place.display();
            return refuse(&format!("{place} is sumodata's own; choose a path such as --out sumo.sqlite"));
        }
    }
    // SQLite would replay the old file's log into the new one, and corrupt it.
    for suffix in ["-wal", "-journal"] {
        let mut log = target.clone().into_os_string();
        log.push(suffix);
        if Path::new(&log).exists() {
            let log = log.display();
            return refuse(&format!(
                "{log} shows that it is in use; close the program that has it open, or else delete that file"
            ));
        }
    }
    Ok(target)
}

/// The cache, the state, the tables' folders, and each table, which may be a link to somewhere else.
fn reserved(dir: &DataDir) -> Vec<PathBuf> {
    let mut places = vec![dir.raw(), dir.root().join("state")];
    for file in tables::ALL.map(|table| dir.table_path(table)) {
        places.extend(file.ancestors().take(2).map(Path::to_path_buf));
    }
    places
}

/// Like `fs::canonicalize`, for a path whose end need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf, StoreError> {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path).map_err(StoreError::io("find", path))?.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    Ok(resolved)
}
