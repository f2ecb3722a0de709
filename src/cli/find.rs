//! `sumodata find`: the basho or the bouts that fit a description.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::answer::{AnswerForm, print_sql};
use super::{Context, Error};
use crate::analysis::ranks::Ranks;
use crate::model::{Day, Which};
use crate::query::choices::{self, TypedRecord};
use crate::query::{BashoSearch, BoutSearch, Grouping, Search, find_basho, find_bouts};

const EXAMPLES: &str = "\
Examples:
  sumodata find basho --rank ozeki --start 5-6     how many survived?
  sumodata find bouts takayasu --vs yokozuna --by opponent";

const BASHO_EXAMPLES: &str = r#"Examples:
  sumodata find basho --rank ozeki --start 5-6     how many survived?
  sumodata find basho --rank M --start 10-0        who last started so?
  sumodata find basho --rank M1e --record 8-7 --by next
  sumodata find basho --rank makuuchi --debut --wins 11..15
  sumodata find basho isegahama --yusho
  sumodata find basho --yusho --where "age > 35""#;

const BOUT_EXAMPLES: &str = r#"Examples:
  sumodata find bouts takayasu --vs yokozuna --by opponent
  sumodata find bouts --kimarite uwatenage --won --by wrestler
  sumodata find bouts --rank makuuchi --day 15 --start 7-7
  sumodata find bouts --day 16                     the playoffs
  sumodata find bouts --won --where "win_chance < 0.05""#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(Debug, clap::Subcommand)]
enum What {
    /// A row for each man in each basho that fits, newest first
    Basho(BashoArgs),
    /// A row for each man in each fought bout that fits, newest first
    Bouts(BoutArgs),
}

#[derive(Debug, clap::Args)]
struct ScopeArgs {
    /// A wrestler, by his rid or any of his names, or a stable
    #[arg(value_name = "WHO")]
    who: Vec<String>,
    /// His rank: M1e, M1, M, M1..M3, Y..K, S,K, ozeki, juryo or sekitori [default: all]
    #[arg(long, visible_alias = "division", value_name = "RANKS", value_parser = choices::ranks)]
    rank: Option<Ranks>,
    /// A basho, a year or a range [default: all]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = BASHO_EXAMPLES)]
struct BashoArgs {
    #[command(flatten)]
    scope: ScopeArgs,
    /// His record stood so at some time
    #[arg(long, value_name = "W-L", value_parser = start)]
    start: Option<TypedRecord>,
    /// His record at the end, such as 8-7
    #[arg(long, value_name = "W-L")]
    record: Option<TypedRecord>,
    /// His wins: 8 or 10..15
    #[arg(long, value_name = "N", value_parser = choices::numbers)]
    wins: Option<RangeInclusive<u32>>,
    /// He won his division
    #[arg(long)]
    yusho: bool,
    /// It was his first basho in that division
    #[arg(long)]
    debut: bool,
    /// His rank on the next banzuke
    #[arg(long, value_name = "RANKS", value_parser = choices::ranks)]
    next: Option<Ranks>,
    /// A condition on the columns of careers, which `sumodata query` lists
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Count the rows of each
    #[arg(long, value_name = "GROUP", ignore_case = true, value_parser = groups(&["next"]))]
    by: Option<Grouping>,
    #[command(flatten)]
    form: AnswerForm,
    /// Print the SQL that gives the rows, and do not run it
    #[arg(long, conflicts_with = "csv")]
    sql: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = BOUT_EXAMPLES)]
struct BoutArgs {
    #[command(flatten)]
    scope: ScopeArgs,
    /// His record before the bout
    #[arg(long, value_name = "W-L", value_parser = start)]
    start: Option<TypedRecord>,
    /// His opponent: ranks, a wrestler or a stable
    #[arg(long, value_name = "WHO|RANKS")]
    vs: Option<String>,
    /// 15 or 1..5; playoffs are found only with 16
    #[arg(long, value_name = "N", value_parser = days)]
    day: Option<RangeInclusive<u32>>,
    /// One, such as uwatenage, or a family, such as nagete
    #[arg(long, value_name = "NAME")]
    kimarite: Option<String>,
    /// He won
    #[arg(long, conflicts_with = "lost")]
    won: bool,
    /// He lost
    #[arg(long)]
    lost: bool,
    /// A condition on the columns of rikishi_bouts, which `sumodata query` lists
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Count the rows of each
    #[arg(long, value_name = "GROUP", ignore_case = true, value_parser = groups(&["opponent", "kimarite"]))]
    by: Option<Grouping>,
    #[command(flatten)]
    form: AnswerForm,
    /// Print the SQL that gives the rows, and do not run it
    #[arg(long, conflicts_with = "csv")]
    sql: bool,
}

/// The groups of both searches, and these.
fn groups(further: &'static [&'static str]) -> impl TypedValueParser<Value = Grouping> {
    let names = ["wrestler", "stable", "basho", "year", "rank"].iter().chain(further);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Grouping>())
}

fn start(text: &str) -> Result<TypedRecord, &'static str> {
    let start = text.parse().ok().filter(|start: &TypedRecord| start.absences.is_none());
    start.ok_or("expected wins and losses, such as 5-6")
}

fn days(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let is_day = |number: &u32| Day::new(*number as usize).is_some();
    let days = choices::numbers(text).ok().filter(|days| is_day(days.start()) && is_day(days.end()));
    days.ok_or("expected a day from 1 to 15, 16 for the playoffs, or a range such as 1..5")
}

impl ScopeArgs {
    fn search<'a>(
        &'a self,
        start: Option<TypedRecord>,
        condition: Option<&'a str>,
        group: Option<Grouping>,
    ) -> Search<'a> {
        Search { who: &self.who, ranks: self.rank.clone(), basho: self.basho, start, condition, group }
    }
}

impl Args {
    pub fn form(&self) -> &AnswerForm {
        match &self.what {
            What::Basho(args) => &args.form,
            What::Bouts(args) => &args.form,
        }
    }
}

pub fn run(context: &Context, args: &Args, as_json: bool) -> Result<(), Error> {
    let (inquiry, wants_sql) = match &args.what {
        What::Basho(args) => {
            let wanted = BashoSearch {
                record: args.record,
                wins: args.wins.clone(),
                is_champion: args.yusho,
                is_debut: args.debut,
                next: args.next.clone(),
            };
            let search = args.scope.search(args.start, args.condition.as_deref(), args.by);
            (find_basho(&context.dir, search, wanted), args.sql)
        }
        What::Bouts(args) => {
            let wanted = BoutSearch {
                opponent: args.vs.as_deref(),
                days: args.day.clone(),
                kimarite: args.kimarite.as_deref(),
                is_won: (args.won || args.lost).then_some(args.won),
            };
            let search = args.scope.search(args.start, args.condition.as_deref(), args.by);
            (find_bouts(&context.dir, search, wanted), args.sql)
        }
    };
    if wants_sql { print_sql(inquiry, as_json) } else { args.form().print(context, inquiry, as_json) }
}
