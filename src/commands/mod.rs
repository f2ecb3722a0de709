//! A file for each command, with its arguments and one `run`.

pub mod completions;
pub mod export;
pub mod import;
pub mod report;
pub mod scrape;
mod shared;
pub mod status;
pub mod update;
pub mod verify;

use std::io::{self, Write};

use serde_json::{Value, json};

pub(crate) use self::shared::RawCache;
use crate::cli::{Cli, Command, Global};
use crate::clock::Clock;
use crate::fetch::{ClientSettings, FetchError};
use crate::store::{DataDir, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The cache cannot stand in for the site.
    #[error("{0}")]
    Offline(String),
    /// The command could not do all that it was asked. The text says what to do next.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// Whether the run can go on to another basho or page.
    fn concerns_one_page(&self) -> bool {
        matches!(self, Self::Offline(_)) || matches!(self, Self::Fetch(error) if error.concerns_one_page())
    }
}

/// What every command is given.
struct Context {
    dir: DataDir,
    clock: Clock,
    /// `None` under `--offline`.
    site: Option<ClientSettings>,
}

impl Context {
    fn new(global: Global) -> Self {
        let Global { data_dir, base_url, offline, delay, attempts, test_clock, .. } = global;
        Self {
            dir: DataDir::new(data_dir),
            clock: test_clock.map_or_else(Clock::system, Clock::simulated),
            site: (!offline).then(|| ClientSettings { base_url, user_agent: user_agent(), delay, attempts }),
        }
    }
}

fn user_agent() -> String {
    let product = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    let contact = std::env::var("SUMODATA_CONTACT").unwrap_or_default().replace(char::is_control, " ");
    match contact.trim() {
        "" => product.into(),
        contact => format!("{product} (+{contact})"),
    }
}

/// A command's result, which it has even if part of its work failed.
struct Outcome {
    /// For stdout.
    text: String,
    /// An object, for stdout under `--json`.
    json: Value,
    failure: Option<Error>,
}

pub fn run(cli: Cli) -> Result<(), Error> {
    let wants_json = cli.global.json;
    let context = Context::new(cli.global);
    let outcome = match cli.command {
        None => scrape::run(&context, &cli.scrape),
        Some(Command::Update(args)) => update::run(&context, &args),
        Some(Command::Verify(args)) => verify::run(&context, &args),
        Some(Command::Status(args)) => status::run(&context, &args),
        Some(Command::Import(args)) => import::run(&context, &args),
        Some(Command::Export(args)) => export::run(&context, &args),
        Some(Command::Report(args)) => report::run(&context, &args),
        Some(Command::Completions(args)) => Ok(completions::run(&args)),
    };
    let Outcome { mut text, json, failure } = outcome.unwrap_or_else(|error| Outcome {
        text: String::new(),
        json: json!({}),
        failure: Some(error),
    });
    if wants_json {
        let head = json!({ "ok": failure.is_none(), "error": failure.as_ref().map(Error::to_string) });
        text = format!("{}\n", joined(head, json));
    }
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && failure.is_none() => {
            Err(Error::Failed(format!("cannot write to stdout: {error}")))
        }
        _ => failure.map_or(Ok(()), Err),
    }
}

/// The keys of two JSON objects, as one.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// `1 request`, `2 requests`.
fn counted<N: std::fmt::Display>(count: N, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}
