//! For the commands that read basho back from the tables.

use crate::audit::Audit;
use crate::error::Error;
use crate::refresh::{HeldBasho, Survey};
use crate::store::DataDir;

/// What the refresh planner needs to know of the tables.
pub fn survey(dir: &DataDir) -> Result<Survey, Error> {
    let basho = dir.by_basho(|_| true, |stored| HeldBasho::new(&stored, Audit::of(&stored)))?;
    Ok(Survey::new(basho.into_iter().flatten().collect(), dir.rikishi()?, dir.profiles()?))
}
