//! `check`.

use std::path::PathBuf;

use clap::Args;

use super::report::{self, Format};
use super::{Session, Stop, output};
use crate::diag::{Code, Error, Span, Spanned};
use crate::model::Levels;
use crate::project::{self, Checked, Depth, Loader};
use crate::text::fold;
use crate::text::words::{self, counted};
use crate::world::Location;

/// Check packs, boards and JCloisterZone's XML files and add-ons for mistakes
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright check\n  tilewright check my-pack --deny warnings --format github")]
pub(super) struct Check {
    /// Packs, boards, XML files, .jca add-ons, or folders to search for them [default: the current folder]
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
    /// Be quick: do not draw the tiles, read their pictures or try the [print] table
    #[arg(long)]
    skip_pictures: bool,
}

impl Check {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        // Warnings stay warnings under `--deny warnings`, so that they hide none of the later checks.
        let (everything, named): (Vec<String>, Vec<String>) =
            self.deny.into_iter().partition(|name| fold(name) == "warnings");
        let mut loader = Loader::new(Levels { allow: codes(&self.allow)?, deny: codes(&named)? });
        let here = [Location::on_disk(".")];
        let given: Vec<Location> = self.paths.iter().map(Location::on_disk).collect();
        let depth = if self.skip_pictures { Depth::Quick } else { Depth::WithPictures };
        let checked = project::check(&mut loader, if given.is_empty() { &here } else { &given }, depth, session)?;
        session.loader = loader;
        let found = &checked.report;
        output::print(&self.format.render(found, output::wants_color(&std::io::stdout())))?;
        if self.format == Format::Human && !session.is_quiet {
            output::print(&(paintings(&checked).unwrap_or_default() + &summary(&checked)))?;
        } else if !checked.unjudged.is_empty() && !session.is_quiet {
            output::tell(&paintings(&checked).unwrap_or_default());
        }
        if found.has_errors() || (!everything.is_empty() && !found.diagnostics.is_empty()) {
            Err(Stop::Findings)
        } else {
            Ok(())
        }
    }
}

fn paintings(Checked { paintings, unjudged, .. }: &Checked) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let compared = format!("Compared {} with the tiles", counted(*paintings, "painting"));
    if unjudged.is_empty() {
        return (*paintings > 0).then(|| format!("{compared}\n"));
    }
    let more = unjudged.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let ids = words::and(unjudged.iter().take(MOST_NAMED).map(|id| format!("`{id}`")).chain(more));
    Some(format!("{compared}; {} could not be judged: {ids}\n", unjudged.len()))
}

fn summary(checked: &Checked) -> String {
    let kinds = [
        (checked.packs, "pack"),
        (checked.boards, "board"),
        (checked.xml_files, "XML file"),
        (checked.add_ons, "add-on"),
    ];
    let files = words::and(kinds.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)));
    match checked.report.diagnostics.first() {
        None if checked.tiles == 0 => format!("Checked {files}: all is well\n"),
        None => format!("Checked {files}, with {}: all is well\n", counted(checked.tiles as usize, "tile")),
        Some(first) => {
            let (tally, code) = (report::tally(&checked.report), first.code.name());
            format!("Checked {files}: {tally}. `tilewright explain {code}` says more.\n")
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
