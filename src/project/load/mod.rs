//! Reads files, and drives the stages that check them.

mod add_on;
mod board;
mod borrowing;
mod fonts;
mod links;
mod pack;
mod theme;
mod tiles;
mod wording;
mod xml;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Error, FileId, Report, Sink, Sources, Span, Spanned};
use crate::lint::{self, Comparison};
use crate::model::{Levels, Tile};
use crate::reading::Verdict;
use crate::syntax;
use crate::world::{Location, Memory, PACK_FILE};

/// Reads each pack of a run once.
#[derive(Default)]
pub(crate) struct Loader {
    sources: Sources,
    /// What the command line allows and denies.
    levels: Levels,
    loaded: Vec<Loaded>,
    /// The packs whose requirements are being read.
    open: Vec<Location>,
    /// Every file that has been read, pictures included.
    files: HashSet<Location>,
    /// By where their paths are written. One with errors is None.
    translations: Vec<(Span, Option<Arc<wording::Translated>>)>,
    /// What was found outside the checks of a pack.
    other: Sink,
}

struct Loaded {
    identity: Location,
    pack: Arc<CheckedPack>,
    diagnostics: Vec<Diagnostic>,
    /// Warnings are shown only for the packs that were asked for.
    is_asked_for: bool,
}

impl Loader {
    pub fn new(levels: Levels) -> Self {
        Self { levels, ..Self::default() }
    }

    /// Checks a pack. It may have errors: see [`CheckedPack::is_sound`] and [`Self::report`].
    pub fn load(&mut self, file: &Location) -> Result<Arc<CheckedPack>, Error> {
        let index = self.read(file).map_err(|error| Error::io("read", Path::new(&file.name()), &error))?;
        self.loaded[index].is_asked_for = true;
        Ok(Arc::clone(&self.loaded[index].pack))
    }

    /// Checks a pack that is in no file, and so has no neighbours.
    pub fn load_bytes(&mut self, bytes: &[u8]) -> Arc<CheckedPack> {
        self.load_among(bytes, Memory::default())
    }

    /// The same with these files for its neighbours.
    pub fn load_among(&mut self, bytes: &[u8], files: Memory) -> Arc<CheckedPack> {
        let mut loaded = self.check(&files.into_folder().join(PACK_FILE), bytes);
        loaded.is_asked_for = true;
        let pack = Arc::clone(&loaded.pack);
        self.loaded.push(loaded);
        pack
    }

    /// Adds what a later stage found in the files that were read.
    pub fn note(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.other.extend(diagnostics);
    }

    /// The same for findings on one tile, which the tile, its pack and the command line may allow or deny.
    pub fn note_on(&mut self, pack: &CheckedPack, tile: &Tile, diagnostics: Vec<Diagnostic>) {
        self.other.extend(self.settled(pack, tile, diagnostics));
    }

    fn settled(&self, pack: &CheckedPack, tile: &Tile, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let scopes = [&tile.levels, &pack.levels, &self.levels];
        diagnostics.into_iter().filter_map(|found| settle(&scopes, found.on_tile(Some(&tile.id)))).collect()
    }

    /// Each painting beside its tile, with the warnings allowed or denied.
    pub fn compare_paintings<'a>(
        &self,
        pack: &'a CheckedPack,
        verdicts: &[Option<Verdict>],
        origin: lint::Origin,
    ) -> Vec<Comparison<'a>> {
        let mut comparisons = lint::compare_paintings(&pack.designs, verdicts, origin, &self.sources);
        for Comparison { tile, warnings, .. } in &mut comparisons {
            *warnings = self.settled(pack, tile, std::mem::take(warnings));
        }
        comparisons
    }

    /// Whether a file has been read, as a pack or as part of one.
    pub fn has_read(&self, file: &Location) -> bool {
        self.files.contains(&file.identity())
    }

    /// The identities of the files that have been read, pictures included.
    pub fn files(&self) -> impl Iterator<Item = &Location> {
        self.files.iter()
    }

    /// Takes what was found in one pack's own files. The rest is left for [`Self::report`].
    pub fn report_on(&mut self, pack: &Arc<CheckedPack>) -> Report {
        let own = self.loaded.iter_mut().filter(|loaded| Arc::ptr_eq(&loaded.pack, pack));
        Report::new(self.sources.clone(), own.flat_map(|loaded| loaded.diagnostics.drain(..)).collect())
    }

    /// Takes what has been found since the last report.
    pub fn report(&mut self) -> Report {
        let of_packs = self.loaded.iter_mut().flat_map(|Loaded { diagnostics, is_asked_for, .. }| {
            diagnostics.drain(..).filter(move |diagnostic| *is_asked_for || diagnostic.is_error())
        });
        Report::new(self.sources.clone(), of_packs.chain(self.other.take()).collect())
    }

    fn read(&mut self, file: &Location) -> std::io::Result<usize> {
        let identity = file.identity();
        if let Some(index) = self.loaded.iter().position(|loaded| loaded.identity == identity) {
            return Ok(index);
        }
        let bytes = file.read()?;
        self.open.push(identity);
        let loaded = self.check(file, &bytes);
        self.open.pop();
        self.loaded.push(loaded);
        Ok(self.loaded.len() - 1)
    }

    fn add_text(&mut self, file: &Location, bytes: &[u8]) -> Result<(FileId, Arc<str>), Diagnostic> {
        self.files.insert(file.identity());
        let id = syntax::add_text(&mut self.sources, file.name(), bytes)?;
        Ok((id, Arc::clone(&self.sources.file(id).text)))
    }
}

fn check_format(format: Option<Spanned<u32>>, diagnostics: &mut Sink) {
    if let Some(format) = format.filter(|format| format.value != syntax::FORMAT) {
        let unknown = Diagnostic::new(Code::BadValue, format.span, format!("there is no format {}", format.value));
        diagnostics.push(unknown.help(format!("write format = {}", syntax::FORMAT)));
    }
}

/// Applies `allow` and `deny` to a warning. Errors pass as they are.
fn settle(scopes: &[&Levels], diagnostic: Diagnostic) -> Option<Diagnostic> {
    if diagnostic.is_error() { Some(diagnostic) } else { Levels::apply(scopes, diagnostic) }
}
