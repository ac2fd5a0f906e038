//! `check`.

use std::path::PathBuf;

use clap::Args;

use super::report::{self, Format};
use super::{Session, Stop, output};
use crate::diag::{Code, Error, Span, Spanned};
use crate::model::Levels;
use crate::project::Loader;
use crate::text::fold;
use crate::text::words::{self, counted};

/// Check packs, boards and JCloisterZone's XML files for mistakes
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright check\n  tilewright check my-pack --deny warnings --format github")]
pub(super) struct Check {
    /// Packs, boards, XML files, or folders to search for them [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
    /// Fail on a warning, given by its code, or on all `warnings`
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<String>,
    /// Silence a warning, given by its code, or all `warnings`
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
}

impl Check {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        // Warnings stay warnings under `--deny warnings`, so that they hide none of the later checks.
        let (everything, named): (Vec<String>, Vec<String>) =
            self.deny.into_iter().partition(|name| fold(name) == "warnings");
        session.loader = Loader::new(Levels { allow: codes(&self.allow)?, deny: codes(&named)? });
        let paths = if self.paths.is_empty() { vec![PathBuf::from(".")] } else { self.paths };
        let survey = session.loader.survey(&paths)?;
        let found = session.loader.report();
        output::print(&self.format.render(&found, output::wants_color(&std::io::stdout())))?;
        if self.format == Format::Human && !session.is_quiet {
            let kinds = [(survey.packs, "pack"), (survey.boards, "board"), (survey.xml_files, "XML file")]
                .into_iter()
                .filter(|&(count, _)| count > 0);
            let packs = words::and(kinds.map(|(count, noun)| counted(count, noun)));
            output::print(&match found.diagnostics.first() {
                None if survey.tiles == 0 => format!("Checked {packs}: all is well\n"),
                None => format!("Checked {packs}, with {}: all is well\n", counted(survey.tiles as usize, "tile")),
                Some(first) => {
                    format!(
                        "Checked {packs}: {}. `tilewright explain {}` says more.\n",
                        report::tally(&found),
                        first.code.name()
                    )
                }
            })?;
        }
        if found.has_errors() || (!everything.is_empty() && !found.diagnostics.is_empty()) {
            Err(Stop::Findings)
        } else {
            Ok(())
        }
    }
}

fn codes(names: &[String]) -> Result<Vec<Code>, Error> {
    let warnings = |name: &String| {
        crate::resolve::warnings(&Spanned::new(name.clone(), Span::default()))
            .map_err(|mistake| Error::new(&mistake.message).help(mistake.help.join("; ")))
    };
    Ok(names.iter().map(warnings).collect::<Result<Vec<_>, _>>()?.concat())
}
