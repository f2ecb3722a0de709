//! What every command is given.

use crate::clock::Clock;
use crate::fetch::ClientSettings;
use crate::store::DataDir;

pub struct Context {
    pub dir: DataDir,
    pub clock: Clock,
    /// `None` under `--offline`.
    pub site: Option<ClientSettings>,
}
