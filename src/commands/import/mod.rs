//! `sumodata import`.

use super::{Context, Error, Outcome};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub(super) fn run(_: &Context, _: &Args) -> Result<Outcome, Error> {
    Err(Error::Failed("import is not built yet".into()))
}
