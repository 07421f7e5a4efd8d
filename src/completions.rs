//! `sumradii completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use terminal::Verdict;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:
  sumradii completions bash > ~/.local/share/bash-completion/completions/sumradii")]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sumradii", &mut script);
        terminal::print(String::from_utf8(script)?)?;
        Ok(Verdict::Yes)
    }
}
