//! `completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Stop, output};

/// Print a script with which your shell completes commands and flags
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright completions powershell | Out-String | Invoke-Expression
  tilewright completions bash > ~/.local/share/bash-completion/completions/tilewright
  tilewright completions fish > ~/.config/fish/completions/tilewright.fish")]
pub(super) struct Completions {
    /// Your shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Stop> {
        // The generator panics if it cannot write, which to memory it always can.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "tilewright", &mut script);
        Ok(output::print(&String::from_utf8_lossy(&script))?)
    }
}
