//! `sumodata records`: who holds each record, or the whole list of one.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::answer::{AnswerForm, print_sql};
use super::{Context, Error};
use crate::analysis::ranks::Ranks;
use crate::model::Which;
use crate::query::{KINDS, RecordKind, RecordsRequest, choices, records};

const EXAMPLES: &str = "\
Examples:
  sumodata records                           who holds each
  sumodata records youngest --rank sekiwake
  sumodata records kinboshi --active
  sumodata records wins --rank all --basho 2010..2019
  sumodata records streak --sql              its SQL, to change for `query`";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The record [default: the holder of each]
    #[arg(value_name = "NAME", ignore_case = true, value_parser = kinds())]
    kind: Option<&'static RecordKind>,
    /// Count what was done at these: M1e, M1..M3, Y..K, S,K, ozeki, juryo, sekitori or all
    #[arg(long, visible_alias = "division", value_name = "RANKS", default_value = "makuuchi", value_parser = choices::ranks)]
    rank: Ranks,
    /// Count only a basho, a year or a range [default: all]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
    /// Only the men on the newest banzuke
    #[arg(long)]
    active: bool,
    #[command(flatten)]
    pub form: AnswerForm,
    /// Print the SQL that gives the rows, and do not run it
    #[arg(long, conflicts_with = "csv")]
    sql: bool,
}

fn kinds() -> impl TypedValueParser<Value = &'static RecordKind> {
    PossibleValuesParser::new(KINDS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.title)))
        .try_map(|name| {
            KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&name)).ok_or("no such record")
        })
}

pub fn run(context: &Context, args: &Args, as_json: bool) -> Result<(), Error> {
    let request = RecordsRequest {
        kind: args.kind,
        ranks: args.rank.clone(),
        basho: args.basho,
        is_active_only: args.active,
    };
    let inquiry = records(&context.dir, request);
    if args.sql { print_sql(inquiry, as_json) } else { args.form.print(context, inquiry, as_json) }
}
