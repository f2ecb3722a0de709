//! What `query`, `find` and `records` share: the form in which an answer is printed.

use std::num::NonZeroUsize;

use serde::Serialize;
use tracing::warn;

use super::output::{Output, print, print_rows_as_json, print_with};
use super::{Context, Error};
use crate::query::{Inquiry, NamedRow, QueryAnswer};
use crate::show::TextPage;
use crate::sys::interrupt;

#[derive(Debug, clap::Args)]
pub struct AnswerForm {
    /// How many rows the text has
    #[arg(long, value_name = "N", default_value = "20", value_parser = super::show::top, allow_negative_numbers = true)]
    top: NonZeroUsize,
    /// Print every row as CSV
    #[arg(long)]
    pub csv: bool,
}

/// The keys under `--json`, beside `rows`.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<&'a NamedRow>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct SqlJson {
    sql: String,
}

pub fn print_sql(inquiry: Result<Inquiry, Error>, as_json: bool) -> Result<(), Error> {
    let output =
        |Inquiry { sql, .. }| Output { text: format!("{sql};\n"), json: SqlJson { sql }, failure: None };
    print(inquiry.map(output), as_json)
}

impl AnswerForm {
    pub fn print(
        &self,
        context: &Context,
        inquiry: Result<Inquiry, Error>,
        as_json: bool,
    ) -> Result<(), Error> {
        // There is nothing to save, and a statement can run away.
        interrupt::stop_at_once();
        let today = context.clock.now().date_in_japan();
        let answer = match inquiry.and_then(|inquiry| QueryAnswer::new(&context.dir, inquiry, today)) {
            Ok(answer) => answer,
            Err(error) => return print::<()>(Err(error), as_json),
        };
        if as_json {
            let json = Json { summary: answer.summary.as_ref(), notes: &answer.notes };
            print_rows_as_json(|out| answer.write_json_rows(out), json)
        } else if self.csv {
            answer.notes.iter().for_each(|note| warn!("{note}"));
            print_with(|out| answer.write_csv(out))
        } else {
            let mut page = TextPage::for_stdout();
            answer.write_text(&mut page, self.top.get())?;
            print(Ok(Output { text: page.into_text(), json: (), failure: None }), false)
        }
    }
}
