//! `sumodata completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::Outcome;
use crate::Cli;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  sumodata completions bash > ~/.local/share/bash-completion/completions/sumodata"
)]
pub struct Args {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Outcome { json: json!({ "script": text }), text, failure: None }
}
