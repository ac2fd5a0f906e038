//! Arguments into all writing and printing.

mod batch;
mod check;
mod completions;
mod doc;
mod edit;
mod explain;
mod export;
mod flags;
mod import;
mod init;
mod ledger;
mod looks;
mod output;
mod paths;
mod preview;
mod release;
mod render;
mod report;
mod schema;
mod score;
mod serving;
mod session;
mod sheet;
mod show;
mod simulate;
mod translate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diag::Error;
use crate::text::printable;
use session::Session;

/// Check, draw, print, playtest and export Carcassonne tiles described in TOML.
///
/// PACK is a file, a folder with a pack.toml, or a bundled pack: base, fishermen, cathars, wetlands, half-abbeys,
/// river, family-feud, watchtowers or traders-and-builders.
#[derive(Parser)]
#[command(
    name = "tilewright",
    version,
    after_help = "Start with:\n  tilewright edit\n\n\
        Exit status: 0, all is well; 1, the input has errors; 2, the command could not do its job."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Say nothing but errors and what was asked for
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Edit(edit::Edit),
    Check(check::Check),
    Explain(explain::Explain),
    Show(show::Show),
    Preview(preview::Preview),
    Render(render::Render),
    Sheet(Box<sheet::Sheet>),
    Export(export::Export),
    Import(import::Import),
    Score(score::Score),
    Simulate(simulate::Simulate),
    Doc(doc::Doc),
    Translate(translate::Translate),
    Release(release::Release),
    Looks(looks::Looks),
    Theme(render::PrintTheme),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// Why a command ends with a status other than 0.
enum Stop {
    /// The input has errors, and they have been shown.
    Findings,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut session = Session::new(arguments.quiet);
    let outcome = match arguments.command {
        Command::Init(command) => command.run(&mut session),
        Command::Edit(command) => command.run(&mut session),
        Command::Check(command) => command.run(&mut session),
        Command::Explain(command) => command.run(),
        Command::Show(command) => command.run(&mut session),
        Command::Preview(command) => command.run(&mut session),
        Command::Render(command) => command.run(&mut session),
        Command::Sheet(command) => command.run(&mut session),
        Command::Export(command) => command.run(&mut session),
        Command::Import(command) => command.run(&mut session),
        Command::Score(command) => command.run(&mut session),
        Command::Simulate(command) => command.run(&mut session),
        Command::Doc(command) => command.run(&mut session),
        Command::Translate(command) => command.run(&mut session),
        Command::Release(command) => command.run(&mut session),
        Command::Completions(command) => command.run(),
        Command::Looks(command) => command.run(&mut session),
        Command::Theme(command) => command.run(&mut session),
        Command::Schema(command) => command.run(),
    };
    // A broken picture stops a job as an error does, and is shown as a mistake in the pack.
    let outcome = match outcome {
        Err(Stop::Failed(error)) => session.outcome(Err(error.into())),
        other => other,
    };
    // Freeing a large pack piece by piece takes a good part of the time that checking it did.
    std::mem::forget(session);
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop::Findings) => ExitCode::from(1),
        Err(Stop::Failed(error)) => quit(&error),
    }
}

/// Runs the editor with its start page, for a program that was started by a double click.
pub fn run_start_page() -> ExitCode {
    if let Err(Stop::Failed(error)) = edit::Edit::start_page(&mut Session::new(false)) {
        // The window would close before that could be read.
        output::tell(&format!("error: {}\nPress Enter to close this window.\n", printable(&error.to_string())));
        std::io::stdin().read_line(&mut String::new()).ok();
    }
    ExitCode::from(2)
}

/// Ends the program because it cannot do its job.
fn quit(error: &Error) -> ! {
    let help = error.advice().map(|help| format!("\n  help: {}", printable(help)));
    output::tell(&format!("error: {}{}\n", printable(&error.to_string()), help.unwrap_or_default()));
    std::process::exit(2)
}
