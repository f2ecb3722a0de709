//! `sumodata completions`: a completion script for a shell.

use clap_complete::Shell;
use serde::Serialize;

use super::Output;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  sumodata completions bash \\\n    > ~/.local/share/bash-completion/completions/sumodata"
)]
pub struct Args {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Serialize)]
pub struct Json {
    script: String,
}

pub fn run(mut command: clap::Command, args: &Args) -> Output<Json> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Output { json: Json { script: text.clone() }, text, failure: None }
}
