//! What every command is given.

use crate::fetch::ClientSettings;
use crate::store::DataDir;
use crate::sys::clock::Clock;

pub struct Context {
    pub dir: DataDir,
    pub clock: Clock,
    /// `None` under `--offline`.
    pub site: Option<ClientSettings>,
}

impl Context {
    /// Whether a command that is run from here finds the same data without `--data-dir`.
    pub fn has_default_dir(&self) -> bool {
        self.dir.root()
            == std::env::var_os("SUMODATA_DIR").filter(|dir| !dir.is_empty()).unwrap_or("./data".into())
    }
}
