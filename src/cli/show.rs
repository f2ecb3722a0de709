//! `sumodata show`: a basho's day, a wrestler, or a rivalry.

use strum::VariantNames;

use super::{Context, Error, Output};
use crate::analysis::AsOf;
use crate::model::{Division, Which};
use crate::show::{self, Json, Page};

const EXAMPLES: &str = "\
Examples:
  sumodata show                          the newest basho as it stands
  sumodata show --basho 201609 --day 13  as it stood then
  sumodata show --division juryo
  sumodata show hakuho                   a career
  sumodata show asashoryu 白鵬           a head-to-head";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A ring name, present or former, romanised or in Japanese; or a rid
    #[arg(conflicts_with_all = ["basho", "day", "division"])]
    wrestler: Option<String>,
    /// Another, for the bouts between the two
    opponent: Option<String>,
    /// One basho, such as 202601 [default: the newest]
    #[arg(long, value_name = "BASHO", value_parser = one_basho)]
    basho: Option<Which>,
    /// 1 to 15, 16 for the playoffs, or 0 for the banzuke [default: the last with a result]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    day: Option<AsOf>,
    /// Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all
    #[arg(long, value_name = "NAME", default_value = "Makuuchi", value_parser = division)]
    division: Divisions,
}

/// `None` for all of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Divisions(pub(super) Option<Division>);

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (dir, mut page) = (&context.dir, Page::for_stdout());
    let json = match &args.wrestler {
        Some(wrestler) => show::wrestler(&mut page, dir, wrestler, args.opponent.as_deref())?,
        None => show::basho(&mut page, dir, args.basho, args.day.unwrap_or(AsOf::Now), args.division.0)?,
    };
    Ok(Output { text: page.into_text(), json, failure: None })
}

pub(super) fn one_basho(text: &str) -> Result<Which, &'static str> {
    let which = text.parse().ok().filter(|which| !matches!(which, Which::Range(..)));
    which.ok_or("expected one basho, such as 202601 or `latest`")
}

pub(super) fn division(text: &str) -> Result<Divisions, &'static str> {
    let name = Division::VARIANTS.iter().find(|name| name.eq_ignore_ascii_case(text));
    match name.and_then(|name| name.parse().ok()) {
        Some(division) => Ok(Divisions(Some(division))),
        None if text.eq_ignore_ascii_case("all") => Ok(Divisions(None)),
        None => Err("expected Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all"),
    }
}
