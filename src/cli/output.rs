//! What a command prints on stdout.

use std::io::{self, Write};

use serde::Serialize;

use crate::model::{Error, ErrorKind};
use crate::sys::terminal;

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
    let written = if as_json {
        write_json(&Json { ok: failure.is_none(), error, error_kind, result })
    } else {
        let mut stdout = terminal::stdout();
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    };
    match written {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && failure.is_none() => {
            Err(Error::Failed(format!("cannot write to stdout: {error}")))
        }
        _ => failure.map_or(Ok(()), Err),
    }
}

fn write_json(json: &impl Serialize) -> io::Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout());
    serde_json::to_writer(&mut stdout, json)?;
    writeln!(stdout)?;
    stdout.flush()
}
