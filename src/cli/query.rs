//! `sumodata query`: one SQL statement on the tables of the export.

use std::io::{self, Read};

use super::answer::AnswerForm;
use super::{Context, Error};
use crate::query::Inquiry;

const MOST_BYTES: usize = 1 << 20;

const EXAMPLES: &str = r#"Examples:
  sumodata query                         the tables and their columns
  sumodata query "SELECT heya, count(*) FROM careers WHERE yusho GROUP BY heya"
  sumodata query - --csv < mine.sql      a statement from a file
  sumodata records kinboshi --sql        one to start from

The SQL is SQLite's, and can only read. A basho is a number there: 202601."#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One statement, or - to read it from stdin [default: list the tables]
    #[arg(value_name = "SQL")]
    sql: Option<String>,
    #[command(flatten)]
    pub form: AnswerForm,
}

pub fn run(context: &Context, args: &Args, as_json: bool) -> Result<(), Error> {
    let inquiry = match args.sql.as_deref() {
        None => Ok(Inquiry::tables()),
        Some("-") => from_stdin().map(Inquiry::statement),
        Some(sql) => Ok(Inquiry::statement(sql.into())),
    };
    args.form.print(context, inquiry, as_json)
}

fn from_stdin() -> Result<String, Error> {
    let sql = io::read_to_string(io::stdin().take(MOST_BYTES as u64 + 1)).map_err(|error| {
        Error::Failed(format!("cannot read the statement from stdin: {error}; save it as UTF-8"))
    })?;
    if sql.len() > MOST_BYTES {
        return Err(Error::Failed("the statement on stdin is longer than 1 MiB; give a shorter one".into()));
    }
    Ok(sql)
}
