//! What a command prints on stdout.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use crate::model::{Error, ErrorKind};
use crate::query::RowsError;
use crate::sys::terminal;

type Stdout = BufWriter<StdoutLock<'static>>;

/// A command's result, which it has even if part of its work failed.
pub struct Output<J> {
    pub text: String,
    /// A struct whose fields are the keys under `--json`.
    pub json: J,
    pub failure: Option<Error>,
}

/// The keys that every command has, then its own.
#[derive(Serialize)]
struct Json<J> {
    ok: bool,
    error: Option<String>,
    error_kind: Option<ErrorKind>,
    #[serde(flatten)]
    result: Option<J>,
}

impl<J> Json<J> {
    fn new(result: Option<J>, failure: Option<&Error>) -> Self {
        let (error, error_kind) = failure.map(|error| (error.to_string(), error.kind())).unzip();
        Self { ok: failure.is_none(), error, error_kind, result }
    }
}

/// Prints the result, and returns the failure if there is one.
pub fn print<J: Serialize>(output: Result<Output<J>, Error>, as_json: bool) -> Result<(), Error> {
    let (text, result, failure) = match output {
        Ok(Output { text, json, failure }) => (text, Some(json), failure),
        Err(error) => (String::new(), None, Some(error)),
    };
    let written = if as_json {
        write_json(&Json::new(result, failure.as_ref()))
    } else {
        let mut stdout = terminal::stdout();
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    };
    outcome(written, failure)
}

/// Prints rows as they come, since there may be millions.
pub fn print_with(write: impl FnOnce(&mut Stdout) -> Result<(), RowsError>) -> Result<(), Error> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout) {
        Ok(()) => outcome(stdout.flush(), None),
        Err(RowsError::Statement(failure)) => outcome(stdout.flush(), Some(failure)),
        Err(RowsError::Output(error)) => outcome(Err(error), None),
    }
}

/// The same as JSON. `rows` is the first key, so that the others can tell of a failure part of the way.
pub fn print_rows_as_json(
    write_rows: impl FnOnce(&mut Stdout) -> Result<(), RowsError>,
    other_keys: impl Serialize,
) -> Result<(), Error> {
    print_with(|stdout| {
        write!(stdout, r#"{{"rows":["#)?;
        let failure = match write_rows(stdout) {
            Err(RowsError::Statement(failure)) => Some(failure),
            written => written.map(|()| None)?,
        };
        let rest =
            serde_json::to_string(&Json::new(Some(other_keys), failure.as_ref())).map_err(io::Error::from)?;
        writeln!(stdout, "],{}", rest.trim_start_matches('{'))?;
        failure.map_or(Ok(()), |failure| Err(failure.into()))
    })
}

fn outcome(written: io::Result<()>, failure: Option<Error>) -> Result<(), Error> {
    match written {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && failure.is_none() => {
            Err(Error::Failed(format!("cannot write to stdout: {error}")))
        }
        _ => failure.map_or(Ok(()), Err),
    }
}

fn write_json(json: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout());
    serde_json::to_writer(&mut stdout, json)?;
    writeln!(stdout)?;
    stdout.flush()
}
