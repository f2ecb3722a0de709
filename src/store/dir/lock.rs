//! One writer at a time. The system frees the lock when its holder dies.

use std::fs::{self, File, TryLockError};

use super::paths::refuse_dangling_link;
use crate::store::{DataDir, StoreError};

const LOCK: &str = "lock";
/// Held along with the lock, for readers to probe: a probe of the lock itself could turn a writer away.
const BEACON: &str = "running";

pub(in crate::store) struct Lock {
    _held: [File; 2],
}

impl Lock {
    pub fn take(dir: &DataDir) -> Result<Self, StoreError> {
        let state = dir.state_folder();
        refuse_dangling_link(&state)?;
        fs::create_dir_all(&state).map_err(StoreError::io("create", &state))?;
        let open = |name| {
            let path = dir.state(name);
            File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(&path)
                .map_err(StoreError::io("write", &path))
        };
        let lock = open(LOCK)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Locked(dir.root().into()),
            TryLockError::Error(error) => StoreError::io("lock", &dir.state(LOCK))(error),
        })?;
        let beacon = open(BEACON)?;
        beacon.lock().map_err(StoreError::io("lock", &dir.state(BEACON)))?;
        Ok(Self { _held: [lock, beacon] })
    }
}

impl DataDir {
    pub(in crate::store) fn has_writer(&self) -> bool {
        File::open(self.state(BEACON))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}
