//! `check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;

use super::report::{self, Format};
use super::{Session, Stop, output, search};
use crate::Error;
use crate::diag::words::{self, counted, fold};
use crate::diag::{Code, Span, Spanned};
use crate::load::{self, Loader};
use crate::model::Levels;
use crate::source::Location;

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
        let mut files = paths.iter().map(|path| find_files(path)).collect::<Result<Vec<_>, _>>()?.concat();
        files.sort_by_cached_key(Location::name);
        let xml: Vec<Location> = files.extract_if(.., |file| search::is_xml(file)).collect();
        let catalogue = session.loader.read_xml(&xml)?;
        session.loader.note(catalogue.diagnostics);
        let boards: Vec<Location> = files.extract_if(.., |file| file.is_board()).collect();
        let (mut packs, mut tiles, mut played) = (Vec::new(), catalogue.tile_count as u64, HashSet::new());
        for file in &files {
            let pack = session.loader.load(file)?;
            if !packs.iter().any(|known| std::sync::Arc::ptr_eq(known, &pack)) {
                tiles += pack.total();
                packs.push(pack);
            }
            for board in load::boards_of(file).into_iter().filter(|board| played.insert(board.identity())) {
                session.loader.board_of(&board, Some(file))?;
            }
        }
        for board in boards.into_iter().filter(|board| played.insert(board.identity())) {
            session.loader.board(&board)?;
        }
        let found = session.loader.report();
        output::print(&self.format.render(&found, output::wants_color(&std::io::stdout())))?;
        if self.format == Format::Human && !session.is_quiet {
            let kinds = [(packs.len(), "pack"), (played.len(), "board"), (xml.len(), "XML file")]
                .into_iter()
                .filter(|&(count, _)| count > 0);
            let packs = words::and(kinds.map(|(count, noun)| counted(count, noun)));
            output::print(&match found.diagnostics.first() {
                None if tiles == 0 => format!("Checked {packs}: all is well\n"),
                None => format!("Checked {packs}, with {}: all is well\n", counted(tiles as usize, "tile")),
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

fn find_files(path: &Path) -> Result<Vec<Location>, Error> {
    if !path.is_dir() {
        return Ok(vec![load::locate(path)?]);
    }
    let is_pack = |file: &Location| {
        let name = file.name().to_lowercase();
        name.ends_with(".toml")
            && (name.rsplit('/').next() == Some("pack.toml") || file.has_table("pack").unwrap_or(true))
    };
    let is_board = |file: &Location| file.name().to_lowercase().ends_with(".toml") && file.is_board();
    let mut packs = search::files_in(path)?;
    packs.retain(|file| is_pack(file) || is_board(file) || search::is_jcloisterzone(file));
    if packs.is_empty() {
        // A folder of pictures named after a bundled pack does not hide that pack.
        let none = || {
            Error::new(format!("there is no pack in `{}`", path.display()))
                .help("a pack is a .toml file with a [pack] table")
        };
        packs.push(Location::bundled(&path.to_string_lossy()).ok_or_else(none)?);
    }
    Ok(packs)
}
