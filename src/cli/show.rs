//! `sumodata show`: a basho's day, a wrestler, a rivalry or a stable.

use std::num::NonZeroUsize;

use super::{Context, Error, Output};
use crate::analysis::AsOf;
use crate::model::{Division, Which};
use crate::show::{self, DayRequest, Json, TextPage};

const EXAMPLES: &str = "\
Examples:
  sumodata show                          the newest basho as it stands
  sumodata show --basho 201609 --day 13  as it stood then
  sumodata show --division juryo --top 28
  sumodata show --brief                  the day's news, as a post
  sumodata show hakuho                   a career
  sumodata show hakuho --top 200         with every basho of it
  sumodata show hakuho --basho 201605    his bouts in one basho
  sumodata show asashoryu 白鵬           a head-to-head
  sumodata show isegahama                a stable";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A wrestler, two for the bouts between them, or a stable. A wrestler is a rid or any of his names
    #[arg(value_name = "NAME", conflicts_with_all = ["day", "division", "brief"])]
    names: Vec<String>,
    /// One basho, such as 202601 [default: the newest]
    #[arg(long, value_name = "BASHO", value_parser = one_basho)]
    basho: Option<Which>,
    /// 1 to 15, 16 for the playoffs, or 0 for the banzuke [default: the last with a result]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    day: Option<AsOf>,
    /// Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all
    #[arg(long, value_name = "NAME", default_value = "Makuuchi", value_parser = division)]
    division: Divisions,
    /// How many lines of standings to print, or of a career's latest basho [default: the leaders; 12 basho]
    #[arg(long, value_name = "N", value_parser = top, allow_negative_numbers = true)]
    top: Option<NonZeroUsize>,
    /// Print the day's news in at most 500 characters
    #[arg(long, conflicts_with = "top")]
    brief: bool,
}

/// `None` for all of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Divisions(pub(super) Option<Division>);

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (dir, mut page) = (&context.dir, TextPage::for_stdout());
    let json = if args.names.is_empty() {
        let request = DayRequest {
            basho: args.basho,
            as_of: args.day.unwrap_or(AsOf::Now),
            division: args.division.0,
            top: args.top,
            is_brief: args.brief,
        };
        show::basho(&mut page, dir, &request)?
    } else {
        show::named(&mut page, dir, &args.names, args.basho, args.top)?
    };
    Ok(Output { text: page.into_text(), json, failure: None })
}

pub(super) fn one_basho(text: &str) -> Result<Which, &'static str> {
    let which = text.parse().ok().filter(|which| !matches!(which, Which::Range(..)));
    which.ok_or("expected one basho, such as 202601, \"Hatsu 2026\" or `latest`")
}

pub(super) fn division(text: &str) -> Result<Divisions, &'static str> {
    match Division::typed(text) {
        Some(division) => Ok(Divisions(Some(division))),
        None if text.eq_ignore_ascii_case("all") => Ok(Divisions(None)),
        None => Err("expected Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all"),
    }
}

pub(super) fn top(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a number from 1 up, such as 20")
}
