//! What every command that makes something does first: load the packs, and refuse them if they have errors.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::output::{self, Batch};
use super::{Stop, report};
use crate::boards::PlayedBoard;
use crate::design::{CheckedPack, Design};
use crate::diag::{Diagnostic, Error};
use crate::game::Rulebook;
use crate::paint::Theme;
use crate::project::{self, Loader};
use crate::text::{fold, printable, words};
use crate::world::Location;

pub(super) struct Session {
    pub loader: Loader,
    pub is_quiet: bool,
}

impl Session {
    pub fn new(is_quiet: bool) -> Self {
        Self { loader: Loader::default(), is_quiet }
    }

    /// Says what was done, on the standard error so that it never mixes with a result.
    pub fn say(&self, news: &str) {
        if !self.is_quiet {
            output::tell(&format!("{}\n", printable(news)));
        }
    }

    /// Shows what has been found so far, and stops if any of it is an error.
    pub fn show_findings(&mut self) -> Result<(), Stop> {
        let found = self.loader.report();
        if !found.diagnostics.is_empty() && (found.has_errors() || !self.is_quiet) {
            output::tell(&report::human(&found, output::wants_color(&std::io::stderr())));
        }
        if found.has_errors() {
            output::tell(&format!("Stopped: {}\n", report::tally(&found)));
            return Err(Stop::Findings);
        }
        Ok(())
    }

    /// Loads packs, each once however often it is named.
    pub fn packs(&mut self, given: &[impl AsRef<Path>]) -> Result<Vec<Arc<CheckedPack>>, Stop> {
        let mut packs: Vec<Arc<CheckedPack>> = Vec::new();
        for path in given {
            let pack = self.loader.load(&project::locate(path.as_ref())?)?;
            if !packs.iter().any(|known| Arc::ptr_eq(known, &pack)) {
                packs.push(pack);
            }
        }
        self.show_findings()?;
        Ok(packs)
    }

    pub fn pack(&mut self, given: &Path) -> Result<Arc<CheckedPack>, Stop> {
        Ok(self.packs(&[given])?.swap_remove(0))
    }

    /// Puts packs together for a game.
    pub fn rulebook(&mut self, packs: &[Arc<CheckedPack>]) -> Result<Rulebook, Stop> {
        let book = Rulebook::new(packs).map_err(|conflict| self.loader.note([conflict]));
        self.show_findings()?;
        book.map_err(|()| Stop::Findings)
    }

    /// Plays a board file.
    pub fn board(&mut self, given: &Path) -> Result<PlayedBoard, Stop> {
        let pack = Some(given).filter(|given| given.is_dir()).and_then(|folder| project::locate(folder).ok());
        if let Some(boards) = pack.map(|pack| project::boards_of(&pack)).filter(|boards| !boards.is_empty()) {
            return Err(Error::new(format!("`{}` is a pack, not a board", given.display()))
                .help(format!("give one of its boards: {}", words::choices(boards.iter().map(Location::name))))
                .into());
        }
        if !given.is_file() {
            return Err(Error::new(format!("there is no board file `{}`", given.display()))
                .help(
                    "give the path of a .toml file with a [board] table; `tilewright check PACK` plays all of a pack's",
                )
                .into());
        }
        let board = self.loader.board(&Location::Disk(given.to_owned()))?;
        self.show_findings()?;
        board.ok_or(Stop::Findings)
    }

    /// A theme by its file's path or its bundled name.
    pub fn theme(&mut self, given: Option<&Path>) -> Result<Theme, Stop> {
        let Some(path) = given else { return Ok(Theme::default()) };
        if path.is_file() {
            let theme = self.loader.theme(&Location::Disk(path.to_owned()))?;
            self.show_findings()?;
            return theme.ok_or(Stop::Findings);
        }
        let name = path.to_string_lossy();
        Ok(Theme::bundled(&name)
            .ok_or_else(|| Error::unknown("theme", &name, &Theme::NAMES, "or the path of a theme file"))?)
    }

    /// Does something that needs a layout for each item, in parallel, and stops if any tile has none.
    pub fn draw_all<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        draw: impl Fn(&T) -> Result<R, Diagnostic> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let progress = self.progress("Drawing tiles", items.len());
        let results: Vec<_> = items.par_iter().map(&draw).inspect(|_| progress.inc(1)).collect();
        progress.finish_and_clear();
        let drawn =
            results.into_iter().filter_map(|result| result.map_err(|error| self.loader.note([error])).ok()).collect();
        self.show_findings()?;
        Ok(drawn)
    }

    /// A bar that shows only on a terminal, and only for a job long enough to wait for.
    pub fn progress(&self, doing: &'static str, steps: usize) -> ProgressBar {
        if self.is_quiet || steps < 8 || !std::io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(steps as u64)
            .with_style(style)
            .with_message(doing)
            .with_finish(indicatif::ProgressFinish::AndClear)
    }

    /// Begins a set of output files, none of which may replace a file that was read.
    pub fn batch(&self) -> Batch<'_> {
        Batch::new(&self.loader)
    }
}

/// The designs that `--only` names, as `tile` or `pack/tile`, or all of them. Each comes with its pack.
pub(super) fn select<'a>(
    packs: &'a [Arc<CheckedPack>],
    only: &[String],
) -> Result<Vec<(&'a CheckedPack, &'a Design)>, Error> {
    let all = || packs.iter().flat_map(|pack| pack.designs.iter().map(move |design| (&**pack, design)));
    let is_named = |name: &str, (pack, design): (&CheckedPack, &Design)| {
        let (pack_id, tile_id) = name.split_once('/').unwrap_or((&pack.about.id, name));
        fold(tile_id) == fold(&design.tile.id) && fold(pack_id) == fold(&pack.about.id)
    };
    if let Some(unknown) = only.iter().find(|name| !all().any(|entry| is_named(name, entry))) {
        let name = |(pack, design): (&CheckedPack, &Design)| match unknown.contains('/') {
            true => format!("{}/{}", pack.about.id, design.tile.id.value),
            false => design.tile.id.value.clone(),
        };
        return Err(Error::unknown(
            "tile",
            unknown,
            &all().map(name).collect::<Vec<_>>(),
            "as `tilewright show` lists them",
        ));
    }
    Ok(all().filter(|&entry| only.is_empty() || only.iter().any(|name| is_named(name, entry))).collect())
}
