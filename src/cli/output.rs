//! What a command prints on stdout.

use std::io::{self, Write};

use serde::Serialize;

use crate::model::Error;
use crate::model::ErrorKind;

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

/// Prints the result, and returns the failure if there is one.
pub fn print<J: Serialize>(output: Result<Output<J>, Error>, as_json: bool) -> Result<(), Error> {
    let (text, result, failure) = match output {
        Ok(Output { text, json, failure }) => (text, Some(json), failure),
        Err(error) => (String::new(), None, Some(error)),
    };
    let (error, error_kind) = failure.as_ref().map(|error| (error.to_string(), error.kind())).unzip();
    let mut stdout = io::BufWriter::new(io::stdout());
    let written = if as_json {
        let json = Json { ok: failure.is_none(), error, error_kind, result };
        serde_json::to_writer(&mut stdout, &json).map_err(io::Error::from).and_then(|()| writeln!(stdout))
    } else {
        stdout.write_all(text.as_bytes())
    };
    match written.and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && failure.is_none() => {
            Err(Error::Failed(format!("cannot write to stdout: {error}")))
        }
        _ => failure.map_or(Ok(()), Err),
    }
}
