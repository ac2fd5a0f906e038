//! What every command that makes something does first: load the packs, and refuse them if they have errors.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::batch::Batch;
use super::{Stop, output, report};
use crate::boards::PlayedBoard;
use crate::design::CheckedPack;
use crate::diag::{Diagnostic, Error};
use crate::game::Rulebook;
use crate::language::{Language, LanguageCode};
use crate::paint::Theme;
use crate::project::{self, Edition, Failure, Loader, Progress, Unwatched};
use crate::publish::ExampleBoard;
use crate::text::{printable, words};
use crate::world::Location;

/// A job with fewer steps is over before a bar could be read.
const LEAST_STEPS_SHOWN: usize = 8;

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
            let pack = self.loader.load(&project::locate(&Location::on_disk(path.as_ref()))?)?;
            if packs.iter().any(|known| Arc::ptr_eq(known, &pack)) {
                self.say(&format!(
                    "`{}` is named again, and counts once. For more of its tiles, raise their `count`, or print with --sets.",
                    path.as_ref().display()
                ));
                continue;
            }
            packs.push(pack);
        }
        self.show_findings()?;
        Ok(packs)
    }

    pub fn pack(&mut self, given: &Path) -> Result<Arc<CheckedPack>, Stop> {
        Ok(self.packs(&[given])?.swap_remove(0))
    }

    /// Gives a job's result, or shows the mistakes that stopped it.
    pub fn outcome<T>(&mut self, result: Result<T, Failure>) -> Result<T, Stop> {
        match result {
            Ok(value) => Ok(value),
            Err(Failure::Error(error)) => Err(error.into()),
            Err(Failure::Mistakes(mistakes)) => {
                self.loader.note(mistakes);
                self.loaded(None)
            }
        }
    }

    /// Gives what the loader has just read, or shows the mistakes in it.
    pub fn loaded<T>(&mut self, value: Option<T>) -> Result<T, Stop> {
        self.show_findings()?;
        value.ok_or(Stop::Findings)
    }

    /// Puts packs together for a game.
    pub fn rulebook(&mut self, packs: &[Arc<CheckedPack>]) -> Result<Rulebook, Stop> {
        self.outcome(Rulebook::new(packs).map_err(Failure::from))
    }

    /// Plays a board file.
    pub fn board(&mut self, given: &Path) -> Result<PlayedBoard, Stop> {
        let file = Location::on_disk(given);
        if file.is_file() {
            let board = self.loader.board(&file)?;
            return self.loaded(board);
        }
        let boards = project::locate(&file).map(|pack| project::boards_of(&pack)).unwrap_or_default();
        let error = if file.is_folder() && !boards.is_empty() {
            Error::new(format!("`{}` is a pack, not a board", given.display()))
                .help(format!("give one of its boards: {}", words::choices(boards.iter().map(Location::name))))
        } else {
            Error::new(format!("there is no board file `{}`", given.display())).help(
                "give the path of a .toml file with a [board] table; `tilewright check PACK` plays all of a pack's",
            )
        };
        Err(error.into())
    }

    /// A theme by its file's path or its bundled name.
    pub fn theme(&mut self, given: Option<&Path>) -> Result<Theme, Stop> {
        let Some(path) = given else { return Ok(Theme::default()) };
        let theme = self.loader.theme(&Location::on_disk(path))?;
        self.loaded(theme)
    }

    /// The same, but without a name it is the theme that the packs are printed in.
    pub fn print_theme(&mut self, given: Option<&Path>, packs: &[Arc<CheckedPack>]) -> Result<Theme, Stop> {
        let theme = match given {
            Some(path) => self.loader.theme(&Location::on_disk(path))?,
            None => self.loader.print_theme(packs)?,
        };
        self.loaded(theme)
    }

    /// Plays the boards of a pack.
    pub fn examples(&mut self, pack: &Path) -> Result<Vec<ExampleBoard>, Stop> {
        let examples = self.loader.examples(&project::locate(&Location::on_disk(pack))?)?;
        self.loaded(examples)
    }

    pub fn edition(
        &mut self,
        pack: &Arc<CheckedPack>,
        boards: &[ExampleBoard],
        code: Option<&LanguageCode>,
    ) -> Result<Edition, Stop> {
        let edition = Edition::new(&mut self.loader, pack, boards, code)?;
        let edition = self.loaded(edition)?;
        if !edition.is_translated {
            let (code, own) = (&edition.language.code, &pack.wording.language);
            self.say(&format!("warning: the pack has no rulebook in `{code}`, so its own text is left in `{own}`"));
        }
        Ok(edition)
    }

    /// Says what has been left in another language.
    pub fn tell_untranslated(&self, language: &Language) {
        const MOST_QUOTED: usize = 3;
        const LONGEST_QUOTE: usize = 40;
        let (left, code) = (language.untranslated(), &language.code);
        if left.is_empty() {
            return;
        }
        let quote = |text: &String| format!("`{}`", text.chars().take(LONGEST_QUOTE).collect::<String>());
        self.say(&format!(
            "warning: {} left without a translation into `{code}`, such as {}; `tilewright translate --language {code}` lists them",
            if left.len() == 1 { "1 text is".into() } else { format!("{} texts are", left.len()) },
            words::and(left.iter().take(MOST_QUOTED).map(quote)),
        ));
    }

    /// Says which letters of a booklet show as boxes.
    pub fn tell_missing(&self, letters: &[char]) {
        if !letters.is_empty() {
            let letters = words::choices(letters);
            self.say(&format!(
                "warning: no font has {letters}, so the PDF shows boxes; name a font under [pack] as `font`"
            ));
        }
    }

    /// Does something that needs a layout for each item, in parallel, and stops if any tile has none.
    pub fn draw_all<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        draw: impl Fn(&T) -> Result<R, Diagnostic> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let drawn = project::draw_all(items, self, draw);
        self.outcome(drawn)
    }

    /// Begins a set of output files, none of which may replace a file that was read.
    pub fn batch(&self) -> Batch<'_> {
        Batch::new(&self.loader)
    }
}

/// A bar that shows only on a terminal.
impl Progress for Session {
    fn stage(&self, doing: &'static str, steps: usize) -> Box<dyn Fn() + Sync> {
        if self.is_quiet || steps < LEAST_STEPS_SHOWN || !std::io::stderr().is_terminal() {
            return Unwatched.stage(doing, steps);
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar =
            ProgressBar::new(steps as u64).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
        Box::new(move || bar.inc(1))
    }
}
